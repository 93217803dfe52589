package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

func (c *compiler) call(n *core.Call, to destination) {
	switch primitive := c.inline(n); {
	case primitive.isCapture():
		c.capture(n, to)
	case primitive != nil:
		c.primitive(primitive, n, to)
	case c.callsLoop(n):
		c.nextTurn(n)
	case to == returned && c.callsItself(n):
		c.repeat(n)
	case to == received && c.fitsReceiver(n):
		for i, arg := range n.Args {
			c.expression(arg, c.receiver.first+register(i)*value.Size)
		}
	default:
		c.generalCall(n, to)
	}
}

func (c *compiler) generalCall(n *core.Call, to destination) {
	in := instruction{op: opCall, b: int32(len(n.Args)), flag: c.library}
	// A top-level form runs once, so there the procedure is simply read first.
	global, isGlobal := n.Procedure.(*core.GlobalRef)
	isGlobal = isGlobal && n.Keywords == nil && (c.clause.lambda != nil || c.loops > 0)

	procedure, inPlace := c.registerOf(n.Procedure)
	in.a = c.free
	if to == c.fresh && c.free-to == value.Size {
		in.a = to // the new frame can start where the result will go
	}
	c.free = in.a
	vacant := c.vacant
	link, slot := c.temporary(), c.temporary()
	c.vacant |= only(link) | only(slot)
	if !isGlobal && (!inPlace || c.isAssigned(n.Procedure)) {
		procedure = slot
		c.expression(n.Procedure, slot)
		c.vacant &^= only(slot)
	}

	outer := c.pending
	if isGlobal && global.Global.Space != core.Library {
		c.pending = &pendingCall{global, outer}
	}
	for _, arg := range n.Args {
		c.inTemporary(arg)
	}
	c.pending, c.vacant = outer, vacant

	in.site, in.k, in.c = c.siteOf(n), value.Int(procedure), in.a
	if to > 0 {
		in.c = to
	}
	in.op = callOpcode(isGlobal, n.Keywords != nil, to == returned)
	if isGlobal {
		c.emitGlobal(in, global.Global)
	} else {
		c.emit(in)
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
