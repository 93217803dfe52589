// Package report explains an error to the person who wrote the program.
package report

import (
	"errors"
	"fmt"
	"io"

	"github.com/shido-scheme/shido/internal/fault"
	"github.com/shido-scheme/shido/internal/inspect"
	"github.com/shido-scheme/shido/internal/printer"
	"github.com/shido-scheme/shido/internal/source"
	"github.com/shido-scheme/shido/internal/value"
)

// A Program is what a report may ask of the interpreter in which an error happened.
type Program interface{}

// Explain turns any error of a session into a diagnostic, whose Cause is err.
func Explain(err error, _ Program) *source.Diagnostic {
	if d := new(source.Diagnostic); errors.As(err, &d) {
		return d
	}
	d := &source.Diagnostic{Message: err.Error(), Cause: err}
	failure := new(inspect.Failure)
	if !errors.As(err, &failure) {
		return d
	}
	show := func(v value.Value) string { return printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: 200}) }
	d.Span, d.Message = failure.Span(), failure.Cause.Error()
	if e := new(fault.Error); errors.As(err, &e) {
		d.Message = e.Message(show)
	}
	if raise := new(fault.Raise); errors.As(err, &raise) {
		d.Message += ": " + show(raise.Value)
	}
	for _, frame := range failure.Frames {
		if frame.Lambda != nil {
			d.Details = append(d.Details, fmt.Sprintf("in %s, at %s", frame.Lambda.Name, frame.Node.Place().Span))
		}
	}
	return d
}

// Style is how reports are drawn.
type Style struct{ Color bool }

// Write draws a diagnostic.
func Write(w io.Writer, d *source.Diagnostic, _ Style) {
	fmt.Fprintln(w, d.Error())
	for _, line := range d.Details {
		fmt.Fprintln(w, " ", line)
	}
	if d.Hint != "" {
		fmt.Fprintln(w, "  hint:", d.Hint)
	}
}
