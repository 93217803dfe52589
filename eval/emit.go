package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A compiler emits the instructions of one prototype.
type compiler struct {
	*progress
	code      *Code
	prototype *prototype
	scope     *scope
	clause    *clause
	library   bool

	free         register // the first register not in use
	fresh        register // the temporary being computed, which holds nothing yet
	keepsSeveral register // see together
	frameSize    register
	unreachable  bool
	joined       int // the index of the last instruction that a jump leads to
	pending      *pendingCall
	receiver     receiver
	constants    []operand // that the open loops keep in registers
	loops        int       // how many loops are open
	allocations  int       // since the last step that was put in for them
	paid         int       // the index of the last call, or step that was put in for length
	unchecked    int       // the most instructions that can have run since the last step or check
	start        *label    // of the clause's body
}

// A label is a place in the code that jumps lead to.
type label struct {
	index     int
	placed    bool
	jumps     []int
	unchecked int // the most that any of them brings
}

// A destination is where an expression's value goes: a register, or one of these.
type destination = register

const (
	discarded destination = -1
	returned  destination = -2
	received  destination = -3 // by c.receiver
)

// temporary takes the next free register. Setting c.free back releases it.
func (c *compiler) temporary() register {
	c.free += value.Size
	c.frameSize = max(c.frameSize, c.free)
	return c.free - value.Size
}

// registerFor gives a register in which to compute a value for a destination.
func (c *compiler) registerFor(to destination) register {
	if to >= 0 {
		return to
	}
	return c.temporary()
}

// deliver sends the value in a register to a destination.
func (c *compiler) deliver(from register, to destination) {
	switch {
	case to == returned:
		c.emit(instruction{op: opReturn, b: from})
		c.unreachable = true
	case to == received:
		r := c.receiver
		c.emit(instruction{op: opReceive, a: r.first, b: from, c: int32(r.count), flag: r.rest, site: c.siteOf(r.node)})
	case to != discarded && to != from:
		c.move(from, to)
	}
}

// move joins two moves to neighbouring registers, as arguments are, into one instruction.
func (c *compiler) move(from, to register) {
	if last := c.last(); last.op == opMove && last.a+value.Size == to {
		last.op, last.c = opMoveTwo, from
		return
	}
	c.emit(instruction{op: opMove, a: to, b: from})
}

// last gives the instruction just emitted, if it can be changed because no jump leads past it.
func (c *compiler) last() *instruction {
	if c.joined == c.here() {
		return &instruction{op: opEntry}
	}
	return &c.prototype.instructions[c.here()-1]
}

func (c *compiler) constant(v value.Value, to destination) {
	switch to {
	case discarded:
		return
	case received:
		c.deliver(c.inTemporary(&literal{value: v}), to)
		return
	case returned:
		c.emit(instruction{op: opReturnConstant, k: v})
		c.unreachable = true
	default:
		c.emit(instruction{op: opConstant, a: to, k: v})
	}
	if isMutable(v) {
		c.refer(reference{kind: toDatum})
	}
}

func (c *compiler) emit(in instruction) {
	c.prototype.instructions = append(c.prototype.instructions, in)
	c.unchecked++
}

func (c *compiler) here() int { return len(c.prototype.instructions) }

// refer marks the last instruction's k as one to fill in when linking.
func (c *compiler) refer(r reference) {
	r.instruction = c.here() - 1
	c.prototype.references = append(c.prototype.references, r)
}

func (c *compiler) emitGlobal(in instruction, global core.Global) {
	c.emit(in)
	c.refer(reference{kind: toGlobal, global: global})
}

func (c *compiler) siteOf(node core.Node) *site {
	return &site{node: node, clause: c.clause, live: c.free, pending: c.pending}
}

// emitJump emits an instruction whose a leads to a label.
func (c *compiler) emitJump(in instruction, to *label) {
	if to.placed {
		in.a = distance(c.here(), to.index)
	} else {
		to.jumps, to.unchecked = append(to.jumps, c.here()), max(to.unchecked, c.unchecked+1)
	}
	c.emit(in)
	c.unreachable = c.unreachable || !in.op.isBranch()
}

func distance(jump, target int) int32 { return int32(target-jump-1) * instructionSize }

func (c *compiler) jump(to *label) {
	if !c.unreachable {
		c.emitJump(instruction{op: opJump}, to)
	}
}

func (c *compiler) place(l *label) {
	l.index, l.placed = c.here(), true
	c.joined = l.index
	if c.unreachable || c.unchecked < l.unchecked {
		c.unchecked = l.unchecked
	}
	for _, jump := range l.jumps {
		c.prototype.instructions[jump].a = distance(jump, l.index)
		c.unreachable = false
	}
}

// noteAllocation puts in a step now and then. Memory is looked at only at
// steps, and a long body with no calls would have none.
func (c *compiler) noteAllocation(node core.Node) {
	if c.allocations++; c.allocations%32 == 0 {
		c.emit(instruction{op: opLoop, site: c.siteOf(node)})
	}
}

// longRun is how many instructions may run with no look at the run's context,
// however long a body with no calls may be.
const longRun = 512

// payIfLong puts in a step before a term, after a long row of instructions that
// no jump leads into. Where paths join, a short one must not pay for a long one.
func (c *compiler) payIfLong(t term) {
	if c.here()-max(c.joined, c.paid) > longRun && t.origin() != nil {
		c.emit(instruction{op: opLoop, site: c.siteOf(t.origin())})
		c.noteStep()
	}
}

func (c *compiler) noteStep() { c.paid, c.unchecked = c.here(), 0 }

// checkIfOver puts in a check before a term, if some path may have run more
// instructions than that since the last step or check.
func (c *compiler) checkIfOver(instructions int, t term) {
	if c.unchecked > instructions && t.origin() != nil {
		c.emit(instruction{op: opCheck, site: c.siteOf(t.origin())})
		c.unchecked = 0
	}
}

// threadJumps lets a jump to a jump go straight to the end of the chain, and
// replaces a jump to the end of a loop with a copy of that.
func threadJumps(instructions []instruction) {
	// Plain jumps all go forward, so from the back each target is already final.
	for i := len(instructions) - 1; i >= 0; i-- {
		in := &instructions[i]
		if in.op != opJump && !in.op.isBranch() {
			continue
		}
		target := instructions[i+1+int(in.a/instructionSize)]
		target.a += in.a + instructionSize
		if in.op == opJump && (target.op == opLoop || target.op == opMoveLoop) {
			*in = target
		} else if target.op == opJump {
			in.a = target.a
		}
	}
}
