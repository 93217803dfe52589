package eval

import "github.com/shido-scheme/shido/internal/data/value"

// A continuation is the rest of a computation.
type continuation struct {
	value.Header
	frames  frames
	depth   int64
	dynamic *dynamic
}

// A roomy continuation holds its newest frames itself, which saves two
// allocations. A generator adds only a frame or two between its captures.
type roomy[Slots any] struct {
	continuation
	newest chunk
	slots  Slots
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
	const few, several = 6, 10
	var k *continuation
	var newest *chunk
	switch slots := m.slot(m.fp) + 1; {
	case slots == 1 || slots > several:
		k, newest = new(continuation), m.newChunk()
	case slots <= few:
		r := new(roomy[[few]value.Value])
		k, newest, r.newest.slots = &r.continuation, &r.newest, r.slots[:slots]
	default:
		r := new(roomy[[several]value.Value])
		k, newest, r.newest.slots = &r.continuation, &r.newest, r.slots[:slots]
	}
	k.depth, k.dynamic = depthOf(m.fp), m.dynamic
	k.frames = m.capture(newest, forProgram)
	m.context.Allocated += continuationSize
	return k.Init(k)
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
		copySlots(at(m.fp, closureRegister), at(running, closureRegister), int(pc.a/value.Size)-1)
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

// throwPlainly calls a continuation for the instruction at m.pc, if it has one
// argument, crosses no dynamic-wind, prompt or barrier, and does not end the run.
func (m *Machine) throwPlainly(callee value.Value) (done bool) {
	k, ok := callee.Object().(*continuation)
	if !ok || m.pc.b != 1 || k.frames.chunk == nil || k.dynamic != m.dynamic && !k.dynamic.surroundsAs(m.dynamic) {
		return false
	}
	result := *at(m.fp, m.pc.a+argumentRegister)
	m.jumpTo(k)
	m.copyBack()
	m.leave(result)
	return true
}

func (d *dynamic) surroundsAs(other *dynamic) bool {
	return d.barrier == other.barrier && d.winder == other.winder && d.marks == other.marks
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
