package expand

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// A Library is the names that every program starts with. It is safe for concurrent use.
type Library struct {
	isPrimitive func(name string) bool
	index       *prelude.Index
	macros      []Macro
	syntax      map[string]*transformer // the core forms and the macros written in Go
	scope       *Scope

	preludeMacros sync.Map // from a name to its *transformer
	templates     sync.Map // from a templateKey to its *rule
}

// NewLibrary joins the core forms, the primitives, the prelude and the macros written in Go.
func NewLibrary(isPrimitive func(name string) bool, index *prelude.Index, macros []Macro) *Library {
	count := len(macros) + len(coreForms)
	l := &Library{isPrimitive: isPrimitive, index: index, macros: macros, syntax: make(map[string]*transformer, count)}
	l.scope = &Scope{library: l, space: core.Library}
	transformers := make([]transformer, count)
	for i := range transformers {
		if i < len(macros) {
			transformers[i].Macro = &macros[i]
		} else {
			form := &coreForms[i-len(macros)]
			transformers[i] = transformer{Macro: &form.Macro, core: form}
		}
		l.syntax[transformers[i].Name] = &transformers[i]
	}
	return l
}

// Definition expands the prelude's definition of a variable, afresh on each call.
// It defines a name in core.Library or, for a sudoku name, in core.Borrower.
func (l *Library) Definition(name string) (*core.Define, error) {
	entry := l.index.Find(name)
	if entry == nil || entry.IsMacro {
		return nil, fmt.Errorf("the prelude has no variable %s", name)
	}
	expanded, _, err := l.load(entry)
	if err != nil {
		return nil, err
	}
	definition, ok := expanded.(*core.Define)
	if !ok {
		return nil, fmt.Errorf("the prelude's %s is not a single definition", name)
	}
	return definition, nil
}

// load expands one of the prelude's forms. It gives the macro too, if the form defines one.
func (l *Library) load(entry *prelude.Definition) (core.Node, *transformer, error) {
	form, err := parser.New(entry.Span(), parser.Options{}).Next()
	if err != nil {
		return nil, nil, err
	}
	scratch := &Scope{library: l, space: core.Library}
	expanded, err := New(l, Options{}).Form(scratch, form)
	if err != nil {
		return nil, nil, err
	}
	if len(expanded.Errors) > 0 {
		return nil, nil, expanded.Errors[0]
	}
	for _, defined := range scratch.names {
		return expanded.Node, defined.syntax, nil
	}
	return expanded.Node, nil, nil
}

// Forms describes the core forms and the public macros written in Go.
// The prelude's index describes its own.
func (l *Library) Forms() []Macro {
	var forms []Macro
	add := func(form Macro) {
		if !prelude.IsPrivate(form.Name) {
			forms = append(forms, form)
		}
	}
	for _, form := range coreForms {
		add(form.Macro)
	}
	for _, macro := range l.macros {
		add(macro)
	}
	return forms
}

// has reports whether the library defines a name, as a variable or as syntax.
func (l *Library) has(name string) bool {
	return l.syntax[name] != nil || l.index.Find(name) != nil || l.isPrimitive(name)
}

// isSudoku reports whether a name is one of those that a student may replace.
func (l *Library) isSudoku(name string) bool {
	entry := l.index.Find(name)
	return entry != nil && entry.IsSudoku()
}

// transformer gives the library's form or macro of this name, or nil.
func (l *Library) transformer(name string) *transformer {
	if found := l.syntax[name]; found != nil {
		return found
	}
	entry := l.index.Find(name)
	if entry == nil || !entry.IsMacro {
		return nil
	}
	cached, found := l.preludeMacros.Load(name)
	if !found {
		cached, _ = l.preludeMacros.LoadOrStore(name, l.preludeMacro(entry))
	}
	return cached.(*transformer)
}

// preludeMacro puts off reading a macro's rules until it is used.
func (l *Library) preludeMacro(entry *prelude.Definition) *transformer {
	load := sync.OnceValues(func() (*transformer, error) {
		_, macro, err := l.load(entry)
		return macro, err
	})
	expand := func(u *Use) (*syntax.Node, error) {
		macro, err := load()
		if err != nil {
			return nil, err
		}
		return macro.Expand(u)
	}
	doc := entry.Doc()
	return &transformer{Macro: &Macro{Name: entry.Name, Usage: cmp.Or(doc.Usage, entry.Name), Expand: expand}}
}
