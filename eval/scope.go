package eval

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// scopes is what the compiler must know about a form before it emits any code.
type scopes struct {
	variables  map[*core.Var]*variable
	procedures map[core.Node]*procedureScope // by Lambda or CaseLambda
	top        *procedureScope
	redefined  redefinitions
	assigned   primitiveSet

	meter *meter.Meter // may be nil
	ticks int
}

// A variable is what is known about one core.Var.
type variable struct {
	owner     *procedureScope
	uses      int
	assigned  bool
	captured  bool
	ready     bool // its definition comes before the place that the analysis has reached
	early     bool // it may be used before its definition has run
	candidate *candidate
	isLoop    bool // it names a named let that becomes a jump

	register register // set by the compiler
	loop     *loop
}

// A procedureScope is a procedure, along with the loops inside it.
type procedureScope struct {
	outer      *procedureScope
	self       *core.Var // the variable that always holds this very closure
	free       []*core.Var
	freeIndex  map[*core.Var]int
	makesCalls bool
}

// boxed reports whether the variable needs a box. Closures and continuations
// copy registers, so a variable that changes must live outside them.
func (v *variable) boxed() bool {
	return v.early || v.assigned && (v.captured || v.owner.makesCalls)
}

func analyse(node core.Node, redefined redefinitions, m *meter.Meter) *scopes {
	s := &scopes{
		variables:  map[*core.Var]*variable{},
		procedures: map[core.Node]*procedureScope{},
		top:        &procedureScope{},
		redefined:  redefined,
		meter:      m,
	}
	s.countUses(node, nil)
	s.resolve(node, s.top)
	return s
}

func (s *scopes) of(v *core.Var) *variable {
	if s.variables[v] == nil {
		s.variables[v] = &variable{}
	}
	return s.variables[v]
}

// resolve finds which procedure owns each variable, and which others capture it.
func (s *scopes) resolve(node core.Node, in *procedureScope) {
	s.tick()
	switch n := node.(type) {
	case *core.LocalRef:
		s.use(n.Var, in)
	case *core.SetLocal:
		s.use(n.Var, in)
	case *core.Lambda, *core.CaseLambda:
		s.resolveProcedure(n, nil, in)
		return
	case *core.Let:
		s.resolveLet(n, in)
		return
	case *core.NamedLet:
		s.resolveNamedLet(n, in)
		return
	case *core.Call:
		primitive := s.inlinedIn(n)
		if primitive.isCapture() {
			in.makesCalls = true
			s.resolveLambda(receiverOf(n), in)
			return
		}
		if primitive == nil && !s.callsLoop(n) {
			in.makesCalls = true
		}
	case *core.Cond:
		for _, clause := range n.Clauses {
			in.makesCalls = in.makesCalls || clause.Arrow
		}
	}
	core.EachChild(node, func(child core.Node) { s.resolve(child, in) })
}

func (s *scopes) callsLoop(call *core.Call) bool {
	ref, ok := call.Procedure.(*core.LocalRef)
	return ok && s.of(ref.Var).isLoop
}

func (s *scopes) declare(in *procedureScope, ready bool, vars ...*core.Var) {
	for _, v := range vars {
		s.of(v).owner, s.of(v).ready = in, ready
	}
}

func (s *scopes) use(name *core.Var, in *procedureScope) {
	v := s.of(name)
	v.early = v.early || !v.ready
	for ; in != v.owner && in.self != name; in = in.outer {
		if _, known := in.freeIndex[name]; known {
			return
		}
		if in.freeIndex == nil {
			in.freeIndex = map[*core.Var]int{}
		}
		v.captured = true
		in.freeIndex[name] = len(in.free)
		in.free = append(in.free, name)
	}
}

func (s *scopes) resolveProcedure(node core.Node, self *core.Var, outer *procedureScope) {
	in := &procedureScope{outer: outer, self: self}
	s.procedures[node] = in
	for _, lambda := range clausesOf(node) {
		s.resolveLambda(lambda, in)
	}
}

func (s *scopes) resolveLambda(lambda *core.Lambda, in *procedureScope) {
	s.declare(in, true, core.Binds(lambda)...)
	core.EachChild(lambda, func(child core.Node) { s.resolve(child, in) })
}

func (s *scopes) resolveNamedLet(let *core.NamedLet, in *procedureScope) {
	for _, init := range let.Inits {
		s.resolve(init, in)
	}
	s.declare(in, true, let.Name)
	name := s.of(let.Name)
	if name.isLoop {
		s.resolveLambda(let.Lambda, in)
		return
	}
	in.makesCalls = true
	if name.assigned {
		s.resolveProcedure(let.Lambda, nil, in)
	} else {
		s.resolveProcedure(let.Lambda, let.Name, in)
	}
}

func (s *scopes) resolveLet(let *core.Let, in *procedureScope) {
	for _, binding := range let.Bindings {
		s.declare(in, false, binding.Variables()...)
	}
	for rest := let.Bindings; len(rest) > 0; {
		group := s.procedureGroup(let, rest)
		for _, binding := range group {
			s.declare(in, true, binding.Vars[0])
		}
		for _, binding := range group {
			s.resolveProcedure(binding.Init, binding.Vars[0], in)
		}
		if len(group) == 0 {
			s.resolve(rest[0].Init, in)
			s.declare(in, true, rest[0].Variables()...)
		}
		rest = rest[max(len(group), 1):]
	}
	s.resolve(let.Body, in)
}

// procedureGroup gives the procedures at the front of a recursive let's
// bindings. Nothing runs while they are made, so they can refer to each other
// without boxes.
func (s *scopes) procedureGroup(let *core.Let, bindings []core.Binding) []core.Binding {
	if let.Kind != core.Recursive && let.Kind != core.Defines {
		return nil
	}
	for i, binding := range bindings {
		if binding.Multiple || len(binding.Vars) != 1 || s.of(binding.Vars[0]).assigned || !isProcedure(binding.Init) {
			return bindings[:i]
		}
	}
	return bindings
}

func isProcedure(node core.Node) bool {
	switch node.(type) {
	case *core.Lambda, *core.CaseLambda:
		return true
	}
	return false
}

func clausesOf(procedure core.Node) []*core.Lambda {
	if lambda, ok := procedure.(*core.Lambda); ok {
		return []*core.Lambda{lambda}
	}
	return procedure.(*core.CaseLambda).Clauses
}
