package expand

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// Parts are what a Library is made of. The path "" asks for the standard names.
type Parts struct {
	Languages  language.List
	Prelude    *prelude.Index
	Libraries  fs.FS // the files of the libraries that must be required
	Primitives func(path string) []native.Family
	Macros     func(path string) []Macro
	NewMachine func(*Library) Machine
}

// A Library is the standard names, which every program starts with, and the
// modules that a program can require by name. It is safe for concurrent use.
type Library struct {
	*LibraryModule // the standard names

	parts     Parts
	modules   sync.Map // from a path to a func() (*LibraryModule, error)
	offered   sync.Once
	offerers  map[string]string // for each name, a library that exports it
	templates sync.Map          // from a templateKey to its *rule
}

// NewLibrary joins the core forms, the primitives, the prelude and the macros written in Go.
func NewLibrary(parts Parts) *Library {
	l := &Library{parts: parts}
	l.LibraryModule = l.newModule("", parts.Prelude)
	transformers := make([]transformer, len(coreForms))
	for i := range coreForms {
		transformers[i] = transformer{Macro: &coreForms[i].Macro, core: &coreForms[i]}
		l.syntax[transformers[i].Name] = &transformers[i]
	}
	for i := range syntaxMacros {
		l.syntax[syntaxMacros[i].Name] = &transformer{Macro: &syntaxMacros[i]}
	}
	return l
}

// Module gives the module at a path such as srfi/1, opening it if need be. It
// gives nil if the path has no file and no primitives, as with a library of standard names alone.
func (l *Library) Module(path string) (*LibraryModule, error) {
	if isUnlinked(path) {
		return nil, nil //nolint:nilnil // no such module is an answer, not an error
	}
	open, found := l.modules.Load(path)
	if !found {
		index, err := prelude.Open(l.parts.Libraries, path)
		if err != nil || index == nil && (path == "" || l.parts.Primitives(path) == nil) {
			return nil, err // and is not kept, or programs could fill the memory with paths
		}
		open, _ = l.modules.LoadOrStore(path, sync.OnceValues(func() (*LibraryModule, error) {
			module := l.newModule(path, cmp.Or(index, new(prelude.Index)))
			return module, module.open()
		}))
	}
	return open.(func() (*LibraryModule, error))()
}

func isUnlinked(path string) bool { return native.Pictures == nil && catalog.Draws(path) }

// ModuleOf gives the module that defines the globals of a space, or nil if it is a program's.
func (l *Library) ModuleOf(space core.Space) *LibraryModule {
	if space == core.Library {
		return l.LibraryModule
	}
	if !space.IsLibrary() {
		return nil
	}
	module, _ := l.Module(space.LibraryPath()) // it opened, or nothing would name its space
	return module
}

// Paths lists the libraries that have a module, those of the languages last.
func (l *Library) Paths() []string {
	paths := l.plainLibraries()
	for _, candidate := range l.parts.Languages {
		if module, _ := l.Module(candidate.Library); module != nil && !candidate.FormByForm {
			paths = append(paths, candidate.Library)
		}
	}
	return paths
}

func (l *Library) plainLibraries() []string {
	return slices.DeleteFunc(slices.DeleteFunc(prelude.Paths(l.parts.Libraries), isUnlinked), func(path string) bool {
		return slices.ContainsFunc(l.parts.Languages, func(candidate *language.Language) bool { return candidate.Library == path })
	})
}

// Offering gives a library that a program could require for a name, or "". It opens them all.
func (l *Library) Offering(name string) string {
	l.offered.Do(func() {
		for _, path := range slices.Backward(l.plainLibraries()) {
			if module, err := l.Module(path); err == nil {
				for exported := range module.exports {
					put(&l.offerers, exported.String(), path)
				}
			}
		}
	})
	return l.offerers[name]
}

// Forms describes the module's forms that are written in Go. Its Index describes the others.
func (m *LibraryModule) Forms() (forms []Macro) {
	if m.Path != "" {
		return m.macros // a private one may be provided under another name
	}
	for _, form := range coreForms {
		forms = append(forms, form.Macro)
	}
	return slices.DeleteFunc(slices.Concat(forms, m.macros, syntaxMacros), func(form Macro) bool { return prelude.IsPrivate(form.Name) })
}

// isSudoku reports whether a name is one of those that a student may replace.
func (l *Library) isSudoku(name string) bool {
	entry := l.Index.Find(name)
	return entry != nil && entry.IsSudoku()
}
