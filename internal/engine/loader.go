package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Policy says what Load does with a program. The zero Policy reads and
// expands it up to its first fault, and runs nothing.
type Policy struct {
	// Run runs the program, and then those of Submodules that it has. From then on, Eval works inside it.
	Run        bool
	Submodules []string
	// KeepGoing records each fault and goes on. With Run, a file that can't start
	// still makes its sound definitions, so that they can be tried, and then fails.
	KeepGoing bool

	// The rest may be nil.
	Scope *expand.Scope            // for a file with no #lang line, in place of the top level
	Form  func(*syntax.Node) error // deals with each form of such a file, in the loader's place
	Mend  func(*Text)              // may change each text that is read, before it is expanded
}

// Load is the one way in for a program: it reads a main file and what that
// requires, expands it, and does what the policy says. A policy that runs nothing
// follows load where the path is a literal. It gives what it has found even with an error.
func (s *Session) Load(file *source.File, policy Policy) (*program.Program, error) {
	l := s.newLoader(policy)
	return l.program, l.main(file)
}

type loader struct {
	*Session
	policy  Policy
	program *program.Program
	result  value.Value // of the last form that ran

	maxSize  int                     // of a loaded file
	included map[*expand.Module]bool // in the program
	loaded   map[core.Space]bool     // each file that is loaded, and whether it is sure to be
}

func (s *Session) newLoader(policy Policy) *loader {
	return &loader{
		policy: policy, Session: s, program: program.New(s.library, s.config.NoSudoku), result: value.Void,
		maxSize: meter.MaxSourceSize, included: map[*expand.Module]bool{}, loaded: map[core.Space]bool{},
	}
}

func (l *loader) main(file *source.File) error {
	l.expander.HasFile = true
	if l.unfinished != nil {
		l.unfinished.untold = nil // they were typed, and are no part of this file
	}
	if !l.policy.Run && l.policy.KeepGoing {
		require, note := l.expander.Options.Require, l.config.Note
		defer func() { l.expander.Options.Require, l.config.Note = require, note }()
		l.config.Note = func(note *source.Diagnostic) { l.program.Problems = append(l.program.Problems, note) }
		l.expander.Options.Require = func(from *source.File, path string) (expand.Source, error) {
			return l.required(from, path, l.read)
		}
	}
	text, err := l.read(l.Parse(file))
	if err == nil {
		err = l.found(text.Errors...)
	}
	switch {
	case err != nil:
		return err
	case text.IsModule():
		err = l.module(text)
	default:
		if l.policy.Run {
			l.EnterTopLevel()
		}
		l.program.Scope = cmp.Or(l.policy.Scope, l.expander.TopLevel())
		err = l.forms(text, true)
		l.listUnwritten()
	}
	if l.policy.Run && len(l.program.Problems) > 0 {
		err = l.program.Problems[0]
	}
	if l.policy.Run && l.config.Warn != nil {
		return l.warn(file, err)
	}
	return err
}

// read takes in a text that has just been parsed.
func (l *loader) read(text *Text, err error) (*Text, error) {
	if err != nil {
		return nil, err
	}
	if l.policy.Mend != nil {
		l.policy.Mend(text)
	}
	if !slices.ContainsFunc(l.program.Files, func(file *source.File) bool { return file.Name == text.File.Name }) {
		l.program.Files = append(l.program.Files, text.File)
	}
	l.program.Faulty = append(l.program.Faulty, text.unread()...)
	return text, nil
}

// found records faults, and gives the first if the policy is to stop there.
func (l *loader) found(faults ...*source.Diagnostic) error {
	l.program.Problems = append(l.program.Problems, faults...)
	if len(faults) > 0 && !l.policy.KeepGoing {
		return faults[0]
	}
	return nil
}

func (l *loader) module(text *Text) error {
	module, err := l.expander.Module(text.Source)
	if err == nil {
		err = l.found(l.faults(module.Errors, []*expand.Module{module})...)
	}
	if err != nil {
		return err
	}
	l.listUnwritten()
	l.program.Module = module
	l.include(true, module)
	switch {
	case !l.policy.Run:
		l.program.Scope = l.expander.Inside(module)
	case len(l.program.Problems) == 0:
		l.result, err = l.runModule(module, l.policy.Submodules...)
	default:
		err = l.runDefinitions(module)
	}
	return err
}

