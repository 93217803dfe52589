package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Provide makes a name mean the embedder's variable, in core.Host, in every
// module that does not bind it.
func (e *Expander) Provide(name value.Symbol) { put(&e.provided, name, true) }

// Define makes a name mean a variable of the scope's own, as a definition does.
func (s *Scope) Define(name value.Symbol) core.Global {
	global := core.Global{Space: s.space, Name: name}
	put(&s.names, syntax.Identity{Name: name}, binding{global: global})
	return global
}

// Variable gives the global that a name stands for in an interactive scope. It
// fails for a macro.
func (e *Expander) Variable(scope *Scope, name value.Symbol) (global core.Global, ok bool) {
	if bound, found := scope.find(syntax.Identity{Name: name}); found && bound.origin == defined {
		return bound.global, bound.syntax == nil
	}
	x := expansion{Expander: e, scope: scope}
	means := x.resolveIn(x.here(), syntax.Identity{Name: name})
	if means.origin == free {
		spelling := name.String()
		if scope.space == core.TopLevel || !x.offers(scope, spelling) || e.library.isSudoku(spelling) {
			means.global.Space = scope.space
		}
	}
	return means.global, means.syntax == nil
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
