package marking

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/dialect"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An origin is where a program comes from.
type origin struct {
	files       fs.FS
	path        string
	isReference bool
	borrows     []string // names that get the reference's values
	stubs       []string // those of them that the file does not define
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

	faults   []*source.Diagnostic // what was passed over
	notes    []*source.Diagnostic // what Racket would refuse
	forgiven []*source.Diagnostic // extra brackets that were ignored
	problems []string             // what the teacher should look at
	surveyed bool
	loaded   *sitting // for the checks to share, if the program is stateless
}

// A step is a top-level form.
type step struct {
	node      core.Node
	code      *eval.Code
	defines   []core.Global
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

// has reports whether one of the rubric's names has a definition that works.
func (p *program) has(name string) bool {
	global, bound := p.bindings[name]
	works := func(s *step) bool { return !s.failed && slices.Contains(s.defines, global) }
	return bound && (slices.Contains(p.borrows, name) || slices.ContainsFunc(p.steps, works))
}

// A compiler reads and expands a program. It runs none of it.
type compiler struct {
	*program
	session  *engine.Session
	asked    []string // the rubric's names
	included map[*expand.Module]bool
}

// compile goes on after a faulty form. Its own error is for a file that can't be read at all.
func (m *Marker) compile(ctx context.Context, from origin) (*program, error) {
	s := newSitting(from.files)
	c := &compiler{program: &program{origin: from}, session: s.Session, asked: m.names, included: map[*expand.Module]bool{}}
	c.configure(m.options)
	return c.program, s.do(ctx, readingLimits(), func() error {
		text, err := c.read(from.path)
		if err != nil {
			return err
		}
		if text.IsModule() {
			err = c.compileModule(text.Source)
		} else {
			err = c.compileTopLevel(text.Forms)
		}
		if err != nil {
			return err
		}
		slices.SortStableFunc(c.forms, byPlace)
		return c.bind(m.followed(), text.Dialect)
	})
}

func (c *compiler) configure(options Options) {
	config, expander := c.session.Config(), &c.session.Expander().Options
	if !c.isReference {
		config.Dialect, config.ForceDialect = options.Dialect, options.ForceDialect
		config.Strict, expander.Strict = options.Strict, options.Strict
	}
	config.Note = func(note *source.Diagnostic) { c.notes = append(c.notes, note) }
	expander.OnForm = func(name value.Symbol, at source.Span) {
		if at.Known() {
			c.forms = append(c.forms, formUse{name.String(), at})
		}
	}
	expander.Require = func(from *source.File, name string) (expand.Source, error) {
		config.Dialect, config.ForceDialect = 0, false // --lang is for the main file
		text, err := c.read(path.Join(path.Dir(from.Name), name))
		if err != nil {
			return expand.Source{}, err
		}
		return text.Source, nil
	}
}

func (c *compiler) read(name string) (*engine.Text, error) {
	file, err := c.session.Open(name)
	if err != nil {
		return nil, err
	}
	isNew := !c.includes(name)
	c.sources = append(c.sources, file)
	text, err := c.parse(file)
	if err != nil {
		return nil, err
	}
	if harmless := c.salvage(text); isNew {
		c.forgiven = append(c.forgiven, harmless...)
		c.addFaults(text.Errors...)
	}
	if c.isReference {
		text.Space = referenceSpace + text.Space
	}
	return text, nil
}

// parse reads a file in a language that shido lacks as plain Scheme, which may be near enough.
func (c *compiler) parse(file *source.File) (*engine.Text, error) {
	text, err := c.session.Parse(file)
	config := c.session.Config()
	refusal, isRefused := errors.AsType[*expand.RefusalError](err)
	if !isRefused || config.Strict || c.isReference {
		return text, err
	}
	c.problems = append(c.problems, file.Name+" was marked as plain Scheme, since shido does not have the language "+refusal.Name)
	config.ForceDialect = true
	defer func() { config.ForceDialect = false }()
	return c.session.Parse(file)
}

func (p *program) includes(name string) bool {
	return slices.ContainsFunc(p.sources, func(file *source.File) bool { return strings.EqualFold(file.Name, name) })
}

func (c *compiler) addFaults(faults ...*source.Diagnostic) {
	for _, fault := range faults {
		if len(c.faults) < maxFaults {
			c.faults = append(c.faults, explain(fault, c.session))
		}
	}
}

func (c *compiler) compileModule(file expand.Source) (err error) {
	if file.Dialect.IsModule() {
		file.Forms = append(file.Forms, stubs(file.Dialect.Fold(c.stubs...))...)
	} else {
		file.Forms[0].Items = append(file.Forms[0].Items, stubs(c.stubs)...)
	}
	if c.module, err = c.session.Expander().Module(file); err != nil {
		return err
	}
	c.scope = c.session.Expander().Inside(c.module)
	c.addFaults(c.module.Errors...)
	c.include(c.module)
	return nil
}

func (c *compiler) include(modules ...*expand.Module) {
	for _, module := range modules {
		if !c.included[module] {
			c.included[module] = true
			c.include(module.Requires...)
			c.steps = appendSteps(c.steps, module.Forms...)
		}
	}
}

func (c *compiler) compileTopLevel(forms []*syntax.Node) error {
	c.scope = c.session.Expander().TopLevel()
	if c.isReference {
		c.scope = c.session.Expander().NewScope(referenceSpace)
	}
	return c.compileForms(append(stubs(c.stubs), forms...))
}

func (c *compiler) compileForms(forms []*syntax.Node) error {
	c.scope.Declare(forms)
	for _, form := range forms {
		if loaded := c.loadedBy(form); loaded != nil {
			if err := c.compileForms(loaded.Forms); err != nil {
				return err
			}
			continue
		}
		expanded, err := c.session.Expander().Form(c.scope, form)
		if err != nil {
			return err
		}
		c.addFaults(expanded.Errors...)
		c.include(expanded.Requires...)
		c.steps = appendSteps(c.steps, expanded.Node)
	}
	return nil
}

// loadedBy gives the text of a (load "FILE"), so that its forms are recovered and
// followed like the main file's. Any load that it can't stand for is left to run.
func (c *compiler) loadedBy(form *syntax.Node) *engine.Text {
	if !form.IsList() || len(form.Items) != 2 || form.Items[0].Name() != "load" || !form.Items[1].IsString() {
		return nil
	}
	name := path.Join(path.Dir(form.Span.File.Name), form.Items[1].Value.Text())
	if c.includes(name) {
		return &engine.Text{}
	}
	text, _ := c.read(name)
	return text
}

// bind finds the variable that each of the rubric's names means inside the file.
func (c *compiler) bind(names []string, language dialect.Dialect) error {
	c.bindings = map[string]core.Global{}
	for i, spelling := range language.Fold(names...) {
		expanded, err := c.session.Expander().Form(c.scope, identifier(spelling))
		if err != nil {
			return err
		}
		reference, isVariable := expanded.Node.(*core.GlobalRef)
		if isVariable && slices.ContainsFunc(c.steps, func(s *step) bool { return slices.Contains(s.defines, reference.Global) }) {
			c.bindings[names[i]] = reference.Global
		}
	}
	return nil
}

// eachGlobal calls f for each global that node reads or sets.
func eachGlobal(node core.Node, f func(core.Global, source.Span)) {
	core.Walk(node, func(inner core.Node) bool {
		switch n := inner.(type) {
		case *core.GlobalRef:
			f(n.Global, n.Span)
		case *core.SetGlobal:
			f(n.Global, n.Span)
		}
		return true
	})
}
