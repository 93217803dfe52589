package expand

import (
	"cmp"
	"errors"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/order"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// findings are the errors and notes of an expansion. They are found in two
// passes, and put in the order of the text at the end.
type findings struct {
	found   []finding
	seen    map[findingKey]bool
	topForm source.Span // the top-level form that is being expanded
}

type finding struct {
	*source.Diagnostic
	offset int
	topic  string // of a note
}

// A macro may copy a faulty form, which is still one mistake.
type findingKey struct {
	at      source.Span
	message string
}

// A file gets one note on each topic.
type noteKey struct {
	file  *source.File
	topic string
}

// A consequence is an error that follows from one that was reported already.
type consequence struct{ *source.Diagnostic }

func (c consequence) Unwrap() error { return c.Diagnostic }

func (f *findings) record(problem *source.Diagnostic, topic string) {
	key := findingKey{problem.Span, problem.Message}
	if f.seen[key] {
		return
	}
	put(&f.seen, key, true)
	offset := f.topForm.Start
	if f.topForm.Contains(problem.Span) {
		offset = problem.Span.Start
	}
	f.found = append(f.found, finding{problem, offset, topic})
}

// bad reports an error, and gives the node that stands for the faulty form.
func (x *expansion) bad(form *syntax.Node, err error) *core.Bad {
	if x.runaway != nil && x.abandoned != nil && x.abandoned.Error == x.runaway {
		return x.abandoned
	}
	var problem *source.Diagnostic
	if !errors.As(err, &problem) {
		problem = &source.Diagnostic{Span: form.Span, Message: err.Error(), Cause: err}
	}
	if stop := (*meter.Stop)(nil); errors.As(err, &stop) {
		x.stopped = stop
	} else if !errors.As(err, &consequence{}) {
		problem.MarkUse(useBehind(form))
		x.record(problem, "")
	}
	node := &core.Bad{At: placeOf(form), Error: problem}
	if problem == x.runaway {
		x.abandoned = node
	}
	return node
}

// tolerate deals with something that Racket refuses although its intent is
// plain: it is an error in strict mode, and otherwise a note.
func (x *expansion) tolerate(topic string, problem *source.Diagnostic) error {
	if x.Options.Strict {
		return problem
	}
	problem.Severity = source.Note
	x.record(problem, topic)
	return nil
}

func (e *Expander) note(key noteKey, problem *source.Diagnostic) {
	if e.Options.Note != nil && !e.noted[key] {
		put(&e.noted, key, true)
		e.Options.Note(problem)
	}
}

// finish sends the notes, and gives the errors.
func (x *expansion) finish() ([]*source.Diagnostic, error) {
	if x.stopped != nil {
		return nil, x.stopped
	}
	order.Sort(x.found, func(a, b finding) int { return cmp.Compare(a.offset, b.offset) })
	var problems []*source.Diagnostic
	for _, found := range x.found {
		if found.Severity == source.Note {
			x.note(noteKey{found.Span.File, found.topic}, found.Diagnostic)
		} else {
			problems = append(problems, found.Diagnostic)
		}
	}
	return problems, nil
}
