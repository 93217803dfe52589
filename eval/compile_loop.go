package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A loop is a named let that was compiled as a jump.
type loop struct {
	start      label
	parameters []*core.Var
}

func (c *compiler) namedLet(n *core.NamedLet, to destination) {
	name := c.of(n.Name)
	if !name.isLoop {
		c.recursiveNamedLet(n, to)
		return
	}
	name.loop = &loop{parameters: core.Binds(n.Lambda)}
	for i, init := range n.Inits {
		c.of(name.loop.parameters[i]).register = c.inTemporary(init)
	}
	outer := c.constants
	c.hoistConstants(n.Lambda.Body)
	c.place(&name.loop.start)
	for _, parameter := range name.loop.parameters {
		c.bind(parameter, c.of(parameter).register)
	}
	c.announce(name.loop.parameters)
	c.loops++
	c.expression(n.Lambda.Body, to)
	c.loops--
	c.constants = outer
}

func (c *compiler) recursiveNamedLet(n *core.NamedLet, to destination) {
	name := c.of(n.Name)
	name.register = c.temporary()
	if name.boxed() {
		c.constant(value.Absent, name.register)
		c.bind(n.Name, name.register)
		c.setLocal(&core.SetLocal{At: n.At, Var: n.Name, Value: n.Lambda})
	} else {
		c.closure(n.Lambda, nil, name.register)
	}
	c.generalCall(&core.Call{At: n.At, Procedure: &core.LocalRef{At: n.Name.At, Var: n.Name}, Args: n.Inits}, to)
}

// nextTurn goes round a loop again.
func (c *compiler) nextTurn(n *core.Call) {
	loop := c.of(n.Procedure.(*core.LocalRef).Var).loop
	in := instruction{op: opLoop}
	if last, ok := c.assignAll(loop.parameters, n.Args, false); ok {
		in = instruction{op: opMoveLoop, b: last.from, c: last.to}
	}
	in.site = c.siteOf(n)
	c.emitJump(in, &loop.start)
}

// callsItself reports whether n calls the clause that is being compiled. For a
// global that is only likely, and opRepeatIf makes sure.
func (c *compiler) callsItself(n *core.Call) bool {
	lambda := c.clause.lambda
	if lambda == nil || lambda != c.prototype.node || lambda.Rest != nil || n.Keywords != nil ||
		len(c.clause.arity.Keywords) > 0 || len(n.Args) != len(lambda.Params) {
		return false
	}
	switch procedure := n.Procedure.(type) {
	case *core.LocalRef:
		return procedure.Var == c.scope.self
	case *core.GlobalRef:
		return c.defining != nil && procedure.Global == *c.defining
	}
	return false
}

// repeat is a tail call to the running procedure.
func (c *compiler) repeat(n *core.Call) {
	in := instruction{op: opRepeat, flag: c.library}
	global, isGlobal := n.Procedure.(*core.GlobalRef)
	if isGlobal && c.mayAssign(n.Args, global) {
		in.op, in.k = opRepeatIfSame, value.Int(c.inTemporary(global))
		c.counted++
	} else if isGlobal {
		in.op = opRepeatIf
	}
	last, ok := c.assignAll(core.Binds(c.clause.lambda), n.Args, true)
	if !ok {
		last = move{closureRegister, closureRegister}
	}
	in.b, in.c, in.site = last.from, last.to, c.siteOf(n)
	if c.emitJump(in, c.start); in.op == opRepeatIf {
		c.refer(reference{kind: toGlobal, global: global.Global})
	}
	// If it turns out to be another procedure, these make the call.
	base := c.temporary()
	c.temporary()
	for range n.Args {
		c.temporary()
	}
	c.emit(instruction{op: opTailCall, k: value.Int(base + closureRegister), a: base, b: int32(len(n.Args)), c: base, flag: c.library, site: c.siteOf(n)})
	c.deliver(base, returned)
}

type move struct{ from, to register }

// assignAll gives the parameters the arguments' values, all at once. It leaves
// the last move, if there is one, for the jump to make. With shown, no parameter
// changes while an argument can still fail, so that a report has the right call.
func (c *compiler) assignAll(parameters []*core.Var, args []core.Node, shown bool) (last move, ok bool) {
	lastReader, lastEffect := c.lastReaders(args)
	var moves []move
	for i, arg := range args {
		to := c.of(parameters[i]).register
		if from, inRegister := c.registerOf(arg); inRegister && from == to && !c.isAssigned(arg) {
			continue
		}
		if lastReader[to] > i || shown && lastEffect > i || c.of(parameters[i]).assigned {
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

// lastReaders gives, for each register, the last argument that reads it, and
// also the last argument that can fail.
func (c *compiler) lastReaders(args []core.Node) (lastReader map[register]int, lastEffect int) {
	lastReader = map[register]int{}
	for i, arg := range args {
		if !allTrivial(args[i : i+1]) {
			lastEffect = i
		}
		core.Walk(arg, func(node core.Node) bool {
			if ref, ok := node.(*core.LocalRef); ok && c.of(ref.Var).owner == c.scope {
				lastReader[c.of(ref.Var).register] = i
			}
			return true
		})
	}
	return lastReader, lastEffect
}

// takeLastMove takes back the last instruction, if it is a move.
func (c *compiler) takeLastMove() (move, bool) {
	last := *c.last()
	if last.op == opMove {
		c.prototype.instructions = c.prototype.instructions[:c.here()-1]
	}
	return move{last.b, last.a}, last.op == opMove
}

// maxHoisted bounds what a loop pays at its start, and the frame's size.
const maxHoisted = 6

// hoistConstants loads, before a loop starts, the constants that its
// instructions will need in registers. Inner loops load their own.
func (c *compiler) hoistConstants(body core.Node) {
	core.Walk(body, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.Lambda, *core.CaseLambda:
			return false
		case *core.Call:
			p := c.inlinedIn(n)
			for _, arg := range n.Args {
				if k, ok := arg.(*core.Const); ok && p.needsInRegister(k.Value) && len(c.constants) < maxHoisted {
					c.constants = append(c.constants, operand{constant: k.Value, register: c.load(operand{constant: k.Value})})
				}
			}
		}
		return true
	})
}

// needsInRegister reports whether p's instructions have no form for a constant operand like k.
func (p *inlined) needsInRegister(k value.Value) bool {
	if p == nil || isMutable(k) {
		return false
	}
	return p.op.stores() || p.op == opVectorRef || p.op == opQuotient || p.op == opIfSameChar || k.IsFloat() && p.op != opMultiply
}
