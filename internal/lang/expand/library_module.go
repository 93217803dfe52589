package expand

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// A LibraryModule is a module that comes with shido: Scheme definitions, with
// primitives and macros in Go. Unlike a program's module it is expanded one
// definition at a time, as each is needed. Once open, it never changes.
type LibraryModule struct {
	Path     string // "" for the standard names
	Index    *prelude.Index
	Families []native.Family

	scope      *Scope
	macros     []Macro
	syntax     map[string]*transformer // the forms that are written in Go
	primitives map[string]*native.Primitive
	exports    map[value.Symbol]binding
	implicit   map[string]bool               // the exports such as #%app
	expanded   map[value.Symbol]*core.Define // made by forms such as struct, which can't wait
	lazyMacros sync.Map                      // from a name to its *transformer
}

func (l *Library) newModule(path string, index *prelude.Index) *LibraryModule {
	m := &LibraryModule{Path: path, Index: index, Families: l.parts.Primitives(path), macros: l.parts.Macros(path)}
	m.scope = &Scope{library: l, space: core.LibrarySpace(path), language: language.Plain}
	count := 0
	for _, family := range m.Families {
		count += len(family.Primitives)
	}
	m.primitives = make(map[string]*native.Primitive, count)
	for _, family := range m.Families {
		for i := range family.Primitives {
			m.primitives[family.Primitives[i].Name()] = &family.Primitives[i]
		}
	}
	m.syntax = make(map[string]*transformer, 2*len(m.macros)) // with room for the core forms
	transformers := make([]transformer, len(m.macros))
	for i := range m.macros {
		transformers[i] = transformer{Macro: &m.macros[i], home: m.scope}
		m.syntax[m.macros[i].Name] = &transformers[i]
	}
	return m
}

// open binds the module's names, and expands the forms that are not plain definitions.
// It exports what it defines without a %, and whatever it provides.
func (m *LibraryModule) open() error {
	bind := func(name string) {
		global := core.Global{Space: m.scope.space, Name: value.Intern(name)}
		put(&m.scope.names, syntax.Identity{Name: global.Name}, binding{global: global, syntax: m.transformer(name)})
	}
	reserve(&m.scope.names, len(m.primitives)+len(m.syntax)+len(m.Index.All()))
	for name := range m.primitives {
		bind(name)
	}
	for name := range m.syntax {
		bind(name)
	}
	for _, definition := range m.Index.All() {
		bind(definition.Name)
	}
	module := &Module{Language: language.Plain}
	if err := m.expandDeclarations(module); err != nil {
		return fmt.Errorf("the library %s is faulty: %w", m.Path, err)
	}
	reserve(&m.exports, len(module.exports))
	for id, bound := range m.scope.names {
		if bound.origin == defined && id.Mark == nil && !prelude.IsPrivate(id.Name.String()) {
			put(&m.exports, id.Name, bound)
		}
	}
	for _, provided := range module.exports {
		if macro := provided.syntax; macro != nil && prelude.IsPrivate(macro.Name) && provided.global.Space == m.Space() {
			renamed := *macro.Macro // for errors, as when %define is provided as define
			renamed.Name, macro.Macro = provided.name.String(), &renamed
		}
		put(&m.exports, provided.name, provided.binding)
	}
	for name, bound := range m.exports {
		if bound.syntax != nil && strings.HasPrefix(name.String(), "#%") {
			put(&m.implicit, name.String(), true)
		}
	}
	return nil
}

