package rubric

import (
	"errors"
	"io"
	"slices"
	"strings"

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
		{`(starter "FILE")`, 1, 1, false},
		{`(files "FILE" ...)`, 0, many, false},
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
		{`(tests NAME ...)`, 1, many, false},
		{`by-hand`, 0, 0, false},
		{`(visibility WHEN)`, 1, 1, false},
	}
	ruleClauses = []shape{
		{`(any-of NAME ...)`, 1, many, true},
		{`(family NAME)`, 1, 1, true},
		{`(in NAME ...)`, 1, many, false},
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
			rubric.Reference = r.path(c.parts[0])
		case "starter":
			rubric.Starter = r.path(c.parts[0])
		case "files":
			rubric.Files = make([]Path, len(c.parts))
			for i, part := range c.parts {
				rubric.Files[i] = r.path(part)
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
	for _, q := range rubric.Questions {
		r.checkNames(q, rubric.Names())
		if rubric.Reference.Name == "" {
			r.needsNoReference(q)
		}
	}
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
		case c.name == "tests":
			q.Tested = r.identifiers(c.parts)
		case c.name == "by-hand":
			q.ByHand = true
		case strings.HasPrefix(c.name, "check"):
			q.Checks = append(q.Checks, r.check(c, q.Settings))
		}
	}
	switch {
	case q.Points < 0:
		r.fail(form.parts[0], "question %q needs (points NUMBER)", q.Name)
	case len(q.Checks) == 0 && !q.ByHand:
		r.fail(form.parts[0], "question %q has no checks; if you will mark it yourself, add by-hand", q.Name)
	}
	for _, c := range clauses {
		if strings.HasPrefix(c.name, "must-") {
			q.Rules = append(q.Rules, r.rule(c, q.Points))
		}
	}
	if q.ByHand && len(q.Checks)+len(q.Rules) > 0 {
		r.fail(form.parts[0], "question %q is marked by hand, so its checks and rules need a question of their own", q.Name)
	}
	return q
}

func (r *reader) rule(form clause, points float64) Rule {
	rule := Rule{At: form.node.Span, Forbids: form.name == "must-not-use", Penalty: points}
	var options []*syntax.Node
	for _, part := range form.parts {
		if part.IsIdentifier() {
			rule.Terms, rule.Bare = append(rule.Terms, Term{part}), append(rule.Bare, part)
		} else {
			options = append(options, part)
		}
	}
	for _, c := range r.clauses(options, "a "+form.name+", beside its names", ruleClauses) {
		switch c.name {
		case "penalty":
			rule.Penalty = r.real(c.parts[0], 0, points)
		case "family":
			rule.Families = append(rule.Families, r.identifiers(c.parts)...)
		case "in":
			rule.In = r.identifiers(c.parts)
		default:
			rule.Terms = append(rule.Terms, r.identifiers(c.parts))
		}
	}
	if len(rule.Terms)+len(rule.Families) == 0 {
		r.fail(form.node, "%s needs at least one name", form.name)
	}
	return rule
}

// checkNames makes sure that a question speaks only of names that some question asks for.
func (r *reader) checkNames(q *Question, asked []*syntax.Node) {
	isAmong := func(name *syntax.Node, names []*syntax.Node) bool {
		return slices.ContainsFunc(names, func(other *syntax.Node) bool { return other.Name() == name.Name() })
	}
	names := slices.Concat(q.Borrows, q.Tested)
	for _, rule := range q.Rules {
		names = append(names, rule.In...)
	}
	for i, name := range names {
		if i < len(q.Borrows) && isAmong(name, q.Defines) {
			r.fail(name, "%s is what this question marks, so the reference's can't stand in for it", name.Name())
		} else if !isAmong(name, asked) {
			r.fail(name, "%s is not in any question's (defines ...)", name.Name())
		}
	}
	for _, check := range q.Checks {
		if check.Kind == OfTests && q.Tested == nil {
			r.failAt(check.At, "check-tests needs (tests NAME ...) in its question, to say which functions are tested")
		}
	}
}

func (r *reader) needsNoReference(q *Question) {
	const missing = `%s needs a reference, but the rubric has no (reference "FILE")`
	if q.Borrows != nil {
		r.fail(q.Borrows[0], missing, "with-reference")
	}
	for _, check := range q.Checks {
		if check.Kind == AgainstReference && check.Answers == nil || check.Kind == OfTests {
			r.failAt(check.At, missing, check.Kind)
		}
	}
}
