package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for code that runs, but not as its author meant.

func warn(at source.Span, format string, args ...any) *source.Diagnostic {
	d := source.Errorf(at, format, args...)
	d.Severity = source.Warning
	return d
}

// suspect asks the rules that can apply to a node, and no others, since every run pays for this.
func (c *checker) suspect(path program.Path) (d *source.Diagnostic) {
	if path.Node().Place().Generated {
		return nil
	}
	switch n := path.Node().(type) {
	case *core.Const:
		return cmp.Or(c.commas(path), c.quotedCalls(path), c.innerQuotes(path))
	case *core.LocalRef, *core.GlobalRef:
		return cmp.Or(c.droppedResult(path), c.uncalledTest(path), c.alwaysTrue(path))
	case *core.Case:
		d = c.caseOfVariable(path)
	case *core.Call:
		switch program.NameOf(n.Procedure) {
		case "set":
			d = c.setWithoutBang(path)
		case "foldl", "foldr":
			d = c.foldBackwards(path)
		case "=", "eq?", "eqv?", "equal?", "member":
			d = cmp.Or(c.neverEqual(path), c.eqOnLists(path), c.opaqueStruct(path))
		case "filter", "andmap", "ormap", "count", "findf":
			d = c.keepsAll(n)
		}
		return cmp.Or(d, c.droppedResult(path), c.restListAgain(path), c.alwaysTrue(path))
	}
	return cmp.Or(d, c.droppedResult(path))
}

// setWithoutBang: (set count (+ count 1)).
func (c *checker) setWithoutBang(path program.Path) *source.Diagnostic {
	call := writtenCall(path)
	if call == nil || len(call.Args) != 2 || program.NameOf(call.Procedure) != "set" || c.LibraryName(call.Procedure) == "" {
		return nil
	}
	name, step := program.NameOf(call.Args[0]), path
	for !c.steps[step.Node()] && slices.Contains(core.Tails(step.Outer().Node()), step.Node()) {
		step = step.Outer()
	}
	// Where the set is used, it is sure to be a mistake only if it would update a variable that starts as a literal.
	updates := isLiteral(c.ValueOf(call.Args[0])) && program.Any(call.Args[1], func(node core.Node) bool { return program.NameOf(node) == name })
	// Nothing takes the value of a top-level form, but it may be there to show a set.
	isSetWork := func(node core.Node) bool { return strings.HasPrefix(c.LibraryName(node), "set-") }
	standsAlone := len(path) == 1 && isLiteral(call.Args[1]) && c.LibraryName(call.Args[0]) == "" && !c.anywhere(isSetWork)
	if name == "" || !c.steps[step.Node()] && !updates && !standsAlone {
		return nil
	}
	d := warn(call.Span, "set makes a set, and leaves %s as it is", name)
	if c.steps[step.Node()] {
		d.Message = "set makes a set, which is thrown away, and leaves " + name + " as it is"
	}
	return d.WithHint("to change a variable, write set!").WithFix(call.Procedure.Place().Span.After("!"))
}

// restListAgain: (define (f . items) ... (f (cdr items))).
func (c *checker) restListAgain(path program.Path) *source.Diagnostic {
	call := writtenCall(path)
	if call == nil || len(call.Args) == 0 || call.Keywords != nil {
		return nil
	}
	lambda, ok := c.ValueOf(call.Procedure).(*core.Lambda)
	if !ok || lambda.Rest == nil || len(call.Args) != len(lambda.Params)+1 {
		return nil
	}
	list := call.Args[len(lambda.Params)]
	for name, args := c.LibraryCall(list); len(args) == 1 && (name == "cdr" || name == "rest" || name == "cddr"); name, args = c.LibraryCall(list) {
		list = args[0]
	}
	if ref, ok := list.(*core.LocalRef); !ok || ref.Var != lambda.Rest {
		return nil
	}
	looksForLists := func(node core.Node) bool {
		name, args := c.LibraryCall(node)
		return (name == "list?" || name == "pair?") && len(args) == 1 && program.NameOf(args[0]) == ""
	}
	if list == call.Args[len(lambda.Params)] && program.Any(lambda, looksForLists) {
		return nil // it takes either items or one list of them
	}
	return warn(call.Span, "this passes the list as one argument, so %s wraps it in a list again", lambda.Rest.Name).
		WithHint("to pass its items, write (apply %s %s)", phrase.Code(call.Procedure), phrase.Codes(call.Args)).
		WithFix(call.Procedure.Place().Span.Before("apply "))
}

// foldBackwards: (foldl (lambda (done item) (cons item done)) '() lst), which fails at nothing and builds nonsense.
func (c *checker) foldBackwards(path program.Path) *source.Diagnostic {
	fold, args := c.LibraryCall(path.Node())
	if fold != "foldl" && fold != "foldr" || len(args) != 3 || writtenCall(path) == nil || c.Gives(args[1]) != program.Null {
		return nil
	}
	lambda, ok := c.procedureOf(args[0]).(*core.Lambda)
	if !ok || lambda.Generated || len(lambda.Params) != 2 {
		return nil
	}
	item, running := lambda.Params[0].Var, lambda.Params[1].Var
	isItem, isRunning := program.RefersTo(item), program.RefersTo(running)
	isWrapped := func(node core.Node) bool {
		name, parts := c.LibraryCall(node)
		return name == "list" && len(parts) == 1 && isRunning(parts[0])
	}
	// The item is taken for the list, and the list for an item.
	if !program.Any(lambda, func(node core.Node) bool {
		name, parts := c.LibraryCall(node)
		return len(parts) == 2 && (name == "cons" && isRunning(parts[0]) && isItem(parts[1]) ||
			name == "append" && slices.ContainsFunc(parts, isWrapped) && slices.ContainsFunc(parts, isItem))
	}) {
		return nil
	}
	return warn(item.Span.To(running.Span), "%s passes the item first and the running value last, so %s is the list so far", fold, running.Name).
		WithHint("swap the parameters, to (%s %s), or else their uses", running.Name, item.Name).WithFix(item.Span.Replace(running.Name.String()), running.Span.Replace(item.Name.String()))
}