func (m *LibraryModule) expandDeclarations(into *Module) error {
	var forms []*syntax.Node
	for _, declaration := range m.Index.Declarations() {
		form, err := parser.New(declaration.Span(), parser.Options{}).Next()
		if err != nil {
			return err
		}
		forms = append(forms, form)
	}
	m.scope.module = into
	err := New(m.scope.library, Options{Strict: true}).begin(m.scope).fillModule(forms)
	if m.scope.module = nil; err != nil {
		return err
	}
	if len(into.Errors) > 0 {
		return fmt.Errorf("%s: %w", into.Errors[0].Span, into.Errors[0])
	}
	for _, node := range into.Forms {
		definition, ok := node.(*core.Define)
		if !ok {
			return fmt.Errorf("%s is not a definition", node.Place().Span)
		}
		for _, name := range definition.Names {
			put(&m.expanded, name.Global.Name, definition)
		}
	}
	return nil
}

// Space gives the space of the module's globals.
func (m *LibraryModule) Space() core.Space { return m.scope.space }

// Primitive gives the declaration of a name, or nil if it is not a primitive.
func (m *LibraryModule) Primitive(name string) *native.Primitive { return m.primitives[name] }

// Export gives the global behind a name that requiring the module binds, or the zero Global.
func (m *LibraryModule) Export(name value.Symbol) core.Global { return m.exports[name].global }

// Exports lists, sorted, the names that requiring the module binds.
func (m *LibraryModule) Exports() []value.Symbol {
	names := slices.AppendSeq(make([]value.Symbol, 0, len(m.exports)), maps.Keys(m.exports))
	slices.SortFunc(names, func(a, b value.Symbol) int { return cmp.Compare(a.String(), b.String()) })
	return names
}

// Declared gives the definition of a variable that a form such as struct made, or nil.
func (m *LibraryModule) Declared(name value.Symbol) *core.Define { return m.expanded[name] }

// Definition expands the Scheme definition of a variable, or gives nil if there is none.
// It defines a name in the module's space or, for a sudoku name, in core.Borrower.
func (m *LibraryModule) Definition(name string) (*core.Define, error) {
	entry := m.Index.Find(name)
	if entry == nil || entry.IsMacro {
		return nil, nil
	}
	expanded, _, err := m.load(entry)
	if err != nil {
		return nil, err
	}
	definition, ok := expanded.(*core.Define)
	if !ok {
		return nil, fmt.Errorf("the prelude's %s is not a single definition", name)
	}
	return definition, nil
}

// load expands one of the module's forms. It gives the macro too, if the form defines one.
func (m *LibraryModule) load(entry *prelude.Definition) (core.Node, *transformer, error) {
	form, err := parser.New(entry.Span(), parser.Options{}).Next()
	if err != nil {
		return nil, nil, err
	}
	scratch := &Scope{library: m.scope.library, space: m.scope.space, language: language.Plain, parent: m.scope}
	expanded, err := New(scratch.library, Options{}).Form(scratch, form)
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

// has reports whether the module defines a name, as a variable or as syntax.
func (m *LibraryModule) has(name string) bool {
	return m.syntax[name] != nil || m.Index.Find(name) != nil || m.primitives[name] != nil
}

// transformer gives the module's form or macro of this name, or nil.
func (m *LibraryModule) transformer(name string) *transformer {
	if found := m.syntax[name]; found != nil {
		return found
	}
	entry := m.Index.Find(name)
	if entry == nil || !entry.IsMacro {
		return nil
	}
	cached, found := m.lazyMacros.Load(name)
	if !found {
		cached, _ = m.lazyMacros.LoadOrStore(name, m.lazyMacro(entry))
	}
	return cached.(*transformer)
}

// lazyMacro puts off reading a macro's rules until it is used.
func (m *LibraryModule) lazyMacro(entry *prelude.Definition) *transformer {
	load := sync.OnceValues(func() (*transformer, error) {
		_, macro, err := m.load(entry)
		return macro, err
	})
	expand := func(u *Use) (*syntax.Node, error) {
		macro, err := load()
		if err != nil {
			return nil, err
		}
		return macro.Expand(u)
	}
	return &transformer{Macro: &Macro{Name: entry.Name, Usage: cmp.Or(entry.Doc().Usage, entry.Name), Expand: expand}}
}
