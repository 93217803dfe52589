package check

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for a value that is made and then thrown away.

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
			return c.libraryActs(n.Procedure)
		}
		return false
	})
}

// libraryActs reports whether calling a name of the library has an effect, or is done for its error.
func (c *checker) libraryActs(procedure core.Node) bool {
	name := c.LibraryName(procedure)
	return name == "error" || strings.HasPrefix(name, "raise") || c.LibraryEffects(procedure).Has(native.AnyEffect&^native.Calls)
}
