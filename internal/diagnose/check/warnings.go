package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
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

// droppedResult: an expression that only gives a value, where nothing takes it.
func (c *checker) droppedResult(path program.Path) *source.Diagnostic {
	node := path.Node()
	// A literal serves as a comment, or shows how a body works.
	if !c.steps[node] || node.Place().Generated || isLiteral(node) || !c.onlyGivesValue(node) {
		return nil
	}
	d := warn(node.Place().Span, "this value is thrown away: only the last expression of a body is returned")
	name, args := c.LibraryCall(node)
	if name != "" && c.anywhere(isTimer) {
		return nil // the work may be done only to be timed
	}
	if loop, collector := c.loopAround(path); loop != "" {
		if program.NameOf(node) != "" {
			return nil
		}
		return c.droppedByLoop(path, loop, collector)
	}
	switch {
	case len(core.Tails(node)) > 0 && program.Conditions(node) != nil:
		d.Hint, d.Fix = "a branch does not return early, so the rest of the body runs anyway. Move that into the other branch", restIntoBranch(path)
	case program.NameOf(node) != "" && c.Arities(c.procedureOf(node)) != nil:
		d.Hint = "to call " + program.NameOf(node) + ", put it inside the brackets, before its arguments"
	case name != "" && slices.ContainsFunc(args, func(arg core.Node) bool { return program.NameOf(arg) != "" }):
		d.Hint = name + " gives a new value, and changes none of its arguments"
	}
	return d
}

func (c *checker) droppedByLoop(path program.Path, loop, collector string) *source.Diagnostic {
	node := path.Node()
	for tails := core.Tails(node); len(tails) == 1; tails = core.Tails(node) {
		node = tails[0]
	}
	name, args := c.LibraryCall(node)
	d := warn(node.Place().Span, "%s throws this value away", loop)
	isTotal := func(arg core.Node) bool { return isLiteral(c.ValueOf(arg)) }
	if i := slices.IndexFunc(args, isTotal); i >= 0 && (name == "+" || name == "add1") && isReadLater(args[i], path) {
		total := program.NameOf(args[i])
		return d.WithHint("to change %s, write (set! %[1]s %s)", total, phrase.Code(node)).WithFix(d.Span.Wrap("(set! "+total+" ", ")")...)
	}
	if collector == "" {
		return nil
	}
	if name != "" && !c.Gives(node).Has(program.Number) {
		d.Message += ", and " + name + " changes nothing"
	}
	return d.WithHint("for a list of the values, use %s", collector)
}

// isReadLater reports whether a variable is used again, further down the same top-level form.
func isReadLater(variable core.Node, path program.Path) bool {
	return program.Any(path[0], func(node core.Node) bool {
		return program.NameOf(node) == program.NameOf(variable) && node.Place().Span.Start > path.Node().Place().Span.End
	})
}

func isTimer(node core.Node) bool {
	name, from := program.NameOf(node), node.Place().From
	return name == "runtime" || strings.HasPrefix(name, "current-") && strings.HasSuffix(name, "seconds") || from.IsLibrarys() && from.Macro == "time"
}

// loopAround names the loop whose body a node ends, and its kin that keeps the values.
// There is none if the node does the same each time, as work that is being timed does.
func (c *checker) loopAround(path program.Path) (loop, collector string) {
	for _, outer := range slices.Backward(path.Outer()) {
		at := outer.Place()
		if name, _ := c.LibraryCall(outer); name == "for-each" {
			loop, collector = name, "map"
		} else if at.From.IsLibrarys() && (at.From.Macro == "for" || at.From.Macro == "for*") {
			loop, collector = at.From.Macro, at.From.Macro+"/list"
		} else if body, ok := outer.(*core.Begin); ok && !slices.Contains(core.Tails(body), path.Node()) && !body.Generated {
			return "", ""
		} else {
			continue
		}
		for use := range program.Uses(path.Node()) {
			if use.Local != nil && at.Span.Contains(use.Local.Span) {
				return loop, collector
			}
		}
		return loop, ""
	}
	return "", ""
}

