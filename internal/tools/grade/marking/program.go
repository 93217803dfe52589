package marking

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// An origin is where a program comes from.
type origin struct {
	files  fs.FS
	path   string
	space  core.Space  // of one of the teacher's programs; "" for a student's
	budget *budget     // nil for the teacher's
	memo   engine.Memo // spares each error report a new reading; may be nil

	borrows []string   // names that get their values from the last of the lenders to have them
	lenders []*program // the teacher's
	stubs   []string   // the borrowed names that the file does not define

	withTests bool     // its test submodule runs too
	observer  observer // may be nil
}

// An observer is told of each session that expands or runs a program.
type observer interface{ Watch(*engine.Session) }

func (o origin) isTeachers() bool { return o.space != "" }

// borrowing gives the origin of a program that has the reference's versions of some names.
func (m *Marker) borrowing(p *program, names []string) origin {
	from := p.origin
	from.borrows, from.lenders = names, []*program{m.reference}
	from.stubs = slices.DeleteFunc(slices.Clone(names), p.binds)
	return from
}

// A program is a main file and all that it requires or loads, compiled form by form.
type program struct {
	origin
	sources  []*source.File
	scope    *expand.Scope
	module   *expand.Module // nil for a file with no #lang line
	steps    []*step
	bindings map[string]core.Global // of the rubric's names
	forms    []formUse              // in the order of the text

	faults       []*source.Diagnostic // what was passed over
	notes        []*source.Diagnostic // what Racket would refuse
	forgiven     []*source.Diagnostic // extra brackets that were ignored
	problems     []string             // what the teacher should look at
	limit        string               // the first that its top level met
	lists, atoms int                  // among the main file's top-level forms
	surveyed     bool
	loaded       *sitting // for the checks to share, if the program is stateless

	onReference map[*question]*testRun // its tests, with the reference's functions
}

// A step is a top-level form.
type step struct {
	node      core.Node
	code      *eval.Code
	defines   []core.Global
	handout   core.Space // of the module that it is from, if that was handed out
	stateless bool
	failed    bool
	skipped   bool // it is not worth running again
}

type formUse struct {
	name string
	at   source.Span
}

func newStep(node core.Node) *step {
	s := &step{node: node, code: eval.Compile(node), stateless: isStateless(node)}
	if define, ok := node.(*core.Define); ok {
		for _, name := range define.Names {
			s.defines = append(s.defines, name.Global)
		}
	}
	return s
}

func appendSteps(steps []*step, nodes ...core.Node) []*step {
	for _, node := range nodes {
		if begin, ok := node.(*core.Begin); ok {
			steps = appendSteps(steps, begin.Forms...)
		} else {
			steps = append(steps, newStep(node))
		}
	}
	return steps
}

// from says which space a step belongs to.
func (s *step) from(space core.Space) *step {
	if isHandout(space) {
		s.handout = space
	}
	return s
}

// stepsOf gives the forms of the modules that are not yet seen, each after those that it requires.
func stepsOf(modules []*expand.Module, seen map[*expand.Module]bool) (steps []*step) {
	for _, module := range modules {
		if !seen[module] {
			seen[module] = true
			steps = append(steps, stepsOf(module.Requires, seen)...)
			for _, s := range appendSteps(nil, module.Forms...) {
				steps = append(steps, s.from(module.Space))
			}
		}
	}
	return steps
}

func (s *step) isDefinitionOf(global core.Global) bool { return slices.Contains(s.defines, global) }

func (p *program) isHandedOut(at source.Span) bool {
	return slices.ContainsFunc(p.steps, func(s *step) bool { return s.handout != "" && s.node.Place().Span.File == at.File })
}

func (p *program) binds(name string) bool { return p.bindings[name] != core.Global{} }

// has reports whether one of the rubric's names has a definition that works.
func (p *program) has(name string) bool {
	global, bound := p.bindings[name]
	works := func(s *step) bool { return !s.failed && s.isDefinitionOf(global) }
	return bound && (slices.Contains(p.borrows, name) || slices.ContainsFunc(p.steps, works))
}

// A compiler reads and expands a program. It runs none of it.
type compiler struct {
	*program
	session  *engine.Session
	asked    []string // the rubric's names
	desk     *desk
	language *language.Language
}

