package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Scope holds the global names of a module, or of a top level.
type Scope struct {
	library     *Library
	space       core.Space
	language    *language.Language
	base        *LibraryModule // the language's own names; may be nil
	parent      *Scope         // whose names this one sees too
	around      *Scope         // of the module or top level that this one is written in
	module      *Module
	interactive bool // forms come one at a time, so a name may be defined later, or again

	names      map[syntax.Identity]binding
	imports    catalog.Set        // the libraries that were required whole
	submodules map[string]*Module // those that can be required as 'name
	incomplete bool               // a require failed, so nobody knows which names are unbound
	homework   *source.File       // a file that defines some of the sudoku functions itself
	phases
}

// A binding is what an identifier stands for.
type binding struct {
	local  *core.Var
	global core.Global  // names the library's syntax as well as its variables
	syntax *transformer // nil for a variable
	info   Info
	quoted *syntax.Node // the list that a global is defined as, for macros that read a grammar
	guard  *core.Global // if it was provided with a contract

	origin origin
	at     source.Span
}

// origin says how a name came to be bound.
type origin uint8

const (
	defined  origin = iota
	imported        // by require
	foreseen        // its definition is further down the file
	free            // by nothing, so it is the library's name or nobody's
)

// same reports whether two bindings are one variable or one macro.
func (b binding) same(other binding) bool {
	return b.local == other.local && b.global == other.global && b.syntax == other.syntax
}

// Space gives the space that the scope's definitions go to.
func (s *Scope) Space() core.Space { return s.space }

func (s *Scope) isLibrary() bool { return s.space.IsLibrary() }

// isLate reports whether a name may be defined later, or again.
func (s *Scope) isLate() bool { return s.interactive || s.language.Late }

func (s *Scope) find(id syntax.Identity) (binding, bool) {
	for ; s != nil; s = s.parent {
		if found, ok := s.names[id]; ok {
			return found, true
		}
	}
	return binding{}, false
}

// Declare is Foresee for a whole file, which may be a student's own sudoku.
func (s *Scope) Declare(forms []*syntax.Node) {
	for _, form := range forms {
		name := form.Defines()
		if name != nil && s.library.isSudoku(name.Name()) && !isSampleGrid(name.Name()) {
			s.homework = name.Span.File
		}
	}
	s.Foresee(forms)
}

// Foresee looks ahead at a text that will be expanded form by form, so that the
// names it defines hide the library's macros from its first line on.
func (s *Scope) Foresee(forms []*syntax.Node) {
	for _, form := range forms {
		name := form.Defines()
		if name == nil {
			continue
		}
		// A file that is run form by form may use a core form and replace it later.
		hidden := s.library.syntax[name.Name()]
		if hidden != nil && hidden.core != nil && (s.interactive || hidden.Name == "define") {
			continue
		}
		if _, bound := s.names[name.Identity()]; !bound {
			global := core.Global{Space: s.space, Name: name.Value.Symbol()}
			put(&s.names, name.Identity(), binding{global: global, origin: foreseen, at: name.Span})
		}
	}
}

// Adopt copies in the names and macros of another Expander's top level, which
// must not change any more.
func (s *Scope) Adopt(other *Scope) {
	for id, adopted := range other.names {
		put(&s.names, id, adopted)
	}
	for name, module := range other.submodules {
		put(&s.submodules, name, module)
	}
	s.imports = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.imports, other.imports))))
}

// Names lists, sorted, what was defined or imported in the scope, without the library's names.
func (s *Scope) Names() []string {
	var names []string
	for ; s != nil; s = s.parent {
		for id, bound := range s.names {
			if id.Mark == nil && bound.origin != foreseen {
				names = append(names, id.Name.String())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// DefinedAt gives the place at which a name was last bound in the scope, unless it is a library's.
func (s *Scope) DefinedAt(name value.Symbol) (at source.Span, found bool) {
	bound, found := s.find(syntax.Identity{Name: name})
	if !found || bound.origin == foreseen {
		return at, false
	}
	return bound.at, !bound.global.Space.IsLibrary()
}
