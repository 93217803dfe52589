package expand

import (
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Provide makes a name mean the embedder's variable, in core.Host, in every
// module that does not bind it.
func (e *Expander) Provide(name value.Symbol) {
	put(&e.provided, name, true)
	e.latest = variable{}
}

// Define makes a name mean a variable of the scope's own, as a definition does.
func (s *Scope) Define(name value.Symbol) core.Global {
	global := core.Global{Space: s.space, Name: name}
	put(&s.names, syntax.Identity{Name: name}, binding{global: global})
	return global
}

// A variable is an answer of Variable. The latest is kept until a name may have
// changed its meaning, since a host asks for one again and again.
type variable struct {
	scope  *Scope
	name   value.Symbol
	global core.Global
}

// Adopt copies the names of another Expander's scope to the top level.
func (e *Expander) Adopt(scope *Scope) {
	e.top.Adopt(scope)
	e.latest = variable{}
}

// Variable gives what a name stands for in an interactive scope. It
// fails for a macro.
func (e *Expander) Variable(scope *Scope, name value.Symbol) (offer Offer, ok bool) {
	if e.latest.scope == scope && e.latest.name == name {
		return Offer{Variable: e.latest.global}, true
	}
	if bound, found := scope.find(syntax.Identity{Name: name}); found && bound.origin == defined {
		if bound.syntax == nil {
			e.latest = variable{scope, name, bound.global}
		}
		return Offer{Variable: bound.global}, bound.syntax == nil
	}
	x := expansion{Expander: e, scope: scope}
	means := x.resolveIn(x.here(), syntax.Identity{Name: name})
	if means.origin == free {
		spelling := name.String()
		if scope.space == core.TopLevel || !x.offers(scope, spelling) || e.library.isSudoku(spelling) {
			means.global.Space = scope.space
		}
	}
	return Offer{means.global, means.guard}, means.syntax == nil
}

// Assumptions are what code that was expanded ahead of time takes for granted
// about the interpreter that will run it.
type Assumptions struct {
	provided map[value.Symbol]bool // for each name that matters, whether the embedder defines it
	loads    bool
}

// HoldFor reports whether an Expander would make the same code.
func (a *Assumptions) HoldFor(e *Expander) bool {
	for name, assumed := range a.provided {
		if e.provided[name] != assumed {
			return false
		}
	}
	return true
}

// Loads reports whether the code may load a file, whose macros nobody can foresee.
func (a *Assumptions) Loads() bool { return a.loads }

// noteFree records the use of a name that the program does not bind.
func (a *Assumptions) noteFree(name value.Symbol, found binding, scope *Scope) {
	switch {
	case a == nil:
	case scope.isLate() && name.String() == "load":
		a.loads = true
	case found.syntax != nil || found.origin == imported || !scope.interactive && scope.library.has(name.String()):
		put(&a.provided, name, false)
	}
}

// expect takes a name that is bound nowhere to be the embedder's.
func (a *Assumptions) expect(name value.Symbol) core.Global {
	put(&a.provided, name, true)
	return core.Global{Space: core.Host, Name: name}
}

// ProvideLibrary makes a path that a program requires mean some variables of the embedder's. It gives their space.
func (e *Expander) ProvideLibrary(path string, names []value.Symbol) core.Space {
	library := &LibraryModule{exports: map[value.Symbol]binding{}}
	for _, name := range names {
		library.exports[name] = binding{global: core.Global{Space: hostSpace(path), Name: name}}
	}
	put(&e.providedLibraries, path, library)
	return hostSpace(path)
}

func hostSpace(path string) core.Space { return core.Host + core.Space(" "+path) }

// HostSpaces lists the spaces of all that the embedder has provided.
func (e *Expander) HostSpaces() []core.Space {
	spaces := []core.Space{core.Host}
	for path := range e.providedLibraries {
		spaces = append(spaces, hostSpace(path))
	}
	return spaces
}

// Inherit gives a new Expander what another's embedder has provided, and the names of a scope at its top level.
func (e *Expander) Inherit(from *Expander, scope *Scope) {
	e.provided, e.providedLibraries = maps.Clone(from.provided), maps.Clone(from.providedLibraries)
	e.top.preparations = slices.Clone(from.top.preparations)
	e.Adopt(scope)
}

// Copy makes an Expander that knows all that e does, and goes its own way.
func (e *Expander) Copy(options Options) *Expander {
	copied := New(e.library, options)
	copied.Inherit(e, e.top)
	copied.modules = maps.Clone(e.modules)
	return copied
}

// ProvidesLike reports whether two embedders have provided the same names.
func (e *Expander) ProvidesLike(other *Expander) bool {
	return maps.Equal(e.provided, other.provided) && maps.EqualFunc(e.providedLibraries, other.providedLibraries, func(a, b *LibraryModule) bool {
		return maps.EqualFunc(a.exports, b.exports, binding.same)
	})
}

// IsBetween reports whether each name of a top level means what it did before some forms were expanded, or after.
func (s *Scope) IsBetween(before, after *Scope) bool {
	return isBetween(s.names, before.names, after.names, binding.same) &&
		isBetween(s.submodules, before.submodules, after.submodules, func(a, b *Module) bool { return a == b }) &&
		!slices.ContainsFunc(s.imports, func(path string) bool { return !slices.Contains(after.imports, path) }) &&
		!slices.ContainsFunc(before.imports, func(path string) bool { return !slices.Contains(s.imports, path) })
}

func isBetween[K comparable, V any](now, before, after map[K]V, same func(V, V) bool) bool {
	for key := range before {
		if _, kept := now[key]; !kept {
			return false
		}
	}
	for key, item := range now {
		earlier, was := before[key]
		later, will := after[key]
		if (!was || !same(item, earlier)) && (!will || !same(item, later)) {
			return false
		}
	}
	return true
}

// Known gives the module that a require of a file would use without expanding it again, or nil.
func (e *Expander) Known(space core.Space) *Module { return e.modules[space] }

// Learn makes a module that another Expander made the one that is Known.
func (e *Expander) Learn(module *Module) { put(&e.modules, module.Space, module) }

// An Offer is a variable, as an embedder may have it.
type Offer struct {
	Variable core.Global
	Guard    *core.Global // if it has a contract; see contracts.go
}

// Offers gives the variables that a module provides, by the names that it gives them.
func (m *Module) Offers() map[string]Offer {
	variables := make(map[string]Offer, len(m.exports))
	for _, e := range m.exports {
		if e.syntax == nil {
			variables[e.name.String()] = Offer{e.global, e.guard}
		}
	}
	return variables
}
