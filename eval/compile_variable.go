package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
)

// registerOf gives the register of a term that is just a variable in one.
// A variable that may hold several values needs their check, so it does not count.
func (c *compiler) registerOf(t term) (register, bool) {
	l, ok := t.(*local)
	if !ok || l.variable.keepsSeveral() {
		return 0, false
	}
	place, boxed := c.scope.locate(l.variable)
	return place, place > 0 && !boxed
}

func (c *compiler) local(t *local, to destination) {
	place, boxed := c.scope.locate(t.variable)
	if place > 0 && !boxed {
		if t.variable.keepsSeveral() {
			c.passSeveral(t, place, to)
		}
		c.deliver(place, to)
		return
	}
	r := c.registerFor(to)
	switch {
	case place > 0:
		c.emit(instruction{op: opUnbox, a: r, b: place, site: c.siteOf(t.node)})
	case boxed:
		c.emit(instruction{op: opFreeBox, a: r, b: -place, site: c.siteOf(t.node)})
	default:
		c.emit(instruction{op: opFree, a: r, b: -place})
	}
	c.deliver(r, to)
}

func (c *compiler) assign(t *assignment) {
	if g, ok := t.target.(*global); ok {
		c.emitGlobal(instruction{op: opSetGlobal, b: c.operand(t.value), site: c.siteOf(t.node)}, g.name)
		return
	}
	place, boxed := c.scope.locate(t.target.(*local).variable)
	switch {
	case place > 0 && !boxed:
		c.expression(t.value, place)
	case place > 0:
		c.emit(instruction{op: opSetBox, a: place, b: c.operand(t.value)})
	case !boxed:
		c.emit(instruction{op: opSetFree, a: -place, b: c.operand(t.value)})
	default:
		newValue, box := c.operand(t.value), c.temporary()
		c.emit(instruction{op: opFree, a: box, b: -place})
		c.emit(instruction{op: opSetBox, a: box, b: newValue})
	}
}

// bind gives a variable the value in a register, which becomes the variable's own.
func (c *compiler) bind(v *variable, r register) {
	if v.early {
		c.emit(instruction{op: opSetBox, a: v.register, b: r})
		return
	}
	v.register = r
	if v.boxed() {
		c.emit(instruction{op: opBox, a: r, b: r})
	}
}

// steps compiles all of a block but its result.
func (c *compiler) steps(t *block) {
	for _, v := range t.early {
		v.register = c.temporary()
		c.constant(value.Absent, v.register)
		c.emit(instruction{op: opBox, a: v.register, b: v.register})
	}
	for _, step := range t.steps {
		switch b, binds := step.(*bindings); {
		case !binds:
			c.expression(step, discarded)
		case b.recursive:
			c.bindProcedures(b.each)
		default:
			c.bindTogether(b.each)
		}
	}
}

// bindTogether makes the variables only when all their values are there, so that
// each return to an initialiser, by a continuation, makes all of them afresh.
func (c *compiler) bindTogether(each []binding) {
	firsts := make([]register, len(each))
	for i, b := range each {
		firsts[i] = c.initialise(b)
	}
	for i, b := range each {
		for j, v := range b.variables {
			c.bind(v, firsts[i]+register(j)*value.Size)
		}
		c.announce(b.variables)
	}
}

// initialise evaluates a binding's values, and gives the register of the first.
func (c *compiler) initialise(b binding) register {
	first := c.free
	switch {
	case b.rest:
		c.receive(b.value, receiver{node: b.value.origin(), count: len(b.variables) - 1, rest: true})
	case b.several:
		c.receive(b.value, receiver{node: b.value.origin(), count: len(b.variables)})
	case len(b.variables) == 0:
		c.expression(b.value, discarded)
	case b.variables[0].keepsSeveral():
		c.together(b.value, c.temporary())
	case b.variables[0].alias != nil:
		return c.operand(b.value)
	default:
		c.inTemporary(b.value)
	}
	return first
}

// bindProcedures makes closures that may refer to each other, and then mends
// what each captured of those made after it.
func (c *compiler) bindProcedures(each []binding) {
	registers := make([]register, len(each))
	order := make(map[*variable]int, len(each))
	for i, b := range each {
		registers[i] = c.temporary()
		if v := b.variables[0]; !v.early {
			v.register, order[v] = registers[i], i
		}
	}
	for i, b := range each {
		c.closure(b.value.(*procedure), registers[i])
		c.bind(b.variables[0], registers[i])
	}
	for i, b := range each {
		for index, v := range b.value.(*procedure).free {
			if later := order[v]; later > i {
				c.emit(instruction{op: opPatch, a: registers[i], b: registers[later], c: slotOffset(index)})
			}
		}
	}
}
