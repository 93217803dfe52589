package number

import "strings"

// A literal is a real number as it was written, taken apart but not yet computed.
type literal struct {
	negative bool
	special  string // "inf" or "nan", in place of all that follows
	digits   string // of the numerator, with the point taken out
	divisor  string // the digits after a slash
	exponent int64  // the power of the radix that scales it
	decimal  bool   // it has a point, a # or an exponent
}

// A scanner reads the parts of a number, in lower case, from left to right.
type scanner struct {
	rest  string
	radix int
}

func isSign(b byte) bool { return b == '+' || b == '-' }

func digitValue(b byte) int {
	switch {
	case '0' <= b && b <= '9':
		return int(b - '0')
	case 'a' <= b && b <= 'z':
		return int(b-'a') + 10
	}
	return 36
}

func (s *scanner) accept(text string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, text)
	return found
}

// acceptAny takes one of the characters.
func (s *scanner) acceptAny(characters string) bool {
	return s.rest != "" && strings.IndexByte(characters, s.rest[0]) >= 0 && s.accept(s.rest[:1])
}

func (s *scanner) atSign() bool { return s.rest != "" && isSign(s.rest[0]) }

func (s *scanner) sign() (negative bool) { return !s.accept("+") && s.accept("-") }

func (s *scanner) digits() string {
	n := 0
	for n < len(s.rest) && digitValue(s.rest[n]) < s.radix {
		n++
	}
	digits := s.rest[:n]
	s.rest = s.rest[n:]
	return digits
}

// hashes counts the # signs that stand for unknown digits, as in 12#.
func (s *scanner) hashes() (n int64) {
	for s.accept("#") {
		n++
	}
	return n
}

// real reads a real number. The sign of +i or -i reads as 1 or -1.
func (s *scanner) real() (l literal, ok bool) {
	signed := s.atSign()
	l.negative = s.sign()
	if signed {
		for _, name := range [...]string{"inf", "nan"} {
			if s.accept(name+".0") || s.accept(name+".f") {
				l.special = name
				return l, true
			}
		}
		if s.rest == "i" {
			l.digits = "1"
			return l, true
		}
	}
	ok = s.mantissa(&l) && s.exponent(&l)
	return l, ok
}

func (s *scanner) mantissa(l *literal) bool {
	l.digits = s.digits()
	l.exponent = s.hashes()
	l.decimal = l.exponent > 0
	switch {
	case l.digits != "" && s.accept("/"):
		l.divisor = s.digits()
		unknown := s.hashes()
		l.exponent -= unknown
		l.decimal = l.decimal || unknown > 0
		return l.divisor != ""
	case s.accept("."):
		if !l.decimal {
			fraction := s.digits()
			l.digits += fraction
			l.exponent = -int64(len(fraction))
		}
		s.hashes()
		l.decimal = true
	}
	return l.digits != ""
}

func (s *scanner) exponent(l *literal) bool {
	if s.rest == "" || digitValue(s.rest[0]) < s.radix || !s.acceptAny("edfsl") {
		return true
	}
	const huge = 1 << 40 // as good as infinite, and safe to add to
	negative, digits := s.sign(), s.digits()
	var exponent int64
	for i := range len(digits) {
		exponent = min(exponent*int64(s.radix)+int64(digitValue(digits[i])), huge)
	}
	if negative {
		exponent = -exponent
	}
	l.exponent += exponent
	l.decimal = true
	return digits != ""
}
