package rubric

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

var (
	rubricClauses = []shape{
		{`(title "TEXT")`, 1, 1, false},
		{`(reference "FILE")`, 1, 1, false},
		{`(given DEFINITION ...)`, 0, many, true},
		{`(question "NAME" CLAUSE ...)`, 1, many, true},
		{`(visibility WHEN)`, 1, 1, false},
	}
	questionClauses = []shape{
		{`(defines NAME ...)`, 1, many, false},
		{`(points NUMBER)`, 1, 1, false},
		{`(must-use NAME ...)`, 1, many, true},
		{`(must-not-use NAME ...)`, 1, many, true},
		{`(with-reference NAME ...)`, 1, many, false},
		{`(visibility WHEN)`, 1, 1, false},
	}
	ruleClauses = []shape{
		{`(any-of NAME ...)`, 1, many, true},
		{`(penalty POINTS)`, 1, 1, false},
	}
)

const maxPoints = 1_000_000

// Parse reads a rubric. Its error is a *source.Diagnostic.
func Parse(file *source.File) (*Rubric, error) {
	form, err := onlyForm(file)
	if err != nil {
		return nil, err
	}
	r := new(reader)
	rubric := r.rubric(form)
	if r.mistake != nil {
		return nil, r.mistake
	}
	rubric.File = file
	return rubric, nil
}

func onlyForm(file *source.File) (*syntax.Node, error) {
	const opening = "a rubric starts with (rubric 1"
	_, _, body, _ := parser.Header(file) // an editor may add a #lang line
	p := parser.New(body, parser.Options{})
	form, err := p.Next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, source.Errorf(source.Span{File: file}, "this file is empty, but %s", opening)
	case err != nil:
		return nil, err
	case !form.IsList() || len(form.Items) < 2 || form.Items[0].Name() != "rubric":
		return nil, source.Errorf(form.Span, "this is not a rubric: %s", opening)
	case form.Items[1].Kind != syntax.Atom || !form.Items[1].Value.IsNumber():
		return nil, source.Errorf(form.Items[1].Span, "the format's version is missing: %s", opening)
	case form.Items[1].Value != value.Int(1):
		return nil, source.Errorf(form.Items[1].Span, "this shido reads rubrics of version 1, not version %s", form.Items[1].Span.Text())
	}
	extra, err := p.Next()
	if errors.Is(err, io.EOF) {
		return form, nil
	} else if err != nil {
		return nil, err
	}
	line, _ := file.Position(form.Span.End)
	return nil, source.Errorf(extra.Span, "this is outside the rubric, whose last bracket is on line %d", line)
}

func (r *reader) rubric(form *syntax.Node) *Rubric {
	clauses := r.clauses(form.Items[2:], "a rubric", slices.Concat(rubricClauses, settingClauses))
	rubric := &Rubric{Settings: r.settings(clauses, Settings{
		Limits:     meter.Limits{Steps: DefaultSteps, Memory: DefaultMemory, Depth: defaultDepth, Output: defaultOutput},
		Visibility: "visible",
	})}
	named := map[string]bool{}
	for _, c := range clauses {
		switch c.name {
		case "title":
			rubric.Title = r.text(c.parts[0])
		case "reference":
			rubric.Reference, rubric.ReferenceAt = r.text(c.parts[0]), c.parts[0].Span
			if files.IsAbs(rubric.Reference) {
				r.fail(c.parts[0], "the reference's path must be relative to the rubric")
			}
		case "given":
			rubric.Given = append(rubric.Given, c.parts...)
		case "question":
			question := r.question(c, rubric.Settings)
			if named[question.Name] {
				r.fail(c.parts[0], "there is already a question %q", question.Name)
			}
			named[question.Name] = true
			rubric.Questions = append(rubric.Questions, question)
		}
	}
	if len(rubric.Questions) == 0 {
		r.fail(form.Items[0], "this rubric has no questions")
	}
	r.checkBorrowing(rubric)
	return rubric
}

func (r *reader) question(form clause, inherited Settings) *Question {
	q := &Question{At: form.parts[0].Span, Name: r.text(form.parts[0]), Points: -1}
	clauses := r.clauses(form.parts[1:], "a question", slices.Concat(questionClauses, checkClauses, settingClauses))
	q.Settings = r.settings(clauses, inherited)
	for _, c := range clauses {
		switch {
		case c.name == "defines":
			q.Defines = r.identifiers(c.parts)
		case c.name == "points":
			q.Points = r.real(c.parts[0], 0, maxPoints)
		case c.name == "with-reference":
			q.Borrows = r.identifiers(c.parts)
		case strings.HasPrefix(c.name, "check"):
			q.Checks = append(q.Checks, r.check(c, q.Settings))
		}
	}
	switch {
	case q.Points < 0:
		r.fail(form.parts[0], "question %q needs (points NUMBER)", q.Name)
	case len(q.Checks) == 0:
		r.fail(form.parts[0], "question %q has no checks", q.Name)
	}
	for _, c := range clauses {
		if strings.HasPrefix(c.name, "must-") {
			q.Rules = append(q.Rules, r.rule(c, q.Points))
		}
	}
	return q
}

func (r *reader) rule(form clause, points float64) Rule {
	rule := Rule{Forbids: form.name == "must-not-use", Penalty: points}
	var options []*syntax.Node
	for _, part := range form.parts {
		if part.IsIdentifier() {
			rule.Terms = append(rule.Terms, Term{part})
		} else {
			options = append(options, part)
		}
	}
	for _, c := range r.clauses(options, "a "+form.name+", beside its names", ruleClauses) {
		if c.name == "penalty" {
			rule.Penalty = r.real(c.parts[0], 0, points)
		} else {
			rule.Terms = append(rule.Terms, r.identifiers(c.parts))
		}
	}
	if len(rule.Terms) == 0 {
		r.fail(form.node, "%s needs at least one name", form.name)
	}
	return rule
}

// checkBorrowing makes sure that there is a reference for all that needs one.
func (r *reader) checkBorrowing(rubric *Rubric) {
	const missing = `%s needs a reference, but the rubric has no (reference "FILE")`
	names := rubric.Names()
	for _, q := range rubric.Questions {
		for _, name := range q.Borrows {
			same := func(other *syntax.Node) bool { return other.Name() == name.Name() }
			switch {
			case rubric.Reference == "":
				r.fail(name, missing, "with-reference")
			case slices.ContainsFunc(q.Defines, same):
				r.fail(name, "%s is what this question marks, so the reference's can't stand in for it", name.Name())
			case !slices.ContainsFunc(names, same):
				r.fail(name, "%s is not in any question's (defines ...)", name.Name())
			}
		}
		for _, check := range q.Checks {
			if check.Kind == AgainstReference && rubric.Reference == "" {
				r.fail(check.Call, missing, "check-reference")
			}
		}
	}
}
