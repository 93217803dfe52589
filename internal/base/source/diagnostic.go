package source

import (
	"fmt"
	"slices"
)

// Severity says how much a Diagnostic matters.
type Severity uint8

// An Error stops the program, a Warning is probably a mistake, and a Note says
// that shido ran something that Racket would refuse.
const (
	Error Severity = iota
	Warning
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// A Diagnostic is something to tell the user about a place in the program.
type Diagnostic struct {
	Severity Severity
	Span     Span
	Message  string   // the facts, in one line
	Related  []Label  // other places to mark
	Details  []string // further lines of facts, such as the chain of calls
	Hint     string   // the fix, only where it is certain
	Fix      Fix      // the hint as edits, if it can be put so
	Cause    error    // for errors.Is and errors.As
}

// A Label is a second place that a Diagnostic marks.
type Label struct {
	Span Span
	Text string
}

// Errorf makes an error at a place.
func Errorf(at Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Span: at, Message: fmt.Sprintf(format, args...)}
}

// WithHint sets the hint and returns d.
func (d *Diagnostic) WithHint(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// WithFix sets the edits that carry out the hint, and returns d.
func (d *Diagnostic) WithFix(edits ...Edit) *Diagnostic {
	d.Fix = edits
	return d
}

// Error gives a report's first line.
func (d *Diagnostic) Error() string {
	return fmt.Sprintf("%s: %s: %s", d.Span, d.Severity, d.Message)
}

func (d *Diagnostic) Unwrap() error { return d.Cause }

// CausedBy sets the Cause, and returns d.
func (d *Diagnostic) CausedBy(cause error) *Diagnostic {
	d.Cause = cause
	return d
}

// MarkUse adds the use of a macro, if there is one and the error lies elsewhere: in the macro's template.
func (d *Diagnostic) MarkUse(use *Label) {
	if use != nil && !use.Span.Contains(d.Span) && !slices.Contains(d.Related, *use) {
		d.Related = append(d.Related, *use)
	}
}
