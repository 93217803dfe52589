package program

import (
	"errors"
	"iter"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// A Use is a place where code reads or sets a variable.
type Use struct {
	Path               // to the reference or the set!; it is valid only until the next Use
	Local  *core.Var   // nil for a global
	Global core.Global // in the space Nowhere for a name that a module does not bind
	Sets   bool
}

// Nowhere is the space of a name that has no meaning.
const Nowhere core.Space = "#%nowhere"

// Uses gives each use of a variable inside a node, in the order of the text.
func Uses(root core.Node) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		goOn := true
		Walk(root, func(path Path) bool {
			if use, ok := useAt(path); ok && goOn {
				goOn = yield(use)
			}
			return goOn
		})
	}
}

func useAt(path Path) (use Use, ok bool) {
	switch n := path.Node().(type) {
	case *core.LocalRef:
		return Use{Path: path, Local: n.Var}, true
	case *core.SetLocal:
		return Use{Path: path, Local: n.Var, Sets: true}, true
	case *core.GlobalRef:
		return Use{Path: path, Global: n.Global}, true
	case *core.SetGlobal:
		return Use{Path: path, Global: n.Global, Sets: true}, true
	case *core.Bad:
		if unbound, ok := errors.AsType[*expand.UnboundError](n.Error); ok {
			return Use{Path: path, Global: core.Global{Space: Nowhere, Name: unbound.Name.Value.Symbol()}}, true
		}
	}
	return use, false
}

// Span gives the place of the use.
func (u Use) Span() source.Span { return u.Node().Place().Span }
