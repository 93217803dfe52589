package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
)

func (c *compiler) loop(t *loop, to destination) {
	for i, init := range t.inits {
		t.parameters[i].register = c.inTemporary(init)
	}
	outer := c.constants
	for _, k := range t.constants {
		if len(c.constants) < maxHoisted {
			c.constants = append(c.constants, operand{constant: k, register: c.load(operand{constant: k})})
		}
	}
	c.checkIfOver(longRun/2, t) // now, and not in every turn
	c.place(&t.start)
	for _, parameter := range t.parameters {
		c.bind(parameter, parameter.register)
	}
	c.announce(t.parameters)
	c.loops++
	c.expression(t.body, to)
	c.loops--
	c.constants = outer
}

// turn goes round a loop again.
func (c *compiler) turn(t *turn) {
	// A counter's step cannot fail, so it can wait until last, where it needs no
	// temporary and may make a shortcut with the jump.
	parameters, others := t.loop.parameters, t.arguments
	counter := -1
	for i, v := range slices.Backward(parameters) {
		if !v.strays && isStepOf(v, t.args[i]) {
			counter = i
		}
	}
	if counter >= 0 {
		others.args = slices.Clone(t.args)
		others.args[counter] = &local{variable: parameters[counter]}
	}
	in := instruction{op: opLoop}
	if last, ok := c.refill(parameters, others, false); ok && counter < 0 {
		in = instruction{op: opMoveLoop, b: last.from, c: last.to}
	} else if ok {
		c.deliver(last.from, last.to)
	}
	if counter >= 0 {
		c.expression(t.args[counter], parameters[counter].register)
	}
	in.site = c.siteOf(t.node)
	c.emitJump(in, &t.loop.start)
}

// repeat is a tail call to the running procedure.
func (c *compiler) repeat(t *call) {
	in := instruction{op: opRepeat, flag: c.library}
	named, isGlobal := t.procedure.(*global)
	if t.steady {
		in.op = opRepeatIf
	} else if isGlobal {
		in.op, in.k = opRepeatIfSame, value.Int(c.inTemporary(named))
	}
	last, ok := c.refill(c.scope.repeatable, t.arguments, true)
	if !ok {
		last = move{closureRegister, closureRegister}
	}
	in.b, in.c, in.site = last.from, last.to, c.siteOf(t.node)
	if c.emitJump(in, c.start); in.op == opRepeatIf {
		c.refer(reference{kind: toGlobal, global: named.name})
	}
	// If it turns out to be another procedure, these make the call.
	base := c.temporary()
	c.temporary()
	for range t.args {
		c.temporary()
	}
	c.emit(instruction{op: opTailCall, k: value.Int(base + closureRegister), a: base, b: int32(len(t.args)), c: base, flag: c.library, site: c.siteOf(t.node)})
	c.deliver(base, returned)
}

type move struct{ from, to register }

// refill gives the parameters the arguments' values, all at once. It leaves
// the last move, if there is one, for the jump to make. With shown, no parameter
// changes while an argument can still fail, so that a report has the right call.
func (c *compiler) refill(parameters []*variable, a arguments, shown bool) (last move, ok bool) {
	lastToFail := lastEffect(a.args)
	var moves []move
	for i, arg := range a.args {
		to := parameters[i].register
		if from, inRegister := c.registerOf(arg); inRegister && from == to && !isAssigned(arg) {
			continue
		}
		if a.reread[i] || shown && i < lastToFail || parameters[i].assigned {
			moves = append(moves, move{c.inTemporary(arg), to})
		} else {
			c.expression(arg, to)
		}
	}
	if len(moves) == 0 {
		return c.takeLastMove()
	}
	for _, m := range moves[:len(moves)-1] {
		c.deliver(m.from, m.to)
	}
	return moves[len(moves)-1], true
}

// takeLastMove takes back the last instruction, if it is a move.
func (c *compiler) takeLastMove() (move, bool) {
	last := *c.last()
	if last.op == opMove {
		c.prototype.instructions = c.prototype.instructions[:c.here()-1]
	}
	return move{last.b, last.a}, last.op == opMove
}
