package engine

import (
	"errors"
	"slices"
	"sync"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// A fitting is a Program compiled for one session: for its files, its settings
// and its embedder's names. It serves every session that is like that one.
type fitting struct {
	*compilation // nil if the program must be expanded as it runs, as when it loads a file

	settings      settings
	before, after *expand.Expander
	required      []*source.File
	modules       []*expand.Module // of those files
}

// settings are the parts of a Config that bear on code.
type settings struct {
	language         *language.Language
	strict, noSudoku bool
}

func (s *Session) settings() settings {
	return settings{s.config.Language, s.config.Strict, s.config.NoSudoku}
}

// fittings are a Program's latest, newest first.
type fittings struct {
	sync.Mutex
	list []*fitting
}

const maxFittings = 4

func (all *fittings) add(f *fitting) {
	all.Lock()
	defer all.Unlock()
	all.list = append([]*fitting{f}, all.list[:min(len(all.list), maxFittings-1)]...)
}

func (all *fittings) find(s *Session) *fitting {
	all.Lock()
	list := all.list
	all.Unlock()
	if i := slices.IndexFunc(list, s.suits); i >= 0 {
		return list[i]
	}
	return nil
}

// Prepare is Compile for this session, under its limits. It changes nothing in it.
func (s *Session) Prepare(name, text string) (*Program, error) {
	program, err := newProgram(name, text)
	if err == nil {
		_, err = s.fit(program)
	}
	return program, err
}

// fit compiles a program in a copy of the session. That costs this one no
// steps, so that a program's first run takes as many as its second.
func (s *Session) fit(program *Program) (*fitting, error) {
	f := &fitting{settings: s.settings(), before: s.expander.Copy(expand.Options{})}
	compiler := newSurveyor(s.config).Session
	compiler.expander = s.expander.Copy(compiler.expander.Options)
	compiler.expander.Serve(compiler.context)
	compiler.scope = compiler.expander.TopLevel()
	compiler.expander.Options.Require = func(from *source.File, path string) (expand.Source, error) {
		return compiler.required(from, path, func(text *Text, err error) (*Text, error) {
			if err == nil {
				f.required = append(f.required, text.File)
			}
			return text, err
		})
	}
	var err error
	if f.compilation, err = compiler.compile(s.context.Context(), program.file); err != nil && !errors.Is(err, errNeedsSession) {
		return nil, err
	}
	f.after = compiler.expander.Copy(expand.Options{})
	for _, file := range f.required {
		if module := f.after.Known(s.spaceOf(file.Name)); module != nil {
			f.modules = append(f.modules, module)
		}
	}
	program.fitted.add(f)
	return f, nil
}

// suits reports whether compiling for this session would give a fitting's code.
func (s *Session) suits(f *fitting) bool {
	if f.settings != s.settings() || !s.expander.ProvidesLike(f.before) {
		return false
	}
	if f.compilation == nil {
		return true
	}
	if top := s.expander.TopLevel(); f.module == nil && (top.Prepares() || !top.IsBetween(f.before.TopLevel(), f.after.TopLevel())) {
		return false
	}
	for _, module := range f.modules {
		// A session has one instance of each file, which all its programs share.
		if known := s.expander.Known(module.Space); known != module && (known != nil || f.before.Known(module.Space) != nil) {
			return false
		}
	}
	return !slices.ContainsFunc(f.required, func(file *source.File) bool {
		now, err := s.Open(file.Name)
		return err != nil || now.Text != file.Text
	})
}

// teach leaves an expander with the modules that it would have, had it made the code itself.
func (f *fitting) teach(e *expand.Expander) {
	for _, module := range f.modules {
		e.Learn(module)
	}
	if f.module != nil {
		e.Learn(f.module)
	}
}
