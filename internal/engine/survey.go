package engine

import (
	"context"
	"errors"
	"io/fs"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/survey"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A report reads no more than this for the sake of a hint, so that it is always quick.
const (
	maxRecalledSize  = 128 << 10
	maxRecalledSteps = 2_000_000
)

// Survey reads and expands a main file, and all that it requires or loads by a
// literal path. It runs nothing. Its error is a limit.
func Survey(ctx context.Context, config Config, file *source.File) (*survey.Program, error) {
	v := newSurveyor(config)
	return v.program, v.session.Do(ctx, func() error { return v.main(file) })
}

// Recall surveys a file in which this session met an error, for the report. It
// leaves the session as it was, and gives what it can.
func (s *Session) Recall(file *source.File) *survey.Program {
	if s == nil {
		return survey.New(nil, false)
	}
	config := s.config
	config.Limits = meter.Limits{Steps: maxRecalledSteps, Memory: config.Limits.Memory}
	v := newSurveyor(config)
	v.maxSize = maxRecalledSize
	v.session.scope.Adopt(s.scope)
	if file != nil && len(file.Text) <= v.maxSize {
		_ = v.session.Do(context.Background(), func() error { return v.main(file) }) // part of a survey serves too
		s.context.Owe(v.session.Steps())                                             // a run may be waiting for a Go func that met the error
	}
	for name, defined := range s.machine.Defined(s.scope.Space()) {
		var procedure core.Node
		if written, ok := defined.Procedure().(inspect.Written); ok {
			procedure = written.Source()
		}
		v.program.Assume(core.Global{Space: s.scope.Space(), Name: name}, procedure)
	}
	return v.program
}

// A surveyor fills in a survey, with a session of its own.
type surveyor struct {
	session *Session
	program *survey.Program
	maxSize int // of a loaded file
	modules map[*expand.Module]bool
	loaded  map[core.Space]bool
}

func newSurveyor(config Config) *surveyor {
	v := &surveyor{
		program: survey.New(Library(), config.NoSudoku),
		maxSize: meter.MaxSourceSize,
		modules: map[*expand.Module]bool{},
		loaded:  map[core.Space]bool{},
	}
	config.Host = native.Host{Files: config.Host.Files}
	config.Note = func(note *source.Diagnostic) { v.found(note) }
	v.session = New(config)
	return v
}

func (v *surveyor) found(problems ...*source.Diagnostic) {
	v.program.Problems = append(v.program.Problems, problems...)
}

// foundReadErrors records a text's read errors, and the stretches between its forms in which they lie.
func (v *surveyor) foundReadErrors(text *Text) {
	v.found(text.Errors...)
	for _, problem := range text.Errors {
		gap := source.Span{File: text.File, End: len(text.File.Text)}
		for _, form := range text.Forms {
			if form.Span.Start > problem.Span.Start {
				gap.End = form.Span.Start
				break
			}
			gap.Start = form.Span.End
		}
		v.program.Faulty = append(v.program.Faulty, gap)
	}
}

// giveUpOn records why a file cannot be surveyed. Only a limit ends the whole survey.
func (v *surveyor) giveUpOn(err error) error {
	var problem *source.Diagnostic
	if errors.As(err, new(*meter.Stop)) || !errors.As(err, &problem) {
		return err
	}
	v.found(problem)
	v.program.Unread = true
	return nil
}

func (v *surveyor) main(file *source.File) error {
	text, err := v.session.Parse(file)
	if err != nil {
		return v.giveUpOn(err)
	}
	if !text.IsModule() {
		return v.topLevel(text)
	}
	v.foundReadErrors(text)
	module, err := v.session.expander.Module(text.Source)
	if err != nil {
		return err
	}
	v.found(module.Errors...)
	v.addModules([]*expand.Module{module})
	return nil
}

func (v *surveyor) addModules(modules []*expand.Module) {
	for _, module := range modules {
		if v.modules[module] {
			continue
		}
		v.modules[module] = true
		v.addModules(module.Requires)
		for _, form := range module.Forms {
			v.program.Add(form)
		}
		v.addModules(module.Submodules)
	}
}

func (v *surveyor) topLevel(text *Text) error {
	v.loaded[text.Space] = true
	v.foundReadErrors(text)
	v.session.scope.Declare(text.Forms)
	for _, form := range text.Forms {
		expanded, err := v.session.expander.Form(v.session.scope, form)
		if err != nil {
			return err
		}
		v.found(expanded.Errors...)
		v.addModules(expanded.Requires)
		v.program.Add(expanded.Node)
		core.Walk(expanded.Node, func(node core.Node) bool {
			if name, args := v.program.LibraryCall(node); name == "load" && len(args) == 1 {
				err = errors.Join(err, v.load(args[0], node == expanded.Node))
			}
			return err == nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// load follows a call of load. If the call is sure to run, its file must exist.
func (v *surveyor) load(argument core.Node, sureToRun bool) error {
	literal, ok := argument.(*core.Const)
	if !ok || !literal.Value.Is(value.KindString) {
		v.program.Unread = true
		return nil
	}
	path := literal.Value.Text()
	file, err := v.session.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = v.session.Open(beside(literal.Span.File, path))
	}
	if pathError := new(fs.PathError); errors.As(err, &pathError) && sureToRun {
		v.found(&source.Diagnostic{Severity: source.Warning, Span: literal.Span, Message: "load can't open " + path + ": " + pathError.Err.Error()})
	}
	if errors.As(err, new(*source.Diagnostic)) {
		return v.giveUpOn(err)
	}
	if err != nil || len(file.Text) > v.maxSize {
		v.program.Unread = true
		return nil
	}
	if v.loaded[v.session.spaceOf(file.Name)] {
		return nil
	}
	text, err := v.session.parse(file, v.session.context.Dialect, true)
	if err != nil {
		return v.giveUpOn(err)
	}
	return v.topLevel(text)
}
