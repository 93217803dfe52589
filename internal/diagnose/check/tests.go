package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// This file has the warnings about a test whose answer is always the same.

// noteTests finds the parts of a node that are only tested. It must see a node before its parts.
func (c *checker) noteTests(node core.Node) {
	if node.Place().Generated {
		return
	}
	switch n := node.(type) {
	case *core.If:
		c.tested[n.Test] = true
	case *core.When:
		c.tested[n.Test] = true
	case *core.Cond:
		for _, clause := range n.Clauses {
			c.tested[clause.Test] = clause.Body != nil && !clause.Arrow
		}
	case *core.And, *core.Or:
		for i, term := range termsOf(node) {
			name, _ := c.LibraryCall(term)
			decides := i < len(termsOf(node))-1 || i == 0 // it is tested, or the form does nothing
			c.tested[term] = c.tested[node] && program.NameOf(term) == "" || name == "map" && decides
		}
	case *core.Call:
		if program.NameOf(n.Procedure) == "not" && len(n.Args) == 1 && c.LibraryName(n.Procedure) != "" {
			c.tested[n.Args[0]] = true
		}
	}
}

// uncalledTest: (cond [null? lst] ...), or a do loop with (> k 3) for ((> k 3)).
func (c *checker) uncalledTest(path program.Path) *source.Diagnostic {
	node, name := path.Node(), program.NameOf(path.Node())
	if name == "" || node.Place().Generated || !c.tested[node] && !isTestOfDo(path) {
		return nil
	}
	arities := c.Arities(c.procedureOf(node))
	if arities == nil {
		return nil
	}
	d := warn(node.Place().Span, "%s is a procedure that is not called here, and every procedure counts as true", name).
		WithHint("to call it, put it in brackets with its arguments: (%s ...)", name)
	list := tree.Read(d.Span.File).At(d.Span.Start).Parent
	cond, inCond := path.Outer().Node().(*core.Cond)
	if !inCond && !isTestOfDo(path) || list.Part(0).Span != d.Span {
		if !path.InProcedure() {
			return nil // it shows what counts as true
		}
		return d
	}
	c.covered = list.Span
	var parts []source.Span
	for _, part := range list.Parts() {
		parts = append(parts, part.Span)
	}
	inside := func(parts []source.Span) string {
		text, fits := phrase.Text(parts[0].To(parts[len(parts)-1]))
		if !fits {
			text = name + " ..."
		}
		return text
	}
	switch test := parts[:max(len(parts)-1, 1)]; {
	case !inCond && program.Accepts(arities, len(parts)-1):
		return d.WithHint("the test needs a second pair of brackets: ((%s))", inside(parts)).WithFix(list.Wrap("(", ")")...)
	case inCond && cond.Else == nil && cond.Clauses[len(cond.Clauses)-1].Test == node && len(cond.Clauses) > 1 &&
		program.Accepts(arities, len(parts)-1) && (len(parts) == 2 || !c.gives(node, len(test)-1).Has(program.False) || !program.Accepts(arities, len(test)-1)):
		d.Message = "the last clause lacks else, so " + name + " is taken for its test, and is not called"
		return d.WithHint("write [else (%s)]", inside(parts)).WithFix(list.Wrap("[else ", "]")...)
	case len(parts) > 1 && program.Accepts(arities, len(test)-1):
		return d.WithHint("the test needs its own brackets: (%s)", inside(test)).WithFix(test[0].To(test[len(test)-1]).Wrap("(", ")")...)
	}
	return d
}

// gives tells what a call of a procedure may give.
func (c *checker) gives(procedure core.Node, args int) program.Kinds {
	return c.Gives(&core.Call{Procedure: procedure, Args: make([]core.Node, args)})
}

func isTestOfDo(path program.Path) bool {
	choice, isIf := path.Outer().Node().(*core.If)
	loop, inLoop := path.Outer().Outer().Outer().Node().(*core.NamedLet)
	return isIf && inLoop && choice.Test == path.Node() && !loop.Generated && loop.Name.Generated
}

// alwaysTrue: (if (map different groups) ...), or a test that gives 0 for false.
func (c *checker) alwaysTrue(path program.Path) *source.Diagnostic {
	if !c.tested[path.Node()] {
		return nil
	}
	call := writtenCall(path)
	if ref, ok := path.Node().(*core.LocalRef); ok {
		call, _ = c.ValueOf(ref).(*core.Call)
	}
	if call == nil || call.Generated {
		return nil
	}
	name, args := c.LibraryCall(call)
	if name != "" && !path.InProcedure() && allLiteral(args) {
		return nil
	}
	switch kinds := c.Gives(call); {
	case name == "":
		return c.neverFalse(call.Procedure, call)
	case kinds == program.Number:
		return warn(call.Span, "%s gives a number, and every number counts as true, even 0", name).WithHint("compare it, with zero?, = or >")
	case !kinds.Within(program.List):
		return nil
	}
	d := warn(call.Span, "%s gives a list, and every list counts as true, even an empty one or one that holds #f", name)
	question, better := "every result is true", "andmap"
	if _, inOr := path.Outer().Node().(*core.Or); inOr && len(termsOf(path.Outer().Node())) == 1 || name == "filter" {
		question, better = "any item passes", "ormap"
	}
	if terms := termsOf(path.Outer().Node()); len(terms) == 1 {
		d.Message = strings.TrimSuffix(better, "map") + " of one list is that list, and every list counts as true"
	}
	if name != "map" && name != "filter" {
		return d.WithHint("to ask whether a list is empty, use null?")
	}
	if d.Hint = fmt.Sprintf("to ask whether %s, write (%s %s)", question, better, phrase.Codes(args)); call != path.Node() {
		d.Related = []source.Label{{Span: path.Node().Place().Span, Text: "tested here"}}
		return d // the list may have other uses
	}
	return d.WithFix(call.Procedure.Place().Span.Replace(better))
}

