package engine

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/parser"
)

// takeSettings applies the list that ends DrRacket's three-line header, if the
// text's body starts with it, and gives what is left to read.
func (text *Text) takeSettings(body source.Span) source.Span {
	scanner := token.NewScanner(body)
	if body.Start == 0 || scanner.Next().Kind != token.Open || scanner.Next().Kind != token.Open || scanner.Next().Text() != "modname" {
		return body
	}
	header, err := parser.New(body, parser.Options{}).Next()
	if err != nil {
		return body // and the fault is met again
	}
	text.Language, text.Forms = text.Language.WithSettings(header)
	body.Start = header.Span.End
	return body
}
