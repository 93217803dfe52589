package marking

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
	faultySpace    core.Space = "#%faulty"
	sealSpace      core.Space = "#%seal"
	handoutSpace   core.Space = "#%handout/" // and then the module's path
)

func rubricGlobal(name string) core.Global {
	return core.Global{Space: rubricSpace, Name: value.Intern(name)}
}

type question struct {
	*rubric.Question
	checks []*check
	rules  []*rule
}

type check struct {
	*rubric.Check
	call     *expression // for generated inputs, a list: a procedure of them, and then the makers; may be nil
	expected *expression // may be nil
	choices  map[*syntax.Node]*expression
	answers  []*expression
	makers   []*syntax.Node // the procedures that generators call
	isPlain  bool           // its value is that of a call of the student's own function
	faulty   *program
	files    []string // the teacher's that it reads

	answer    value.Value // of expected
	trials    []trial
	constants map[*syntax.Node]value.Value // of choices
}

// names gives the student's that the check calls.
func (c *check) names() []string {
	if c.call == nil {
		return nil
	}
	return c.call.names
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
	session  *engine.Session
	scope    *expand.Scope
	mistake  error
	required map[*expand.Module]bool
}

func (m *Marker) compileRubric(ctx context.Context) error {
	s := newSitting(m.teacher)
	c := &examCompiler{Marker: m, session: s.Session, scope: s.Expander().NewScope(rubricSpace), required: map[*expand.Module]bool{}}
	return s.do(ctx, readingLimits(), func() error {
		c.allowRequires()
		listed := len(m.handouts)
		c.compileGivens()
		c.vetRequired(m.handouts[:listed], m.handouts[listed:])
		for _, q := range m.rubric.Questions {
			compiled := &question{Question: q}
			for _, written := range q.Checks {
				compiled.checks = append(compiled.checks, c.check(written, spellings(q.Borrows)))
			}
			m.questions = append(m.questions, compiled)
		}
		c.compileSeal()
		return c.mistake
	})
}

func (c *examCompiler) fail(err error) {
	if c.mistake == nil {
		c.mistake = err
	}
}

func (c *examCompiler) expand(form *syntax.Node) core.Node {
	expanded, err := c.session.Expander().Form(c.scope, form)
	if err == nil && len(expanded.Errors) > 0 {
		err = expanded.Errors[0]
	}
	if err != nil {
		c.fail(explain(err, c.session))
		return &core.Begin{}
	}
	c.givens = append(c.givens, stepsOf(expanded.Requires, c.required)...)
	return expanded.Node
}

// allowRequires hands out each module that the rubric requires, so that checks and students share its structs.
func (c *examCompiler) allowRequires() {
	options := &c.session.Expander().Options
	read := options.Require
	options.Require = func(from *source.File, name string) (expand.Source, error) {
		if from == c.rubric.File {
			from, name = nil, c.locate(name)
		}
		module, err := read(from, name)
		if err == nil {
			found := strings.TrimPrefix(filepath.ToSlash(string(module.Space)), "/")
			c.handouts, module.Space = append(c.handouts, found), handoutSpace+core.Space(found)
		}
		return module, err
	}
}

// vetRequired looks at the modules that are handed out only because a given requires them.
func (c *examCompiler) vetRequired(listed, required []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(required))) {
		if slices.Contains(listed, name) {
			continue
		}
		isAnswer := func(global core.Global) bool {
			return global.Space == handoutSpace+core.Space(name) && slices.Contains(c.names, global.Name.String())
		}
		holdsAnswer := slices.ContainsFunc(c.givens, func(s *step) bool { return slices.ContainsFunc(s.defines, isAnswer) })
		mention := max(0, slices.IndexFunc(c.rubric.Given, func(form *syntax.Node) bool { return strings.Contains(form.Span.Text(), path.Base(name)) }))
		at := c.rubric.Given[mention].Span
		if holdsAnswer || name == c.locate(c.rubric.Reference.Name) {
			refusal := source.Errorf(at, "%s holds answers, and every submission can read what a given requires", name)
			refusal.Hint = `name your solution only in (reference "FILE"): an expected value may call its functions`
			c.fail(refusal)
			return
		}
		c.warn(at, `list it in (files "FILE" ...) if you handed it out, and keep hidden data in the rubric's own givens`,
			"a given requires %s, so submissions can read it, and a site holds it", name)
	}
}

// compileSeal makes the procedure through which a check is run. See sitting.call.
func (c *examCompiler) compileSeal() {
	done, procedure, args := identifier("done"), identifier("procedure"), identifier("args")
	c.scope = c.session.Expander().NewScope(sealSpace)
	c.seal = newStep(c.expand(list(identifier("lambda"), list(done, procedure, args),
		list(identifier("call-with-values"), list(identifier("lambda"), list(), list(identifier("apply"), procedure, args)), done))))
}

func (c *examCompiler) compileGivens() {
	c.scope.Declare(slices.Concat(stubs(c.names), c.rubric.Given))
	for _, form := range c.rubric.Given {
		node := c.expand(form) // which first adds the modules that it requires
		c.givens = appendSteps(c.givens, node)
	}
	for _, given := range c.givens {
		for _, global := range given.defines {
			if global.Space == rubricSpace && slices.Contains(c.names, global.Name.String()) {
				c.fail(source.Errorf(given.node.Place().Span, "%s is given, but a question asks the student to define it", global.Name))
			}
		}
		c.resolve(given)
	}
}

func (c *examCompiler) check(written *rubric.Check, borrowed []string) *check {
	compiled := &check{Check: written, choices: map[*syntax.Node]*expression{}}
	call := written.Call
	if call == nil {
		return compiled
	}
	if head := call.Head(); head != nil {
		compiled.isPlain = slices.Contains(c.names, head.Name()) && !slices.Contains(borrowed, head.Name())
	}
	if written.Kind == rubric.AgainstReference {
		var parameters []*syntax.Node
		for _, input := range written.Inputs {
			parameters = append(parameters, input.Name)
			c.compileGenerator(input.Generator, compiled, map[*rubric.Generator]bool{})
		}
		procedure := list(identifier("lambda"), list(parameters...), call)
		gather := list(identifier("lambda"), identifier("all"), identifier("all")) // a given may be called list
		call = list(append([]*syntax.Node{gather, procedure}, compiled.makers...)...)
		call.Span, procedure.Span = written.Call.Span, written.Call.Span
	}
	compiled.call = c.expression(call)
	for _, answer := range written.Answers {
		compiled.answers = append(compiled.answers, c.expression(answer))
	}
	if written.Expected != nil {
		compiled.expected = c.expression(written.Expected)
	}
	return compiled
}

func (c *examCompiler) compileGenerator(g *rubric.Generator, into *check, seen map[*rubric.Generator]bool) {
	if seen[g] {
		return
	}
	seen[g] = true
	for _, choice := range g.Choices {
		if g.Shape == rubric.OneOf {
			into.choices[choice] = c.expression(choice)
		} else if !slices.Contains(into.makers, choice) {
			into.makers = append(into.makers, choice)
		}
	}
	for _, part := range g.Parts {
		c.compileGenerator(part, into, seen)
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
