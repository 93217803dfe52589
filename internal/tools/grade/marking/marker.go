// Package marking runs submissions against a rubric.
//
// Three things keep a mark fair. A check's expression is compiled once, in a
// space of its own, and sees nothing of the student's but the names that the
// rubric asks for. Expected values and inputs are worked out before any student
// code runs, and are compared in Go. And no check meets what an earlier one left
// behind: it gets a new interpreter, unless the code is such that it leaves nothing.
package marking

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// Options say how submissions are read, and what is kept of them.
type Options struct {
	Strict   bool
	Language *language.Language // in place of each file's own; may be nil
	KeepCode bool
}

// A Marker is a rubric made ready. Any number of goroutines may mark with it.
type Marker struct {
	rubric    *rubric.Rubric
	options   Options
	names     []string    // that the questions define
	helpers   rubric.Term // that only rules name
	givens    []*step
	questions []*question
	reference *program // may be nil
}

// New compiles a rubric, and makes sure that its reference gets full marks. The
// reference is at referencePath in teacher. The error is a *source.Diagnostic, or ctx's.
func New(ctx context.Context, r *rubric.Rubric, teacher fs.FS, referencePath string, options Options) (*Marker, error) {
	m := &Marker{rubric: r, options: options}
	for _, name := range r.Names() {
		m.names = append(m.names, name.Name())
	}
	m.helpers = m.helpersIn(r)
	err := m.compileRubric(ctx)
	if err == nil && r.Reference != "" {
		err = m.readReference(ctx, teacher, referencePath)
	}
	if err == nil {
		err = m.refuseMisspeltRules()
	}
	if err == nil {
		err = m.workOutAnswers(ctx)
	}
	if err == nil && m.reference != nil {
		err = m.verify(ctx)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	// Error reports quote no library text, and from here on they are for students.
	r.File.Library = true
	if m.reference != nil {
		for _, file := range m.reference.sources {
			file.Library = true
		}
	}
	return m, nil
}

func (m *Marker) readReference(ctx context.Context, teacher fs.FS, path string) error {
	reference, err := m.compile(ctx, origin{files: teacher, path: path, isReference: true})
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return source.Errorf(m.rubric.ReferenceAt, "cannot open the reference %q: %v", m.rubric.Reference, pathError.Err)
	}
	if err == nil {
		m.survey(ctx, reference)
		if len(reference.faults) == 0 {
			m.reference = reference
			return nil
		}
		err = reference.faults[0]
	}
	return withDetails(source.Errorf(m.rubric.ReferenceAt, "the reference has an error"), draw(explain(err, nil)))
}

// verify marks the reference as a submission, though with nothing hidden.
func (m *Marker) verify(ctx context.Context) error {
	for _, q := range m.questions {
		for _, name := range q.Defines {
			if !m.reference.has(name.Name()) {
				return source.Errorf(name.Span, "the reference does not define %s", name.Name())
			}
		}
		for _, c := range q.checks {
			if failure := m.try(ctx, m.reference, c); failure != nil {
				return withDetails(source.Errorf(c.At, "the reference fails this check"), failure().String())
			}
		}
		if breaches := m.breaches(q, m.reference); len(breaches) > 0 {
			return source.Errorf(breaches[0].term[0].Span, "the reference breaks this rule: %s", breaches[0].message)
		}
	}
	return nil
}

func withDetails(d *source.Diagnostic, text string) *source.Diagnostic {
	d.Details = strings.Split(strings.TrimRight(text, "\n"), "\n")
	return d
}