// restIntoBranch makes what follows a choice with no last branch into that branch.
func restIntoBranch(path program.Path) source.Fix {
	body, inBody := path.Outer().Node().(*core.Begin)
	if !inBody {
		return nil
	}
	later := body.Forms[slices.Index(body.Forms, path.Node())+1:]
	if len(later) == 0 {
		return nil
	}
	at, rest := path.Node().Place().Span, later[0].Place().Span.To(later[len(later)-1].Place().Span)
	closer := source.Span{File: at.File, Start: at.End - 1, End: at.End}
	moved := func(before, after string) source.Fix {
		return append(rest.Wrap(before, after+closer.Text()), closer.Replace(""))
	}
	fix := moved("", "")
	if len(later) > 1 {
		fix = moved("(begin ", ")")
	}
	switch n := path.Node().(type) {
	case *core.If:
		if n.Else == nil {
			return fix
		}
	case *core.Cond:
		if program.IsGap(n) {
			return moved("(else ", ")")
		}
	case *core.When:
		if _, several := n.Body.(*core.Begin); !several && !n.Unless {
			return append(fix, source.Span{File: at.File, Start: at.Start + 1, End: at.Start + len("(when")}.Replace("if"))
		}
	}
	return nil
}

// noteSteps finds the parts of a node whose values nothing takes. It must see a node before its parts.
func (c *checker) noteSteps(node core.Node) {
	switch n := node.(type) {
	case *core.Begin:
		for i, step := range n.Forms {
			if i < len(n.Forms)-1 || c.steps[n] {
				c.steps[step] = true
			}
		}
	case *core.Let:
		for _, binding := range n.Bindings {
			if n.Kind == core.Defines && binding.IsExpression() {
				c.steps[binding.Init] = true
			}
		}
		if c.steps[n] {
			c.steps[n.Body] = true
		}
	case *core.Call:
		if len(n.Args) > 0 && !n.Generated && program.NameOf(n.Procedure) == "for-each" && c.LibraryName(n.Procedure) != "" {
			if lambda, ok := n.Args[0].(*core.Lambda); ok {
				c.steps[lambda.Body] = true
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
		return !n.Generated && program.MakesValue(name) && name != "set" && !slices.ContainsFunc(args, c.mayAct) &&
			c.isHarmless(procedureGiven(name, args), map[core.Node]bool{})
	case *core.If, *core.Cond, *core.When, *core.Case:
		doesMore := func(tail core.Node) bool { return !c.onlyGivesValue(tail) }
		tails := core.Tails(node)
		return len(tails) > 0 && !slices.ContainsFunc(tails, doesMore) && !slices.ContainsFunc(program.Conditions(node), c.mayAct)
	}
	return false
}

// procedureGiven gives the argument that a library procedure calls, or nil.
func procedureGiven(name string, args []core.Node) core.Node {
	switch {
	case len(args) < 2:
	case program.CallsOnItems(name) || name == "filter-not" || name == "memf" || name == "assf":
		return args[0]
	case name == "sort" || name == "build-list" || name == "index-where":
		return args[1]
	case name == "hash-update" && len(args) > 2:
		return args[2]
	}
	return nil
}

// isHarmless reports whether a procedure, if there is one, is sure only to give a value. (map display lst) has a use.
func (c *checker) isHarmless(procedure core.Node, seen map[core.Node]bool) bool {
	if procedure == nil || seen[procedure] {
		return true
	}
	seen[procedure] = true
	meaning := c.procedureOf(procedure)
	lambda, ok := meaning.(*core.Lambda)
	if !ok {
		return program.MakesValue(c.LibraryName(meaning))
	}
	return !c.mayAct(lambda) && !program.Any(lambda, func(node core.Node) bool {
		call, ok := node.(*core.Call)
		return ok && (!c.isHarmless(call.Procedure, seen) || !c.isHarmless(procedureGiven(c.LibraryCall(call)), seen))
	})
}

// mayAct reports whether an expression, or a procedure of the user's that it calls,
// assigns, reads or prints, or calls a local name, which may be a continuation.
func (c *checker) mayAct(node core.Node) bool {
	return program.Any(node, func(inner core.Node) bool {
		switch n := inner.(type) {
		case *core.SetLocal, *core.SetGlobal:
			return true
		case *core.Call:
			switch called := c.procedureOf(n.Procedure).(type) {
			case *core.LocalRef:
				return true
			case *core.Lambda:
				if _, asked := c.acts[called]; !asked {
					c.acts[called] = false // for its calls of itself
					c.acts[called] = c.mayAct(called)
				}
				return c.acts[called]
			}
			return hasEffect(c.LibraryName(n.Procedure))
		}
		return false
	})
}

func hasEffect(name string) bool {
	startsIt := func(start string) bool { return strings.HasPrefix(name, start) }
	return strings.HasSuffix(name, "!") || slices.ContainsFunc([]string{"display", "write", "print", "newline", "read", "error", "raise"}, startsIt)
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
