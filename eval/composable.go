package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A composable is the part of a continuation that lies inside a prompt. Calling
// it puts its frames on top of the caller's.
type composable struct {
	value.Header
	outermost *piece
}

// A piece is a copy of one waiting frame. A layer is kept as what it changed, since
// it must make that change again to another dynamic state.
type piece struct {
	value.Header
	inner *piece

	slots   []value.Value
	waiting *instruction

	layer           layer
	outside, inside *dynamic
}

const pieceSize = 96

// TypeName implements value.Object.
func (*composable) TypeName() string { return "procedure" }

// Name implements value.Procedure.
func (*composable) Name() string { return "" }

// Arities implements value.Procedure.
func (*composable) Arities() []value.Arity { return anyNumber }

// Outlast implements native.Lazy.
func (*composable) Outlast(int) bool { return false }

// Weigh implements value.Object.
func (k *composable) Weigh(c *value.Census) { c.Add(value.PairSize, k.outermost.value()) }

// TypeName implements value.Object.
func (*piece) TypeName() string { return "frame" }

// Weigh implements value.Object.
func (p *piece) Weigh(c *value.Census) {
	c.Add(pieceSize+len(p.slots)*value.Size, p.slots...)
	if c.Add(0, p.inner.value()); p.layer != noLayer {
		c.Add(0, value.Of(p.outside), value.Of(p.inside))
	}
}

func (p *piece) value() value.Value {
	if p == nil {
		return value.False
	}
	return value.Of(p)
}

func callWithFrames(m *Machine, args []value.Value) (value.Value, error) {
	prompt, receiver := args[0], args[1]
	m.dropFinishedFrames(false)
	k, err := m.copyFrames(m.framesBelow(m.fp), m.dynamic, prompt)
	if err != nil {
		return value.Void, err
	}
	return m.context.TailCall(receiver, value.Of(k))
}

// copyFrames copies those that lie inside a prompt, given the dynamic state of the innermost.
func (m *Machine) copyFrames(all frames, inside *dynamic, prompt value.Value) (k *composable, err error) {
	k, slots := &composable{}, 0
	all.each(func(fp *value.Value, waiting *instruction) bool {
		p := &piece{inner: k.outermost, waiting: waiting}
		switch p.layer, p.outside = layerIn(fp, waiting); {
		case p.layer == noLayer:
			p.slots = slices.Clone(value.Span(fp, int(waiting.a/value.Size)))
			m.releaseWaiting(&p.slots[0], waiting, true)
		case p.layer == promptLayer && inside.marks.Pair().Car == prompt:
			return false
		case p.layer == jumpLayer:
			err = fault.New(fault.Continuation, "cannot capture past continuation barrier").By("call-with-composable-continuation").
				Plainly("a continuation cannot be taken while another is entering or leaving a dynamic-wind")
		default:
			p.inside, inside = inside, p.outside
		}
		k.outermost, slots = p, slots+len(p.slots)+pieceSize/value.Size
		return err == nil
	})
	if err != nil {
		return nil, err
	}
	return k, m.context.AllocateEach(int64(slots), value.Size)
}

// transplant calls a continuation whose prompt has ended. What was inside that
// prompt takes the place of what is inside the nearest one.
func (m *Machine) transplant(k *continuation, ended value.Value, args []value.Value) (value.Value, error) {
	copied, err := m.copyFrames(k.frames, k.dynamic, ended)
	if err != nil {
		return value.Void, err
	}
	exit := value.False
	if nearest := m.findPrompt(m.dynamic, hasDefaultTag); nearest.IsTrue() {
		exit = nearest.Vector().Items[2]
		inside := &dynamic{marks: value.List(nearest)}
		copied.outermost = &piece{inner: copied.outermost, layer: promptLayer, outside: inside, inside: inside}
	}
	return leave(m, exit, value.Cons(value.Of(copied), value.List(args...)), value.Void)
}

func (m *Machine) callComposable(k *composable, args []value.Value) (value.Value, error) {
	m.context.Allocated += int64(len(args)) * value.Size
	result := value.Values(args...)
	m.dropFinishedFrames(false)
	return m.compose(k.outermost, result)
}

// compose puts pieces on the stack, from p inwards, and gives the innermost a result.
func (m *Machine) compose(p *piece, result value.Value) (value.Value, error) {
	for ; p != nil; p = p.inner {
		if err := m.context.Step(1 + int64(len(p.slots)/16)); err != nil {
			return value.Void, err
		}
		switch p.layer {
		case noLayer:
			m.pushCopy(p)
		case marksLayer:
			m.markAgain(p.outside, p.inside)
		case handlerLayer:
			m.handleAgain(p.outside.handler, p.inside.handler)
		case promptLayer:
			entry := p.inside.marks.Pair().Car.Vector().Items
			m.prompt(entry[0], entry[1])
		case windLayer:
			m.then(windAgain, value.Of(p), result)
			return m.context.TailCall(p.inside.winder.before)
		default: // the tracer has heard of the call already
		}
	}
	return result, nil
}

func (m *Machine) pushCopy(p *piece) {
	m.ensure(p.waiting.site.clause.frameSize)
	copy(value.Span(m.fp, len(p.slots))[1:], p.slots[1:])
	depth := depthOf(m.fp)
	if p.waiting != resumer() {
		depth++
	}
	m.fp = at(m.fp, p.waiting.a)
	*m.fp = value.Raw(p.waiting, depth)
}

func (m *Machine) markAgain(outside, inside *dynamic) {
	outer := m.dynamic.markList()
	again := m.extend(marksLayer)
	if inside.marks != outside.marks {
		again.marks = value.Cons(inside.marks.Pair().Car, outer)
	}
	if inside.bindings != outside.bindings {
		again.bindings = inside.bindings
	}
	m.setDynamic(again)
}

func (m *Machine) handleAgain(outside, inside *handler) {
	current := m.dynamic.handler
	switch {
	case inside != nil && inside.outer == outside:
		h := &handler{procedure: inside.procedure, exit: inside.exit, passesOn: inside.passesOn, outer: current}
		if h.exit.IsTrue() {
			h.exit = m.currentContinuation(false)
		}
		m.extend(handlerLayer).handler = h
	case current != nil: // the layer was a handler at work, which does not see itself
		m.extend(handlerLayer).handler = current.outer
	}
}

func windAgain(m *Machine, wound, result, _ value.Value) (value.Value, error) {
	p := value.Unwrap[piece](wound)
	m.wind(p.inside.winder.before, p.inside.winder.after)
	return m.compose(p.inner, result)
}