// include adds modules to the program, each after those that it requires.
func (l *loader) include(runs bool, modules ...*expand.Module) {
	var submodules []*expand.Module
	var add func([]*expand.Module)
	add = func(modules []*expand.Module) {
		for _, module := range modules {
			if !l.included[module] {
				l.included[module] = true
				add(module.Requires)
				l.add(module.Space, runs, module.Forms...)
				submodules = append(submodules, module.Submodules...)
			}
		}
	}
	if add(modules); submodules != nil {
		l.include(false, submodules...)
	}
}

func (l *loader) runDefinitions(module *expand.Module) error {
	l.Enter(module)
	defer l.Begin(module)()
	err := l.Require(module.Requires)
	for _, form := range module.Forms {
		if _, defines := form.(*core.Define); defines && !IsStop(err) {
			_, err = l.RunNode(form)
		}
	}
	return err
}

// forms goes through a file with no #lang line, in which each form may depend on all before it.
func (l *loader) forms(text *Text, runs bool) error {
	l.loaded[l.spaceOf(text.File.Name)] = runs
	l.program.Scope.Declare(text.Forms)
	onlyDefinitions := l.policy.Run && len(text.Errors) > 0
	for _, form := range text.Forms {
		if onlyDefinitions && !seemsDefinition(form) {
			continue
		}
		err := l.form(form, runs)
		if err != nil && l.policy.Run {
			err = l.passOver(err, form.Span, core.Global{Space: l.program.Scope.Space(), Name: value.Intern(form.DefinedName())})
		}
		if err != nil && (!onlyDefinitions || IsStop(err)) {
			return err
		}
	}
	return nil
}

func seemsDefinition(form *syntax.Node) bool {
	head := form.Head()
	return head != nil && (strings.HasPrefix(head.Name(), "define") || head.Name() == "struct")
}

func (l *loader) form(form *syntax.Node, runs bool) (err error) {
	// A small form costs the expander no step, and a file may have millions.
	if !l.policy.Run {
		if err := l.context.Step(1); err != nil {
			return err
		}
	}
	if l.policy.Form != nil {
		return l.policy.Form(form)
	}
	expanded, err := l.expander.Form(l.program.Scope, form)
	if err == nil {
		err = l.found(l.faults(expanded.Errors, expanded.Requires, expanded.Node)...)
	}
	if err != nil {
		return err
	}
	l.include(runs, expanded.Requires...)
	if l.policy.Run {
		return l.run(expanded)
	}
	if path := l.loadedBy(expanded.Node); path != nil {
		followed, err := l.follow(path, runs)
		l.program.Add(l.program.Scope.Space(), runs && !followed, expanded.Node)
		return err
	}
	l.program.Add(l.program.Scope.Space(), runs, expanded.Node)
	core.Walk(expanded.Node, func(node core.Node) bool {
		if path := l.loadedBy(node); path != nil {
			_, err = l.follow(path, false)
		}
		return err == nil
	})
	return err
}

func (l *loader) run(form expand.Form) (err error) {
	if l.add(core.TopLevel, true, form.Node); l.loadedBy(form.Node) != nil {
		l.program.Unread = true
	}
	if err = l.Require(form.Requires); err == nil {
		l.result, err = l.RunNode(form.Node)
	}
	if err != nil {
		l.result = value.Void
		return err
	}
	return l.show(l.result)
}

// add gathers forms, unless they are only to be run.
func (l *loader) add(space core.Space, runs bool, forms ...core.Node) {
	if !l.policy.Run || l.config.Warn != nil {
		l.program.Add(space, runs, forms...)
	}
}

// IsStop reports whether an error is a limit or Ctrl-C, after which nothing more is to run.
func IsStop(err error) bool { return errors.As(err, new(*meter.Stop)) }
