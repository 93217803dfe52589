package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// expression emits code that sends a term's value to a destination. A register
// destination is written only at the very end, so it may be a variable that
// the term reads.
func (c *compiler) expression(t term, to destination) {
	c.tick()
	c.payIfLong(t)
	c.checkIfOver(longRun, t)
	mark := c.free
	switch t := t.(type) {
	case *literal:
		c.constant(t.value, to)
	case *local:
		c.local(t, to)
	case *global:
		r := c.registerFor(to)
		c.emitGlobal(instruction{op: opGlobal, a: r, site: c.siteOf(t.node)}, t.name)
		c.deliver(r, to)
	case *assignment:
		c.assign(t)
		c.constant(value.Void, to)
	case *definition:
		c.define(t)
		c.constant(value.Void, to)
	case *procedure:
		c.closure(t, to)
	case *call:
		c.call(t, to)
	case *operation:
		c.primitive(t, to)
	case *choice:
		c.choose(t, to)
	case *chain:
		c.chain(t, to)
	case *block:
		c.steps(t)
		c.expression(t.result, to)
	case *loop:
		c.loop(t, to)
	case *turn:
		c.turn(t)
	case *capture:
		c.capture(t, to)
	case *mistake:
		c.emit(instruction{op: opFail, site: c.siteOf(t.node)})
		c.constant(value.Void, to)
	}
	c.free = mark
}

// operand gives a register that holds a term's value: a variable's own, if it has one.
func (c *compiler) operand(t term) register {
	if r, ok := c.registerOf(t); ok {
		return r
	}
	return c.inTemporary(t)
}

func (c *compiler) inTemporary(t term) register {
	r, fresh := c.temporary(), c.fresh
	c.fresh = r
	c.expression(t, r)
	c.fresh = fresh
	return r
}

func (c *compiler) define(t *definition) {
	first := c.free
	if p, ok := t.value.(*procedure); ok && len(t.names) == 1 {
		c.closure(p, c.temporary())
	} else {
		c.receive(t.value, receiver{node: t.node, count: len(t.names)})
	}
	for i, name := range t.names {
		c.emitGlobal(instruction{op: opDefine, b: first + register(i)*value.Size, site: c.siteOf(t.node)}, name.Global)
	}
}

// A receiver is a row of registers that waits for an exact number of values.
type receiver struct {
	node  core.Node
	first register
	count int
	rest  bool // one more register takes a list of any further values
}

// receive evaluates a term into the next free registers, and takes those.
func (c *compiler) receive(t term, r receiver) {
	r.first = c.free
	for i := 0; i < r.count || r.rest && i == r.count; i++ {
		c.temporary()
	}
	outer := c.receiver
	c.receiver = r
	c.expression(t, received)
	c.receiver = outer
}
