package step

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// An effectSearch looks through all the code that one step of the machine might run.
type effectSearch struct {
	*program
	seen   map[value.Value]bool
	wanted native.Effects
}

func (p *program) newEffectSearch() *effectSearch {
	return &effectSearch{program: p, seen: map[value.Value]bool{}, wanted: native.AnyEffect &^ native.Calls}
}

// inCall searches a procedure, and the arguments that it may call.
func (e *effectSearch) inCall(a application) *obstacle {
	found := e.inValue(a.procedure, a.name())
	if effects, _ := e.effectsOf(a.procedure); effects.Has(native.Calls) {
		for _, arg := range a.args {
			found = cmp.Or(found, e.inValue(arg, nameOf(arg)))
		}
	}
	return found.orAt(a.site)
}

// inValue searches a procedure, which the program knows by a name.
func (e *effectSearch) inValue(v value.Value, name string) *obstacle {
	if !v.IsProcedure() || e.seen[v] || len(e.seen) > maxParts {
		return nil
	}
	e.seen[v] = true
	if code, env := e.source(v); code != nil {
		return e.inNode(code, env)
	}
	effects, inner := e.effectsOf(v)
	found := obstacleOf(name, effects&e.wanted)
	for i := 0; found == nil && i < len(inner); i++ {
		found = e.inValue(inner[i], cmp.Or(e.globalName(inner[i]), name))
	}
	return found
}

// effectsOf gives what a procedure itself may do, and the values that it may call.
func (p *program) effectsOf(procedure value.Value) (effects native.Effects, inner []value.Value) {
	if name := p.libraryProcedure(procedure); name != "" {
		return engine.Effects().OfGlobal(libraryName(name).Global), nil
	}
	if global := p.globals[procedure]; global.Space.IsLibrary() {
		return engine.Effects().OfGlobal(global), nil
	}
	if procedure.Is(value.KindStruct) {
		return native.Calls, append(slices.Clip(procedure.Fields()), procedure.StructType().Call)
	}
	switch made := procedure.Procedure().(type) {
	case inspect.Written:
		if code, _ := p.source(procedure); code != nil {
			return native.Calls, nil // the search reads it
		}
		for _, slot := range capturedSlots(procedure) {
			inner = append(inner, *slot)
		}
		return native.Calls | engine.Effects().OfCode(made.Source()), inner
	case *native.Procedure:
		switch role := made.Struct; {
		case role.Operation == native.Mutate:
			return native.Mutation, nil
		case role.Type != nil:
			return native.Pure, []value.Value{role.Type.Guard}
		case made.Holds != nil: // it stands in for another
			return native.Calls, made.Holds
		}
		return native.AnyEffect, nil
	}
	if value.IsA[*value.Parameter](procedure) || !procedure.IsProcedure() {
		return native.Pure, nil
	}
	return native.Control, nil // a continuation
}

func (e *effectSearch) inNode(node core.Node, env *environment) (found *obstacle) {
	core.Walk(node, func(inner core.Node) bool {
		if found == nil {
			found = e.atNode(inner, env).orAt(inner.Place())
		}
		return found == nil
	})
	return found
}

func (e *effectSearch) atNode(node core.Node, env *environment) *obstacle {
	switch n := node.(type) {
	case *core.SetGlobal:
		return e.assignment(n)
	case *core.SetLocal:
		if env.bindsValue(n.Var) {
			return e.assignment(n)
		}
	case *core.LocalRef:
		if bound := env.find(n.Var); bound != nil {
			return e.inValue(bound.value, n.Var.Name.String())
		}
	case *core.GlobalRef:
		if n.From.IsLibrarys() && n.Global.Space.IsLibrary() {
			// One of the library's macros changes only what it makes.
			return obstacleOf(n.From.Macro, engine.Effects().OfGlobal(n.Global)&e.wanted&^native.Mutation)
		}
		if v, err := e.lookUp(n.Global, env); err == nil {
			return e.inValue(v, n.Global.Name.String())
		}
	}
	return nil
}

// assignment passes over a set! when only changes to values are wanted.
func (e *effectSearch) assignment(set core.Node) *obstacle {
	if e.wanted == native.Mutation {
		return nil
	}
	return assignment(set)
}
