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
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// Options say how submissions are read, and what is kept of them.
type Options struct {
	Strict    bool
	Language  *language.Language // in place of each file's own; may be nil
	KeepCode  bool
	MarksOnly bool                     // nobody will read the feedback, so failures need not be explained
	Sketch    bool                     // keep what Copies needs
	Warn      func(*source.Diagnostic) // hears of what is doubtful in the rubric; may be nil
}

// A Marker is a rubric made ready. Any number of goroutines may mark with it.
type Marker struct {
	rubric    *rubric.Rubric
	options   Options
	names     []string    // that the questions define
	helpers   rubric.Term // that only rules name
	givens    []*step
	seal      *step
	questions []*question
	reference *program // may be nil

	teacher          *teacherFolder
	rubricPath       string
	starter          string   // its text
	handouts, spares []string // see desk
}

// New compiles a rubric, and makes sure that its reference gets full marks. The
// rubric is at rubricPath in teacher. The error is a *source.Diagnostic, or ctx's.
func New(ctx context.Context, r *rubric.Rubric, teacher fs.FS, rubricPath string, options Options) (*Marker, error) {
	m := &Marker{rubric: r, options: options, names: spellings(r.Names()), rubricPath: rubricPath}
	m.teacher = &teacherFolder{files: teacher, all: map[string]bool{}, recent: map[string]bool{}}
	m.helpers = m.helpersIn(r)
	for _, stage := range []func(context.Context) error{m.openFiles, m.compileRubric, m.readReference, m.compileRules, m.workOutAnswers, m.verify} {
		if err := stage(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, err
		}
	}
	m.hideSources()
	return m, nil
}

// hideSources keeps the teacher's text from students: error reports quote no library text.
func (m *Marker) hideSources() {
	m.rubric.File.Library = true
	programs := []*program{m.reference}
	for _, q := range m.questions {
		for _, c := range q.checks {
			programs = append(programs, c.faulty)
		}
	}
	for _, p := range slices.DeleteFunc(programs, func(p *program) bool { return p == nil }) {
		for _, file := range p.sources {
			file.Library = true
		}
	}
}

func (m *Marker) warn(at source.Span, hint, format string, args ...any) {
	if m.options.Warn != nil {
		m.options.Warn(&source.Diagnostic{Severity: source.Warning, Span: at, Message: fmt.Sprintf(format, args...), Hint: hint})
	}
}

func cannotOpen(what string, file rubric.Path, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return source.Errorf(file.At, "cannot open the %s %q: %v", what, file.Name, err)
}

func (m *Marker) readReference(ctx context.Context) (err error) {
	if m.rubric.Reference.Name == "" {
		return nil
	}
	m.teacher.listen()
	if m.reference, err = m.readOwn(ctx, m.rubric.Reference, "reference", referenceSpace); err != nil {
		return err
	}
	m.spares = m.shareable(m.teacher.heard())
	m.warnOfSpares()
	return nil
}

// readOwn loads one of the teacher's programs, which must have no fault.
func (m *Marker) readOwn(ctx context.Context, file rubric.Path, what string, space core.Space) (*program, error) {
	p, err := m.compile(ctx, origin{files: m.teacher, path: m.locate(file.Name), space: space})
	if errors.As(err, new(*fs.PathError)) {
		return nil, cannotOpen(what, file, err)
	}
	if err == nil {
		if m.survey(ctx, p); len(p.faults) == 0 {
			return p, nil
		}
		err = p.faults[0]
	}
	return nil, withDetails(source.Errorf(file.At, "the %s has an error", what), draw(explain(err, nil)))
}

// verify marks the reference as a submission, though with nothing hidden.
func (m *Marker) verify(ctx context.Context) error {
	if m.reference == nil {
		return nil
	}
	for _, q := range m.questions {
		for _, name := range q.Defines {
			if !m.reference.has(name.Name()) {
				return source.Errorf(name.Span, "the reference does not define %s", name.Name())
			}
		}
		for _, c := range q.checks {
			if err := m.verifyCheck(ctx, q, c); err != nil {
				return err
			}
		}
		if breaches := m.breaches(ctx, q, m.reference); len(breaches) > 0 {
			return source.Errorf(breaches[0].at, "the reference breaks this rule: %s", breaches[0].message)
		}
	}
	return nil
}

func (m *Marker) verifyCheck(ctx context.Context, q *question, c *check) error {
	p := m.reference
	if c.Kind == rubric.OfTests && !slices.ContainsFunc(spellings(q.Tested), c.faulty.has) {
		return source.Errorf(c.Faulty.At, "%s defines none of the names in (tests ...)", c.Faulty.Name)
	}
	if c.Kind == rubric.OfTests || c.Kind == rubric.OfCoverage {
		// The reference need have no tests. If it has, they run as a student's do.
		asStudent := m.testFrom(ctx, origin{files: m.teacher, path: p.path})
		if p = asStudent.program; asStudent.Tests == 0 {
			return nil
		}
	}
	m.teacher.listen()
	if failure := m.apply(ctx, q, p, c); failure != nil {
		return withDetails(source.Errorf(c.At, "the reference fails this check"), failure().String())
	}
	if c.call != nil {
		c.files = append(c.files, m.shareable(m.teacher.heard())...)
	}
	return nil
}

func withDetails(d *source.Diagnostic, text string) *source.Diagnostic {
	d.Details = strings.Split(strings.TrimRight(text, "\n"), "\n")
	return d
}
