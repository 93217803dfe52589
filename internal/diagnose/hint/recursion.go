package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for a recursion that does not stop.

// conditionsIn lists the expressions that choose a branch, anywhere in a procedure.
func conditionsIn(lambda *core.Lambda) (conditions []core.Node) {
	core.Walk(lambda, func(node core.Node) bool {
		conditions = append(conditions, program.Conditions(node)...)
		if choice, ok := node.(*core.Case); ok {
			conditions = append(conditions, choice.Key)
		}
		return true
	})
	return conditions
}

// TestedParameters lists the parameters that a procedure's conditions look at.
func TestedParameters(lambda *core.Lambda) (tested []*core.Var) {
	conditions := conditionsIn(lambda)
	for _, param := range lambda.Params {
		looksAtIt := func(condition core.Node) bool { return program.Any(condition, program.RefersTo(param.Var)) }
		if slices.ContainsFunc(conditions, looksAtIt) {
			tested = append(tested, param.Var)
		}
	}
	return tested
}

func callsItself(lambda *core.Lambda) bool { return recurs(lambda, lambda) }

// recurs reports whether a part of a lambda has a call of it.
func recurs(part core.Node, lambda *core.Lambda) bool {
	return program.Any(part, func(node core.Node) bool { return isCallOf(node, lambda) })
}

func isCallOf(node core.Node, lambda *core.Lambda) bool {
	call, ok := node.(*core.Call)
	return ok && lambda.Name != value.Symbol{} && program.NameOf(call.Procedure) == lambda.Name.String()
}

// argumentRunsFirst: a procedure of the user's is meant to choose or to delay, as if and delay do.
func argumentRunsFirst(m *Mistake) *advice {
	if m.Kind == WrongType && (!m.Value.IsNull() || !takesApart(m.Name)) {
		return nil
	}
	for path := m.path; len(path) > 1; path = path.Outer() {
		around := path.Outer().Node()
		if _, ends := around.(*core.Lambda); ends || slices.Contains(core.Tails(around), path.Node()) && program.Conditions(around) != nil {
			return nil
		}
		call, ok := around.(*core.Call)
		if !ok {
			continue
		}
		helper, _ := m.ValueOf(call.Procedure).(*core.Lambda)
		if i := slices.Index(call.Args, path.Node()); helper != nil && i >= 0 && len(helper.Params) == len(call.Args) && !callsItself(helper) {
			if found := m.adviseForm(call, helper, helper.Params[i].Var); found != nil {
				return found.marking(spanOf(call.Procedure), "its arguments all run before it does")
			}
		}
	}
	return nil
}

// adviseForm speaks if a helper holds back every use of a parameter.
func (m *Mistake) adviseForm(call *core.Call, helper *core.Lambda, param *core.Var) *advice {
	var delayed, chosen bool
	for use := range program.Uses(helper.Body) {
		inBranch := false
		for i, node := range use.Outer() {
			inBranch = inBranch || program.Conditions(node) != nil && program.Conditions(node)[0] != use.Path[i+1]
		}
		switch {
		case use.Local != param:
		case use.InProcedure():
			delayed = true
		case inBranch:
			chosen = true
		default:
			return nil
		}
	}
	name := program.NameOf(call.Procedure)
	var macro source.Fix
	if text := helper.Span.Text(); strings.HasPrefix(text, "(define (") {
		macro = source.Fix{source.Span{File: helper.Span.File, End: helper.Span.Start + len("(define")}.After("-syntax-rule")}
	}
	switch {
	case delayed && m.Kind == Runaway:
		return say("%s is a function, so its %s runs before anything can delay it. Make %[1]s a macro, with define-syntax-rule", name, param.Name).
			fixing(macro...).orWords()
	case chosen && isJustIf(helper):
		return say("%s is a function, so both branches run before it chooses. Use if", name).fixing(spanOf(call.Procedure).Replace("if")).orWords()
	case chosen:
		return say("%s is a function, so its %s runs even when it is not chosen. Use if, or make %[1]s a macro, with define-syntax-rule", name, param.Name).
			fixing(macro...).orWords()
	}
	return nil
}

