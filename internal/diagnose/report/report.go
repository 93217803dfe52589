// Package report explains an error to the person who wrote the program.
//
// It states the facts, in the user's own names. What to do about them is the
// business of package hint.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A Program is what a report may ask of the interpreter in which an error happened.
type Program interface {
	// Recall gives the code of the file with the error, and what else is defined.
	Recall(file *source.File) *program.Program
	// AllowsUnfinished reports whether a function that is not defined may be one that is still to write.
	AllowsUnfinished() bool
}

// explained is the Cause of a finished diagnostic, so that it is never explained twice.
type explained struct{ error }

func (e explained) Unwrap() error { return e.error }

// Explain turns any error of a session into a diagnostic, through whose Cause
// errors.Is and errors.As reach err. With no program there are fewer hints.
func Explain(err error, session Program) *source.Diagnostic {
	if d, ok := err.(*source.Diagnostic); ok && isExplained(d) { //nolint:errorlint // one that is wrapped has more to say
		return d
	}
	d := describeSafely(err, session)
	d.Cause, d.Message, d.Hint = explained{err}, term.Safe(d.Message), term.Safe(d.Hint)
	for i, detail := range d.Details {
		d.Details[i] = term.Safe(detail)
	}
	return d
}

// describeSafely falls back on the error's own words, so that a fault in a hint never hides the user's error.
func describeSafely(err error, session Program) (d *source.Diagnostic) {
	defer func() {
		if panicked := recover(); panicked != nil {
			d = asItIs(err)
			d.Details = append(d.Details, fmt.Sprint("shido could not say more, because of an internal error: ", panicked))
		}
	}()
	recall := func(at source.Span) *program.Program {
		if session == nil || errors.Is(err, meter.ErrExit) || errors.Is(err, context.Canceled) {
			return program.New(nil, false)
		}
		return session.Recall(at.File)
	}
	var failure *inspect.Failure
	var problem *source.Diagnostic
	switch {
	case errors.As(err, &failure):
		d = explainFailure(failure, recall)
		if session != nil && session.AllowsUnfinished() {
			sayUnwritten(d, failure, recall)
		}
		return d
	case errors.As(err, &problem):
		return Refine(problem, func() *program.Program { return recall(problem.Span) })
	}
	return asItIs(err)
}

// sayUnwritten rewords the error for a wished-for function, unless a hint has a better idea.
func sayUnwritten(d *source.Diagnostic, failure error, recall func(source.Span) *program.Program) {
	if d.Hint != "" || !errors.As(failure, new(*inspect.Unbound)) && !errors.As(failure, new(*expand.UnboundError)) {
		return
	}
	code := recall(d.Span)
	for _, wish := range code.Wishes() {
		if !strings.EqualFold(wish.Name.String(), d.Span.Text()) {
			continue
		}
		if _, isFunction := code.Parameters(wish); isFunction {
			d.Message = d.Span.Text() + " is not written yet"
		}
	}
}

// asItIs gives an error's own place and words.
func asItIs(err error) *source.Diagnostic {
	d := new(source.Diagnostic)
	var failure *inspect.Failure
	if errors.As(err, &failure) {
		d.Span, err = failure.Span(), failure.Cause
	}
	var problem *source.Diagnostic
	if errors.As(err, &problem) {
		return &source.Diagnostic{Span: cmp.Or(problem.Span, d.Span), Message: problem.Message}
	}
	setMessage(d, err.Error())
	return d
}

func isExplained(d *source.Diagnostic) bool {
	_, ok := d.Cause.(explained) //nolint:errorlint // only its own cause counts
	return ok
}

// Refine gives a copy of an error of the reader or the expander, with what the
// rest of the program shows about it.
func Refine(problem *source.Diagnostic, code func() *program.Program) *source.Diagnostic {
	d := *problem
	d.Related, d.Details = slices.Clone(d.Related), nil
	for _, detail := range problem.Details {
		d.Details = append(d.Details, strings.Split(detail, "\n")...)
	}
	var unbound *expand.UnboundError
	var borrowed *expand.BorrowedError
	switch {
	case isExplained(problem):
	case errors.As(problem, &borrowed):
		hint.NearMiss(&d, borrowed.Name, borrowed.Own)
	case errors.As(problem, &unbound):
		return hint.Advise(&d, &hint.Mistake{Kind: hint.Unbound, Program: code(), Name: unbound.Name.Name(), Visible: unbound.InScope()})
	case errors.As(problem, new(*expand.MalformedError)), errors.As(problem, new(*expand.MisplacedError)):
		return hint.Advise(&d, &hint.Mistake{Kind: hint.Malformed, Program: code()})
	case d.Fix != nil && d.Severity == source.Error && code().Try(&d, d.Fix) < program.Passes:
		d.Fix = nil
	}
	return &d
}

// The most that is shown of a message that a program made.
const (
	maxMessageLines = 20
	maxMessageBytes = 4000
)

// setMessage puts a text's first line in the message, and the rest in the details.
func setMessage(d *source.Diagnostic, text string) {
	if len(text) > maxMessageBytes {
		text = strings.ToValidUTF8(text[:maxMessageBytes], "") + "..."
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > maxMessageLines {
		lines = append(lines[:maxMessageLines], "...")
	}
	d.Message = strings.TrimSpace(lines[0])
	for _, line := range lines[1:] {
		if strings.HasSuffix(d.Message, ";") && len(d.Details) == 0 {
			d.Message += " " + strings.TrimSpace(line) // Racket's way to go on with a sentence
		} else {
			d.Details = append(d.Details, strings.TrimPrefix(line, "  "))
		}
	}
}
