package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// locate gives where a variable, or its box, is: a register, or the negated
// offset of a captured value.
func (c *compiler) locate(name *core.Var) (place register, boxed bool) {
	v := c.of(name)
	for scope := c.scope; scope != v.owner; scope = scope.outer {
		if scope.self == name {
			// Inside a procedure its own name is the running closure, never a box.
			if scope == c.scope {
				return closureRegister, false
			}
			return -slotOffset(c.scope.freeIndex[name]), false
		}
	}
	if v.owner == c.scope {
		return v.register, v.boxed()
	}
	return -slotOffset(c.scope.freeIndex[name]), v.boxed()
}

// registerOf gives the register of a node that is just a variable in one.
func (c *compiler) registerOf(node core.Node) (register, bool) {
	ref, ok := node.(*core.LocalRef)
	if !ok {
		return 0, false
	}
	place, boxed := c.locate(ref.Var)
	return place, place > 0 && !boxed
}

func (c *compiler) localRef(ref *core.LocalRef, to destination) {
	place, boxed := c.locate(ref.Var)
	if place > 0 && !boxed {
		if ref.Var.KeepsSeveral {
			c.passSeveral(ref, place, to)
		}
		c.deliver(place, to)
		return
	}
	r := c.registerFor(to)
	switch {
	case place > 0:
		c.emit(instruction{op: opUnbox, a: r, b: place, site: c.siteOf(ref)})
	case boxed:
		c.emit(instruction{op: opFreeBox, a: r, b: -place, site: c.siteOf(ref)})
	default:
		c.emit(instruction{op: opFree, a: r, b: -place})
	}
	c.deliver(r, to)
}

func (c *compiler) setLocal(n *core.SetLocal) {
	place, boxed := c.locate(n.Var)
	if !boxed {
		c.expression(n.Value, place)
		return
	}
	newValue := c.operand(n.Value)
	if place < 0 {
		box := c.temporary()
		c.emit(instruction{op: opFree, a: box, b: -place})
		place = box
	}
	c.emit(instruction{op: opSetBox, a: place, b: newValue})
}

// bind gives a variable the value in a register, which becomes the variable's own.
func (c *compiler) bind(name *core.Var, r register) {
	v := c.of(name)
	if v.early {
		c.emit(instruction{op: opSetBox, a: v.register, b: r})
		return
	}
	v.register = r
	if v.boxed() {
		c.emit(instruction{op: opBox, a: r, b: r})
	}
}

func (c *compiler) let(n *core.Let, to destination) {
	if turn := c.withoutLet(n); turn != nil && !c.code.watched {
		c.nextTurn(turn)
		return
	}
	c.bindAll(n)
	c.expression(n.Body, to)
}

// withoutLet rewrites (let ([x e]) (loop x ...)), which for loops are made of,
// as (loop e ...), so that e goes straight to its register. Otherwise it gives nil.
func (c *compiler) withoutLet(n *core.Let) *core.Call {
	call, ok := n.Body.(*core.Call)
	if !ok || !c.callsLoop(call) || len(call.Args) == 0 || len(n.Bindings) != 1 || n.Kind > core.Sequential {
		return nil
	}
	binding := n.Bindings[0]
	first, ok := call.Args[0].(*core.LocalRef)
	if !ok || binding.Multiple || first.Var != binding.Vars[0] || c.of(first.Var).uses > 1 || c.of(first.Var).assigned {
		return nil
	}
	return &core.Call{At: call.At, Procedure: call.Procedure, Args: append([]core.Node{binding.Init}, call.Args[1:]...)}
}

// bindAll makes a let's variables.
func (c *compiler) bindAll(let *core.Let) {
	for _, binding := range let.Bindings {
		for _, name := range binding.Variables() {
			if v := c.of(name); v.early {
				v.register = c.temporary()
				c.constant(value.Absent, v.register)
				c.emit(instruction{op: opBox, a: v.register, b: v.register})
			}
		}
	}
	if let.Kind == core.Parallel {
		c.bindTogether(let.Bindings)
		return
	}
	for rest := let.Bindings; len(rest) > 0; {
		group := c.procedureGroup(let, rest)
		if len(group) == 0 {
			c.bindTogether(rest[:1])
		}
		c.bindProcedures(group)
		rest = rest[max(len(group), 1):]
	}
}

// bindTogether makes the variables only when all their values are there, so that
// each return to an initialiser, by a continuation, makes all of them afresh.
func (c *compiler) bindTogether(bindings []core.Binding) {
	firsts := make([]register, len(bindings))
	for i, binding := range bindings {
		firsts[i] = c.initialise(binding)
	}
	for i, binding := range bindings {
		variables := binding.Variables()
		for j, name := range variables {
			c.bind(name, firsts[i]+register(j)*value.Size)
		}
		c.announce(variables)
	}
}

// initialise evaluates a binding's values, and gives the register of the first.
func (c *compiler) initialise(binding core.Binding) register {
	first := c.free
	switch {
	case binding.IsExpression():
		c.expression(binding.Init, discarded)
	case binding.Multiple:
		c.receive(binding.Init, receiver{node: binding.Init, count: len(binding.Vars), rest: binding.Rest != nil})
	case binding.Vars[0].KeepsSeveral:
		c.together(binding.Init, c.temporary())
	case c.of(binding.Vars[0]).assigned || c.isAssigned(binding.Init):
		c.inTemporary(binding.Init)
	default:
		// Another name for a variable that never changes can share its register.
		return c.operand(binding.Init)
	}
	return first
}

func (c *compiler) isAssigned(node core.Node) bool {
	ref, ok := node.(*core.LocalRef)
	return ok && c.of(ref.Var).assigned
}

// bindProcedures makes closures that may refer to each other, and then mends
// what each captured of those made after it.
func (c *compiler) bindProcedures(group []core.Binding) {
	registers := make([]register, len(group))
	order := make(map[*core.Var]int, len(group))
	for i, binding := range group {
		registers[i] = c.temporary()
		if v := c.of(binding.Vars[0]); !v.early {
			v.register, order[binding.Vars[0]] = registers[i], i
		}
	}
	for i, binding := range group {
		c.closure(binding.Init, nil, registers[i])
		c.bind(binding.Vars[0], registers[i])
	}
	for i, binding := range group {
		for index, name := range c.procedures[binding.Init].free {
			if later := order[name]; later > i {
				c.emit(instruction{op: opPatch, a: registers[i], b: registers[later], c: slotOffset(index)})
			}
		}
	}
}
