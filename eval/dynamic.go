package eval

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// dynamic is what the calls in progress have set up around the current one. It
// never changes, so a continuation keeps it by keeping a pointer.
type dynamic struct {
	value.Header
	winder   *winder
	handler  *handler
	bindings *native.Binding
	marks    value.Value // see prompt.go
	traced   inspect.CallID
	barrier  int64 // continuations work only in the run that has theirs; 0 for all outermost runs
}

// extensionSize is about what a new dynamic state weighs, with what it adds.
const extensionSize = 128

// TypeName implements value.Object.
func (d *dynamic) TypeName() string { return "dynamic-extent" }

// Weigh implements value.Object.
func (d *dynamic) Weigh(c *value.Census) {
	c.Add(80, d.marks)
	d.bindings.Weigh(c)
	if w := d.winder; w != nil && value.FirstSight(c, w) {
		c.Add(64, w.before, w.after, value.Of(w.outside))
	}
	for h := d.handler; h != nil && value.FirstSight(c, h); h = h.outer {
		c.Add(48, h.procedure, h.exit)
	}
}

func (m *Machine) setDynamic(d *dynamic) { m.dynamic, m.context.Bindings = d, d.bindings }

func dynamicOf(v value.Value) *dynamic { return value.Unwrap[dynamic](v) }

func (d *dynamic) copy() *dynamic {
	return &dynamic{winder: d.winder, handler: d.handler, bindings: d.bindings, marks: d.marks, traced: d.traced, barrier: d.barrier}
}

// A layer is a frame that has changed the dynamic state for the frames above it,
// and changes it back when they return. The constants say what it changed.
type layer int64

const (
	noLayer      layer = iota
	marksLayer         // the parameters and the continuation marks
	promptLayer        // the prompts
	handlerLayer       // the handlers
	windLayer          // the body of a dynamic-wind
	jumpLayer          // a thunk of a dynamic-wind, on a continuation's way in or out
	tracedLayer        // the call that a tracer is told of
)

// layerFrame is the one address that layers hold, by which they are told from other frames.
var layerFrame resumption = restore

// layerIn gives the layer that a waiting frame is, and the dynamic state outside it.
func layerIn(fp *value.Value, waiting *instruction) (layer, *dynamic) {
	if waiting == resumer() {
		switch frame := value.Span(fp, 4); value.Unwrap[resumption](frame[1]) {
		case &layerFrame:
			return layer(frame[3].Fixnum()), dynamicOf(frame[2])
		case &tracerFrame:
			return tracedLayer, dynamicOf(frame[2])
		}
	}
	return noLayer, nil
}

// extend gives a copy of the dynamic state to change. It holds until the
// outcome that follows has its result.
func (m *Machine) extend(kind layer) *dynamic {
	m.restoreLater(kind, m.dynamic)
	m.dynamic = m.dynamic.copy()
	return m.dynamic
}

func (m *Machine) restoreLater(kind layer, saved *dynamic) {
	m.context.Allocated += extensionSize
	m.push(&layerFrame, value.Of(saved), value.Fixnum(int64(kind)))
}

func restore(m *Machine, saved, _, result value.Value) (value.Value, error) {
	m.setDynamic(dynamicOf(saved))
	return result, nil
}

// markFrame is extend for the open frame's marks. A frame that has some already
// keeps its one layer, which is what makes their body a tail position. It gives the state outside them.
func (m *Machine) markFrame() (outside *dynamic) {
	if outside = m.outsideMarks(); outside == nil {
		outside = m.dynamic
		m.extend(marksLayer)
		return outside
	}
	m.dropFinishedFrames(false)
	m.context.Allocated += extensionSize
	m.dynamic = m.dynamic.copy()
	return outside
}

// outsideMarks gives the dynamic state outside the open frame's marks, or nil if it has none.
func (m *Machine) outsideMarks() (outside *dynamic) {
	m.framesBelow(m.fp).each(func(fp *value.Value, waiting *instruction) bool {
		kind, saved := layerIn(fp, waiting)
		if kind == marksLayer {
			outside = saved
		}
		return waiting.op.isTailCall() || kind == tracedLayer
	})
	return outside
}
