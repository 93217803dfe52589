package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// test emits code that jumps to a label if node's truth is the given one, and
// otherwise goes straight on.
func (c *compiler) test(node core.Node, truth bool, to *label) {
	c.noteLength(node)
	mark := c.free
	defer func() { c.free = mark }()
	switch n := node.(type) {
	case *core.Const:
		if n.Value.IsTrue() == truth {
			c.jump(to)
			c.unreachable = false // what follows is dead, but is emitted as usual
		}
		return
	case *core.And:
		c.testAll(n.Terms, true, truth, to)
		return
	case *core.Or:
		c.testAll(n.Terms, false, truth, to)
		return
	case *core.If:
		var otherwise, end label
		c.test(n.Test, false, &otherwise)
		c.test(n.Then, truth, to)
		c.jump(&end)
		c.place(&otherwise)
		c.unreachable = false
		c.test(n.Else, truth, to)
		c.place(&end)
		return
	case *core.Call:
		if primitive := c.inline(n); primitive != nil && primitive.isTest() {
			c.primitiveTest(primitive, n, truth, to)
			return
		}
	}
	c.emitJump(instruction{op: opIfTrue, b: c.operand(node), flag: truth}, to)
}

// testAll tests an and, whose terms go on while they are true, or an or.
func (c *compiler) testAll(terms []core.Node, goOnWhile, truth bool, to *label) {
	if len(terms) == 0 {
		c.test(&core.Const{Value: value.Bool(goOnWhile)}, truth, to)
		return
	}
	var end label
	settled := to
	if truth == goOnWhile {
		settled = &end
	}
	for _, term := range terms[:len(terms)-1] {
		c.test(term, !goOnWhile, settled)
	}
	c.test(terms[len(terms)-1], truth, to)
	c.place(&end)
}

// alternative emits one branch of a choice, and then starts the next one.
func (c *compiler) alternative(body core.Node, to destination, next, end *label) {
	c.expression(body, to)
	c.startNext(next, end)
}

func (c *compiler) startNext(next, end *label) {
	c.jump(end)
	c.place(next)
	c.unreachable = false
}

func (c *compiler) choose(test, then, otherwise core.Node, to destination) {
	var next, end label
	switch {
	case to == discarded && then == nil:
		c.test(test, true, &end)
		c.expression(otherwise, to)
	case to == discarded && otherwise == nil:
		c.test(test, false, &end)
		c.expression(then, to)
	default:
		c.test(test, false, &next)
		c.alternative(then, to, &next, &end)
		c.expression(otherwise, to)
	}
	c.place(&end)
}

func (c *compiler) and(terms []core.Node, to destination) {
	switch len(terms) {
	case 0:
		c.constant(value.True, to)
	case 1:
		c.expression(terms[0], to)
	default:
		last := len(terms) - 1
		c.choose(&core.And{Terms: terms[:last]}, terms[last], &core.Const{Value: value.False}, to)
	}
}

func (c *compiler) or(terms []core.Node, to destination) {
	if len(terms) == 0 {
		c.constant(value.False, to)
		return
	}
	var end label
	for _, term := range terms[:len(terms)-1] {
		c.deliverIfTrue(term, to, &end)
	}
	c.expression(terms[len(terms)-1], to)
	c.place(&end)
}

// deliverIfTrue sends node's value to the destination and jumps to end, unless it is #f.
func (c *compiler) deliverIfTrue(node core.Node, to destination, end *label) {
	var next label
	mark := c.free
	if call, ok := node.(*core.Call); ok && c.inlinedIn(call).isTest() {
		c.test(node, false, &next)
		c.constant(value.True, to)
	} else {
		r := c.operand(node)
		c.emitJump(instruction{op: opIfTrue, b: r}, &next)
		c.deliver(r, to)
	}
	c.free = mark
	c.startNext(&next, end)
}

func (c *compiler) cond(n *core.Cond, to destination) {
	var end label
	for _, clause := range n.Clauses {
		var next label
		switch {
		case clause.Body == nil:
			c.deliverIfTrue(clause.Test, to, &end)
		case clause.Arrow:
			mark := c.free
			result := &core.LocalRef{At: clause.Test.Place(), Var: &core.Var{}}
			result.Generated = true
			*c.of(result.Var) = variable{owner: c.scope, register: c.inTemporary(clause.Test)}
			c.test(result, false, &next)
			c.alternative(&core.Call{At: clause.At, Procedure: clause.Body, Args: []core.Node{result}}, to, &next, &end)
			c.free = mark
		default:
			c.test(clause.Test, false, &next)
			c.alternative(clause.Body, to, &next, &end)
		}
	}
	c.expression(n.Else, to)
	c.place(&end)
}

func (c *compiler) caseOf(n *core.Case, to destination) {
	var end label
	key := operand{node: n.Key, register: c.operand(n.Key)}
	for _, clause := range n.Clauses {
		var body, next label
		if len(clause.Data) == 0 {
			c.jump(&next)
		}
		for i, datum := range clause.Data {
			mark, operands := c.free, []operand{key, c.constantOperand(&core.Const{Value: datum})}
			if i < len(clause.Data)-1 {
				c.branchOn(primitiveNamed("equal?"), n, operands, true, &body)
			} else {
				c.branchOn(primitiveNamed("equal?"), n, operands, false, &next)
			}
			c.free = mark
		}
		c.place(&body)
		c.alternative(clause.Body, to, &next, &end)
	}
	c.expression(n.Else, to)
	c.place(&end)
}
