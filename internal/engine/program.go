package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/lexer"
	"github.com/shido-scheme/shido/parser"
)

// A Program is a main file that any number of sessions can run. It never changes.
type Program struct {
	file     *source.File
	compiled *compilation // nil if each session must expand the file itself
}

// A compilation is a module, or else top-level forms with the names that they bind.
type compilation struct {
	module      *expand.Module
	forms       []core.Node
	scope       *expand.Scope
	code        map[core.Node]*eval.Code
	assumptions expand.Assumptions
}

// errNeedsSession stops the compilation of a file that only its session can expand.
var errNeedsSession = errors.New("the program requires a file")

// Compile compiles a text without running any of it. The session must be new,
// and is of no further use.
func (s *Session) Compile(name, text string) (*Program, error) {
	file, err := lexer.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	compiled, requiresFile := new(compilation), false
	s.expander.Options.Assume = &compiled.assumptions
	s.expander.Options.Require = func(*source.File, string) (expand.Source, error) {
		requiresFile = true
		return expand.Source{}, errNeedsSession
	}
	err = s.Do(context.Background(), func() error { return s.compile(file, compiled) })
	if requiresFile || errors.Is(err, errNeedsSession) {
		return &Program{file: file}, nil
	}
	return &Program{file: file, compiled: compiled}, err
}

func (s *Session) compile(file *source.File, into *compilation) error {
	loaded, err := s.Load(file, Policy{Form: func(form *syntax.Node) error {
		expanded, err := s.expander.Form(s.scope, form)
		switch {
		case err != nil:
			return err
		case len(expanded.Errors) > 0 && !into.assumptions.Loads():
			return expanded.Errors[0]
		case len(expanded.Requires) > 0 || into.assumptions.Loads():
			return errNeedsSession
		}
		into.forms = append(into.forms, expanded.Node)
		return nil
	}})
	if err != nil {
		return err
	}
	into.module, into.scope, into.code = loaded.Module, s.scope, map[core.Node]*eval.Code{}
	if into.module != nil {
		into.forms = into.module.Forms
	}
	for _, form := range into.forms {
		into.code[form] = eval.Compile(form)
	}
	return nil
}

// Run is RunFile for a Program.
func (s *Session) Run(program *Program) (value.Value, error) {
	if program == nil || program.file == nil {
		return value.Void, errors.New("the program was not made by Compile")
	}
	compiled := program.compiled
	if compiled == nil || !s.canShare(compiled) {
		return s.RunFile(program.file)
	}
	outer := s.precompiled
	s.precompiled = compiled.code
	defer func() { s.precompiled = outer }()
	if compiled.module != nil {
		return s.runModule(compiled.module)
	}
	s.EnterTopLevel()
	s.scope.Adopt(compiled.scope)
	result := value.Void
	for _, form := range compiled.forms {
		var err error
		if result, err = s.RunNode(form); err == nil {
			err = s.show(result)
		}
		if err != nil {
			return value.Void, err
		}
	}
	return result, nil
}

// canShare reports whether the session's settings are those that Compile assumes.
func (s *Session) canShare(compiled *compilation) bool {
	return s.config.Language == nil && !s.config.Strict && compiled.assumptions.HoldFor(s.expander)
}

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