// keepsAll: (filter small ns), where small gives 0 for false.
func (c *checker) keepsAll(call *core.Call) *source.Diagnostic {
	if name, args := c.LibraryCall(call); name != "" && len(args) == 2 {
		return c.neverFalse(args[0], args[0])
	}
	return nil
}

// termsOf gives the parts of an and or an or.
func termsOf(node core.Node) []core.Node {
	switch n := node.(type) {
	case *core.And:
		return n.Terms
	case *core.Or:
		return n.Terms
	}
	return nil
}

// neverFalse speaks of one of the user's procedures that gives data where #f is looked for.
func (c *checker) neverFalse(procedure, use core.Node) *source.Diagnostic {
	const data = program.Number | program.List | program.String | program.Symbol
	lambda, ok := c.procedureOf(procedure).(*core.Lambda)
	if !ok || lambda.Generated || len(lambda.Params) == 0 {
		return nil
	}
	kinds := c.Gives(lambda.Body)
	if !kinds.Within(data|program.True) || kinds == program.True || c.mayAct(lambda) {
		return nil
	}
	counts := "whatever it gives counts"
	if kinds.Has(program.Number) {
		counts = "even 0 counts"
	} else if kinds.Has(program.Null) {
		counts = "even the empty list counts"
	}
	name := cmp.Or(program.NameOf(procedure), "this lambda")
	d := warn(use.Place().Span, "%s never gives #f, and %s as true", name, counts)
	return d.WithHint("only #f is false: have %s give #t or #f, or compare its result", name)
}

// neverEqual: (equal? (member x lst) #t).
func (c *checker) neverEqual(path program.Path) *source.Diagnostic {
	name, args := c.LibraryCall(path.Node())
	if name == "" || name == "member" || len(args) != 2 {
		return nil
	}
	at := path.Node().Place().Span
	for i, arg := range args {
		if literal, ok := args[1-i].(*core.Const); !ok || literal.Value != value.True {
			continue
		}
		kinds, subject := c.Gives(arg), phrase.Code(arg)
		if call, ok := arg.(*core.Call); ok {
			if !path.InProcedure() && allLiteral(call.Args) {
				return nil // it shows what the procedure gives
			}
			subject = phrase.Code(call.Procedure)
		}
		found := map[program.Kinds]string{program.Pair: "a list", program.List: "a list", program.Number: "a number"}[kinds&^program.False]
		switch {
		case found == "" || isLiteral(arg):
		case kinds.Has(program.False):
			return warn(at, "%s gives %s or #f, never #t, so this is always false", subject, found).
				WithHint("test it directly, since all but #f counts as true: %s", phrase.Code(arg)).WithFix(at.Replace(arg.Place().Span.Text()))
		default:
			return warn(at, "%s gives %s, never #t, so this is always false", subject, found)
		}
	}
	return nil
}

// opaqueStruct: (equal? p (point 0 0)), with no #:transparent.
func (c *checker) opaqueStruct(path program.Path) *source.Diagnostic {
	name, args := c.LibraryCall(path.Node())
	if name != "equal?" && name != "member" || len(args) != 2 || !path.InProcedure() || writtenCall(path) == nil {
		return nil
	}
	for _, arg := range args {
		made, ok := arg.(*core.Call)
		if !ok {
			continue
		}
		kind, use := c.TypeOf(made.Procedure)
		if kind == nil || use.Macro != "struct" || program.NameOf(made.Procedure) != kind.Name {
			continue
		}
		if at := use.Form.Span; !strings.Contains(strings.ReplaceAll(at.Text(), "#:mutable", ""), "#:") && len(use.Form.Items[2].Items) > 0 {
			d := warn(path.Node().Place().Span, "a new %s is never equal? to another, whatever their fields hold", kind.Name)
			d.Related = []source.Label{{Span: at, Text: "this struct is opaque"}}
			return d.WithHint("add #:transparent to the struct").WithFix(use.Form.Items[len(use.Form.Items)-1].Span.After(" #:transparent"))
		}
	}
	return nil
}

// eqOnLists: (eq? results '(#t #t)).
func (c *checker) eqOnLists(path program.Path) *source.Diagnostic {
	name, args := c.LibraryCall(path.Node())
	if name != "eq?" && name != "eqv?" || len(args) != 2 || writtenCall(path) == nil {
		return nil
	}
	// With both sides written out, or outside a procedure, it is a demonstration of eq? itself.
	left, right := c.newObject(args[0]), c.newObject(args[1])
	if (left == "") == (right == "") || !path.InProcedure() {
		return nil
	}
	return warn(path.Node().Place().Span, "%s asks whether it is the very same %s, not whether it has the same contents", name, left+right).
		WithHint("write (equal? %s)", phrase.Codes(args)).WithFix(writtenCall(path).Procedure.Place().Span.Replace("equal?"))
}

// newObject gives "list" or "string" for an expression that writes one out, and otherwise "".
func (c *checker) newObject(node core.Node) string {
	literal, ok := node.(*core.Const)
	name, args := c.LibraryCall(node)
	switch {
	case ok && literal.Value.IsPair(), (name == "list" || name == "cons") && len(args) > 0:
		return "list"
	case ok && literal.Value.Is(value.KindString):
		return "string"
	}
	return ""
}
