package hint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// This file marks where a value of the wrong kind came from, and has the rules that follow from that.

// culprit gives the part of the value that is wrong: all of it, or what follows the dot of a would-be list.
func (m *Mistake) culprit() (v value.Value, isEnd bool) {
	const longest = 10_000 // it may be a ring
	v = m.Value
	for i := 0; m.Needs == "a list" && v.IsPair() && i < longest; i++ {
		v, isEnd = v.Pair().Cdr, true
	}
	return v, isEnd && !v.IsPair() && !v.IsNull()
}

func (m *Mistake) findOrigin() {
	if m.Kind == NotProcedure && m.call != nil {
		m.Operand = m.call.Procedure
	}
	if m.Kind != WrongType && m.Kind != NotProcedure {
		return
	}
	quest := program.Quest{From: m.Operand, Value: m.Value}
	if end, isEnd := m.culprit(); isEnd {
		quest.Value, quest.IsEnd = end, true
	}
	if len(m.Frames) > 0 {
		quest.Closed = m.FormAt(m.Frames[len(m.Frames)-1].Node.Place().Span).Known()
	}
	if m.Operand != nil {
		m.origin = m.OriginOf(quest)
	}
	if m.origin.Maker == nil && quest.Closed && m.Value.Is(value.KindSymbol) {
		if makers := m.SymbolMakers(m.Value); len(makers) == 1 && isConstant(makers[0]) {
			m.origin.Maker = makers[0]
		}
	}
	if maker := m.origin.Maker; maker != nil && (maker.Place().Generated || !spanOf(maker).InProgram()) {
		m.origin.Maker = nil
	}
}

// markOrigin marks a literal or a branch that is sure to have given the value, unless the report shows it already.
func (m *Mistake) markOrigin(d *source.Diagnostic) {
	v, isEnd := m.culprit()
	what := phrase.In(m.at).Described(m.Value)
	if isEnd {
		what = "the " + phrase.In(m.at).Value(v) + " after the dot"
	}
	from, where := m.origin.Branch, "this branch"
	switch {
	case m.baseCase() != nil:
		where = "this base case"
	case isEnd && from != nil: // it made the pair, of a value that is not wrong in itself
	case isConstant(m.origin.Maker) || m.origin.Maker != nil && m.Value.Kind() == value.KindEOF:
		from, where = m.origin.Maker, "here"
	}
	// The chain of calls shows their arguments, and a value that is called is seldom wrong in itself.
	isShown := func(frame inspect.Frame) bool {
		return from != nil && !frame.Node.Place().Generated && spanOf(frame.Node).Contains(spanOf(from))
	}
	if !m.Value.Is(value.KindSymbol) && (m.Kind == NotProcedure || slices.ContainsFunc(m.Frames, isShown)) {
		return
	}
	if from == nil || m.Value == value.Void || from.Place().Generated {
		return
	}
	at := spanOf(from)
	if !d.Span.Contains(at) && at.InProgram() && !slices.ContainsFunc(d.Related, func(l source.Label) bool { return l.Span.Overlaps(at) }) {
		d.Related = append(d.Related, source.Label{Span: at, Text: what + " came from " + where})
	}
}

// baseCase gives the branch that gave the value, if it ends a recursion.
func (m *Mistake) baseCase() core.Node {
	if m.origin.Branch == nil {
		return nil
	}
	for _, node := range slices.Backward(m.PathTo(spanOf(m.origin.Branch))) {
		if lambda, ok := node.(*core.Lambda); ok && callsItself(lambda) && !recurs(m.origin.Branch, lambda) {
			return m.origin.Branch
		}
	}
	return nil
}

// wrongBaseCase: a product ends in '(), or a list in 0.
func wrongBaseCase(m *Mistake) *advice {
	base, start := m.baseCase(), map[string]string{"+": "0", "add1": "0", "*": "1", "string-append": `""`, "append": "'()"}[m.Name]
	if base == nil || start == "" || m.Value == value.Void || m.Value.IsPair() || m.call == nil {
		return nil
	}
	if !m.FormAt(m.at).Contains(spanOf(base)) || !isConstant(base) && !m.Value.IsNull() {
		return nil
	}
	return instead(spanOf(base), "the base case must give what "+m.Name+" can use, such as %s", "%s", start)
}

// dottedList: a list that ends in something else than a list.
func dottedList(m *Mistake) *advice {
	end, isEnd := m.culprit()
	if !isEnd {
		return nil
	}
	found := say("the dot shows a pair whose second part is not a list. cons makes a list only from an item and a list, in that order")
	if base := m.baseCase(); base != nil && program.KindOf(end).Has(program.Number|program.Symbol|program.String) {
		found = instead(spanOf(base), "a list must end in a list: write '() there, or %s", "(list %s)", base).before(found)
	}
	return found
}

// endOfInput: the program goes on after read-line has met the end.
func endOfInput(m *Mistake) *advice {
	if m.Value.Kind() != value.KindEOF {
		return nil
	}
	name, _ := m.LibraryCall(m.origin.Maker)
	return say("%s met the end of the input. Test its result with eof-object? before you use it", cmp.Or(name, "a read"))
}

// noValue: the argument is void, and there is just one way for that to happen.
func noValue(m *Mistake) *advice {
	if m.Value != value.Void || m.origin.Maker == nil {
		return nil
	}
	at, owner := spanOf(m.origin.Maker), ""
	for _, node := range m.PathTo(at) {
		if lambda, ok := node.(*core.Lambda); ok && !lambda.Generated && (m.Operand == nil || !spanOf(m.Operand).Contains(at)) {
			owner = " in " + nameOf(lambda)
		}
	}
	found := m.explainVoid(owner)
	if found != nil && !at.Contains(m.at) {
		found.marking(at, "this can give no value")
	}
	return found
}

func (m *Mistake) explainVoid(owner string) *advice {
	switch name, _ := m.LibraryCall(m.origin.Maker); m.origin.Maker.(type) {
	case *core.Cond:
		return say("the cond%s has no else, so it gives no value when none of its tests is true", owner)
	case *core.Case:
		return say("the case%s has no else, so it gives no value when none of its clauses fits", owner)
	case *core.If:
		return say("the if%s has no second branch, so it gives no value when its test is false", owner)
	case *core.When:
		return say("a when or unless%s gives no value when it skips its body. Use if, with two branches", owner)
	case *core.SetLocal, *core.SetGlobal:
		return say("the set!%s changes a variable, and gives no value. End with the value itself", owner)
	default:
		switch {
		case name == "" || name == "void":
			return nil
		case name == "for-each":
			return say("the for-each%s gives no value. For a list of the results, use map", owner)
		case strings.HasSuffix(name, "!"):
			return say("the %s%s changes its argument, and gives no value. End with the value itself", name, owner)
		}
		return say("the %s%s only prints, and gives no value. End with the value itself", name, owner)
	}
}
