package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for a call with the wrong number of arguments.

// calledNotPassed: (map (double) lst).
func calledNotPassed(m *Mistake) *advice {
	outer, args := m.LibraryCall(m.path.Outer().Node())
	if m.call == nil || len(m.call.Args) > 0 || !takesProcedureFirst(outer) || len(args) == 0 || args[0] != m.path.Node() {
		return nil
	}
	return instead(m.at, outer+" calls the procedure for you: pass %s with no brackets round it", "%s", m.call.Procedure)
}

func takesProcedureFirst(name string) bool {
	return program.CallsOnItems(name) || name == "foldl" || name == "foldr" || name == "apply"
}

// consOfMany: (cons 1 2 3).
func consOfMany(m *Mistake) *advice {
	if name, args := m.LibraryCall(m.path.Node()); name == "cons" && len(args) > 2 {
		return say("cons puts one item in front of a list. To make a list of several items, use list")
	}
	return nil
}

// missingBrackets: (size cdr lst).
func missingBrackets(m *Mistake) *advice {
	if m.call == nil || m.call.Keywords != nil || program.NameOf(m.call.Procedure) != m.Name || len(m.Arities) != 1 {
		return nil
	}
	surplus := m.Given - m.Arities[0].Max
	for i, arg := range m.call.Args {
		fits := surplus > 0 && i+surplus < len(m.call.Args) && program.Accepts(m.Program.Arities(arg), surplus)
		if fits && program.NameOf(arg) != "" && !m.mayTakeProcedure(i) {
			parts := m.call.Args[i : i+1+surplus]
			return instead(spanOf(parts...), "a call needs its own brackets: %s", "(%s)", parts)
		}
	}
	return nil
}

// mayTakeProcedure reports whether argument i of the failed call could be meant as a procedure.
func (m *Mistake) mayTakeProcedure(i int) bool {
	lambda, ok := m.ValueOf(m.call.Procedure).(*core.Lambda)
	if !ok {
		return m.Primitive(m.LibraryName(m.call.Procedure)) == nil
	}
	if i >= len(lambda.Params) {
		return false
	}
	isParameter := program.RefersTo(lambda.Params[i].Var)
	return program.Any(lambda, func(node core.Node) bool {
		call, ok := node.(*core.Call)
		if !ok || call == m.call {
			return false
		}
		handedOn := slices.ContainsFunc(call.Args, isParameter) && m.Primitive(m.LibraryName(call.Procedure)) == nil
		return isParameter(call.Procedure) || handedOn
	})
}

// foldProcedure: (foldl (lambda (x) ...) 0 lst).
func foldProcedure(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "foldl" && name != "foldr" || len(args) != 3 || m.Name == name {
		return nil
	}
	return say("%s passes an item and the result so far: (lambda (item result) ...)", name)
}

// infixArgument: (factorial n - 1).
func infixArgument(m *Mistake) *advice {
	if m.call == nil || m.call.Keywords != nil || program.NameOf(m.call.Procedure) != m.Name || !program.Accepts(m.Arities, m.Given-2) {
		return nil
	}
	args := m.call.Args
	for i := 1; i+1 < len(args); i++ {
		if operator := m.LibraryName(args[i]); isOperatorName(operator) && !m.mayTakeProcedure(i) && !m.isNoNumber(args[i-1]) && !m.isNoNumber(args[i+1]) {
			return instead(spanOf(args[i-1:i+2]...), "the operator comes first, in brackets of its own: write %s", "(%s %s %s)", operator, args[i-1], args[i+1])
		}
	}
	return nil
}

// isNoNumber reports whether an expression is sure to give something other than a number.
func (m *Mistake) isNoNumber(node core.Node) bool {
	constant, ok := node.(*core.Const)
	return ok && !constant.Value.IsNumber() || m.Program.Arities(node) != nil
}

// displayOfMany: (display "total: " n).
func displayOfMany(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "display" && name != "displayln" || len(args) < 2 || m.Kind == WrongType && m.Needs != "an output port" {
		return nil
	}
	format := strings.Repeat("~a", len(args))
	if name == "displayln" {
		format += `\n`
	}
	return instead(m.at, name+" shows one value. For several, write %s", `(printf "%s" %s)`, format, args)
}
