package token

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// An EscapeError is a backslash in a string that is followed by the wrong thing.
type EscapeError struct {
	Start, End int // within the text between the quotes
	Reason     error
}

// ErrUnknownEscape is the Reason for a backslash before a character that has no meaning there.
var ErrUnknownEscape = errors.New("unknown escape")

// nothing is the character that an escaped line end stands for.
const nothing rune = -1

// Unescape gives the characters that the text between a string's quotes stands for.
// Where R7RS and Racket read an escape differently, r7rs chooses.
func Unescape(body string, r7rs bool) ([]rune, *EscapeError) {
	chars := make([]rune, 0, utf8.RuneCountInString(body))
	for i := 0; i < len(body); {
		char, size := utf8.DecodeRuneInString(body[i:])
		if char == '\\' {
			var err error
			char, size, err = escape(body[i+1:], r7rs)
			if size++; err != nil {
				return nil, &EscapeError{Start: i, End: i + size, Reason: err}
			}
		}
		if char != nothing {
			chars = append(chars, char)
		}
		i += size
	}
	return chars, nil
}

// escape reads the text after a backslash.
func escape(text string, r7rs bool) (char rune, size int, err error) {
	const letters, meanings = "abtnvfre\"'\\", "\a\b\t\n\v\f\r\x1b\"'\\"
	first, size := utf8.DecodeRuneInString(text)
	if i := strings.IndexRune(letters, first); i >= 0 {
		return rune(meanings[i]), 1, nil
	}
	switch {
	case isOctal(first):
		digits := leading(text, isOctal, 3)
		if char, _ = codePoint(digits, 8); char > unicode.MaxLatin1 {
			return 0, len(digits), errors.New(`an octal escape goes up to \377`)
		}
		return char, len(digits), nil
	case first == 'x' || first == 'u' || first == 'U':
		return hexEscape(text, r7rs)
	case first == '|' && r7rs, strings.ContainsRune(curlyDoubleQuotes, first):
		return first, size, nil
	}
	if length := escapedLineEnd(text, r7rs); length > 0 {
		return nothing, length, nil
	}
	return 0, size, ErrUnknownEscape
}

// escapedLineEnd measures the line end at the start of text, with the blanks
// round it that R7RS also drops.
func escapedLineEnd(text string, r7rs bool) int {
	blanks := ""
	if r7rs {
		blanks = " \t"
	}
	atLineEnd := strings.TrimLeft(text, blanks)
	nextLine := strings.TrimPrefix(strings.TrimPrefix(atLineEnd, "\r"), "\n")
	if len(nextLine) == len(atLineEnd) {
		return 0
	}
	return len(text) - len(strings.TrimLeft(nextLine, blanks))
}

func hexEscape(text string, r7rs bool) (char rune, size int, err error) {
	digits := leading(text[1:], isHex, 8)
	terminator := 0
	switch {
	case digits == "":
		return 0, 1, ErrUnknownEscape
	case text[0] == 'x' && r7rs && strings.HasPrefix(text[1+len(digits):], ";"):
		terminator = 1
	case text[0] == 'x':
		digits = leading(digits, isHex, 2)
	case text[0] == 'u':
		digits = leading(digits, isHex, 4)
	}
	size = 1 + len(digits) + terminator
	char, err = codePoint(digits, 16)
	if rest, found := strings.CutPrefix(text[size:], `\u`); found && utf16.IsSurrogate(char) {
		low, _ := codePoint(leading(rest, isHex, 4), 16)
		if pair := utf16.DecodeRune(char, low); pair != unicode.ReplacementChar {
			return pair, size + len(`\uDC00`), nil
		}
	}
	return char, size, err
}

// leading gives the ASCII characters of one class at the start of text, up to a limit.
func leading(text string, inClass func(rune) bool, limit int) string {
	n := 0
	for n < min(limit, len(text)) && inClass(rune(text[n])) {
		n++
	}
	return text[:n]
}

func codePoint(digits string, base int) (rune, error) {
	code, err := strconv.ParseInt(digits, base, 32)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return rune(code), fmt.Errorf("no character has the code %s", digits)
	}
	return rune(code), nil
}

// CharNamed gives the character that is written #\name.
func CharNamed(name string) (char rune, ok bool) {
	if first, size := utf8.DecodeRuneInString(name); size == len(name) {
		return first, true
	}
	if len(name) == 3 && isOctal(rune(name[0])) {
		char, _ = codePoint(name, 8)
		return char, char <= unicode.MaxLatin1
	}
	if strings.ContainsAny(name[:1], "uUx") {
		char, err := codePoint(name[1:], 16)
		return char, err == nil
	}
	for _, known := range charNames {
		if strings.EqualFold(name, known.name) {
			return known.char, true
		}
	}
	return 0, false
}

var charNames = [...]struct {
	name string
	char rune
}{
	{"space", ' '}, {"newline", '\n'}, {"linefeed", '\n'}, {"tab", '\t'}, {"return", '\r'},
	{"nul", 0}, {"null", 0}, {"alarm", '\a'}, {"backspace", '\b'}, {"vtab", '\v'}, {"page", '\f'},
	{"escape", 0x1B}, {"altmode", 0x1B}, {"rubout", 0x7F}, {"delete", 0x7F},
}

// Name gives the name that a symbol's text spells. What bars or a backslash
// protect keeps its case.
func Name(text string, foldCase bool) string {
	if !foldCase && !strings.ContainsAny(text, `|\`) {
		return text
	}
	var name strings.Builder
	inBars, escaped := false, false
	for _, char := range text {
		switch {
		case escaped:
			name.WriteRune(char)
			escaped = false
		case char == '|':
			inBars = !inBars
		case char == '\\' && !inBars:
			escaped = true
		case foldCase && !inBars:
			name.WriteRune(unicode.ToLower(char))
		default:
			name.WriteRune(char)
		}
	}
	return name.String()
}

// Label gives the number in #0= or #0#, whose last character is mark.
func Label(text string, mark byte) (label int, ok bool) {
	if len(text) < len("#0=") || text[len(text)-1] != mark || !isDigit(rune(text[1])) {
		return 0, false
	}
	label, err := strconv.Atoi(text[1 : len(text)-1])
	return label, err == nil
}
