package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/lexer"
	"github.com/shido-scheme/shido/parser"
)

// A Program is a main file that any number of sessions can run at once.
type Program struct {
	file     *source.File
	portable *compilation // nil if the code depends on the session's files
	fitted   *fittings
}

// Name gives the name that the program was compiled under.
func (p *Program) Name() string { return p.file.Name }

// A compilation is a module, or else top-level forms with the names that they bind.
type compilation struct {
	module      *expand.Module
	forms       []expand.Form
	scope       *expand.Scope
	code        map[core.Node]*eval.Code
	assumptions expand.Assumptions
}

// errNeedsSession stops the compilation of a file that only its session can expand.
var errNeedsSession = errors.New("the program must be expanded as it runs")

// errNoProgram is for a zero Program.
var errNoProgram = errors.New("the program was not made by Compile")

func newProgram(name, text string) (*Program, error) {
	file, err := lexer.Decode(name, []byte(text))
	return &Program{file: file, fitted: new(fittings)}, err
}

// Compile compiles a text without running any of it. The session must be new,
// and is of no further use.
func (s *Session) Compile(name, text string) (*Program, error) {
	program, err := newProgram(name, text)
	if err != nil {
		return nil, err
	}
	requiresFile := false
	s.expander.Options.Require = func(*source.File, string) (expand.Source, error) {
		requiresFile = true
		return expand.Source{}, errNeedsSession
	}
	program.portable, err = s.compile(context.Background(), program.file)
	if requiresFile || errors.Is(err, errNeedsSession) {
		program.portable, err = nil, nil
	}
	return program, err
}

func (s *Session) compile(ctx context.Context, file *source.File) (*compilation, error) {
	into := &compilation{scope: s.scope, code: map[core.Node]*eval.Code{}}
	s.expander.Options.Assume = &into.assumptions
	printed := false
	s.expander.Options.OnOutput = func(string) error { printed = true; return nil }
	expandForm := func(form *syntax.Node) error {
		expanded, err := s.expander.Form(s.scope, form)
		switch {
		case err != nil:
			return err
		case into.assumptions.Loads():
			return errNeedsSession
		case len(expanded.Errors) > 0:
			return expanded.Errors[0]
		case slices.ContainsFunc(expanded.Requires, func(m *expand.Module) bool { return m.Name != "" }):
			return errNeedsSession // a module form at the top level makes a new module on each run
		}
		into.forms = append(into.forms, expanded)
		return s.compileAll(into.code, expanded.Requires, expanded.Node)
	}
	err := s.Do(ctx, func() error {
		loaded, err := s.Load(file, Policy{Form: expandForm})
		if into.module = loaded.Module; err != nil || into.module == nil {
			return err
		}
		return s.compileAll(into.code, into.module.Requires, into.module.Forms...)
	})
	switch {
	case err != nil:
		return nil, err
	case printed || s.expander.TopLevel().Prepares():
		return nil, errNeedsSession // macros have printed, or keep state at the top level
	}
	return into, nil
}

// compileAll compiles some forms, and the modules that they require.
func (s *Session) compileAll(code map[core.Node]*eval.Code, requires []*expand.Module, forms ...core.Node) (err error) {
	for _, module := range requires {
		if !s.instances[module] {
			s.Begin(module)() // which in this session only marks it as done
			if err := s.compileAll(code, module.Requires, module.Forms...); err != nil {
				return err
			}
		}
	}
	for _, form := range forms {
		if code[form], err = s.machine.Compile(form); err != nil {
			return err
		}
	}
	return nil
}

// Run is RunFile for a Program.
func (s *Session) Run(program *Program) (value.Value, error) {
	if program == nil || program.file == nil {
		return value.Void, errNoProgram
	}
	if compiled := s.codeOf(program); compiled != nil {
		return s.runCompiled(compiled)
	}
	return s.RunFile(program.file)
}

// codeOf gives code that suits this session. If there is none, running the text will say why.
func (s *Session) codeOf(program *Program) *compilation {
	if c := program.portable; c != nil && s.config.Language == nil && !s.config.Strict && c.assumptions.HoldFor(s.expander) {
		return c
	}
	f := program.fitted.find(s)
	if f == nil {
		f, _ = s.fit(program)
	}
	if f == nil || f.compilation == nil || !f.assumptions.HoldFor(s.expander) {
		return nil
	}
	f.teach(s.expander)
	return f.compilation
}

func (s *Session) runCompiled(compiled *compilation) (result value.Value, err error) {
	outer := s.precompiled
	s.precompiled = compiled.code
	defer func() { s.precompiled = outer }()
	if compiled.module != nil {
		return s.runModule(compiled.module)
	}
	s.EnterTopLevel()
	s.expander.Adopt(compiled.scope)
	result = value.Void
	for _, form := range compiled.forms {
		if err = s.Require(form.Requires); err == nil {
			result, err = s.RunNode(form.Node)
		}
		if err == nil {
			err = s.show(result)
		}
		if err != nil {
			return value.Void, err
		}
	}
	return result, nil
}

// RunAside runs a Program that is a module, and leaves Eval working where it was.
func (s *Session) RunAside(program *Program) (*expand.Module, error) {
	if program == nil || program.file == nil {
		return nil, errNoProgram
	}
	scope, language := s.scope, s.language
	defer func() { s.scope = scope; s.speak(language) }()
	if compiled := s.codeOf(program); compiled != nil && compiled.module != nil {
		s.expander.Learn(compiled.module)
		_, err := s.runCompiled(compiled)
		return compiled.module, err
	}
	text, err := whole(s.Parse(program.file))
	if err != nil {
		return nil, err
	}
	if !text.IsModule() {
		return nil, source.Errorf(source.Span{}, "%s has no #lang line, so it is not a module", program.file.Name).
			WithHint("start it with #lang racket, and provide its names")
	}
	loaded, err := s.Load(program.file, Policy{Run: true})
	return loaded.Module, err
}

// HasRun reports whether a module has run, and no other of its name has since.
func (s *Session) HasRun(module *expand.Module) bool { return s.instances[module] }

// EvalText is Eval for an embedder's string. One with a #lang line is a main file.
func (s *Session) EvalText(text string) (value.Value, error) {
	file, err := lexer.Decode(cmp.Or(s.config.TextName, "eval"), []byte(text))
	if err != nil {
		return value.Void, err
	}
	if _, _, _, isMain := parser.Header(file); isMain {
		return s.RunFile(file)
	}
	forms, err := s.ParseForms(file)
	if err != nil {
		return value.Void, err
	}
	s.scope.Foresee(forms)
	return s.evalAll(forms)
}
