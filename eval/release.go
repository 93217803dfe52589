package eval

import (
	"math/bits"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A register that holds the head of a stream keeps all of it that has been
// computed. Clearing each register after its last use would slow every program,
// so frames are tidied only when it matters: as they are captured, at a sweep
// and before a census.

// sweptFrames bounds a sweep. Deeper frames wait for a census.
const sweptFrames = 4096

// A released stands for an argument that has been let go of, in a report.
type released struct {
	value.Header
	name string
}

// TypeName implements value.Object.
func (r *released) TypeName() string { return r.name }

// Weigh implements value.Object.
func (*released) Weigh(c *value.Census) { c.Add(value.PairSize) }

// release clears some of a frame's registers. A report may show its arguments,
// so they go only if withArguments, and then only those that can grow.
func (m *Machine) release(fp *value.Value, clause *clause, dead registerSet, withArguments bool) {
	arguments := row(argumentRegister, int32(len(clause.parameters)))
	for others := dead &^ arguments &^ only(0); others != 0; others &= others - 1 {
		at(fp, lowest(others)).Set(value.Void)
	}
	for dead &= arguments; withArguments && dead != 0; dead &= dead - 1 {
		switch argument := at(fp, lowest(dead)); {
		case argument.IsFixnum() || *argument == m.eager:
		case native.HoldsLazy(*argument):
			*argument = m.standIn(*argument)
		default:
			m.eager = *argument
		}
	}
}

func lowest(set registerSet) register {
	return register(bits.TrailingZeros64(uint64(set))) * value.Size
}

func (m *Machine) standIn(v value.Value) value.Value {
	name := "released"
	if v.Is(value.KindObject) {
		name = v.Object().TypeName()
	} else if v.IsPair() && !v.Pair().Cdr.IsPair() && !v.Pair().Cdr.IsNull() {
		name = "stream"
	}
	if m.released == nil || m.released.name != name {
		m.released = &released{name: name}
	}
	return value.Of(m.released)
}

// releaseWaiting is release for a frame that waits for a call.
func (m *Machine) releaseWaiting(fp *value.Value, waiting *instruction, withArguments bool) {
	if dead := waiting.site.deadRegisters() & row(0, waiting.a/value.Size); dead > only(0) {
		m.release(fp, waiting.site.clause, dead, withArguments)
	}
}

// tidy releases what a run's newest frames no longer need, and tells the promises
// that they are forcing. It reports whether any of those let go of something.
func (m *Machine) tidy(r *run, frames int) (lighter bool) {
	if r.fp == nil {
		return false
	}
	m.eager = value.Value{}
	switch pc := r.pc; {
	case pc == nil || pc.site == nil || pc.op == opCapture:
	case pc.op.isCall():
		reads, _ := pc.registers()
		m.release(r.fp, pc.site.clause, pc.site.deadRegisters()&row(0, pc.a/value.Size)&^reads, true)
	default:
		m.release(r.fp, pc.site.clause, pc.site.deadRegisters()&row(0, pc.site.live/value.Size), true)
	}
	m.tidyings++
	r.framesBelow(r.fp).each(func(fp *value.Value, waiting *instruction) bool {
		m.releaseWaiting(fp, waiting, true)
		for held := argumentRegister; waiting.flag && held < waiting.a; held += value.Size {
			if lazy, ok := value.As[native.Lazy](*at(fp, held)); ok && lazy.Outlast(m.tidyings) {
				lighter = true
			}
		}
		frames--
		return frames > 0
	})
	return lighter
}
