package token_test

import (
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// An editor colours text that is half typed, so every token must come out.
func TestScanningFaultyText(t *testing.T) {
	type scanned struct {
		kind     token.Kind
		text     string
		unclosed bool
	}
	const text = "]#u8(#;'a . #:k #\\( ; c\n#|b|# #bad ‘x \"open ("
	want := []scanned{
		{token.Close, "]", false}, {token.Open, "#u8(", false}, {token.DatumComment, "#;", false},
		{token.Prefix, "'", false}, {token.Word, "a", false}, {token.Dot, ".", false},
		{token.Keyword, "#:k", false}, {token.Char, `#\(`, false}, {token.Comment, "; c", false},
		{token.Comment, "#|b|#", false}, {token.Special, "#bad", false}, {token.Prefix, "‘", false},
		{token.Word, "x", false}, {token.String, `"open (`, true},
	}
	var got []scanned
	scanner := token.NewScanner(source.Span{File: &source.File{Text: text}, End: len(text)})
	for next := scanner.Next(); next.Kind != token.End; next = scanner.Next() {
		got = append(got, scanned{next.Kind, next.Text(), next.Unclosed})
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
