package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
)

// test emits code that jumps to a label if a term's truth is the given one, and
// otherwise goes straight on.
func (c *compiler) test(t term, truth bool, to *label) {
	c.checkIfOver(longRun, t)
	mark := c.free
	defer func() { c.free = mark }()
	switch t := t.(type) {
	case *literal:
		if t.value.IsTrue() == truth {
			c.jump(to)
			c.unreachable = false // what follows is dead, but is emitted as usual
		}
		return
	case *chain:
		c.testAll(t.terms, t.goOnWhile, truth, to)
		return
	case *choice:
		if !slices.ContainsFunc(t.arms, func(a arm) bool { return a.result != nil || a.then == nil }) {
			c.testChoice(t, truth, to)
			return
		}
	case *block:
		c.steps(t)
		c.test(t.result, truth, to)
		return
	case *operation:
		if t.primitive.isTest() {
			c.primitiveTest(t, truth, to)
			return
		}
	}
	c.emitJump(instruction{op: opIfTrue, b: c.operand(t), flag: truth}, to)
}

func (c *compiler) testAll(terms []term, goOnWhile, truth bool, to *label) {
	var end label
	settled := to
	if truth == goOnWhile {
		settled = &end
	}
	for _, t := range terms[:len(terms)-1] {
		c.test(t, !goOnWhile, settled)
	}
	c.test(terms[len(terms)-1], truth, to)
	c.place(&end)
}

func (c *compiler) testChoice(t *choice, truth bool, to *label) {
	var end label
	for _, arm := range t.arms {
		var next label
		c.test(arm.test, false, &next)
		c.test(arm.then, truth, to)
		c.startNext(&next, &end)
	}
	c.test(t.otherwise, truth, to)
	c.place(&end)
}

// startNext ends one arm of a choice, and starts the next.
func (c *compiler) startNext(next, end *label) {
	c.jump(end)
	c.place(next)
	c.unreachable = false
}

func (c *compiler) choose(t *choice, to destination) {
	var end label
	for i, arm := range t.arms {
		var next label
		mark := c.free
		switch {
		case arm.then == nil:
			c.deliverIfTrue(arm.test, to, &end)
		case arm.result != nil:
			arm.result.register = c.inTemporary(arm.test)
			c.emitJump(instruction{op: opIfTrue, b: arm.result.register}, &next)
			c.expression(arm.then, to)
			c.startNext(&next, &end)
		case to == discarded && arm.then == voidTerm:
			c.test(arm.test, true, &end)
		case to == discarded && t.otherwise == voidTerm && i == len(t.arms)-1:
			c.test(arm.test, false, &end)
			c.expression(arm.then, to)
		default:
			c.test(arm.test, false, &next)
			c.expression(arm.then, to)
			c.startNext(&next, &end)
		}
		c.free = mark
	}
	c.expression(t.otherwise, to)
	c.place(&end)
}

func (c *compiler) chain(t *chain, to destination) {
	var next, end label
	others, last := t.terms[:len(t.terms)-1], t.terms[len(t.terms)-1]
	if t.goOnWhile {
		c.testAll(others, true, false, &next)
		c.expression(last, to)
		c.startNext(&next, &end)
		c.constant(value.False, to)
	} else {
		for _, other := range others {
			c.deliverIfTrue(other, to, &end)
		}
		c.expression(last, to)
	}
	c.place(&end)
}

// deliverIfTrue sends a term's value to the destination and jumps to end, unless it is #f.
func (c *compiler) deliverIfTrue(t term, to destination, end *label) {
	var next label
	mark := c.free
	if isTest(t) {
		c.test(t, false, &next)
		c.constant(value.True, to)
	} else {
		r := c.operand(t)
		c.emitJump(instruction{op: opIfTrue, b: r}, &next)
		c.deliver(r, to)
	}
	c.free = mark
	c.startNext(&next, end)
}
