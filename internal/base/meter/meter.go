// Package meter counts the steps, memory and output of a run, and stops it at
// its limits or when it is cancelled.
package meter

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"time"

	"github.com/shido-scheme/shido/internal/base/english"
)

// slice is how many steps run between two looks at the limits.
const slice = 2048

// A Meter belongs to one interpreter. Step, Allocate, Output and Check also
// work on a nil Meter, which has no limits.
type Meter struct {
	// The machine's loop updates these three itself.
	Fuel      int64 // steps left before Poll is due
	Allocated int64 // bytes allocated since memory was last measured
	Held      int64 // bytes allocated by the running primitive, which Measure cannot reach yet

	// SingleStep makes a Poll due at every step, which is how a tracer sees every call.
	SingleStep bool

	// Trusted says that the memory limit guards against mistakes only, and not against tricks.
	Trusted bool

	// OnCheck, if set, is called before each look at the context. The run may pause in it.
	OnCheck func()

	// Measure gives the bytes that the interpreter keeps alive.
	Measure func() (int64, error)

	limits  Limits
	ctx     context.Context   //nolint:containedctx // it lasts for one run, like the counts beside it
	outer   []context.Context // of the calls that a nested one is part of
	granted int64             // fuel handed out in this run
	written int64
	live    int64 // the last result of Measure

	awaited   time.Duration // in this run
	abandoned chan struct{} // closes when the work that a cancelled run left behind has ended
}

// Start begins a run: steps and output count from zero again.
func (m *Meter) Start(ctx context.Context, limits Limits) {
	m.limits = Limits{
		Steps:  cmp.Or(limits.Steps, math.MaxInt64),
		Memory: cmp.Or(limits.Memory, DefaultMemory),
		Output: cmp.Or(limits.Output, math.MaxInt64),
		Depth:  cmp.Or(limits.Depth, DefaultDepth),
	}
	m.ctx, m.Fuel, m.granted, m.written, m.Held = ctx, 0, 0, 0, 0
	m.awaited = 0
	if m.abandoned != nil && ctx != nil {
		m.outwait()
	}
}

// End ends a run, so that its context no longer matters.
func (m *Meter) End() { m.ctx, m.outer = context.Background(), nil }

// Watch adds the context of a nested call. It gives a mark for Unwatch.
func (m *Meter) Watch(ctx context.Context) (mark int) {
	mark = len(m.outer)
	if ctx != context.Background() {
		m.outer, m.ctx = append(m.outer, m.ctx), ctx
	}
	return mark
}

// Unwatch undoes Watch.
func (m *Meter) Unwatch(mark int) {
	if mark < len(m.outer) {
		m.outer, m.ctx = m.outer[:mark], m.outer[mark]
	}
}

// Limits gives the limits of this run, with the defaults filled in.
func (m *Meter) Limits() Limits { return m.limits }

// Context gives the context of this run.
func (m *Meter) Context() context.Context { return m.ctx }

// Steps gives the steps taken since Start.
func (m *Meter) Steps() int64 { return m.granted - m.Fuel }

// Step charges n steps. A step is about the work of a procedure call: charge
// one for each item of a list, or for every few characters of a string.
func (m *Meter) Step(n int64) error {
	if m == nil {
		return nil
	}
	if m.Fuel -= n; m.Fuel >= 0 {
		return nil
	}
	return m.Poll()
}

// Owe charges steps where no error can be given. The next Step finds the limit.
func (m *Meter) Owe(n int64) { m.Fuel -= n }

// Poll looks at every limit but depth, and hands out more fuel.
func (m *Meter) Poll() error {
	steps := m.Steps()
	if steps > m.limits.Steps || steps < 0 {
		return m.outOfSteps()
	}
	if err := m.Check(); err != nil {
		return err
	}
	m.Fuel = min(slice, m.limits.Steps-steps)
	if m.SingleStep {
		m.Fuel = 0
	}
	m.granted = steps + m.Fuel
	return m.Allocate(0)
}

func (m *Meter) outOfSteps() error {
	return Stopf(ErrSteps, "stopped at the limit of %s steps", english.Number(m.limits.Steps))
}

