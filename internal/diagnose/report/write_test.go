package report_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
)

func drawn(d *source.Diagnostic, style term.Style) string {
	var text strings.Builder
	report.Write(&text, d, style)
	return text.String()
}

// marking makes an error at the text between « and ».
func marking(name, text string) *source.Diagnostic {
	start, end := strings.Index(text, "«"), strings.Index(text, "»")-len("«")
	file := &source.File{Name: name, Text: strings.NewReplacer("«", "", "»", "").Replace(text)}
	return source.Errorf(source.Span{File: file, Start: start, End: end}, "no")
}

func TestMarkers(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for _, test := range []struct{ name, text, want string }{
		{"tabs", "\ta\t«b»", "1 |     a   b\n|         ^"},
		{"wide", "日本 «語»", "1 | 日本 語\n|      ^^"},
		{"combining", "e\u0301 «a»", "1 | e\u0301 a\n|   ^"},
		{"control", "\x1b\u202e «a»", "1 | \\x1b\\u202e a\n|            ^"},
		{"end of file", "ab«»", "1 | ab\n|   ^"},
		{"CRLF", "«a\r\n  b»\r\n", "1 | a\n| ^\n2 |   b\n|   ^"},
		{"many lines", "«ab\nc\nd\ne»", "1 | ab\n| ^^ ..."},
		{"long", long + "«a»" + long, "1 | ..." + long[:40] + "a" + long[:79] + "...\n| " + strings.Repeat(" ", 43) + "^"},
	} {
		_, got, _ := strings.Cut(drawn(marking("f", test.text), term.Style{}), "\n")
		want := strings.ReplaceAll("  "+strings.ReplaceAll(test.want, "\n", "\n  "), "\n  |", "\n    |") + "\n"
		if got != want {
			t.Errorf("%s: got\n%swant\n%s", test.name, got, want)
		}
	}
}

func TestColour(t *testing.T) {
	got := drawn(marking("f", "«a»"), term.Style{Color: true})
	if !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") || !strings.Contains(got, "\x1b[1;31m^\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	property := rapid.Custom(func(t *rapid.T) *source.Diagnostic {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("a \t\r\n\x1b\u009b日\u202e")), 0, 300, -1)
		before, marked := text.Draw(t, "before"), text.Draw(t, "marked")
		d := marking(text.Draw(t, "name"), before+"«"+marked+"»"+text.Draw(t, "after"))
		d.Message, d.Hint, d.Details = before, marked, []string{before}
		d.Related = []source.Label{{Span: source.Span{File: d.Span.File, End: len(before)}, Text: marked}}
		return d
	})
	for seed := range 500 {
		got := drawn(property.Example(seed), term.Style{})
		obeyed := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if !utf8.ValidString(got) || strings.ContainsFunc(got, obeyed) {
			t.Fatalf("seed %d: a terminal would obey %q", seed, got)
		}
	}
}
