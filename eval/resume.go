package eval

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A resumption is the rest of a control operation, written in Go. It waits in
// a frame like any other, so continuations can capture it and the census can
// see its two values. It gives an outcome.
type resumption func(m *Machine, a, b, result value.Value) (value.Value, error)

// A resumption's frame is the link, the resumption, a and b.
const resumptionSize = 4 * value.Size

var resumer = sync.OnceValue(func() *instruction { return stub(opResume, resumptionSize) })

// then leaves a resumption in the open frame and opens one above it. The
// outcome that follows goes to the resumption as its result.
func (m *Machine) then(rest resumption, a, b value.Value) { m.push(&rest, a, b) }

func (m *Machine) push(rest *resumption, a, b value.Value) {
	m.ensure(resumer().site.clause.frameSize)
	frame := value.Span(m.fp, 5)
	frame[1], frame[2], frame[3] = value.Raw(rest, 0), a, b
	frame[4] = value.Raw(resumer(), depthOf(m.fp))
	m.fp = &frame[4]
}

func (m *Machine) resume() error {
	frame := value.Span(m.fp, 6)
	m.pc, m.attempt = nil, attempt{}
	return m.proceed((*value.Unwrap[resumption](frame[1]))(m, frame[2], frame[3], frame[5]))
}
