package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// call decides what a call is: an operation, a capture, a turn of a loop, or a call indeed.
func (l *lowerer) call(n *core.Call) term {
	primitive, name := l.primitiveIn(n)
	if primitive != nil && l.redefined.foreseen&name == 0 {
		if l.code.assumes |= name; primitive.isCapture() {
			return l.capture(n)
		}
		return l.operation(n, primitive)
	}
	if loop := l.loopCalledBy(n); loop != nil {
		return l.turn(n, loop)
	}

	c := &call{from: from{n}, procedure: l.lower(n.Procedure), keywords: n.Keywords != nil, refunded: primitive != nil}
	var refilled []*variable
	if c.own = !c.keywords && l.scope.isCalledBy(c.procedure, len(n.Args)); c.own {
		refilled = l.scope.repeatable
	}
	before := l.scope.effects
	c.arguments = l.arguments(n.Args, refilled)
	if g, ok := c.procedure.(*global); ok {
		c.steady = g.name.Space == core.Library || l.scope.effects == before
	}
	l.scope.noteCall()
	return c
}

func (l *lowerer) turn(n *core.Call, loop *loop) term {
	t := &turn{from{n}, loop, l.arguments(n.Args, loop.parameters)}
	for i, parameter := range loop.parameters {
		parameter.strays = parameter.strays || !isStepOf(parameter, t.args[i]) && !isVariable(t.args[i], parameter)
	}
	return t
}

func (s *scope) noteCall() {
	s.makesCalls = true
	s.effects++
}

func (l *lowerer) loopCalledBy(n *core.Call) *loop {
	if ref, ok := n.Procedure.(*core.LocalRef); ok {
		return l.of(ref.Var).loop
	}
	return nil
}

// isCalledBy reports whether a call leads back to the scope's own procedure. For
// a global that is only likely, and the machine makes sure.
func (s *scope) isCalledBy(procedure term, count int) bool {
	if s.repeatable == nil || count != len(s.repeatable) {
		return false
	}
	switch p := procedure.(type) {
	case *local:
		return p.variable == s.self
	case *global:
		return s.defining != nil && p.name == *s.defining
	}
	return false
}

func (l *lowerer) arguments(nodes []core.Node, refilled []*variable) arguments {
	if refilled == nil {
		return arguments{args: l.lowerAll(nodes)}
	}
	a, reads := arguments{make([]term, len(nodes)), make([]bool, len(nodes))}, make([]int, len(nodes))
	for i, node := range nodes {
		a.args[i] = l.lower(node)
		reads[i] = refilled[i].reads
	}
	for i, parameter := range refilled {
		a.reread[i] = parameter.reads > reads[i]
	}
	return a
}

// maxHoisted bounds what a loop pays at its start, and the frame's size.
const maxHoisted = 6

func (l *lowerer) operation(n *core.Call, p *inlined) term {
	o := &operation{from{n}, p, l.lowerAll(n.Args)}
	for _, operand := range o.operands {
		k, isLiteral := operand.(*literal)
		if loop := l.scope.innermost; isLiteral && loop != nil && len(loop.constants) < maxHoisted && p.needsInRegister(k.value) {
			loop.constants = append(loop.constants, k.value)
		}
	}
	return o
}

// needsInRegister reports whether p's instructions have no form for a constant operand like k.
func (p *inlined) needsInRegister(k value.Value) bool {
	if isMutable(k) {
		return false
	}
	return p.op.stores() || p.op == opCons || p.op == opVectorRef || p.op == opQuotient || p.op == opIfSameChar || k.IsFloat() && p.op != opMultiply
}

func (l *lowerer) capture(n *core.Call) term {
	l.scope.noteCall()
	l.scope.receivers++
	defer func() { l.scope.receivers-- }()
	receiver := receiverOf(n)
	parameters := l.declare(core.Binds(receiver), true)
	body := l.lower(receiver.Body)
	handOver(parameters, body) // as for a real lambda, which it becomes if call/cc is redefined
	return &capture{from{n}, receiver, parameters[0], body}
}

// receiverOf gives the lambda of (call/cc (lambda (k) body)), or nil if the
// call has another shape.
func receiverOf(call *core.Call) *core.Lambda {
	if len(call.Args) != 1 {
		return nil
	}
	lambda, ok := call.Args[0].(*core.Lambda)
	if !ok || lambda.Rest != nil || len(lambda.Params) != 1 || lambda.Params[0].IsKeyword() || lambda.Params[0].Default != nil {
		return nil
	}
	return lambda
}
