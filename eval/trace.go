package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// traceCall tells the tracer of a call that is about to start in the open
// frame. It gives the arguments, safe from the frame that it may put in.
func (m *Machine) traceCall(closure value.Value, clause *clause, args []value.Value, caller *instruction) []value.Value {
	call := inspect.Call{Procedure: closure, Lambda: clause.lambda, Site: caller.site.node, Parent: m.dynamic.traced}
	for _, r := range clause.parameters {
		call.Args = append(call.Args, args[(r-argumentRegister)/value.Size])
	}
	// A user's frame stays below the library's tail call. One of the tracer's between them would keep it for good.
	call.Replaces = m.returnsToTracer(m.fp) || callerOf(m.fp).op.isTailCall() && m.returnsToTracer(m.frameBelow())
	id := m.tracer.Enter(&call)
	if id == 0 {
		return args
	}
	if !call.Replaces {
		args = slices.Clone(args)
		m.push(&tracerFrame, value.Of(m.dynamic), value.Int(int64(id)))
	}
	m.dynamic = m.dynamic.copy()
	m.dynamic.traced = id
	return args
}

// tracerFrame is the one address that all the tracer's frames hold, so that a tail call can tell them.
var tracerFrame resumption = traceReturn

func traceReturn(m *Machine, outside, id, result value.Value) (value.Value, error) {
	if m.tracer != nil {
		m.tracer.Return(inspect.CallID(id.Fixnum()), result)
	}
	return restore(m, outside, value.Void, result)
}

// frameBelow gives the frame that the open one returns to, or the open one if that is in a chunk.
func (m *Machine) frameBelow() *value.Value { return at(m.fp, -callerOf(m.fp).a) }

// returnsToTracer reports whether a frame's result goes straight to the tracer.
func (m *Machine) returnsToTracer(fp *value.Value) (yes bool) {
	m.framesBelow(fp).each(func(below *value.Value, waiting *instruction) bool {
		kind, _ := layerIn(below, waiting)
		yes = kind == tracedLayer
		return false
	})
	return yes
}

// watches reports whether a unit should tell of its variables. One that does not
// is compiled again when it is called, so that other code pays nothing for this.
func (m *Machine) watches(u *unit) bool {
	_, isWatcher := m.tracer.(inspect.Watcher)
	return isWatcher && u.code.node.Place().Span.InProgram()
}

// unwatch gives the watched units their quick code back.
func (m *Machine) unwatch() {
	watched := m.watched
	m.watched = nil
	for _, pointer := range watched {
		if u := pointer.Value(); u != nil {
			_ = m.link(u) // it links in any case, and a full memory is found again at the next step
		}
	}
}

// announce tells of the user's variables among those just bound.
func (c *compiler) announce(variables []*variable) {
	for _, v := range variables {
		if name := v.name; c.code.watched && name != nil && !name.From.IsLibrarys() {
			place, boxed := c.scope.locate(v)
			c.emit(instruction{op: opBound, b: place, flag: boxed, site: c.siteOf(&core.LocalRef{At: name.At, Var: name})})
		}
	}
}

func (m *Machine) traceVariable() {
	v := *at(m.fp, m.pc.b)
	if m.pc.flag {
		v = v.Box().Item
	}
	if watcher, ok := m.tracer.(inspect.Watcher); ok {
		watcher.Bind(m.dynamic.traced, m.pc.site.node.(*core.LocalRef).Var, v)
	}
}
