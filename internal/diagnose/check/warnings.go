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

// This file has the rules for code that runs, but not as its author meant.

func warn(at source.Span, format string, args ...any) *source.Diagnostic {
	d := source.Errorf(at, format, args...)
	d.Severity = source.Warning
	return d
}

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
	if comma := separatingComma(datum); comma.Known() {
		return warn(comma, "a comma means unquote, so it becomes part of this data").WithHint("separate items with spaces, not commas")
	}
	return nil
}

// separatingComma finds a comma that is written as in prose: against the item before it.
func separatingComma(datum *syntax.Node) source.Span {
	if head := datum.Head(); head != nil && head.Name() == "quasiquote" {
		return source.Span{}
	}
	for i, item := range datum.Items {
		if at := item.Span; i > 0 && item.Kind == syntax.List && strings.HasPrefix(at.Text(), ",") && followsItem(at, datum.Items[i-1]) {
			return source.Span{File: at.File, Start: at.Start, End: at.Start + 1}
		}
		if comma := separatingComma(item); comma.Known() {
			return comma
		}
	}
	return source.Span{}
}

func followsItem(unquote source.Span, previous *syntax.Node) bool {
	isMark := strings.Trim(previous.Span.Text(), "'`,@") == "" // as in ',x
	return !isMark && (previous.Span.End == unquote.Start || strings.HasPrefix(unquote.Text(), ", "))
}

// droppedResult: an expression that only gives a value, where nothing takes it.
func (c *checker) droppedResult(path program.Path) *source.Diagnostic {
	node := path.Node()
	if node.Place().Generated || !c.steps[node] || !c.onlyGivesValue(node) {
		return nil
	}
	if isLiteral(node) {
		return nil // it serves as a comment, or shows how a body works
	}
	d := warn(node.Place().Span, "this value is thrown away: only the last expression of a body is returned")
	name, args := c.LibraryCall(node)
	switch {
	case len(core.Tails(node)) > 0 && program.Conditions(node) != nil:
		d.Hint = "a branch does not return early. Put the rest of the body in the other branch"
	case program.NameOf(node) != "" && c.Arities(c.procedureOf(node)) != nil:
		d.Hint = "to call " + program.NameOf(node) + ", put it inside the brackets, before its arguments"
	case name != "" && slices.ContainsFunc(args, func(arg core.Node) bool { return program.NameOf(arg) != "" }):
		d.Hint = name + " gives a new value, and changes none of its arguments"
	}
	return d
}

// noteSteps finds the parts of a body whose values nothing takes.
func (c *checker) noteSteps(body core.Node) {
	switch n := body.(type) {
	case *core.Begin:
		for _, step := range n.Forms[:max(len(n.Forms)-1, 0)] {
			c.steps[step] = true
		}
	case *core.Let:
		for _, binding := range n.Bindings {
			if n.Kind == core.Defines && binding.IsExpression() {
				c.steps[binding.Init] = true
			}
		}
	}
}

// onlyGivesValue reports whether every branch of an expression ends in a value, with no effect.
func (c *checker) onlyGivesValue(node core.Node) bool {
	switch n := node.(type) {
	case *core.Const:
		return n.Value != value.Void && !n.Generated
	case *core.LocalRef, *core.GlobalRef:
		return !node.Place().Generated && !c.IsUnbound(node)
	case *core.Call:
		name, args := c.LibraryCall(n)
		return !n.Generated && isPure(name) && !slices.ContainsFunc(args, c.mayAct)
	case *core.If, *core.Cond, *core.When, *core.Case:
		doesMore := func(tail core.Node) bool { return !c.onlyGivesValue(tail) }
		tails := core.Tails(node)
		return len(tails) > 0 && !slices.ContainsFunc(tails, doesMore) && !slices.ContainsFunc(program.Conditions(node), c.mayAct)
	}
	return false
}

// mayAct reports whether an expression assigns, reads or prints, or calls a local name, which may be a continuation.
func (c *checker) mayAct(node core.Node) bool {
	return program.Any(node, func(inner core.Node) bool {
		switch n := inner.(type) {
		case *core.SetLocal, *core.SetGlobal:
			return true
		case *core.Call:
			_, unknown := c.procedureOf(n.Procedure).(*core.LocalRef)
			return unknown || hasEffect(c.LibraryName(n.Procedure))
		}
		return false
	})
}

func hasEffect(name string) bool {
	startsIt := func(start string) bool { return strings.HasPrefix(name, start) }
	return strings.HasSuffix(name, "!") || slices.ContainsFunc([]string{"display", "write", "print", "newline", "read", "error", "raise"}, startsIt)
}

func isPure(name string) bool {
	switch name {
	case "+", "-", "*", "/", "=", "<", ">", "<=", ">=", "add1", "sub1", "not", "null?", "empty?", "eq?", "equal?",
		"cons", "list", "append", "reverse", "car", "cdr", "first", "rest", "remove", "sort", "filter",
		"string-append", "string-upcase", "string-downcase", "substring", "hash-set", "hash-remove", "list-set":
		return true
	}
	return false
}

// alwaysTrue: (if (map different groups) ...).
func (c *checker) alwaysTrue(path program.Path) *source.Diagnostic {
	node := path.Node()
	if node.Place().Generated || !c.tested[node] {
		return nil
	}
	at := node.Place().Span
	if name := program.NameOf(node); name != "" && c.Arities(c.procedureOf(node)) != nil && path.InProcedure() {
		return warn(at, "%s is a procedure that is not called here, and every procedure counts as true", name).
			WithHint("to call it, put it in brackets with its arguments: (%s ...)", name)
	}
	name, args := c.LibraryCall(node)
	if name == "" || !path.InProcedure() && allLiteral(args) {
		return nil
	}
	switch name {
	case "map", "filter", "list", "append", "reverse", "rest", "remove":
		d := warn(at, "%s gives a list, and every list counts as true, even an empty one or one that holds #f", name)
		switch name {
		case "map":
			return d.WithHint("to ask whether every result is true, write (andmap %s)", phrase.Codes(args))
		case "filter":
			return d.WithHint("to ask whether any item passes, write (ormap %s)", phrase.Codes(args))
		}
		return d.WithHint("to ask whether a list is empty, use null?")
	case "length", "+", "-", "*", "modulo", "remainder", "count":
		return warn(at, "%s gives a number, and every number counts as true, even 0", name).WithHint("compare it, with zero?, = or >")
	}
	return nil
}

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
		core.EachChild(node, func(term core.Node) { c.tested[term] = c.tested[node] && program.NameOf(term) == "" })
	case *core.Call:
		if name, args := c.LibraryCall(node); name == "not" && len(args) == 1 {
			c.tested[args[0]] = true
		}
	}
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
		WithHint("write (equal? %s)", phrase.Codes(args))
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
