package expand

import (
	"errors"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// ErrRunaway is the Cause of the error for an expansion that does not stop.
var ErrRunaway = errors.New("macro expansion does not stop")

// An UnboundError is the Cause of the error for a name that a module does not define.
type UnboundError struct {
	Name   *syntax.Node
	Within *syntax.Node // the innermost form around the name; may be nil

	scope  *Scope
	newest *local
}

func (e *UnboundError) Error() string { return e.Name.Name() + " is not defined" }

// InScope lists the program's own names that could have been used instead: the
// local ones, innermost first, and then the module's.
func (e *UnboundError) InScope() []string {
	var names []string
	for bound := e.newest; bound != nil; bound = bound.previous {
		if bound.id.Mark == e.Name.Mark {
			names = append(names, bound.id.Name.String())
		}
	}
	return append(names, e.scope.Names()...)
}

// A MalformedError is the Cause of the error for a form whose parts are wrong.
// A misplaced bracket often lies behind it.
type MalformedError struct {
	Name string // of the core form or macro
	Form *syntax.Node
}

func (e *MalformedError) Error() string { return "malformed " + e.Name }

// A MisplacedError is the Cause of the error for something that is not an
// expression where one is needed: a definition, else, or the bare name of a form.
type MisplacedError struct {
	Name   string // of the core form or macro
	Form   *syntax.Node
	Within *syntax.Node // the innermost form around it; may be nil
}

func (e *MisplacedError) Error() string { return "misplaced " + e.Name }

// A BorrowedError is the Cause of the note for a name that only the sudoku lesson defines.
type BorrowedError struct {
	Name string
	Own  map[string]source.Span // the program's own names, and where each is defined
}

func (e *BorrowedError) Error() string { return e.Name + " is borrowed" }

// A RefusalError is the Cause of the error for a name, a library or a language
// that Racket has and shido does not.
type RefusalError struct{ Name string }

func (e *RefusalError) Error() string { return "shido does not have " + e.Name }
