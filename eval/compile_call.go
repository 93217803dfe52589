package eval

import (
	"slices"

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
	case to > 0 && callsLibrary(n, "%together") && len(n.Args) == 1:
		c.together(n.Args[0], to)
	default:
		c.generalCall(n, to)
	}
}

func (c *compiler) generalCall(n *core.Call, to destination) {
	in := instruction{op: opCall, b: int32(len(n.Args)), flag: c.library}
	// A top-level form runs once, so there the procedure is simply read first.
	global, isGlobal := n.Procedure.(*core.GlobalRef)
	isGlobal = isGlobal && n.Keywords == nil && (c.clause.lambda != nil || c.loops > 0)
	if isGlobal && c.mayAssign(n.Args, global) {
		isGlobal = false
		c.counted++
	}

	procedure, inPlace := c.registerOf(n.Procedure)
	in.a = c.free
	if to == c.fresh && c.free-to == value.Size {
		in.a = to // the new frame can start where the result will go
	}
	c.free = in.a
	c.temporary() // the link
	slot := c.temporary()
	if !isGlobal && (!inPlace || c.isAssigned(n.Procedure)) {
		procedure = slot
		c.expression(n.Procedure, slot)
	}

	outer := c.pending
	if isGlobal && global.Global.Space != core.Library {
		c.pending = &pendingCall{global, outer}
	}
	for _, arg := range n.Args {
		c.inTemporary(arg)
	}
	c.pending = outer
	if c.primitiveIn(n) != nil { // it would be an instruction, were there no set! of it somewhere
		c.emitGlobal(instruction{op: opRefund}, global.Global)
	}

	in.site, in.k, in.c = c.siteOf(n), value.Int(procedure), in.a
	if in.site.takesOne = c.takesOne(to); to > 0 {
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

// mayAssign reports whether evaluating a call's operands could change its
// operator, which must then be read before them.
func (c *compiler) mayAssign(operands []core.Node, operator *core.GlobalRef) (may bool) {
	if operator.Global.Space == core.Library {
		return false
	}
	for _, operand := range operands {
		core.Walk(operand, func(node core.Node) bool {
			switch n := node.(type) {
			case *core.Call:
				may = may || c.inlinedIn(n) == nil || c.inlinedIn(n).isCapture()
			case *core.SetGlobal, *core.NamedLet:
				may = true
			case *core.Cond:
				may = may || slices.ContainsFunc(n.Clauses, func(clause core.CondClause) bool { return clause.Arrow })
			}
			return !may && !isProcedure(node)
		})
	}
	return may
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
