package check

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// This file has the warnings about quoted data.

// commas: '(2, 1, 4, 3).
func (c *checker) commas(path program.Path) *source.Diagnostic {
	quoted, ok := path.Node().(*core.Const)
	if !ok || quoted.Generated || quoted.Value.Slots() == nil || !strings.Contains(quoted.Span.Text(), ",") {
		return nil
	}
	datum, err := parser.New(quoted.Span, parser.Options{}).Next()
	if err != nil {
		return nil
	}
	if commas := separatingCommas(datum); commas != nil {
		return warn(commas[0].Span, "a comma means unquote, so it becomes part of this data").WithHint("separate items with spaces, not commas").
			WithFix(commas...)
	}
	return nil
}

// separatingCommas gives the edits that drop the commas that are written as in prose: against the item before.
func separatingCommas(datum *syntax.Node) (fix source.Fix) {
	if head := datum.Head(); head != nil && head.Name() == "quasiquote" {
		return nil
	}
	for i, item := range datum.Items {
		if at := item.Span; i > 0 && item.Kind == syntax.List && strings.HasPrefix(at.Text(), ",") && followsItem(at, datum.Items[i-1]) {
			space := " "
			if strings.TrimSpace(at.Text()[1:2]) == "" {
				space = ""
			}
			fix = append(fix, source.Span{File: at.File, Start: at.Start, End: at.Start + 1}.Replace(space))
		}
		fix = append(fix, separatingCommas(item)...)
	}
	return fix
}

func followsItem(unquote source.Span, previous *syntax.Node) bool {
	isMark := strings.Trim(previous.Span.Text(), "'`,@") == "" // as in ',x
	return !isMark && (previous.Span.End == unquote.Start || strings.HasPrefix(unquote.Text(), ", "))
}

// innerQuotes: '('(1 2) '(3 4)).
func (c *checker) innerQuotes(path program.Path) *source.Diagnostic {
	literal, ok := path.Node().(*core.Const)
	if !ok || !literal.Value.IsPair() || !literal.Value.Pair().Car.IsPair() || strings.Count(literal.Span.Text(), "'(") < 3 {
		return nil
	}
	datum := program.Quoted(literal)
	isOther := func(item *syntax.Node) bool {
		return item.QuoteMark() != "'" || !item.Items[1].IsList() || item.Items[1].Head() != nil
	}
	if datum == nil || slices.ContainsFunc(datum.Items, isOther) {
		return nil
	}
	return warn(literal.Span, "one quote covers the whole list, so each quote inside it becomes the symbol quote").
		WithHint("drop the inner quotes").WithFix(program.InnerQuotes(datum)...)
}

// quotedCalls: '((first s) (last s)), where s is a variable.
func (c *checker) quotedCalls(path program.Path) *source.Diagnostic {
	literal, ok := path.Node().(*core.Const)
	if !ok || !literal.Value.IsPair() || !path.InProcedure() {
		return nil
	}
	locals := path.Locals()
	var named *core.Var // one that the data names
	// isCode reports whether a datum would be a sound expression here.
	var isCode func(value.Value) bool
	isCode = func(datum value.Value) bool {
		if datum.IsPair() {
			head := datum.Pair().Car
			return head.Is(value.KindSymbol) && c.isProcedureName(head.Symbol()) && allItems(datum.Pair().Cdr, isCode)
		}
		i := slices.IndexFunc(locals, func(v *core.Var) bool { return v.Name.Value() == datum })
		if i >= 0 {
			named = locals[i]
		}
		return i >= 0 || datum.IsNumber()
	}
	isCall := isCode(literal.Value)
	datum := program.Quoted(literal)
	if !isCall && !allItems(literal.Value, isCode) || named == nil || datum == nil || c.mentions("eval") {
		return nil
	}
	if program.Any(path.Binder(named), func(node core.Node) bool { return isSymbol(node, named.Name) }) {
		return nil // as in (deriv '(* x x) 'x)
	}
	// A program may build code, or name its own fields, on purpose. It then has some use for the variable.
	onlyCalls := !isCall && allItems(literal.Value, value.Value.IsPair) && isResult(path)
	if program.Any(path.Binder(named), program.RefersTo(named)) && !onlyCalls {
		return nil
	}
	mark := source.Span{File: literal.Span.File, Start: literal.Span.Start, End: datum.Span.Start}
	d := warn(literal.Span, "the quote keeps this from running, though it names the variable %s", named.Name)
	if isCall {
		return d.WithHint("to run it, drop the quote").WithFix(mark.Replace(""))
	}
	shown, fits := phrase.Text(datum.Items[0].Span.To(datum.Items[len(datum.Items)-1].Span))
	if !fits {
		shown = "..."
	}
	return d.WithHint("for a list of the values, write (list %s)", shown).WithFix(mark.Replace(""), datum.Items[0].Span.Before("list "))
}

func isSymbol(node core.Node, name value.Symbol) bool {
	literal, ok := node.(*core.Const)
	return ok && !literal.Generated && literal.Value == name.Value()
}

func allItems(list value.Value, test func(value.Value) bool) bool {
	for ; list.IsPair(); list = list.Pair().Cdr {
		if !test(list.Pair().Car) {
			return false
		}
	}
	return list.IsNull()
}

// isResult reports whether a node's value is that of the procedure around it.
func isResult(path program.Path) bool {
	for slices.Contains(core.Tails(path.Outer().Node()), path.Node()) {
		path = path.Outer()
	}
	_, ok := path.Outer().Node().(*core.Lambda)
	return ok
}

func (c *checker) isProcedureName(name value.Symbol) bool {
	return c.Offers(name.String()) || slices.ContainsFunc(c.Globals(), func(global core.Global) bool { return global.Name == name })
}

// anywhere reports whether any node of the program passes a test.
func (c *checker) anywhere(test func(core.Node) bool) bool {
	return slices.ContainsFunc(c.Forms, func(form program.Form) bool { return program.Any(form.Node, test) })
}

func (c *checker) mentions(name string) bool {
	return c.anywhere(func(node core.Node) bool { return program.NameOf(node) == name })
}

// caseOfVariable: (case mark [(0) ...] [(top-mark) ...]), where top-mark is a variable.
func (c *checker) caseOfVariable(path program.Path) *source.Diagnostic {
	choice, ok := path.Node().(*core.Case)
	if !ok || choice.Generated {
		return nil
	}
	var first *source.Diagnostic
	for _, clause := range choice.Clauses {
		for _, datum := range clause.Data {
			if !datum.Is(value.KindSymbol) {
				continue
			}
			name := datum.Symbol()
			kinds := c.Gives(&core.GlobalRef{Global: core.Global{Space: c.space, Name: name}})
			isUse := func(node core.Node) bool { return program.NameOf(node) == name.String() }
			// Any sign that the program deals in such symbols clears the whole form.
			if !kinds.Within(program.Number|program.Pair|program.String) || program.Any(choice, isUse) || c.SymbolMakers(datum) != nil {
				return nil
			}
			if first == nil {
				first = warn(clause.Span, "case does not evaluate %s: this clause is for the symbol, not the variable", name).
					WithHint("use cond, with equal? or member")
			}
		}
	}
	return first
}
