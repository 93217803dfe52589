package wxme

import (
	"math"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/read/token"
)

// A stream is the body of a file: numbers and strings of bytes, set apart by
// blanks. After its first fault it gives only zeros and empty strings, so that
// a reader needs to look for faults only once in each loop.
type stream struct {
	rest    string
	damaged bool
	taken   int            // items so far
	shared  map[int]string // long strings are saved once, and then referred to by number
}

// An item is a number, or else the bytes of a string.
type item struct {
	word, bytes string
}

func (s *stream) fail() { s.damaged, s.rest = true, "" }

func (s *stream) int() int {
	n, err := strconv.Atoi(s.next().word)
	if err != nil {
		s.fail()
		return 0
	}
	return n
}

// positive reads a finite number above zero.
func (s *stream) positive() float64 {
	n, err := strconv.ParseFloat(s.next().word, 64)
	if err != nil || !(0 < n && n <= math.MaxFloat64) {
		s.fail()
	}
	return n
}

// bytes reads a string, which follows its length.
func (s *stream) bytes() string {
	length, content := s.int(), s.next()
	if id, err := strconv.Atoi(content.word); err == nil {
		content.bytes = s.shared[id]
	}
	if len(content.bytes) != length {
		s.fail()
		return ""
	}
	return content.bytes
}

// name reads a string that ends in a zero byte.
func (s *stream) name() string { return strings.TrimSuffix(s.bytes(), "\x00") }

// repeat calls read n times, or until there is a fault.
func (s *stream) repeat(n int, read func()) {
	for ; n > 0 && !s.damaged; n-- {
		read()
	}
}

func (s *stream) skip(items int) { s.repeat(items, func() { s.next() }) }

func (s *stream) next() item {
	s.taken++
	switch {
	case s.accept(`#"`):
		return item{bytes: s.quoted()}
	case s.accept("("):
		return item{bytes: s.long()}
	}
	return item{word: s.word()}
}

// accept passes blanks and comments, and then prefix if it comes next.
func (s *stream) accept(prefix string) (found bool) {
	for {
		s.rest = strings.TrimLeft(s.rest, " \t\r\n")
		if !strings.HasPrefix(s.rest, "#|") {
			s.rest, found = strings.CutPrefix(s.rest, prefix)
			return found
		}
		_, s.rest, _ = strings.Cut(s.rest, "|#")
	}
}

func (s *stream) word() string {
	s.accept("")
	length := strings.IndexAny(s.rest, " \t\r\n()#")
	if length < 0 {
		length = len(s.rest)
	}
	if length == 0 {
		s.fail()
	}
	return s.take(length)
}

func (s *stream) take(length int) string {
	if length < 0 || length > len(s.rest) {
		s.fail()
		return ""
	}
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	return taken
}

// quoted reads the rest of a byte string in Racket's notation.
func (s *stream) quoted() string {
	length := 0
	for ; length < len(s.rest) && s.rest[length] != '"'; length++ {
		if s.rest[length] == '\\' {
			length++
		}
	}
	chars, bad := token.Unescape(s.take(length), false)
	if s.take(len(`"`)); bad != nil {
		s.fail()
	}
	data := make([]byte, len(chars))
	for i, char := range chars {
		data[i] = byte(char)
	}
	return string(data)
}

// long reads the rest of a string in brackets. Since version 9 its number comes
// first. Then come quoted parts or, since version 10, a length and raw bytes.
func (s *stream) long() string {
	id := -1
	if s.atNumber() {
		id, _ = strconv.Atoi(s.word())
	}
	var content strings.Builder
	if s.atNumber() {
		length, _ := strconv.Atoi(s.word())
		s.take(len("\n"))
		content.WriteString(s.take(length))
	}
	for s.accept(`#"`) {
		content.WriteString(s.quoted())
	}
	if !s.accept(")") {
		s.fail()
	}
	s.shared[id] = content.String()
	return content.String()
}

func (s *stream) atNumber() bool {
	s.accept("")
	return s.rest != "" && '0' <= s.rest[0] && s.rest[0] <= '9'
}
