package eval

import (
	"github.com/shido-scheme/shido/internal/core"
	"github.com/shido-scheme/shido/internal/value"
)

// A loop is a named let that was compiled as a jump.
type loop struct {
	start      label
	parameters []*core.Var
}

func (c *compiler) call(n *core.Call, to destination) {
	switch primitive := c.inline(n); {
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
	if to == c.fresh && to == c.free-value.Size {
		in.a = to // the new frame can start where the result will go
	}
	c.free = in.a
	c.temporary()
	if slot := c.temporary(); !isGlobal && (!inPlace || c.isAssigned(n.Procedure)) {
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

func (c *compiler) namedLet(n *core.NamedLet, to destination) {
	name := c.of(n.Name)
	if !name.isLoop {
		c.recursiveNamedLet(n, to)
		return
	}
	name.loop = &loop{parameters: parametersOf(n.Lambda)}
	for i, init := range n.Inits {
		c.of(name.loop.parameters[i]).register = c.inTemporary(init)
	}
	c.place(&name.loop.start)
	for _, parameter := range name.loop.parameters {
		c.bind(parameter, c.of(parameter).register)
	}
	c.loops++
	c.expression(n.Lambda.Body, to)
	c.loops--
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
	last, ok := c.assignAll(parametersOf(c.clause.lambda), n.Args, true)
	if !ok {
		last = move{closureRegister, closureRegister}
	}
	in := instruction{op: opRepeat, b: last.from, c: last.to, flag: c.library, site: c.siteOf(n)}
	global, isGlobal := n.Procedure.(*core.GlobalRef)
	if isGlobal {
		in.op = opRepeatIf
	}
	c.emitJump(in, c.start)
	if isGlobal {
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
