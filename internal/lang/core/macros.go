package core

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A MacroUse is what the tree remembers of one use of a macro, so that no tool
// has to read the text again or recognize an expansion.
//
// When one of the library's macros expands into others, they all share the use
// that was written, and tell it what they know. So a macro in Scheme that comes
// down to struct or match has their facts.
type MacroUse struct {
	Macro   string
	Library bool // the macro is the library's
	// Form is the use as it was written, and Result is what it became.
	Form, Result *syntax.Node
	// IsBody says that Form only lists the forms of a body, into which the macro spliced its own.
	IsBody bool
	// Visible says that Macro is this macro's name throughout Space, which that of a local macro is not.
	Visible bool
	Space   Space
	// Nearby has the uses of the program's own macros in and around Form, by their forms.
	Nearby map[*syntax.Node]*MacroUse

	Types   []*Type      // that it defines
	Clauses syntax.Nodes // of which it runs the first that fits
	Subject *syntax.Node // the one expression that the clauses are tried on; may be nil
	Guarded *GlobalRef   // the variable that it is a use of, through the contract that it was provided with
	Wraps   bool         // it defines a name as a wrapper around an inner definition of that name
}

// A Type is a struct or a record.
type Type struct {
	Name       string
	VariantOf  string   // the datatype that it is one case of, or ""
	Fields     []string // the ancestors' first
	Procedures map[value.Symbol]value.Arity
}

// UseOf gives the use of the macro that made a piece of syntax, or nil.
func UseOf(node *syntax.Node) *MacroUse {
	if mark, isMarked := node.Mark.(interface{ MacroUse() *MacroUse }); isMarked {
		return mark.MacroUse()
	}
	return nil
}

// IsLibrarys reports whether u is a use of one of the library's macros. It may be nil.
func (u *MacroUse) IsLibrarys() bool { return u != nil && u.Library }

// TypeProcedure gives the arguments of a constructor, accessor or the like that u defines. It may be nil.
func (u *MacroUse) TypeProcedure(name value.Symbol) (arity value.Arity, found bool) {
	for i := 0; u != nil && i < len(u.Types) && !found; i++ {
		arity, found = u.Types[i].Procedures[name]
	}
	return arity, found
}