// isJustIf reports whether a procedure gives its second or its third argument, as its first decides.
func isJustIf(lambda *core.Lambda) bool {
	parts := append(program.Conditions(lambda.Body), core.Tails(lambda.Body)...)
	_, isAnd := lambda.Body.(*core.And)
	return !isAnd && len(parts) == 3 && slices.EqualFunc(parts, lambda.Params, func(part core.Node, p core.Param) bool { return program.RefersTo(p.Var)(part) })
}

// noBaseCase: the procedure calls itself whatever its arguments are.
func noBaseCase(m *Mistake) *advice {
	lambda := m.Frame.Lambda
	if len(conditionsIn(lambda)) > 0 || !isCallOf(m.Frame.Node, lambda) {
		return nil
	}
	return say("%s always calls itself. It needs a base case: an if or cond with a branch that does not", nameOf(lambda))
}

// listNeverShrinks: (total lst) for (total (cdr lst)).
func listNeverShrinks(m *Mistake) *advice {
	lambda := m.Frame.Lambda
	var lists []string
	for i, param := range lambda.Params {
		testsIt := func(node core.Node) bool { return m.isEmptyTest(node) && isAbout(node, param.Var) }
		if !program.Any(lambda, testsIt) {
			continue
		}
		if !m.Frame.Unchanged[i] || !m.Frame.Args[i].IsPair() || !isAbout(m.Frame.Node, param.Var) {
			return nil
		}
		lists = append(lists, param.Var.Name.String())
	}
	if len(lists) != 1 {
		return nil
	}
	rest := "cdr"
	if phrase.In(m.at).IsLevels() {
		rest = "rest"
	}
	return say("to reach the empty list, each call needs a shorter one, such as (%s %s)", rest, lists[0])
}

// missedBaseCase: the only test is (= n 0), and n has gone past 0, or away from it.
func missedBaseCase(m *Mistake) *advice {
	lambda := m.Frame.Lambda
	conditions := conditionsIn(lambda)
	call, isCall := m.Frame.Node.(*core.Call)
	if len(conditions) != 1 || !isCall || !isCallOf(call, lambda) || len(call.Args) != len(lambda.Params) {
		return nil
	}
	for i, param := range lambda.Params {
		target, found := m.equalityTarget(conditions[0], param.Var)
		if !found || !m.Frame.Args[i].IsNumber() || m.Frame.Args[i].Is(value.KindComplex) {
			continue
		}
		if side, _ := number.Compare(m.Frame.Args[i], target); side != 0 && side == m.direction(call.Args[i], param.Var) {
			return say("%s is now %s, and each call takes it further from %s, so %s is never true",
				param.Var.Name, phrase.In(m.at).Value(m.Frame.Args[i]), phrase.In(m.at).Value(target), phrase.Code(conditions[0]))
		}
	}
	return nil
}

// equalityTarget gives the number in a condition such as (= v 0) or (zero? v).
func (m *Mistake) equalityTarget(condition core.Node, v *core.Var) (target value.Value, found bool) {
	name, args := m.LibraryCall(condition)
	if !isAbout(condition, v) || !slices.Contains([]string{"zero?", "=", "eq?", "eqv?", "equal?"}, name) {
		return target, false
	}
	for _, arg := range args {
		if constant, ok := arg.(*core.Const); ok && constant.Value.IsFixnum() {
			return constant.Value, true
		}
	}
	return value.Int(0), name == "zero?"
}

// direction gives -1 for a step such as (- v 1), 1 for one such as (+ v 1), and 0 for any other.
func (m *Mistake) direction(step core.Node, v *core.Var) int {
	name, args := m.LibraryCall(step)
	if len(args) == 0 || !program.RefersTo(v)(args[0]) {
		return 0
	}
	amount, ok := args[len(args)-1].(*core.Const)
	byPositive := len(args) == 2 && ok && amount.Value.IsFixnum() && amount.Value.Fixnum() > 0
	switch {
	case name == "sub1" || name == "-" && byPositive:
		return -1
	case name == "add1" || name == "+" && byPositive:
		return 1
	}
	return 0
}
