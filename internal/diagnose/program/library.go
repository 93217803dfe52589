package program

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// Offers reports whether the library has a variable that the program may use.
func (p *Program) Offers(name string) bool {
	if p.library == nil || prelude.IsPrivate(name) {
		return false
	}
	if definition := p.library.Prelude.Find(name); definition != nil {
		return !definition.IsMacro && (!p.noSudoku || !definition.IsLesson())
	}
	return p.library.Primitive(name) != nil
}

// LibraryNames lists the variables and the forms that the program may use.
func (p *Program) LibraryNames() (names []string) {
	if p.library == nil {
		return nil
	}
	if p.Scope != nil {
		if own, isClosed := p.Scope.LanguageNames(); isClosed {
			return own
		}
	}
	for _, entry := range p.library.Entries() {
		if !entry.Lesson || !p.noSudoku {
			names = append(names, entry.Name)
		}
	}
	return names
}

// isStandardAtLevels reports whether a global is a teaching language's own version of a name, which only checks more.
func isStandardAtLevels(global core.Global) bool {
	same := []string{"first", "second", "third", "fourth", "rest", "cons", "append", "map", "filter", "foldl", "foldr", "andmap", "ormap"}
	return global.Space == core.LibrarySpace("htdp/asl") && slices.Contains(same, global.Name.String())
}

// LibraryName gives the library's name that an expression refers to, or "".
func (p *Program) LibraryName(node core.Node) string {
	ref, ok := node.(*core.GlobalRef)
	if !ok {
		return ""
	}
	name := ref.Global.Name.String()
	if ref.Global.Space == core.Library || isStandardAtLevels(ref.Global) || !ref.Global.Space.IsLibrary() && p.definitions[ref.Global] == nil && !p.changed[ref.Global] && p.Offers(name) {
		return name
	}
	return ""
}

// LibraryEffects gives what the library's procedure that an expression refers to may do. For any other it gives Pure.
func (p *Program) LibraryEffects(node core.Node) native.Effects {
	ref, ok := node.(*core.GlobalRef)
	if !ok || p.library == nil {
		return native.Pure
	}
	global := ref.Global
	if p.LibraryName(ref) != "" {
		global.Space = core.Library
	}
	return p.library.Effects.OfGlobal(global)
}

// LibraryCall gives the name and the arguments of a call of a library procedure, or else "".
func (p *Program) LibraryCall(node core.Node) (name string, args []core.Node) {
	if call, ok := node.(*core.Call); ok {
		return p.LibraryName(call.Procedure), call.Args
	}
	return "", nil
}

// Primitive gives the library's procedure with a name, if it is written in Go.
func (p *Program) Primitive(name string) *native.Procedure {
	if !p.Offers(name) || p.library.Prelude.Find(name) != nil || p.library.Primitive(name).IsVariable() {
		return nil
	}
	return p.library.Procedure(p.library.Primitive(name))
}

// LibraryArities gives the arguments that a library procedure takes, or nil if that is not known.
func (p *Program) LibraryArities(name string) []value.Arity {
	arities, asked := p.arities[name]
	if asked || !p.Offers(name) {
		return arities
	}
	if primitive := p.Primitive(name); primitive != nil {
		arities = primitive.Arities()
	} else if p.library.Prelude.Find(name) != nil {
		if definition, err := p.library.Syntax.Definition(name); err == nil {
			arities = p.Arities(definition.Value)
		}
	}
	p.arities[name] = arities
	return arities
}

// IsUnbound reports whether an expression is a name that neither the program nor the library defines.
func (p *Program) IsUnbound(node core.Node) bool {
	switch n := node.(type) {
	case *core.Bad:
		return errors.As(n.Error, new(*expand.UnboundError))
	case *core.GlobalRef:
		return !n.Global.Space.IsLibrary() && p.definitions[n.Global] == nil && !p.Offers(n.Global.Name.String())
	}
	return false
}
