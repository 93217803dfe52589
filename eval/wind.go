package eval

import "github.com/shido-scheme/shido/internal/data/value"

// A winder is one dynamic-wind.
type winder struct {
	before, after   value.Value
	outside, inside *dynamic
	depth           int
}

func dynamicWind(m *Machine, args []value.Value) (value.Value, error) {
	before := args[0]
	m.then(windBody, value.Cons(before, args[2]), args[1])
	return m.context.TailCall(before)
}

func windBody(m *Machine, thunks, body, _ value.Value) (value.Value, error) {
	m.then(windAfter, thunks.Pair().Cdr, value.Void)
	m.wind(thunks.Pair().Car, thunks.Pair().Cdr)
	return m.context.TailCall(body)
}

// wind has continuations call the thunks as they enter and leave the open frame.
func (m *Machine) wind(before, after value.Value) {
	outside := m.dynamic
	inside := m.extend(windLayer)
	inside.winder = &winder{before, after, outside, inside, outside.winder.level() + 1}
}

func windAfter(m *Machine, after, _, result value.Value) (value.Value, error) {
	m.then(giveSaved, result, value.Void)
	return m.context.TailCall(after)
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
		m.restoreLater(jumpLayer, target.inside)
		return m.context.TailCall(target.before)
	}
	m.setDynamic(current.outside)
	m.restoreLater(jumpLayer, current.outside)
	return m.context.TailCall(current.after)
}
