package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// This file has the rules for a symbol that a quote made by mistake.

// quoteInQuote: '('(1 2) '(3 4)).
func quoteInQuote(m *Mistake) *advice {
	symbol, datum := m.Value, program.Quoted(m.origin.Maker)
	if symbol.IsPair() {
		symbol = symbol.Pair().Car
	}
	if datum == nil || symbol != value.Intern("quote").Value() {
		return nil
	}
	inner := program.InnerQuotes(datum)
	if inner == nil {
		return nil
	}
	return say("one quote covers the whole list, and those inside it become the symbol quote. Drop the inner ones").fixing(inner...).orWords()
}

// quotedName: (apply + '(a b)), or '(add1 sqr) for a list of procedures.
func quotedName(m *Mistake) *advice {
	datum := program.Quoted(m.origin.Maker)
	if datum == nil || !m.Value.Is(value.KindSymbol) {
		return nil
	}
	at := spanOf(m.origin.Maker)
	path, needsProcedure := m.PathTo(at), m.Kind == NotProcedure || strings.Contains(m.Needs, "procedure")
	isMeant := func(item *syntax.Node) bool {
		return item.IsIdentifier() && m.isVariable(path, item.Name(), needsProcedure)
	}
	isOther := func(item *syntax.Node) bool { return item.Kind != syntax.Atom || item.IsIdentifier() && !isMeant(item) }
	switch {
	case !m.isVariable(path, m.Value.Symbol().String(), needsProcedure):
		return nil
	case datum.IsIdentifier():
		return instead(at, "a quote keeps a name from being evaluated. For its value, write %s", "%s", datum.Name())
	case datum.IsList() && !slices.ContainsFunc(datum.Items, isOther):
		items := datum.Items[0].Span.To(datum.Items[len(datum.Items)-1].Span)
		shown, fits := phrase.Text(items)
		if !fits {
			shown = "..."
		}
		return say("a quote keeps names from being evaluated. For their values, write (list %s)", shown).
			fixing(source.Span{File: at.File, Start: at.Start, End: datum.Span.Start + 1}.Replace(datum.Span.Text()[:1] + "list "))
	case !needsProcedure:
		return nil
	}
	fix := source.Fix{source.Span{File: at.File, Start: at.Start, End: at.Start + 1}.Replace("`")}
	eachLeaf(datum, func(leaf, list *syntax.Node) {
		if isMeant(leaf) && (leaf.Value == m.Value || list.Items[0] != leaf) {
			fix = append(fix, leaf.Span.Before(","))
		}
	})
	found := say("a quote keeps %s from being evaluated. Use a backquote, with a comma before each procedure: ,%[1]s", m.Value.Symbol())
	return found.fixing(fix...).orWords()
}

func eachLeaf(list *syntax.Node, visit func(leaf, list *syntax.Node)) {
	for _, item := range append(slices.Clip(list.Items), list.Tail) {
		if item != nil && item.Kind == syntax.Atom {
			visit(item, list)
		} else if item != nil {
			eachLeaf(item, visit)
		}
	}
}

// isVariable reports whether a name has a value at a place. The library's procedures count only where one is needed.
func (m *Mistake) isVariable(path program.Path, name string, needsProcedure bool) bool {
	isIt := func(global core.Global) bool { return global.Name.String() == name }
	return named(path.Locals(), name) != nil || slices.ContainsFunc(m.Globals(), isIt) || m.Offers(name) && m.isLibraryData(name) != needsProcedure
}
