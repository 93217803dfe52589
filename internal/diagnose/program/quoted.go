package program

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// Quoted reads again what the user wrote after a quote mark. It gives nil for any other node.
func Quoted(node core.Node) *syntax.Node {
	literal, ok := node.(*core.Const)
	if !ok || literal.Generated || !strings.HasPrefix(literal.Span.Text(), "'") {
		return nil
	}
	form, err := parser.New(literal.Span, parser.Options{}).Next()
	if err != nil || form.QuoteMark() != "'" {
		return nil
	}
	return form.Items[1]
}

// InnerQuotes gives the edits that drop the quote marks inside a datum.
func InnerQuotes(datum *syntax.Node) (fix source.Fix) {
	if at := datum.Span; datum.QuoteMark() == "'" {
		fix = append(fix, source.Span{File: at.File, Start: at.Start, End: at.Start + 1}.Replace(""))
	}
	for _, item := range datum.Items {
		fix = append(fix, InnerQuotes(item)...)
	}
	return fix
}