// compile goes on after a faulty form. Its own error is for a file that can't be read at all.
func (m *Marker) compile(ctx context.Context, from origin) (*program, error) {
	ctx, cancel := backstop(ctx, float64(readingLimits().Steps))
	defer cancel()
	files := m.deskOf(from, nil)
	s := newSitting(files)
	c := &compiler{program: &program{origin: from, onReference: map[*question]*testRun{}}, session: s.Session, asked: m.names, desk: files}
	c.configure(m.options)
	if from.stubs == nil && from.memo != nil && from.memo[from.path] == nil {
		s.Config().Memo = from.memo // it only writes there, so no two runs share a literal
	}
	s.serve(from)
	return c.program, s.do(ctx, readingLimits(), func() error {
		loaded, err := c.load()
		if err != nil {
			return err
		}
		c.module, c.scope = loaded.Module, loaded.Scope
		for _, problem := range loaded.Problems {
			c.record(problem)
		}
		for _, form := range loaded.Forms {
			if form.Runs {
				c.steps = append(c.steps, newStep(form.Node).from(form.Space))
			}
		}
		if c.withTests && c.module != nil {
			c.addTests()
		}
		slices.SortStableFunc(c.forms, byPlace)
		return c.bind(m.followed())
	})
}

func (c *compiler) configure(options Options) {
	config, expander := c.session.Config(), &c.session.Expander().Options
	if !c.isTeachers() {
		config.Language = options.Language
		config.Strict, expander.Strict = options.Strict, options.Strict
	}
	expander.OnForm = func(name value.Symbol, at source.Span) {
		if at.Known() {
			c.forms = append(c.forms, formUse{name.String(), at})
		}
	}
}

// load reads a file in a language that shido lacks as plain Scheme, which may be near enough.
func (c *compiler) load() (*survey.Program, error) {
	file, err := c.session.Open(c.path)
	if err != nil {
		return nil, err
	}
	c.sources = []*source.File{file}
	policy, config := engine.Policy{KeepGoing: true, Mend: c.mend}, c.session.Config()
	if c.isTeachers() {
		policy.Scope = c.session.Expander().NewScope(c.space)
	}
	loaded, err := c.session.Load(file, policy)
	refusal, isRefused := errors.AsType[*expand.RefusalError](err)
	if !isRefused || config.Strict || c.isTeachers() {
		return loaded, err
	}
	c.problems = append(c.problems, file.Name+" was marked as plain Scheme, since shido does not have the language "+refusal.Name)
	config.Language = cmp.Or(config.Language, language.Plain)
	return c.session.Load(file, policy)
}

// mend saves what it can of a faulty text, and gives the main file its stubs.
func (c *compiler) mend(text *engine.Text) {
	isMain := text.File == c.sources[0]
	if harmless := c.salvage(text); isMain || !c.includes(text.File.Name) {
		c.forgiven = append(c.forgiven, harmless...)
		for _, fault := range text.Errors {
			c.record(fault)
		}
	}
	text.Errors, text.Space = nil, c.space+text.Space
	if handout := c.desk.handout(filepath.ToSlash(text.File.Name)); handout != "" {
		text.Space = handoutSpace + core.Space(handout)
	}
	if !isMain {
		c.sources = append(c.sources, text.File)
		return
	}
	c.countForms(text)
	switch c.language = text.Language; {
	case !text.Language.FormByForm:
		text.Forms = append(text.Forms, stubs(text.Language.Fold(c.stubs...))...)
	case text.IsModule():
		text.Forms[0].Items = append(text.Forms[0].Items, stubs(c.stubs)...)
	default:
		text.Forms = append(stubs(c.stubs), text.Forms...)
	}
}

func (c *compiler) countForms(text *engine.Text) {
	for _, form := range text.Forms {
		if form.Head() != nil {
			c.lists++
		} else {
			c.atoms++
		}
	}
}

func (c *compiler) addTests() {
	if tests := c.module.Submodule("test"); tests != nil {
		seen := map[*expand.Module]bool{}
		markRequired(c.module, seen)
		c.steps = append(c.steps, stepsOf([]*expand.Module{tests}, seen)...)
	}
}

func markRequired(module *expand.Module, seen map[*expand.Module]bool) {
	if !seen[module] {
		seen[module] = true
		for _, required := range module.Requires {
			markRequired(required, seen)
		}
	}
}

func (p *program) includes(name string) bool {
	return slices.ContainsFunc(p.sources, func(file *source.File) bool { return strings.EqualFold(file.Name, name) })
}

func (c *compiler) record(problem *source.Diagnostic) {
	if problem.Severity == source.Note {
		c.notes = append(c.notes, problem)
	} else if problem.Severity == source.Error && len(c.faults) < maxFaults {
		c.faults = append(c.faults, explain(problem, c.session))
	}
}

// bind finds the variable that each of the rubric's names means inside the file.
func (c *compiler) bind(names []string) error {
	c.bindings = map[string]core.Global{}
	for i, spelling := range c.language.Fold(names...) {
		expanded, err := c.session.Expander().Form(c.scope, identifier(spelling))
		if err != nil {
			return err
		}
		reference, isVariable := expanded.Node.(*core.GlobalRef)
		if isVariable && slices.ContainsFunc(c.steps, func(s *step) bool { return s.isDefinitionOf(reference.Global) }) {
			c.bindings[names[i]] = reference.Global
		}
	}
	return nil
}
