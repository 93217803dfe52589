package hint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// noEmptyTest: a procedure takes its list apart without asking whether it is empty.
func noEmptyTest(m *Mistake) *advice {
	ref, ok := m.Operand.(*core.LocalRef)
	if !ok || !m.Value.IsNull() || !takesApart(m.Name) {
		return nil
	}
	lambda, ok := m.path.Binder(ref.Var).(*core.Lambda)
	if !ok || lambda.Name.String() == "" || lambda.Generated && !callsItself(lambda) {
		return nil
	}
	testsList := func(node core.Node) bool { return m.isEmptyTest(node) && isAbout(node, ref.Var) }
	switch {
	case m.isTestedByOthers(lambda, ref.Var):
		return nil
	case !program.Any(lambda, m.isEmptyTest):
		return say("nothing in %s tests for the empty list. Start with (null? %s)", lambda.Name, ref.Var.Name)
	case !program.Any(lambda, testsList):
		return say("nothing in %s tests whether %s is empty. Add a case for (null? %[2]s)", lambda.Name, ref.Var.Name)
	}
	return testComesLate(m, testsList)
}

// testComesLate: the clause that tests for the empty list is under one that needs an item.
func testComesLate(m *Mistake, testsList func(core.Node) bool) *advice {
	for i, node := range m.path.Outer() {
		cond, ok := node.(*core.Cond)
		if !ok {
			continue
		}
		failed := slices.IndexFunc(cond.Clauses, func(c core.CondClause) bool { return c.Test == m.path[i+1] })
		test := slices.IndexFunc(cond.Clauses, func(c core.CondClause) bool { return testsList(c.Test) })
		if failed >= 0 && test > failed {
			late := cond.Clauses[test].Test
			return say("cond tries its clauses in order, so the one with %s must come first", phrase.Code(late)).
				marking(late.Place().Span, "tested too late")
		}
	}
	return nil
}

// rowsRunOut: a recursion on (map cdr grid) waits for grid itself to be empty.
func rowsRunOut(m *Mistake) (found *advice) {
	if !m.Value.IsNull() || !takesApart(m.Name) {
		return nil
	}
	look := func(lambda *core.Lambda, hasEmptyRows func(i int) bool) {
		for i, param := range lambda.Params {
			var tests []core.Node // of the parameter, or of a part of it
			core.Walk(lambda, func(node core.Node) bool {
				if m.isEmptyTest(node) && program.Any(node, program.RefersTo(param.Var)) {
					tests = append(tests, node)
				}
				return true
			})
			if name, args := m.LibraryCall(cmp.Or(tests...)); len(tests) == 1 && len(args) == 1 && name != "length" && program.RefersTo(param.Var)(args[0]) && hasEmptyRows(i) {
				words := "the rows have run out, but " + param.Var.Name.String() + " still holds them. Test a row: %s"
				found = cmp.Or(found, instead(spanOf(tests[0]), words, "(%s (car %s))", name, args[0]).marking(spanOf(tests[0]), "this is not true yet"))
			}
		}
	}
	for _, frame := range m.Frames {
		if frame.Lambda != nil && frame.Lambda.Span.InProgram() && callsItself(frame.Lambda) {
			look(frame.Lambda, func(i int) bool { return isEmptyRows(frame.Args[i]) && m.shortensRows(frame.Lambda, i, true) })
		}
	}
	for _, node := range m.path { // a named let that only loops has no frame
		if lambda, ok := node.(*core.Lambda); ok {
			look(lambda, func(i int) bool { return m.shortensRows(lambda, i, false) })
		}
	}
	return found
}

func isEmptyRows(v value.Value) bool { return v.IsPair() && v.Pair().Car.IsNull() }

// shortensRows reports whether a procedure calls itself on a map over parameter i, or on what a helper makes of it.
func (m *Mistake) shortensRows(lambda *core.Lambda, i int, orByHelper bool) bool {
	return program.Any(lambda, func(node core.Node) bool {
		if !isCallOf(node, lambda) || i >= len(node.(*core.Call).Args) {
			return false
		}
		next := node.(*core.Call).Args[i]
		name, _ := m.LibraryCall(next)
		return isAbout(next, lambda.Params[i].Var) && (name == "map" || name == "" && orByHelper)
	})
}

func takesApart(name string) bool {
	middle := strings.TrimSuffix(strings.TrimPrefix(name, "c"), "r")
	return name == "first" || name == "rest" || len(middle) == len(name)-2 && middle != "" && strings.Trim(middle, "ad") == ""
}

func (m *Mistake) isEmptyTest(node core.Node) bool {
	switch name, args := m.LibraryCall(node); name {
	case "null?", "empty?", "pair?", "cons?", "length":
		return true
	case "eq?", "eqv?", "equal?":
		return slices.ContainsFunc(args, func(arg core.Node) bool {
			constant, ok := arg.(*core.Const)
			return ok && constant.Value.IsNull() || slices.Contains([]string{"null", "empty", "nil"}, m.LibraryName(arg))
		})
	}
	return false
}

// isTestedByOthers reports whether a condition hands the variable to one of
// the user's own procedures, or looks at what follows its first item.
func (m *Mistake) isTestedByOthers(lambda *core.Lambda, v *core.Var) bool {
	return slices.ContainsFunc(conditionsIn(lambda), func(condition core.Node) bool {
		return program.Any(condition, func(node core.Node) bool {
			call, ok := node.(*core.Call)
			return ok && m.LibraryName(call.Procedure) == "" && isAbout(call, v)
		})
	})
}

// isAbout reports whether a node is a call with the variable itself as an argument.
func isAbout(node core.Node, v *core.Var) bool {
	call, ok := node.(*core.Call)
	return ok && slices.ContainsFunc(call.Args, program.RefersTo(v))
}
