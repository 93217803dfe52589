package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// expression emits code that sends node's value to a destination. A register
// destination is written only at the very end, so it may be a variable that
// node reads.
func (c *compiler) expression(node core.Node, to destination) {
	c.tick()
	c.noteLength(node)
	mark := c.free
	switch n := node.(type) {
	case nil:
		c.constant(value.Void, to)
	case *core.Const:
		c.constant(n.Value, to)
	case *core.LocalRef:
		c.localRef(n, to)
	case *core.GlobalRef:
		r := c.registerFor(to)
		c.emitGlobal(instruction{op: opGlobal, a: r, site: c.siteOf(n)}, n.Global)
		c.deliver(r, to)
	case *core.SetLocal:
		c.setLocal(n)
		c.constant(value.Void, to)
	case *core.SetGlobal:
		c.emitGlobal(instruction{op: opSetGlobal, b: c.operand(n.Value), site: c.siteOf(n)}, n.Global)
		c.constant(value.Void, to)
	case *core.Define:
		c.define(n)
		c.constant(value.Void, to)
	case *core.Lambda, *core.CaseLambda:
		c.closure(n, nil, to)
	case *core.Call:
		c.call(n, to)
	case *core.If:
		c.choose(n.Test, n.Then, n.Else, to)
	case *core.When:
		if n.Unless {
			c.choose(n.Test, nil, n.Body, to)
		} else {
			c.choose(n.Test, n.Body, nil, to)
		}
	case *core.Cond:
		c.cond(n, to)
	case *core.Case:
		c.caseOf(n, to)
	case *core.And:
		c.and(n.Terms, to)
	case *core.Or:
		c.or(n.Terms, to)
	case *core.Begin:
		c.sequence(n.Forms, to)
	case *core.Let:
		c.let(n, to)
	case *core.NamedLet:
		c.namedLet(n, to)
	case *core.Bad:
		c.emit(instruction{op: opFail, site: c.siteOf(n)})
		c.constant(value.Void, to)
	}
	c.free = mark
}

// operand gives a register that holds node's value: a variable's own, if it has one.
func (c *compiler) operand(node core.Node) register {
	if r, ok := c.registerOf(node); ok {
		return r
	}
	return c.inTemporary(node)
}

// lastingOperand is operand for a value that must outlast the evaluation of others.
func (c *compiler) lastingOperand(node core.Node, others []core.Node) register {
	if ref, ok := node.(*core.LocalRef); ok && c.of(ref.Var).assigned && !allTrivial(others) {
		return c.inTemporary(node)
	}
	return c.operand(node)
}

func (c *compiler) inTemporary(node core.Node) register {
	r, fresh := c.temporary(), c.fresh
	c.fresh = r
	c.expression(node, r)
	c.fresh = fresh
	return r
}

// allTrivial reports whether evaluating the nodes has no effect.
func allTrivial(nodes []core.Node) bool {
	for _, node := range nodes {
		switch node.(type) {
		case *core.Const, *core.LocalRef, *core.Lambda:
		default:
			return false
		}
	}
	return true
}

func (c *compiler) sequence(forms []core.Node, to destination) {
	if len(forms) == 0 {
		c.constant(value.Void, to)
		return
	}
	for _, form := range forms[:len(forms)-1] {
		c.expression(form, discarded)
	}
	c.expression(forms[len(forms)-1], to)
}

func (c *compiler) define(n *core.Define) {
	first := c.free
	if len(n.Names) == 1 && isProcedure(n.Value) {
		c.closure(n.Value, &n.Names[0].Global, c.temporary())
	} else {
		c.receive(n.Value, receiver{node: n, count: len(n.Names)})
	}
	for i, name := range n.Names {
		c.emitGlobal(instruction{op: opDefine, b: first + register(i)*value.Size, site: c.siteOf(n)}, name.Global)
	}
}

// A receiver is a row of registers that waits for an exact number of values.
type receiver struct {
	node  core.Node
	first register
	count int
	rest  bool // one more register takes a list of any further values
}

// receive evaluates node into the next free registers, and takes those.
func (c *compiler) receive(node core.Node, r receiver) {
	r.first = c.free
	for i := 0; i < r.count || r.rest && i == r.count; i++ {
		c.temporary()
	}
	outer := c.receiver
	c.receiver = r
	c.expression(node, received)
	c.receiver = outer
}

// fitsReceiver reports whether n is a call of values that can fill the receiver's registers directly.
func (c *compiler) fitsReceiver(n *core.Call) bool {
	return callsLibrary(n, "values") && len(n.Args) == c.receiver.count && !c.receiver.rest
}

func callsLibrary(n *core.Call, name string) bool {
	ref, ok := n.Procedure.(*core.GlobalRef)
	return ok && ref.Global.Space == core.Library && ref.Global.Name.String() == name && n.Keywords == nil
}
