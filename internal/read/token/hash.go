package token

import (
	"strings"
	"unicode"
)

// scanHash scans what follows a # at start.
func (s *Scanner) scanHash(start int) (kind Kind, closed bool) {
	switch {
	case s.accept("|"):
		return Comment, s.scanBlockComment()
	case s.accept(";"):
		return DatumComment, true
	case s.accept("'`&"):
		return Prefix, true
	case s.accept(","):
		s.accept("@")
		return Prefix, true
	case s.accept(`\`):
		return Char, s.scanChar()
	case s.accept(":"):
		return Keyword, s.scanWord()
	case s.accept("%"):
		return Word, s.scanWord()
	case s.accept("!"):
		return s.scanBang(start), true
	case s.accept("<") && s.peek() == '<':
		s.advance()
		return String, s.scanHereString()
	case s.since(start) == "#" && s.accept("cC") && s.accept("iIsS"):
		return CaseSwitch, true
	case s.since(start) == "#" && isDigit(s.peek()):
		s.skipWhile(isDigit, -1)
		if s.accept("=") {
			return Prefix, true
		}
	}
	return s.scanHashWord(start)
}

// scanHashWord scans a name after a #, and the bracket or string that belongs to it.
func (s *Scanner) scanHashWord(start int) (kind Kind, closed bool) {
	closed = s.scanWord()
	switch word := s.since(start); word {
	case "#lang":
		s.skipWhile(func(char rune) bool { return isSpace(char) && !isLineEnd(char) }, -1)
		s.scanWord()
		return Directive, true
	case "#reader":
		return Directive, true
	case "#hash", "#hasheq", "#hasheqv", "#hashalw", "#u8", "#vu8", "#s", "#fl", "#fx":
		if s.accept("([{") {
			return Open, true
		}
	case "#", "#rx", "#px", "#rx#", "#px#":
		if s.accept(`"`) {
			return String, s.scanString(`"`)
		}
		if s.mends(s.peek()) && s.accept(curlyDoubleQuotes) {
			return String, s.scanString(curlyDoubleQuotes + `"`)
		}
		fallthrough
	default:
		isVector := strings.TrimRightFunc(word, isDigit) == "#"
		if isVector && s.accept("([{") {
			return Open, true
		}
	}
	return Special, closed
}

// scanBang scans what follows #!: a script's first line, or a name.
func (s *Scanner) scanBang(start int) Kind {
	if s.accept(" /") {
		for strings.HasSuffix(s.skipLine(), `\`) {
			s.skipLineEnd()
		}
		return Comment
	}
	s.scanWord()
	switch s.since(start) {
	case "#!", "#!eof", "#!default", "#!optional", "#!rest", "#!key", "#!void":
		return Special
	}
	return Directive
}

func (s *Scanner) scanBlockComment() (closed bool) {
	for depth := 1; depth > 0; {
		switch char := s.advance(); {
		case char == endOfText:
			return false
		case char == '|' && s.accept("#"):
			depth--
		case char == '#' && s.accept("|"):
			depth++
		}
	}
	return true
}

func (s *Scanner) scanChar() (closed bool) {
	switch first := s.advance(); {
	case first == endOfText:
		return false
	case isOctal(first):
		s.skipWhile(isOctal, 2)
	case first == 'u' && isHex(s.peek()):
		s.skipWhile(isHex, 4)
	case (first == 'U' || first == 'x') && isHex(s.peek()):
		s.skipWhile(isHex, 8)
	case unicode.IsLetter(first):
		s.skipWhile(unicode.IsLetter, -1)
	}
	return true
}

// scanHereString goes up to the line that repeats the rest of the first one.
func (s *Scanner) scanHereString() (closed bool) {
	terminator := s.skipLine()
	for s.skipLineEnd() {
		if s.skipLine() == terminator {
			return true
		}
	}
	return false
}

func (s *Scanner) skipLineEnd() bool {
	hadReturn := s.accept("\r")
	return s.accept("\n") || hadReturn
}