// Check reports whether the run was cancelled. It is for work that costs no steps.
func (m *Meter) Check() error {
	if m == nil || m.ctx == nil {
		return nil
	}
	if m.OnCheck != nil {
		m.OnCheck()
	}
	for _, ctx := range m.outer {
		if err := stopOf(ctx); err != nil {
			return err
		}
	}
	return stopOf(m.ctx)
}

func stopOf(ctx context.Context) error {
	done := ctx.Done()
	if done == nil {
		return nil
	}
	shareThread()
	select {
	case <-done:
	default:
		return nil
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return Stopf(ctx.Err(), "stopped at the time limit")
	}
	return Stopf(ctx.Err(), "interrupted")
}

// Allocate charges memory. Call it before allocating, so that a huge request
// fails at once.
func (m *Meter) Allocate(bytes int64) error {
	if m == nil {
		return nil
	}
	if bytes > m.limits.Memory || bytes < 0 {
		return m.outOfMemory()
	}
	if m.isDueAfter(bytes) {
		return m.remeasure()
	}
	return nil
}

// Churn counts memory that is mostly garbage at once. It cannot fail: it only
// brings the next measurement nearer.
func (m *Meter) Churn(bytes int64) {
	if m != nil {
		m.Allocated += bytes
	}
}

// AllocateEach charges memory, and a step for every few items, for n items of
// one size. It is safe against overflow.
func (m *Meter) AllocateEach(n, size int64) error { return m.AllocateWithHeader(0, n, size) }

// AllocateWithHeader is AllocateEach, and a few more bytes that cost no steps.
func (m *Meter) AllocateWithHeader(header, n, size int64) error {
	if m == nil {
		return nil
	}
	overflow, items := bits.Mul64(uint64(n), uint64(size))
	if overflow != 0 || items > uint64(m.limits.Memory) {
		return m.outOfMemory()
	}
	if m.isDueAfter(header + int64(items)) {
		if err := m.remeasure(); err != nil {
			return err
		}
	}
	return m.Step(int64(items / 64))
}

// isDueAfter counts some bytes, and reports whether it is time to measure.
func (m *Meter) isDueAfter(bytes int64) bool {
	m.Held += bytes
	m.Allocated += bytes
	return m.Allocated > m.threshold()
}

// threshold is how much may be allocated between two measurements. The slack
// keeps a program that lives near the limit from being measured all the time.
func (m *Meter) threshold() int64 { return max(m.limits.Memory-m.live, m.limits.Memory/8) }

// grace is how much may be allocated after the limit was hit, before the next
// measurement. It leaves room for the call that lets go of the data, but calls
// that only add to it find an end.
func (m *Meter) grace() int64 {
	if m.live-m.limits.Memory > m.limits.Memory/2 {
		return 0
	}
	return m.limits.Memory / 16
}

func (m *Meter) remeasure() error {
	if m.Measure != nil {
		live, err := m.Measure()
		if err != nil {
			return err
		}
		m.live = live
	}
	if m.live+m.Held > m.limits.Memory {
		m.Allocated = m.threshold() - m.grace()
		return m.outOfMemory()
	}
	m.Allocated = m.Held
	return nil
}

func (m *Meter) outOfMemory() error {
	return Stopf(ErrMemory, "out of memory: the limit is %s", Size(m.limits.Memory))
}

// Output charges bytes that are about to leave the interpreter, and gives how
// many of them fit within the limit.
func (m *Meter) Output(bytes int) (fits int, err error) {
	if m == nil {
		return bytes, nil
	}
	if room := m.limits.Output - m.written; int64(bytes) > room {
		m.written = m.limits.Output
		return int(room), Stopf(ErrOutput, "too much output: the limit is %s", Size(m.limits.Output))
	}
	m.written += int64(bytes)
	return bytes, nil
}

// Free runs work that must cost no steps or depth, such as loading the library.
func (m *Meter) Free(work func() error) error {
	fuel, granted, limits := m.Fuel, m.granted, m.limits
	defer func() { m.Fuel, m.granted, m.limits = fuel, granted, limits }()
	m.limits.Steps, m.limits.Depth = math.MaxInt64, math.MaxInt64
	return work()
}

// Expedite makes a Poll due at the next step.
func (m *Meter) Expedite() {
	m.granted -= m.Fuel
	m.Fuel = 0
}
