package eval

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A handler is one with-exception-handler, or one %try.
type handler struct {
	procedure value.Value
	exit      value.Value // %try's continuation, where its procedure runs; otherwise False
	passesOn  bool        // what the procedure returns is raised to the next handler, as in Racket
	outer     *handler
}

// An exception is something raised, with the place where that happened.
type exception struct {
	value.Header
	cause   error
	raised  value.Value // Absent until a handler needs it
	attempt attempt
	frames  frames
	inner   *inspect.Failure
}

// TypeName implements value.Object.
func (e *exception) TypeName() string { return "exception" }

// Weigh implements value.Object.
func (e *exception) Weigh(c *value.Census) {
	c.Add(256, e.raised)
	c.Add(0, e.attempt.args...)
	e.frames.weigh(c)
}

// ended is the outcome that ends the run.
type ended struct{ failure *inspect.Failure }

func (e ended) Error() string { return e.failure.Error() }

// fail treats the instruction at m.pc as a call that gave an error. If that is a
// request for another call, its result finishes the instruction.
func (m *Machine) fail(err error) error {
	if m.attempt.by != m.pc {
		m.attempt = attempt{}
	}
	site := m.pc.site
	m.pc = &(&[2]instruction{
		{op: opCall, a: site.live, c: site.live, site: site},
		{op: opFinish, b: site.live, k: value.Raw(m.pc, 0), site: site},
	})[0]
	m.open()
	return m.proceed(value.Void, err)
}

// signal raises an error from the open frame, or ends the run if it is a limit.
func (m *Machine) signal(err error) (value.Value, error) {
	e := m.newException(err)
	if stop := (*meter.Stop)(nil); errors.As(e.cause, &stop) {
		return value.Void, ended{m.failure(e)}
	}
	return m.raise(e)
}

func (m *Machine) newException(err error) *exception {
	e := &exception{cause: err, raised: value.Absent, attempt: m.attempt}
	e.attempt.args = slices.Clone(e.attempt.args)
	if inner, ok := err.(*inspect.Failure); ok { //nolint:errorlint // one that a Go function wrapped is that function's error
		e.cause, e.inner = inner.Cause, inner
	} else if misspelt := m.unboundProcedure(err); misspelt != nil {
		e.cause, e.attempt = unbound(misspelt.Global), attempt{}
		e.inner = &inspect.Failure{Frames: []inspect.Frame{{Node: misspelt}}}
	}
	e.frames = m.capture(m.newChunk(), false)
	m.context.Allocated += 256
	return e
}

// unboundProcedure finds the outermost call that the failing expression is an
// argument of, and whose procedure is not defined.
func (m *Machine) unboundProcedure(err error) (found *core.GlobalRef) {
	if _, ok := err.(*fault.Error); !ok { //nolint:errorlint // only a fault of this very frame
		return nil
	}
	for call := callerOf(m.fp).site.pending; call != nil; call = call.outer {
		if global := call.procedure.Global; global.Space != core.Borrower {
			if v, err := m.Lookup(global); err == nil && v.IsAbsent() {
				found = call.procedure
			}
		}
	}
	return found
}

// raise hands an exception to the innermost handler, which cannot go on from it.
func (m *Machine) raise(e *exception) (value.Value, error) {
	h := m.dynamic.handler
	if h == nil {
		return giveUp(m, value.Of(e), value.Void, value.Void)
	}
	if e.raised.IsAbsent() {
		e.raised = m.raisedValue(e.cause)
		if marks := fault.MarksOf(e.raised); marks != nil && marks.Frames.IsFixnum() {
			marks.Frames = m.dynamic.markList()
		}
	}
	if h.exit.IsTrue() {
		return leave(m, h.exit, value.List(h.procedure, e.raised, e.passOn()), value.Void)
	}
	m.extend(handlerLayer).handler = h.outer
	m.then(handlerReturned, value.Of(e), value.Bool(h.passesOn))
	return m.context.TailCall(h.procedure, e.raised)
}

func raiseContinuable(m *Machine, args []value.Value) (value.Value, error) {
	raised, h := args[0], m.dynamic.handler
	if h == nil || h.exit.IsTrue() {
		return value.Void, &fault.Raise{Value: raised}
	}
	m.extend(handlerLayer).handler = h.outer
	return m.context.TailCall(h.procedure, raised)
}

func handlerReturned(m *Machine, raised, passesOn, result value.Value) (value.Value, error) {
	e := value.Unwrap[exception](raised)
	if passesOn.IsTrue() && result != e.raised {
		return value.Void, &fault.Raise{Value: result}
	}
	return m.raise(e)
}

// passOn makes the procedure with which a %try's handler raises e again.
func (e *exception) passOn() value.Value {
	passOn := native.NewProcedure("pass-on", value.Arity{}, nil, func(*native.Context, native.Args) (value.Value, error) {
		return value.Void, control(func(m *Machine, _ []value.Value) (value.Value, error) { return m.raise(e) })
	})
	passOn.Holds = []value.Value{value.Of(e)}
	return passOn.Value()
}

// giveUp ends the run for an exception that nothing caught, after leaving every dynamic-wind.
func giveUp(m *Machine, uncaught, _, _ value.Value) (value.Value, error) {
	if m.dynamic.winder != nil {
		m.then(giveUp, uncaught, value.Void)
		return m.windTowards(nil)
	}
	return value.Void, ended{m.failure(value.Unwrap[exception](uncaught))}
}

func try(m *Machine, args []value.Value) (value.Value, error) {
	body, procedure := args[0], args[1]
	exit := m.currentContinuation(false)
	m.extend(handlerLayer).handler = &handler{procedure: procedure, exit: exit, outer: continuationOf(exit).dynamic.handler}
	return m.context.TailCall(body)
}

func withHandler(passesOn bool) control {
	return func(m *Machine, args []value.Value) (value.Value, error) {
		h, body := &handler{procedure: args[0], exit: value.False, passesOn: passesOn, outer: m.dynamic.handler}, args[1]
		m.extend(handlerLayer).handler = h
		return m.context.TailCall(body)
	}
}

// maxShownValue is where Racket cuts a value short in a message.
const maxShownValue = 256

// raisedValue gives what a handler sees of an error.
//
//nolint:errorlint // an error that Go code wrapped is shown by its own text
func (m *Machine) raisedValue(cause error) value.Value {
	kind, message := fault.Fail, ""
	var behind error
	switch e := cause.(type) {
	case *fault.Raise:
		return e.Value
	case *fault.Error:
		behind = e.Cause
		kind, message = e.Kind, e.Message(func(v value.Value) string {
			return printer.Sprint(v, printer.Options{Mode: printer.Print, Style: m.context.Style, MaxLength: maxShownValue, Meter: &m.context.Meter})
		})
	case *source.Diagnostic:
		kind, message = fault.Syntax, e.Message
	default:
		message = e.Error()
	}
	m.context.Allocated += int64(len(message)) * value.CharSize
	m.context.Owe(int64(len(message) / 16))
	return kind.Instance(message, behind)
}
