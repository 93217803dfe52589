package marking

import (
	"context"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// The spaces of the teacher's code. A student's program has no way to name them.
const (
	rubricSpace    core.Space = "#%rubric"
	referenceSpace core.Space = "#%reference"
)

func rubricGlobal(name string) core.Global {
	return core.Global{Space: rubricSpace, Name: value.Intern(name)}
}

type question struct {
	*rubric.Question
	checks []*check
}

type check struct {
	*rubric.Check
	call     *expression // for generated inputs, a procedure of them
	expected *expression // may be nil
	choices  map[*syntax.Node]*expression

	answer    value.Value // of expected
	trials    []trial
	constants map[*syntax.Node]value.Value // of choices
}

// An expression is a piece of the rubric, with all that must be there to run it.
type expression struct {
	*step
	names  []string // the student's that it uses, itself or through givens
	givens []*step  // only these run, so that a visible check is never near hidden data
}

// An examCompiler compiles the rubric's own code. It keeps the first mistake.
type examCompiler struct {
	*Marker
	session *engine.Session
	scope   *expand.Scope
	mistake error
}

func (m *Marker) compileRubric(ctx context.Context) error {
	s := newSitting(nil)
	c := &examCompiler{Marker: m, session: s.Session, scope: s.Expander().NewScope(rubricSpace)}
	return s.do(ctx, readingLimits(), func() error {
		c.compileGivens()
		for _, q := range m.rubric.Questions {
			compiled := &question{Question: q}
			for _, written := range q.Checks {
				compiled.checks = append(compiled.checks, c.check(written))
			}
			m.questions = append(m.questions, compiled)
		}
		return c.mistake
	})
}

func (c *examCompiler) fail(err error) {
	if c.mistake == nil {
		c.mistake = err
	}
}

func (c *examCompiler) expand(form *syntax.Node) core.Node {
	node, err := c.session.Expand(c.scope, form)
	if err != nil {
		c.fail(explain(err, c.session))
		return &core.Begin{}
	}
	return node
}

func (c *examCompiler) compileGivens() {
	c.scope.Declare(slices.Concat(stubs(c.names), c.rubric.Given))
	for _, form := range c.rubric.Given {
		c.givens = appendSteps(c.givens, c.expand(form))
	}
	for _, given := range c.givens {
		for _, global := range given.defines {
			if slices.Contains(c.names, global.Name.String()) {
				c.fail(source.Errorf(given.node.Place().Span, "%s is given, but a question asks the student to define it", global.Name))
			}
		}
		c.resolve(given)
	}
}

func (c *examCompiler) check(written *rubric.Check) *check {
	compiled := &check{Check: written, choices: map[*syntax.Node]*expression{}}
	call := written.Call
	if written.Kind == rubric.AgainstReference {
		var parameters []*syntax.Node
		for _, input := range written.Inputs {
			parameters = append(parameters, input.Name)
			c.compileChoices(input.Generator, compiled.choices)
		}
		call = list(identifier("lambda"), list(parameters...), call)
		call.Span = written.Call.Span
	}
	compiled.call = c.expression(call)
	if written.Expected != nil {
		compiled.expected = c.expression(written.Expected)
	}
	return compiled
}

func (c *examCompiler) compileChoices(g *rubric.Generator, into map[*syntax.Node]*expression) {
	for _, choice := range g.Choices {
		into[choice] = c.expression(choice)
	}
	for _, part := range g.Parts {
		c.compileChoices(part, into)
	}
}

func (c *examCompiler) expression(form *syntax.Node) *expression {
	node := c.expand(form)
	core.Walk(node, func(inner core.Node) bool {
		if _, defines := inner.(*core.Define); defines {
			c.fail(source.Errorf(form.Span, "an expression is needed here").WithHint("put definitions in (given ...), or inside (let () ...)"))
		}
		return true
	})
	return c.resolve(newStep(node))
}

// resolve finds what a step needs, and refuses a name that nothing defines.
func (c *examCompiler) resolve(root *step) *expression {
	e := &expression{step: root}
	needed := map[*step]bool{}
	var visit func(*step)
	visit = func(s *step) {
		if needed[s] {
			return
		}
		needed[s] = true
		for use := range survey.Uses(s.node) {
			if use.Local != nil {
				continue
			}
			global := use.Global
			known := global.Space != rubricSpace
			if name := global.Name.String(); !known && slices.Contains(c.names, name) {
				known, e.names = true, append(e.names, name)
			}
			for _, given := range c.givens {
				if slices.Contains(given.defines, global) {
					known = true
					visit(given)
				}
			}
			if !known {
				c.fail(unknownName(global.Name.String(), use.Span()))
			}
		}
	}
	visit(root)
	for _, given := range c.givens {
		if len(given.defines) == 0 {
			visit(given)
		}
	}
	e.givens = slices.DeleteFunc(slices.Clone(c.givens), func(given *step) bool { return !needed[given] })
	slices.Sort(e.names)
	e.names = slices.Compact(e.names)
	return e
}

func unknownName(name string, at source.Span) *source.Diagnostic {
	if message, refused := expand.Refusal(name); refused {
		return source.Errorf(at, "%s", message)
	}
	problem := source.Errorf(at, "%s is not in the library, in (given ...) or in any question's (defines ...)", name)
	if name == "hidden" {
		problem.Hint = "the expected value goes before hidden"
	}
	return problem
}

func inLibrary(name string) bool {
	library := engine.Library()
	if definition := library.Prelude.Find(name); definition != nil {
		return !definition.IsLesson()
	}
	isForm := slices.ContainsFunc(library.Syntax.Forms(), func(form expand.Macro) bool { return form.Name == name })
	return isForm || library.Primitive(name) != nil
}

func identifier(name string) *syntax.Node { return &syntax.Node{Value: value.Intern(name).Value()} }

func list(items ...*syntax.Node) *syntax.Node { return &syntax.Node{Kind: syntax.List, Items: items} }

// stubs defines names whose real values come from outside.
func stubs(names []string) (forms []*syntax.Node) {
	for _, name := range names {
		forms = append(forms, list(identifier("define"), identifier(name), &syntax.Node{Value: value.False}))
	}
	return forms
}
