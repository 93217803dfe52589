package eval

import "github.com/shido-scheme/shido/internal/data/value"

// Several values travel as one, of KindValues. Looking at each result would slow
// every call, so they are checked where they start out, against the call that
// will get them.

// checkSeveral gives nil if the running call may give several values, and
// otherwise the outcome that refuses them.
func (m *Machine) checkSeveral(results value.Value) error {
	if m.pc != nil && !m.pc.op.isTailCall() {
		return refuseIf(m.pc.site.takesOne, results)
	}
	return refuseIf(m.callerTakesOne(), results)
}

func (m *Machine) callerTakesOne() (takesOne bool) {
	m.framesBelow(m.fp).each(func(_ *value.Value, waiting *instruction) bool {
		takesOne = waiting.site.takesOne
		return waiting.op.isTailCall()
	})
	return takesOne
}

func refuseIf(takesOne bool, results value.Value) error {
	if !takesOne {
		return nil
	}
	return control(func(m *Machine, _ []value.Value) (value.Value, error) {
		m.dropFinishedFrames(false) // the mistake is where they arrive
		m.attempt = attempt{}
		return value.Void, wrongResultCount(1, len(results.Results()))
	})
}

// passSeveral emits the check for values that go on from a variable which kept them together.
func (c *compiler) passSeveral(t *local, from register, to destination) {
	if to != returned && !c.takesOne(to) {
		return
	}
	var end label
	site := c.siteOf(t.node)
	site.takesOne = to != returned
	c.emitJump(instruction{op: opIfTagged, b: from, c: value.KindValues.Tag()}, &end)
	c.emit(instruction{op: opSeveral, b: from, site: site})
	c.place(&end)
}

// together compiles a term whose values, however many, stay in a register as one.
func (c *compiler) together(t term, to register) {
	outer := c.keepsSeveral
	c.keepsSeveral = to
	c.expression(t, to)
	c.keepsSeveral = outer
}

// takesOne reports whether it is an error to send several values to a destination.
func (c *compiler) takesOne(to destination) bool { return to > 0 && to != c.keepsSeveral }
