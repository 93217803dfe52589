// Package inspect is what the machine tells about a run: how it failed, and,
// when asked, each call that it makes.
package inspect

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Failure is the error of a run that did not finish.
type Failure struct {
	// Cause is a *fault.Error, a *fault.Raise, a *meter.Stop or a *source.Diagnostic.
	Cause error
	// Attempt is the call that failed, if it was a call.
	Attempt *Attempt
	// Frames are the calls in progress, innermost first.
	Frames []Frame
}

// An Attempt is a call that failed.
type Attempt struct {
	Procedure value.Value
	Args      []value.Value
	// Operands has the expression behind each of Args, or nil where there is
	// none. It is empty if the call came through apply or the like.
	Operands []core.Node
}

// A Frame is a call in progress, or several of one procedure, each inside the last.
type Frame struct {
	Lambda *core.Lambda  // nil for a top-level form
	Args   []value.Value // of the innermost call: one for each of Lambda.Params, then the rest list
	Node   core.Node     // what that call was evaluating

	Calls     int64  // how many calls the frame stands for
	Unchanged []bool // for each of Args, whether it was the same in all of them
	Skipped   int64  // calls left out between this frame and the one before it
}

func (f *Failure) Error() string { return f.Span().String() + ": error: " + f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }

// Span is the innermost place in the user's own program.
func (f *Failure) Span() source.Span {
	for _, frame := range f.Frames {
		if span := frame.Node.Place().Span; span.InProgram() {
			return span
		}
	}
	return source.Span{}
}

// StartedBy gives back err. If it is the failure of a top-level form that ended
// in a tail call, and so left no frame, the form becomes its outermost frame.
func StartedBy(form core.Node, err error) error {
	f, failed := err.(*Failure) //nolint:errorlint // only the failure of this very form
	if !failed || len(f.Frames) == 0 || f.Frames[len(f.Frames)-1].Lambda == nil {
		return err
	}
	for tails := core.Tails(form); len(tails) == 1; tails = core.Tails(form) {
		form = tails[0]
	}
	f.Frames = append(f.Frames, Frame{Node: form, Calls: 1})
	return err
}

// The machine's own faults have these as the Cause of their *fault.Error.
type (
	// Unbound is the use of a global that has no value.
	Unbound struct{ Global core.Global }
	// TooEarly is the use of a local variable before its definition has run.
	TooEarly struct{ Var *core.Var }
	// NotProcedure is a call of something that cannot be called.
	NotProcedure struct{}
	// WrongCount is a call with too many or too few arguments.
	WrongCount struct {
		Procedure value.Procedure
		Given     int
	}
)

func (e *Unbound) Error() string    { return e.Global.Name.String() + " is not defined" }
func (e *TooEarly) Error() string   { return e.Var.Name.String() + " is used before its definition" }
func (*NotProcedure) Error() string { return "not a procedure" }
func (*WrongCount) Error() string   { return "wrong number of arguments" }

// Written is a value.Procedure that was written in Scheme.
type Written interface {
	value.Procedure
	// Source is its *core.Lambda or *core.CaseLambda.
	Source() core.Node
	// Captures lists the variables whose values are in its closures' Fields. One
	// that is marked as boxed is held in a value.Box.
	Captures() (vars []*core.Var, boxed []bool)
	// HasState reports whether any of those is assigned, with or without a box.
	HasState() bool
}
