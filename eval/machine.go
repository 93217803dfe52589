package eval

import (
	"weak"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// maxNesting caps runs inside runs, which are the only recursion on Go's stack.
const maxNesting = 200

// A Loader gives the value of a global that has none yet, or Absent. It is how
// the library is loaded a definition at a time. It may call the machine.
type Loader func(core.Global) (value.Value, error)

// A Machine runs code. It serves one goroutine at a time.
type Machine struct {
	run
	context  native.Context
	maxDepth int64
	bottom   *instruction // bottom(), at hand for each continuation

	load     Loader
	cells    map[core.Global]*cell
	latest   *cell // the last that Lookup found, since a host asks for one again and again
	tracer   inspect.Tracer
	watched  []weak.Pointer[unit] // compiled again for the tracer
	paused   []run                // the runs that wait for the current one
	runs     int64                // how many have been nested, to give each its barrier
	spare    []value.Value        // a segment to use again
	attempt  attempt
	buffer   []value.Value  // holds the arguments of the last requested call
	bound    []value.Value  // holds arguments while they are put in order
	operands [3]value.Value // of an instruction that falls back on its primitive
	polls    int            // towards the next sweep
	tidyings int
	released *released   // the last one made, to use again
	eager    value.Value // the last argument that release kept, since a generator shows it the same one again and again

	outermost dynamic // where every run starts that is not inside another

	redefined redefinitions
	assuming  []weak.Pointer[unit] // the code to compile again if a primitive is redefined
	fallbacks [len(inlinedPrimitives)]*native.Procedure
}

// A run is the state of one call into the machine.
type run struct {
	pc *instruction // nil while the frame at fp has been opened but runs nothing yet
	fp *value.Value

	segment []value.Value
	limit   *value.Value // the segment's last slot
	below   frames
	batch   int // how many slots the next underflow copies back
	dynamic *dynamic
}

// New makes a machine, and the context that its primitives get.
func New(load Loader) (*Machine, *native.Context) {
	m := &Machine{bottom: bottom(), load: load, cells: map[core.Global]*cell{}}
	m.context.Measure = m.measure
	m.context.CallSite = m.callSite
	m.context.Depth = m.waitingDepth
	return m, &m.context
}

// Link makes a procedure of no arguments that runs the code in this machine.
// Its core.Borrower globals are those of the given space.
func (m *Machine) Link(code *Code, borrower core.Space) (value.Value, error) {
	if foreseen := code.assigns &^ m.redefined.all(); foreseen != 0 {
		m.redefined.foreseen |= foreseen
		if err := m.distrust(foreseen); err != nil {
			return value.Void, err
		}
	}
	u := &unit{code: code, borrower: borrower}
	if err := m.link(u); err != nil {
		return value.Void, err
	}
	if u.code.assumes != 0 && len(u.functions) > 1 {
		m.watch(u)
	}
	return value.NewClosure(u.functions[0].entry(), 0), nil
}

// Call calls a procedure and waits for its result. An error is an *inspect.Failure.
// A primitive may call it too, though no continuation leads into or out of that call.
func (m *Machine) Call(procedure value.Value, args ...value.Value) (value.Value, error) {
	if m.dynamic == nil {
		defer m.endOutermost(m.context.Held)
		m.startRun(&m.outermost, 0)
	} else {
		if len(m.paused) >= maxNesting {
			return value.Void, &inspect.Failure{Cause: meter.Stopf(meter.ErrDepth, "Go and Scheme called each other more than %d deep", maxNesting)}
		}
		defer m.endNested(m.startNested())
	}
	err := m.callFirst(procedure, args)
	for err == nil {
		if err = m.loop(); err == nil {
			err = m.rareInstruction()
		} else {
			err = m.primitiveStopped(err)
		}
	}
	if err == errFinished { //nolint:errorlint // it is never wrapped
		return *at(m.fp, closureRegister), nil
	}
	return value.Void, err
}

// callFirst makes a run's first call: if it can, as quickly as the loop would.
func (m *Machine) callFirst(procedure value.Value, args []value.Value) error {
	m.attempt, m.context.Held = attempt{}, 0
	if procedure.Is(value.KindClosure) && m.tracer == nil && len(args) < 8 {
		entry := entryOf(procedure)
		if int(entry.b) == len(args) && depthOf(m.fp) <= m.maxDepth && value.Distance(m.fp, m.limit) >= int(entry.a) {
			if err := m.context.Step(1); err != nil {
				return m.proceed(value.Void, err)
			}
			*at(m.fp, closureRegister), m.pc = procedure, entry.next()
			for i, arg := range args {
				*at(m.fp, argumentRegister+register(i)*value.Size) = arg
			}
			return nil
		}
	}
	m.buffer = append(m.buffer[:0], args...)
	m.attempt.procedure, m.attempt.args = procedure, m.buffer
	return m.proceed(m.dispatchAttempt())
}

// suspended is what a nested run must put back, beside the run itself.
type suspended struct {
	attempt  attempt
	request  native.Request
	workers  native.Workers
	buffer   []value.Value
	held     int64
	maxDepth int64
}

func (m *Machine) startRun(inside *dynamic, depth int64) {
	m.maxDepth = m.context.Limits().Depth
	m.setDynamic(inside)
	m.useSegment(m.newSegment(firstSegment), 0)
	m.reinstate(frames{}, depth)
}

func (m *Machine) endOutermost(held int64) {
	if m.context.HasWriters || m.context.HasEqualities {
		m.context.Workers.Dismiss()
		m.context.Workers = native.Workers{}
	}
	m.retire(m.segment)
	m.run, m.context.Bindings, m.context.Held = run{}, nil, held
	m.forgetScratch()
}

func (m *Machine) startNested() suspended {
	saved := suspended{m.attempt, m.context.Request, m.context.Workers, m.buffer, m.context.Held, m.maxDepth}
	m.context.Workers, m.context.Request, m.buffer = native.Workers{}, native.Request{}, nil
	outer := m.run
	m.paused, m.run = append(m.paused, outer), run{}
	m.runs++
	m.startRun(&dynamic{bindings: outer.dynamic.bindings, traced: outer.dynamic.traced, barrier: m.runs}, depthOf(outer.fp))
	return saved
}

func (m *Machine) endNested(saved suspended) {
	m.context.Workers.Dismiss()
	m.retire(m.segment)
	last := len(m.paused) - 1
	m.run, m.paused[last] = m.paused[last], run{}
	m.paused = m.paused[:last]
	m.attempt, m.context.Held, m.maxDepth = saved.attempt, saved.held, saved.maxDepth
	m.context.Workers, m.context.Request, m.buffer = saved.workers, saved.request, saved.buffer
	m.context.Bindings = m.dynamic.bindings
}

// Trace starts tracing, or with nil ends it. Tracing costs nothing when it is
// off: it only keeps the fuel at zero, so that every call leaves the loop.
func (m *Machine) Trace(tracer inspect.Tracer) {
	m.tracer, m.context.SingleStep = tracer, tracer != nil
	m.context.Expedite()
	m.unwatch()
}
