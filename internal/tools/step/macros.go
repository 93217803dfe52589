package step

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A macroUse is a use of one of the library's macros, such as match. What that
// expands to is of no use to a reader, so it is shown as it was written.
type macroUse struct {
	*core.MacroUse
	names    map[occurrence]core.Node // the uses of variables in it
	bound    []identity               // the names that it binds
	assigned map[identity]*core.Var   // by a set! in it, which has no place for the name
}

// An occurrence and an identity link an identifier to the tree. Each has the
// use that made the identifier, since a template's text serves all its uses.
type (
	occurrence struct {
		span source.Span
		from *core.MacroUse
	}
	identity struct {
		name value.Symbol
		from *core.MacroUse
	}
)

// macroUse gives the use that a node stands for. It gives nil if there is none,
// or if the use needs something that a step would lack, such as a local struct.
func (p *program) macroUse(node core.Node) *macroUse {
	at := node.Place()
	if !at.Whole || !at.From.Library {
		return nil
	}
	use, known := p.uses[node]
	if known {
		return use
	}
	use = &macroUse{MacroUse: at.From, names: map[occurrence]core.Node{}, assigned: map[identity]*core.Var{}}
	complete, free := true, p.freeVariables(node)
	core.Walk(node, func(inner core.Node) bool {
		at := inner.Place()
		switch n := inner.(type) {
		case *core.LocalRef:
			use.names[occurrence{at.Span, at.From}] = n
			complete = complete && (!at.From.IsLibrarys() || !slices.Contains(free, n.Var))
		case *core.GlobalRef:
			use.names[occurrence{at.Span, at.From}] = n
			complete = complete && (!at.From.IsLibrarys() || p.isInScope(n.Global))
		case *core.SetLocal:
			use.assigned[identity{n.Var.Name, n.Var.From}] = n.Var
		}
		for _, variable := range core.Binds(inner) {
			if !variable.From.IsLibrarys() {
				use.bound = append(use.bound, identity{variable.Name, variable.From})
			}
		}
		return complete
	})
	if !complete {
		use = nil
	}
	p.uses[node] = use
	return use
}

// isInScope reports false for a global that another module keeps to itself.
// One that a macro hid, as define-datatype does its accessors, comes with the name of its type.
func (p *program) isInScope(global core.Global) bool {
	return global.IsHidden() || global.Space.IsLibrary() || global.Space == p.session.Scope().Space() || p.hides(global.Name.String())
}

func (s *stepper) evaluateMacro(use *macroUse, node core.Node, env *environment) (value.Value, error) {
	if call, isCall := node.(*core.Call); isCall && use.Macro == "quasiquote" {
		if calls := callOf(call.Procedure, call.Args...); s.canShow(calls, env) {
			return s.become(node, env, "meaning of quasiquote", calls)
		}
	}
	if use.Clauses != nil {
		return s.evaluateMatch(use, node, env)
	}
	return s.evaluateAtOnce(frame{node, env}, use.Macro+", in one step", frame{node, env})
}

// evaluateAtOnce has the machine run code in one step, unless that would hide an effect.
func (s *stepper) evaluateAtOnce(shown frame, rule string, code frame) (value.Value, error) {
	if blocked := s.newEffectSearch().inNode(code.node, code.env); blocked != nil {
		return value.Void, s.stopAt(shown.node, shown.env, blocked)
	}
	return s.atOnce(shown.node, shown.env, rule, func() (value.Value, error) { return s.runNode(code.node, code.env) })
}
