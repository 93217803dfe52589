package shido

import (
	"errors"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/parser"
)

// The causes of an [Error], for errors.Is. A cancelled run has its context's error.
var (
	ErrSteps  = meter.ErrSteps  // the program reached Limits.Steps
	ErrMemory = meter.ErrMemory // it reached Limits.Memory, or made too big an integer
	ErrDepth  = meter.ErrDepth  // it reached Limits.Depth
	ErrOutput = meter.ErrOutput // it reached Limits.Output
	ErrExit   = meter.ErrExit   // it called exit

	// ErrIncomplete means that the source ends inside a form, so more text could mend it.
	ErrIncomplete = parser.ErrIncomplete
)

// An Error says why a program did not compile or finish. The wording is for
// people, and may get better from one release to the next.
type Error struct {
	Message string
	Hint    string // the fix, if it is certain

	File         string // empty if the error has no place in the program
	Line, Column int    // from 1, in characters

	// Stack has the program's calls that were in progress, innermost first. A
	// recursion is one Frame, and the middle of a long stack is left out.
	Stack []Frame

	ExitStatus int // with ErrExit, the status that the program asked for

	from       *Interpreter
	cause      error
	diagnostic *source.Diagnostic
	wrapped    error
}

// A Frame is a call in progress, and the place that it had reached.
type Frame struct {
	Procedure    string // empty for an anonymous procedure or a top-level form
	File         string
	Line, Column int
}

func newError(from *Interpreter, cause error, d *source.Diagnostic) *Error {
	e := &Error{Message: d.Message, Hint: d.Hint, from: from, cause: cause, diagnostic: d, wrapped: d}
	if raised, ok := e.Raised(); ok {
		if behind, ok := fault.CauseOf(raised.inner).(hostError); ok { //nolint:errorlint // the interpreter's own causes stay inside
			e.wrapped = errors.Join(d, behind)
		}
	}
	e.File, e.Line, e.Column = placeOf(d.Span)
	if failure, ok := errors.AsType[*inspect.Failure](cause); ok {
		e.Stack = stackOf(failure)
	}
	if exit, ok := errors.AsType[*meter.Exit](cause); ok {
		e.ExitStatus = exit.Status
	}
	return e
}

func placeOf(span source.Span) (file string, line, column int) {
	if !span.Known() {
		return "", 0, 0
	}
	line, column = span.Position()
	return span.File.Name, line, column
}

func stackOf(failure *inspect.Failure) (stack []Frame) {
	for _, call := range failure.Frames {
		span := call.Node.Place().Span
		if !span.InProgram() {
			continue
		}
		var frame Frame
		frame.File, frame.Line, frame.Column = placeOf(span)
		if call.Lambda != nil {
			frame.Procedure = call.Lambda.Name.String()
		}
		stack = append(stack, frame)
	}
	return stack
}

// Error gives FILE:LINE:COLUMN: error: MESSAGE.
func (e *Error) Error() string {
	if e.diagnostic == nil {
		return e.Message
	}
	return e.diagnostic.Error()
}

// Unwrap leads to the cause: a limit, the context's error, or a Go function's.
func (e *Error) Unwrap() error { return e.wrapped }

// Raised gives the value that the program passed to raise, or the exception that
// it made with error, if that is what ended it.
func (e *Error) Raised() (v Value, ok bool) {
	if raise, ok := errors.AsType[*fault.Raise](e.cause); ok {
		return e.from.hold(raise.Value), true
	}
	return Value{}, false
}
