package eval

import "github.com/shido-scheme/shido/internal/data/value"

// A continuation is the rest of a computation.
type continuation struct {
	value.Header
	frames  frames
	depth   int64
	dynamic *dynamic
}

// A smallContinuation has room for a frame or two, which is all that a
// generator adds between two captures.
type smallContinuation struct {
	continuation
	newest chunk
	slots  [6]value.Value
}

const continuationSize = 48

var anyNumber = []value.Arity{{Max: value.Many, Names: []string{"results"}}}

// TypeName implements value.Object.
func (k *continuation) TypeName() string { return "continuation" }

// Name implements value.Procedure.
func (k *continuation) Name() string { return "" }

// Arities implements value.Procedure.
func (k *continuation) Arities() []value.Arity { return anyNumber }

// Weigh implements value.Object.
func (k *continuation) Weigh(c *value.Census) {
	c.Add(continuationSize, value.Of(k.dynamic))
	k.frames.weigh(c)
}

// Outlast implements native.Lazy.
func (*continuation) Outlast(int) bool { return false }

func continuationOf(v value.Value) *continuation { return value.Unwrap[continuation](v) }

// currentContinuation captures the continuation of the open frame. One
// that the program gets may last, and so gives up more; see release.
func (m *Machine) currentContinuation(forProgram bool) value.Value {
	var k *continuation
	var newest *chunk
	if frame := m.slot(m.fp); 0 < frame && frame < len(smallContinuation{}.slots) {
		small := new(smallContinuation)
		k, newest, small.newest.slots = &small.continuation, &small.newest, small.slots[:]
		m.context.Allocated += int64(len(small.slots)-frame-1) * value.Size // capture counts those in use
	} else {
		k = new(continuation)
	}
	k.depth, k.dynamic = depthOf(m.fp), m.dynamic
	k.frames = m.capture(newest, forProgram)
	m.context.Allocated += continuationSize
	return value.Of(k)
}

// captureInPlace runs opCapture or opTailCapture. The running frame goes on from
// the bottom of the segment, above frames that are now shared.
func (m *Machine) captureInPlace() {
	pc, running := m.pc, m.fp
	var k value.Value
	if pc.op == opTailCapture {
		m.dropFinishedFrames(false)
		k, m.pc = m.currentContinuation(true), pc.next()
	} else {
		depth := depthOf(running)
		m.open()
		k, m.pc = m.currentContinuation(true), pc.next().next()
		// The newest of the shared frames is a copy of the running one.
		m.reinstate(m.below.from(m.slot(running)), depth)
	}
	if running != m.fp {
		for r := closureRegister; r < pc.a; r += value.Size {
			at(m.fp, r).Set(*at(running, r))
		}
	}
	*at(m.fp, pc.a) = k
}

func callWithContinuation(m *Machine, args []value.Value) (value.Value, error) {
	receiver := args[0]
	if !receiver.Is(value.KindClosure) || firstAccepting(functionOf(entryOf(receiver)).clauses, 1) == nil {
		return m.context.TailCall(receiver, m.currentContinuation(true))
	}
	m.dropFinishedFrames(false)
	k, entry := m.currentContinuation(true), entryOf(receiver)
	if entry.b != 1 || m.tracer != nil || depthOf(m.fp) > m.maxDepth {
		return m.context.TailCall(receiver, k)
	}
	// A receiver with one parameter can start at once.
	m.context.Fuel--
	m.ensure(entry.a)
	*at(m.fp, closureRegister), *at(m.fp, argumentRegister) = receiver, k
	m.pc = entry.next()
	return value.Void, entered{}
}

// simpleThrow gives the continuation that the instruction at m.pc calls, if that
// call has one argument and crosses no dynamic-wind, prompt or barrier.
func (m *Machine) simpleThrow() *continuation {
	if pc := m.pc; pc.b == 1 && (pc.op == opCall || pc.op == opTailCall) {
		k, ok := value.As[*continuation](*at(m.fp, register(pc.k.Fixnum())))
		if ok && k.dynamic.barrier == m.dynamic.barrier && k.dynamic.winder == m.dynamic.winder && k.dynamic.marks == m.dynamic.marks {
			return k
		}
	}
	return nil
}

func (m *Machine) callContinuation(k value.Value, args []value.Value) (value.Value, error) {
	if target := continuationOf(k); target.dynamic.marks != m.dynamic.marks && target.dynamic.barrier == m.dynamic.barrier {
		own := m.findPrompt(target.dynamic, hasDefaultTag)
		if own.IsTrue() && !m.findPrompt(m.dynamic, func(prompt value.Value) bool { return prompt == own }).IsTrue() {
			return m.transplant(target, own, args)
		}
	}
	return m.resumeWhole(k, args)
}

func (m *Machine) resumeWhole(k value.Value, args []value.Value) (value.Value, error) {
	if continuationOf(k).dynamic.barrier != m.dynamic.barrier {
		return value.Void, crossesBarrier()
	}
	m.context.Allocated += int64(len(args)) * value.Size
	return throw(m, k, value.Values(args...), value.Void)
}

// throw gives a continuation its result, after the dynamic-winds on the way.
func throw(m *Machine, k, result, _ value.Value) (value.Value, error) {
	if target := continuationOf(k).dynamic.winder; target != m.dynamic.winder {
		m.then(throw, k, result)
		return m.windTowards(target)
	}
	m.jumpTo(continuationOf(k))
	return result, nil
}

func (m *Machine) jumpTo(k *continuation) {
	m.setDynamic(k.dynamic)
	m.reinstate(k.frames, k.depth)
}
