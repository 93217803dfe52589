package check

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for code that is sure to fail if it runs.

// unbound: a global that is never defined, or not yet. In a module, the expander has found the first kind.
func (c *checker) unbound(path program.Path) *source.Diagnostic {
	var ref *core.GlobalRef
	switch n := path.Node().(type) {
	case *core.GlobalRef:
		ref = n
	case *core.SetGlobal:
		ref = &core.GlobalRef{At: n.At, Global: n.Global}
	default:
		return nil
	}
	global, name := ref.Global, ref.Global.Name.String()
	if global.Space.IsLibrary() || c.passed[global] || c.hidden.mayDefine(name) {
		return nil
	}
	definedLater := c.Definitions(global) != nil && (global.Space != core.TopLevel || !c.Offers(name))
	if c.IsUnbound(ref) || definedLater && !path.InProcedure() {
		return report.Unbound(c.Program, ref.Span, global)
	}
	return nil
}

// writtenCall gives the node, if it is a call that the user wrote.
func writtenCall(path program.Path) *core.Call {
	if call, ok := path.Node().(*core.Call); ok && !call.Generated {
		return call
	}
	return nil
}

// calledLiteral: (2 1 4 3).
func (c *checker) calledLiteral(path program.Path) *source.Diagnostic {
	call := writtenCall(path)
	if call == nil {
		return nil
	}
	literal, ok := c.procedureOf(call.Procedure).(*core.Const)
	if !ok || literal.Value.IsProcedure() || literal.Generated {
		return nil
	}
	if literal.Value == value.False && !isLiteral(call.Procedure) {
		return nil // a place for a procedure that is left empty, as in (when hook (hook))
	}
	// The rows of ((1 2) (3 4)) are one mistake.
	if outer := writtenCall(path.Outer()); outer != nil && outer.Procedure != path.Node() {
		if first, ok := outer.Procedure.(*core.Call); ok && isLiteral(first.Procedure) {
			return nil
		}
	}
	return report.NotProcedure(c.Program, call, literal.Value)
}

func isLiteral(node core.Node) bool {
	_, ok := node.(*core.Const)
	return ok
}

func allLiteral(nodes []core.Node) bool {
	return !slices.ContainsFunc(nodes, func(node core.Node) bool { return !isLiteral(node) })
}

// wrongCount: (car grid 1).
func (c *checker) wrongCount(path program.Path) *source.Diagnostic {
	call := writtenCall(path)
	if call == nil {
		return nil
	}
	procedure, given := c.procedureOf(call.Procedure), 0
	for i := range call.Args {
		if !call.IsKeyword(i) {
			given++
		}
	}
	arities := c.Arities(procedure)
	if arities == nil || program.Accepts(arities, given) {
		return nil
	}
	miscount := report.Miscount{At: call.Span, Name: program.NameOf(call.Procedure), Arities: arities, Given: given}
	if program.NameOf(procedure) == "" && !procedure.Place().Generated {
		miscount.Definition = procedure
	}
	return report.WrongCount(c.Program, miscount)
}

// wrongLiteral: (= row '()). A call of literals alone, such as (car '()), is
// how people show that something is never evaluated.
func (c *checker) wrongLiteral(path program.Path) *source.Diagnostic {
	call := writtenCall(path)
	if call == nil || call.Keywords != nil || allLiteral(call.Args) {
		return nil
	}
	name := c.LibraryName(call.Procedure)
	primitive := c.Primitive(name)
	if primitive == nil || len(primitive.Arity.Keywords) > 0 || !primitive.Arity.Accepts(len(call.Args)) {
		return nil
	}
	for i, arg := range call.Args {
		literal, ok := arg.(*core.Const)
		if primitive.Arity.Max == value.Many {
			i = min(i, primitive.Fixed)
		}
		if ok && i < len(primitive.Types) && primitive.Types[i] != nil && !primitive.Types[i].Has(literal.Value) {
			return report.WrongType(c.Program, report.Misfit{At: call.Span, Name: name, Needs: primitive.Types[i].Noun, Value: literal.Value, Operand: arg})
		}
	}
	return nil
}
