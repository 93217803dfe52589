package lexer

import (
	"errors"
	"strings"
	"sync"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/token"
)

// atom gives the value that a token spells. A reference such as #0# has none.
func (l *Lexer) atom(t token.Token) (value.Value, error) {
	if err := l.options.Meter.Allocate(int64(t.End-t.Start) * value.CharSize); err != nil {
		return value.Absent, err
	}
	text, err := l.mend(t)
	if err != nil {
		return value.Absent, err
	}
	switch t.Kind {
	case token.Word:
		if object, found := t.File.ObjectAt(t.Start); found {
			return l.object(t, object), nil
		}
		if strings.HasPrefix(t.File.Text[t.End-1:], "\x1b[") {
			return value.Absent, source.Errorf(t.Span, "this is a terminal's colour code, which was saved with the text")
		}
		if n, found, err := l.number(t, text); found || err != nil {
			return n, err
		}
		if l.options.R7RS && len(text) > 1 && text[0] == '|' && text[len(text)-1] == '|' {
			return barredName(t, text[1:len(text)-1])
		}
		return value.Intern(token.Name(text, l.options.FoldCase)).Value(), nil
	case token.Keyword:
		return value.Intern(token.Name(text[len("#:"):], l.options.FoldCase)).Keyword(), nil
	case token.Char:
		char, known := token.CharNamed(text[len(`#\`):])
		if !known {
			return value.Absent, source.Errorf(t.Span, "%s is not a character", excerpt(text))
		}
		return value.Char(char), nil
	case token.String:
		return l.quoted(t, text)
	default:
		return l.special(t, text)
	}
}

// barredName reads what R7RS has between bars, which has a string's escapes.
func barredName(t token.Token, body string) (value.Value, error) {
	chars, bad := token.Unescape(body, true)
	if bad != nil {
		return value.Absent, source.Errorf(t.Span, "bad escape %s between bars: %v", body[bad.Start:bad.End], bad.Reason)
	}
	return value.Intern(string(chars)).Value(), nil
}

// number reads text if it is spelt as a number.
func (l *Lexer) number(t token.Token, text string) (n value.Value, found bool, err error) {
	if !strings.ContainsAny(text[:1], "0123456789+-.#") {
		return value.Absent, false, nil
	}
	if l.options.ExactDecimals && text[0] != '#' {
		if n, err = number.Read(l.options.Meter, "#e"+text, 10); err == nil {
			return n, true, nil
		}
	}
	n, err = number.Read(l.options.Meter, text, 10)
	switch _, stopped := errors.AsType[*meter.Stop](err); {
	case err == nil, stopped:
		return n, true, err
	case errors.Is(err, number.ErrNotNumber):
		return value.Absent, false, nil
	}
	reason, _, _ := strings.Cut(err.Error(), " in `") // the message starts with the text already
	return value.Absent, false, source.Errorf(t.Span, "%s is not a number: %s", excerpt(text), reason)
}

func (l *Lexer) special(t token.Token, text string) (value.Value, error) {
	switch text {
	case "#t", "#T", "#true":
		return value.True, nil
	case "#f", "#F", "#false":
		return value.False, nil
	case "#!eof":
		return value.EOF, nil
	}
	if n, found, err := l.number(t, text); found || err != nil {
		return n, err
	}
	if _, isReference := token.Label(text, '#'); isReference {
		return value.Absent, nil
	}
	problem := source.Errorf(t.Span, "%s is not something that # can start", excerpt(text))
	switch lower := strings.ToLower(text); {
	case lower == "#true", lower == "#false", lower == "#lang":
		problem.Hint = "write " + lower
	case strings.HasPrefix(lower, "#lang"):
		problem.Hint = "write #lang " + excerpt(lower[len("#lang"):])
	case text == "#":
		problem.Message = "a # means nothing on its own; a comment starts with ;"
	case strings.HasPrefix(text, "#<"):
		problem.Message = excerpt(text) + " is how a value prints, and cannot be read back"
	case strings.HasPrefix(text, "#!"):
		problem.Message = "shido does not have " + excerpt(text)
	case strings.ContainsAny(lower[1:2], "xobdei"):
		problem.Message = excerpt(text) + " is not a number"
	}
	return value.Absent, problem
}

// quoted reads a string, a byte string, a regular expression or a here string.
func (l *Lexer) quoted(t token.Token, text string) (value.Value, error) {
	immutable := !l.scanner.ReadsData()
	if strings.HasPrefix(text, "#<<") {
		return (&value.String{Runes: []rune(hereText(text)), Immutable: immutable}).Value(), nil
	}
	prefix, body, _ := strings.Cut(text[:len(text)-1], `"`)
	chars, bad := token.Unescape(body, strings.Contains(body, `\`) && (l.options.R7RS || !l.options.AfterHeader && l.r7rs()))
	if bad != nil {
		return value.Absent, badEscape(t, body, bad)
	}
	switch prefix {
	case "":
		return (&value.String{Runes: chars, Immutable: immutable}).Value(), nil
	case "#":
		return byteString(t, chars, immutable)
	}
	return regularExpression(t, prefix, chars)
}

func regularExpression(t token.Token, prefix string, chars []rune) (compiled value.Value, err error) {
	px := strings.HasPrefix(prefix, "#px")
	if strings.HasSuffix(prefix, "#") {
		var bytes value.Value
		if bytes, err = byteString(t, chars, true); err != nil {
			return value.Absent, err
		}
		compiled, err = pattern.CompileBytes(bytes.Bytes().Data, px)
	} else {
		compiled, err = pattern.Compile(string(chars), px)
	}
	if bad, ok := errors.AsType[*fault.Error](err); ok {
		return value.Absent, source.Errorf(t.Span, "bad regular expression: %s", bad.Problem)
	}
	return compiled, err
}

// hereText gives the lines between a here string's first and last.
func hereText(text string) string {
	text = plainLines(text)
	first, last := strings.Index(text, "\n"), strings.LastIndex(text, "\n")
	return text[min(first+1, last):last]
}

func byteString(t token.Token, chars []rune, immutable bool) (value.Value, error) {
	data := make([]byte, len(chars))
	for i, char := range chars {
		if char > unicode.MaxLatin1 {
			return value.Absent, source.Errorf(t.Span, "a byte string cannot hold %q, whose code is above 255", char)
		}
		data[i] = byte(char)
	}
	return (&value.Bytes{Data: data, Immutable: immutable}).Value(), nil
}

func badEscape(t token.Token, body string, bad *token.EscapeError) error {
	escape := body[bad.Start:bad.End]
	bodyStart := t.Start + strings.Index(t.Text(), body)
	at := source.Span{File: t.File, Start: bodyStart + bad.Start, End: bodyStart + bad.End}
	if errors.Is(bad.Reason, token.ErrUnknownEscape) {
		return source.Errorf(at, "%s means nothing in a string", escape).WithHint(`for a backslash, write \\`)
	}
	return source.Errorf(at, "bad escape %s: %v", escape, bad.Reason)
}

// r7rsEscapes gives the test for reading "\x41;" as R7RS does, which only a
// program with no #lang line asks for. Few texts need it, so it is put off.
func r7rsEscapes(scanner *token.Scanner) func() bool {
	return sync.OnceValue(func() bool {
		if scanner.ReadsData() || scanner.Rest().InLibrary() {
			return false
		}
		_, _, _, hasHeader := token.Header(scanner.Rest().File)
		return !hasHeader
	})
}
