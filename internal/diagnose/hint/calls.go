package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for brackets that make a call where none was meant.

// nameBeforeBracket: double(4).
func nameBeforeBracket(m *Mistake) *advice {
	if m.call == nil {
		return nil
	}
	items := append([]core.Node{m.call.Procedure}, m.call.Args...)
	before := m.at.File.Text[:m.at.Start]
	start := strings.LastIndexAny(before, " \t\r\n()[]{}\"") + 1
	name := m.PathTo(source.Span{File: m.at.File, Start: start, End: m.at.Start}).Node()
	if program.NameOf(name) == "" || !program.Accepts(m.Program.Arities(name), len(items)) {
		return nil
	}
	// In (length(1 2)) or (car(1)), the name is in its place, and the list lacks its quote.
	if outer, ok := m.path.Outer().Node().(*core.Call); ok && outer.Procedure == name && m.LibraryName(name) != "" {
		return nil
	}
	return say("the procedure's name goes inside the brackets: write (%s %s)", phrase.Code(name), phrase.Codes(items))
}

// infix: (n + 1).
func infix(m *Mistake) *advice {
	if m.call == nil || len(m.call.Args) < 2 || !isOperatorName(m.LibraryName(m.call.Args[0])) {
		return nil
	}
	operator, operands := m.LibraryName(m.call.Args[0]), []core.Node{m.call.Procedure}
	for pair := range slices.Chunk(m.call.Args, 2) {
		if len(pair) < 2 || m.LibraryName(pair[0]) != operator {
			return say("each operator comes first in its own brackets: a + b * c is written (+ a (* b c))")
		}
		operands = append(operands, pair[1])
	}
	return say("the operator comes first: write (%s %s)", operator, phrase.Codes(operands))
}

// infixArgument: (factorial n - 1).
func infixArgument(m *Mistake) *advice {
	if m.call == nil || m.call.Keywords != nil || program.NameOf(m.call.Procedure) != m.Name || !program.Accepts(m.Arities, m.Given-2) {
		return nil
	}
	args := m.call.Args
	for i := 1; i+1 < len(args); i++ {
		if operator := m.LibraryName(args[i]); isOperatorName(operator) && !m.mayTakeProcedure(i) && !m.isNoNumber(args[i-1]) && !m.isNoNumber(args[i+1]) {
			return say("the operator comes first, in brackets of its own: write (%s %s %s)", operator, phrase.Code(args[i-1]), phrase.Code(args[i+1]))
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
	return say(`%s shows one value. For several, write (printf "%s" %s)`, name, format, phrase.Codes(args))
}

func isOperatorName(name string) bool {
	switch name {
	case "+", "-", "*", "/", "=", "<", ">", "<=", ">=", "eq?", "eqv?", "equal?", "modulo", "remainder", "quotient":
		return true
	}
	return false
}

// hiddenProcedure: (define (wrap list) (list ...)).
func hiddenProcedure(m *Mistake) *advice {
	if m.call == nil {
		return nil
	}
	name := program.NameOf(m.call.Procedure)
	if !program.Accepts(m.LibraryArities(name), len(m.call.Args)) || len(m.call.Args) == 0 {
		return nil
	}
	role, at := "variable", source.Span{}
	switch ref := m.call.Procedure.(type) {
	case *core.LocalRef:
		at = ref.Var.Span
		if _, ok := m.path.Binder(ref.Var).(*core.Lambda); ok {
			role = "parameter"
		}
	case *core.GlobalRef:
		if definitions := m.Definitions(ref.Global); len(definitions) > 0 {
			at = definitions[0].Name
		}
	}
	if !at.Known() {
		return say("your variable %s hides the built-in %s. Give it another name", name, name)
	}
	return say("%s here is the %s from %s, which hides the built-in %s. Give it another name", name, role, phrase.Line(at, m.at.File), name).
		marking(at, "this hides the built-in")
}

// unquotedList: (2 1 4 3), or (1 x y).
func unquotedList(m *Mistake) *advice {
	if m.call == nil || !isConstant(m.call.Procedure) {
		return nil
	}
	if len(m.call.Args) == 0 && !isData(m.path.Outer().Node()) {
		return say("brackets mean a call: write just %s, or for a list, (list %[1]s)", phrase.Code(m.call.Procedure))
	}
	if !isData(m.call) {
		return say("for a list, write (list %s %s)", phrase.Code(m.call.Procedure), phrase.Codes(m.call.Args))
	}
	whole := m.path
	for isData(whole.Outer().Node()) {
		whole = whole.Outer()
	}
	return say("for a list, write '%s", phrase.Code(whole.Node()))
}

func isConstant(node core.Node) bool {
	_, ok := node.(*core.Const)
	return ok
}

// isData reports whether a node is only literals in brackets, which a quote would leave as they are.
func isData(node core.Node) bool {
	switch n := node.(type) {
	case *core.Const:
		return !strings.HasPrefix(n.Span.Text(), "'")
	case *core.Call:
		return isData(n.Procedure) && !slices.ContainsFunc(n.Args, func(arg core.Node) bool { return !isData(arg) })
	}
	return false
}

// groupedSteps: ((display 1) (newline)).
func groupedSteps(m *Mistake) *advice {
	if m.call == nil || len(m.call.Args) == 0 || m.Value != value.Void || program.NameOf(m.call.Procedure) != "" {
		return nil
	}
	return say("brackets don't group steps. To do one after another, write (begin %s %s)", phrase.Code(m.call.Procedure), phrase.Codes(m.call.Args))
}

// extraBrackets: ((car grid)), or (n).
func extraBrackets(m *Mistake) *advice {
	switch {
	case m.call == nil || len(m.call.Args) > 0:
		return nil
	case program.NameOf(m.call.Procedure) != "":
		return say("brackets mean a call. For its value, write just %s", phrase.Code(m.call.Procedure))
	}
	return say("brackets mean a call. Drop the outer pair: %s", phrase.Code(m.call.Procedure))
}

// calledNotPassed: (map (double) lst).
func calledNotPassed(m *Mistake) *advice {
	outer, args := m.LibraryCall(m.path.Outer().Node())
	if m.call == nil || len(m.call.Args) > 0 || !takesProcedureFirst(outer) || len(args) == 0 || args[0] != m.path.Node() {
		return nil
	}
	return say("%s calls the procedure for you: pass %s with no brackets round it", outer, phrase.Code(m.call.Procedure))
}

func takesProcedureFirst(name string) bool {
	switch name {
	case "map", "for-each", "filter", "foldl", "foldr", "andmap", "ormap", "apply", "append-map", "count", "findf":
		return true
	}
	return false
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
			return say("a call needs its own brackets: (%s)", phrase.Codes(m.call.Args[i:i+1+surplus]))
		}
	}
	return nil
}

// mayTakeProcedure reports whether argument i of the failed call could be meant as a procedure.
func (m *Mistake) mayTakeProcedure(i int) bool {
	lambda, ok := m.valueOf(m.call.Procedure).(*core.Lambda)
	if !ok {
		return m.Primitive(m.LibraryName(m.call.Procedure)) == nil
	}
	if i >= len(lambda.Params) {
		return false
	}
	isParameter := refersTo(lambda.Params[i].Var)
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
