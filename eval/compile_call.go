package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

func (c *compiler) call(t *call, to destination) {
	switch {
	case to == returned && t.own:
		c.repeat(t)
	case to == received && t.callsLibrary("values") && len(t.args) == c.receiver.count && !c.receiver.rest:
		for i, arg := range t.args {
			c.expression(arg, c.receiver.first+register(i)*value.Size)
		}
	case to > 0 && t.callsLibrary("%together") && len(t.args) == 1:
		c.together(t.args[0], to)
	default:
		c.generalCall(t, to)
	}
}

func (t *call) callsLibrary(name string) bool {
	g, ok := t.procedure.(*global)
	return ok && g.name.Space == core.Library && g.name.Name.String() == name && !t.keywords
}

func (c *compiler) generalCall(t *call, to destination) {
	in := instruction{op: opCall, b: int32(len(t.args)), flag: c.library}
	// A top-level form runs once, so there the procedure is simply read first.
	named, _ := t.procedure.(*global)
	readLast := t.steady && !t.keywords && (c.clause.lambda != nil || c.loops > 0)

	procedure, inPlace := c.registerOf(t.procedure)
	in.a = c.free
	if to == c.fresh && c.free-to == value.Size {
		in.a = to // the new frame can start where the result will go
	}
	c.free = in.a
	c.temporary() // the link
	slot := c.temporary()
	if !readLast && (!inPlace || isAssigned(t.procedure)) {
		procedure = slot
		c.expression(t.procedure, slot)
	}

	outer := c.pending
	if readLast && named.name.Space != core.Library {
		c.pending = &pendingCall{named.node.(*core.GlobalRef), outer}
	}
	for _, arg := range t.args {
		c.inTemporary(arg)
	}
	c.pending = outer
	if t.refunded {
		c.emitGlobal(instruction{op: opRefund}, named.name)
	} else {
		c.noteStep()
	}

	in.site, in.c = c.siteOf(t.node), in.a
	if in.site.takesOne = c.takesOne(to); to > 0 {
		in.c = to
	}
	in.op = callOpcode(readLast, t.keywords, to == returned)
	switch {
	case !readLast:
		in.k = value.Int(procedure)
		c.emit(in)
	case t.own && c.prototype.instructions[0].b == in.b:
		in.k = value.Int(-c.here() * instructionSize) // the way to the entry, for opCallOwn
		fallthrough
	default:
		c.emitGlobal(in, named.name)
	}
	c.deliver(in.c, to)
}

func callOpcode(global, keywords, tail bool) opcode {
	switch {
	case global && tail:
		return opTailCallGlobal
	case global:
		return opCallGlobal
	case keywords && tail:
		return opTailCallKeywords
	case keywords:
		return opCallKeywords
	case tail:
		return opTailCall
	}
	return opCall
}

func (c *compiler) capture(t *capture, to destination) {
	// If call/cc is redefined, the lambda is compiled after all, and the other procedures must keep their places.
	c.code.prototypes = append(c.code.prototypes, &prototype{node: t.receiver, instructions: []instruction{{op: opEntry, b: -1}}})
	body := func(to destination) {
		c.bind(t.continuation, c.temporary())
		c.expression(t.body, to)
	}
	if to == returned {
		c.emit(instruction{op: opTailCapture, a: c.free, site: c.siteOf(t.node)})
		body(to)
		return
	}
	var thrown, end label
	result := c.registerFor(to)
	site := c.siteOf(t.node)
	site.takesOne = c.takesOne(to)
	c.emit(instruction{op: opCapture, a: c.free, c: result, site: site})
	c.emitJump(instruction{op: opJump}, &thrown)
	c.unreachable = false
	if body(to); to == received {
		c.jump(&end)
	}
	c.place(&thrown)
	c.deliver(result, to)
	c.place(&end)
}
