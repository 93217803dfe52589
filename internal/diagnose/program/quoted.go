package program

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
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

// SymbolMakers gives the first two places from which a symbol may come: a literal that holds it, read, or a conversion.
func (p *Program) SymbolMakers(symbol value.Value) (found []core.Node) {
	for _, form := range p.Forms {
		core.Walk(form.Node, func(node core.Node) bool {
			quoted, isLiteral := node.(*core.Const)
			name := p.LibraryName(node)
			if isLiteral && !quoted.Generated && hasSymbol(quoted.Value, symbol) || name == "read" || strings.HasSuffix(name, "->symbol") {
				found = append(found, node)
			}
			return len(found) < 2
		})
	}
	return found
}

// hasSymbol looks into a literal, whose depth the reader has bounded.
func hasSymbol(datum, symbol value.Value) bool {
	for ; datum.IsPair(); datum = datum.Pair().Cdr {
		if hasSymbol(datum.Pair().Car, symbol) {
			return true
		}
	}
	return datum == symbol || slices.ContainsFunc(datum.Slots(), func(item value.Value) bool { return hasSymbol(item, symbol) })
}
