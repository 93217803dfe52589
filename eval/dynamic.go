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
	traced   inspect.CallID
	barrier  int64 // continuations work only in the run that has theirs; 0 for all outermost runs
}

// A winder is one dynamic-wind.
type winder struct {
	before, after   value.Value
	outside, inside *dynamic
	depth           int
}

// TypeName implements value.Object.
func (d *dynamic) TypeName() string { return "dynamic-extent" }

// Weigh implements value.Object.
func (d *dynamic) Weigh(c *value.Census) {
	c.Add(64)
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
	return &dynamic{winder: d.winder, handler: d.handler, bindings: d.bindings, traced: d.traced, barrier: d.barrier}
}

// extend gives a copy of the dynamic state to change. It holds until the
// outcome that follows has its result.
func (m *Machine) extend() *dynamic {
	m.context.Allocated += 128
	m.then(restore, value.Of(m.dynamic), value.Void)
	m.dynamic = m.dynamic.copy()
	return m.dynamic
}

func restore(m *Machine, saved, _, result value.Value) (value.Value, error) {
	m.setDynamic(dynamicOf(saved))
	return result, nil
}

func dynamicWind(m *Machine, args []value.Value) (value.Value, error) {
	w := &winder{before: args[0], after: args[2], outside: m.dynamic, inside: m.dynamic.copy(), depth: m.dynamic.winder.level() + 1}
	w.inside.winder = w
	m.context.Allocated += 128
	m.then(windBody, value.Of(w.inside), args[1])
	return m.context.TailCall(w.before)
}

func windBody(m *Machine, inside, body, _ value.Value) (value.Value, error) {
	m.setDynamic(dynamicOf(inside))
	m.then(windAfter, inside, value.Void)
	return m.context.TailCall(body)
}

func windAfter(m *Machine, inside, _, result value.Value) (value.Value, error) {
	w := dynamicOf(inside).winder
	m.setDynamic(w.outside)
	m.then(giveSaved, result, value.Void)
	return m.context.TailCall(w.after)
}

func giveSaved(_ *Machine, saved, _, _ value.Value) (value.Value, error) { return saved, nil }

func (w *winder) level() int {
	if w == nil {
		return 0
	}
	return w.depth
}

// windTowards leaves or enters one dynamic-wind on the way to a target. The
// caller has arranged to be resumed after it.
func (m *Machine) windTowards(target *winder) (value.Value, error) {
	current := m.dynamic.winder
	if err := m.context.Step(int64(max(target.level()-current.level(), 0) / 8)); err != nil {
		return value.Void, err
	}
	for target.level() > current.level()+1 {
		target = target.outside.winder
	}
	if target != nil && target.outside.winder == current {
		m.setDynamic(target.outside)
		m.then(restore, value.Of(target.inside), value.Void)
		return m.context.TailCall(target.before)
	}
	m.setDynamic(current.outside)
	return m.context.TailCall(current.after)
}

func (m *Machine) callParameter(parameter *value.Parameter, args []value.Value) (value.Value, error) {
	if len(args) == 0 {
		return *m.context.Parameter(parameter), nil
	}
	newValue := args[0]
	m.then(setParameter, value.Of(parameter), value.Void)
	return m.guard(parameter, newValue)
}

func (m *Machine) guard(parameter *value.Parameter, newValue value.Value) (value.Value, error) {
	if parameter.Guard.IsProcedure() {
		return m.context.TailCall(parameter.Guard, newValue)
	}
	return newValue, nil
}

func setParameter(m *Machine, parameter, _, guarded value.Value) (value.Value, error) {
	*m.context.Parameter(value.Unwrap[value.Parameter](parameter)) = guarded
	return value.Void, nil
}

// parameterize takes lists of parameters and values, and a body.
func parameterize(m *Machine, args []value.Value) (value.Value, error) {
	parameters, values, body := args[0], args[1], args[2]
	for parameter := range parameters.Items() {
		if !parameterType.Has(parameter) {
			return value.Void, parameterType.Mismatch([]value.Value{parameter}, 0).By("parameterize")
		}
	}
	m.extend()
	return m.bindParameters(value.Cons(parameters, values), body)
}

// bindParameters guards and binds the first of the remaining parameters, or else calls the body.
func (m *Machine) bindParameters(remaining, body value.Value) (value.Value, error) {
	parameters, values := remaining.Pair().Car, remaining.Pair().Cdr
	if !parameters.IsPair() || !values.IsPair() {
		return m.context.TailCall(body)
	}
	m.then(bindGuarded, remaining, body)
	return m.guard(value.Unwrap[value.Parameter](parameters.Pair().Car), values.Pair().Car)
}

func bindGuarded(m *Machine, remaining, body, guarded value.Value) (value.Value, error) {
	parameters, values := remaining.Pair().Car.Pair(), remaining.Pair().Cdr.Pair()
	inside := m.dynamic.copy()
	inside.bindings = &native.Binding{Parameter: value.Unwrap[value.Parameter](parameters.Car), Value: guarded, Outer: inside.bindings}
	m.setDynamic(inside)
	m.context.Allocated += 128
	return m.bindParameters(value.Cons(parameters.Cdr, values.Cdr), body)
}

var parameterType = &native.Type{Contract: "parameter?", Noun: "a parameter", Test: value.IsA[*value.Parameter]}
