package token

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
)

// endOfText is what peek gives when there is no character left.
const endOfText rune = -1

// A Scanner gives the tokens of a text, comments among them. It looks at most
// one character past a token, and none past a bracket or a string.
type Scanner struct {
	// Pasted is where the first zero-width character between tokens was skipped.
	Pasted source.Span
	// EscapesInBars lets a backslash protect a bar between bars, as in R7RS.
	EscapesInBars bool

	file        *source.File
	offset, end int
	stream      *stream // nil for a program's text
}

// NewScanner scans program text, in which curly quotes count as straight ones.
func NewScanner(text source.Span) *Scanner {
	return &Scanner{file: text.File, offset: text.Start, end: text.End}
}

// NewStreamScanner scans data, which it takes from in only as it is needed.
// Every character stands for itself. Call Release after the last token.
func NewStreamScanner(name string, in io.RuneScanner) *Scanner {
	return &Scanner{file: &source.File{Name: name}, stream: &stream{in: in}}
}

// A stream is input that is copied into the scanner's file a character at a time.
type stream struct {
	in   io.RuneScanner
	text strings.Builder
	err  error
}

// Release hands the character that was looked at, if any, back to the stream.
// It gives the stream's error, unless that was its end.
func (s *Scanner) Release() error {
	if s.offset < s.end {
		s.end = s.offset
		return s.stream.in.UnreadRune()
	}
	if s.stream.err == io.EOF { //nolint:errorlint // readers give io.EOF itself
		return nil
	}
	return s.stream.err
}

// ReadsData reports whether the scanner reads a stream of data, not a program.
func (s *Scanner) ReadsData() bool { return s.stream != nil }

// Rest gives the text that has not been scanned yet.
func (s *Scanner) Rest() source.Span { return source.Span{File: s.file, Start: s.offset, End: s.end} }

// Next gives the next token, and End for ever after the last.
func (s *Scanner) Next() Token {
	s.skipSpace()
	start := s.offset
	kind, closed := s.scan()
	return Token{Kind: kind, Unclosed: !closed, Span: source.Span{File: s.file, Start: start, End: s.offset}}
}

func (s *Scanner) scan() (kind Kind, closed bool) {
	start := s.offset
	switch first := s.peek(); {
	case first == endOfText:
		return End, true
	case s.accept("([{"):
		return Open, true
	case s.accept(")]}"):
		return Close, true
	case s.accept("'`"):
		return Prefix, true
	case s.accept(","):
		s.accept("@")
		return Prefix, true
	case s.accept(";"):
		s.skipLine()
		return Comment, true
	case s.accept(`"`):
		return String, s.scanString(`"`)
	case s.accept("#"):
		return s.scanHash(start)
	case s.mends(first) && s.accept(curlySingleQuotes):
		return Prefix, true
	case s.mends(first) && s.accept(curlyDoubleQuotes):
		return String, s.scanString(curlyDoubleQuotes + `"`)
	}
	closed = s.scanWord()
	if s.since(start) == "." {
		return Dot, true
	}
	return Word, closed
}

// scanWord goes up to a delimiter that no bar or backslash protects.
func (s *Scanner) scanWord() (closed bool) {
	inBars := false
	for inBars || !s.atDelimiter() {
		switch s.advance() {
		case endOfText:
			return false
		case '|':
			inBars = !inBars
		case '\\':
			if (!inBars || s.EscapesInBars) && s.advance() == endOfText {
				return false
			}
		}
	}
	return true
}

func (s *Scanner) scanString(closers string) (closed bool) {
	for !s.accept(closers) {
		switch s.advance() {
		case endOfText:
			return false
		case '\\':
			s.advance()
		}
	}
	return true
}

func (s *Scanner) skipSpace() {
	for {
		char := s.peek()
		invisible := s.mends(char) && isInvisible(char)
		if !isSpace(char) && !invisible {
			return
		}
		start := s.offset
		s.advance()
		if !isSpace(char) && !s.Pasted.Known() {
			s.Pasted = source.Span{File: s.file, Start: start, End: s.offset}
		}
	}
}

// skipLine goes up to the line's end, and gives what it passed.
func (s *Scanner) skipLine() string {
	start := s.offset
	for char := s.peek(); char != endOfText && !isLineEnd(char); char = s.peek() {
		s.advance()
	}
	return s.since(start)
}

// skipWhile passes at most limit characters of one class, or any number if limit is negative.
func (s *Scanner) skipWhile(inClass func(rune) bool, limit int) {
	for ; limit != 0 && inClass(s.peek()); limit-- {
		s.advance()
	}
}

func (s *Scanner) atDelimiter() bool {
	switch char := s.peek(); char {
	case endOfText, '(', ')', '[', ']', '{', '}', '"', ',', '\'', '`', ';':
		return true
	default:
		return isSpace(char) || s.mends(char) && strings.ContainsRune(curlyDoubleQuotes, char)
	}
}

// mends reports whether char might be a pasted stand-in for another character.
func (s *Scanner) mends(char rune) bool { return char >= utf8.RuneSelf && s.stream == nil }

// accept passes the next character if it is one of chars.
func (s *Scanner) accept(chars string) bool {
	next := s.peek()
	for _, char := range chars {
		if char == next {
			s.advance()
			return true
		}
	}
	return false
}

func (s *Scanner) since(start int) string { return s.file.Text[start:s.offset] }

func (s *Scanner) peek() rune {
	char, _ := s.decode()
	return char
}

func (s *Scanner) advance() rune {
	char, size := s.decode()
	s.offset += size
	return char
}

func (s *Scanner) decode() (char rune, size int) {
	if s.offset == s.end && !s.fill() {
		return endOfText, 0
	}
	if first := s.file.Text[s.offset]; first < utf8.RuneSelf {
		return rune(first), 1
	}
	return utf8.DecodeRuneInString(s.file.Text[s.offset:s.end])
}

// fill takes one more character from the stream, and reports whether there was one.
func (s *Scanner) fill() bool {
	if s.stream == nil || s.stream.err != nil {
		return false
	}
	var char rune
	if char, _, s.stream.err = s.stream.in.ReadRune(); s.stream.err != nil {
		return false
	}
	s.stream.text.WriteRune(char)
	s.file.Text = s.stream.text.String()
	s.end = len(s.file.Text)
	return true
}

func isSpace(char rune) bool   { return unicode.IsSpace(char) || char == '\uFEFF' }
func isLineEnd(char rune) bool { return char == '\n' || char == '\r' }
func isDigit(char rune) bool   { return '0' <= char && char <= '9' }
func isOctal(char rune) bool   { return '0' <= char && char <= '7' }
func isHex(char rune) bool     { return unicode.Is(unicode.ASCII_Hex_Digit, char) }
