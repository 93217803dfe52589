// Package core is the tree that the expander makes and everything else reads.
// Macros are gone from it and every name is resolved, but define, let, cond and
// their kin stay as written, for errors and explanations. A tree never changes
// once the expander has returned it.
package core

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Node is an expression or a definition.
type Node interface{ Place() At }

// At is where a node comes from.
type At struct {
	Span source.Span
	// Generated marks a node that a macro made up. If the macro is the
	// library's, Span is that of the macro's use.
	Generated bool
	// From is the use of the macro that made the node, and Whole says that the node stands for all of it.
	Whole bool
	From  *MacroUse
	// Use marks the use of the user's macro that made the node, if one did.
	Use *source.Label
}

// Place implements Node.
func (a At) Place() At { return a }

// A Var is one local variable. All its uses point to the same Var.
type Var struct {
	At
	Name value.Symbol
	// KeepsSeveral marks the variable of begin0, which holds any number of values.
	KeepsSeveral bool
}

// A Space is a set of global variables: one of the constants, or a module's key.
type Space string

// The spaces that are not modules.
const (
	// TopLevel is that of the REPL and of files with no #lang line. A name that
	// nothing has defined there yet has the library's value.
	TopLevel Space = ""
	// Library holds the standard names: the primitives and the prelude. Programs cannot change it.
	Library Space = "#%library"
	// Host holds what the embedder defines, for modules to see.
	Host Space = "#%host"
	// Borrower is the space that a definition is loaded into. The sudoku prelude
	// refers to its own names this way, so that a student can replace them.
	Borrower Space = "#%borrower"
)

// LibrarySpace gives the space of the library at a path such as srfi/1. That of "" is Library.
func LibrarySpace(path string) Space { return Library + Space(path) }

// IsLibrary reports whether the space is Library, or that of a library that must be required.
func (s Space) IsLibrary() bool { return strings.HasPrefix(string(s), string(Library)) }

// LibraryPath undoes LibrarySpace.
func (s Space) LibraryPath() string { return string(s[len(Library):]) }

// A Global names a variable outside every procedure.
type Global struct {
	Space Space
	Name  value.Symbol
}

// IsHidden reports whether a macro made the name up, so that no program can write it.
func (g Global) IsHidden() bool { return g.Name != value.Intern(g.Name.String()) }

// Const is a literal or a quoted datum.
type Const struct {
	At
	Value value.Value
}

// LocalRef reads a local variable.
type LocalRef struct {
	At
	Var *Var
}

// GlobalRef reads a global variable.
type GlobalRef struct {
	At
	Global Global
}

// SetLocal is set! of a local variable.
type SetLocal struct {
	At
	Var   *Var
	Value Node
}

// SetGlobal is set! of a global variable.
type SetGlobal struct {
	At
	Global Global
	Value  Node
}

// Define defines globals: one, or any number for define-values.
type Define struct {
	At
	Names []*GlobalRef
	Value Node
}

// Lambda makes a procedure.
type Lambda struct {
	At
	Name   value.Symbol // from the define or let that binds it; may be no name
	Params []Param      // as written
	Rest   *Var         // may be nil
	Body   Node
}

// A Param is a parameter other than the rest parameter.
type Param struct {
	Var     *Var
	Keyword value.Symbol // no name for a positional parameter
	Default Node         // nil for a required one; it sees the parameters before it
}

// CaseLambda makes a procedure that runs the first clause to fit its arguments.
type CaseLambda struct {
	At
	Name    value.Symbol
	Clauses []*Lambda
}

// Call calls a procedure.
type Call struct {
	At
	Procedure Node
	Args      []Node
	Keywords  []value.Symbol // nil, or one for each of Args: no name where it is positional
}

// If chooses between two branches. Else may be nil.
type If struct {
	At
	Test, Then, Else Node
}

// When is when, or unless.
type When struct {
	At
	Unless     bool
	Test, Body Node
}

// Cond runs the first clause whose test is true.
type Cond struct {
	At
	Clauses []CondClause
	Else    Node // may be nil
}

// A CondClause is [Test Body], or [Test => Body], or [Test] with a nil Body.
type CondClause struct {
	At
	Test, Body Node
	Arrow      bool
}

// Case runs the first clause with a datum that is equal? to the key.
type Case struct {
	At
	Key     Node
	Clauses []CaseClause
	Else    Node // may be nil
}

// A CaseClause is [(Data ...) Body].
type CaseClause struct {
	At
	Data []value.Value
	Body Node
}

// And is and.
type And struct {
	At
	Terms []Node
}

// Or is or.
type Or struct {
	At
	Terms []Node
}

// Begin runs its forms in order. It is also a body of several expressions.
// With no forms it gives void.
type Begin struct {
	At
	Forms []Node
}

// LetKind is a form that binds local variables.
type LetKind uint8

// The kinds of Let.
const (
	Parallel   LetKind = iota // let and let-values
	Sequential                // let* and let*-values
	Recursive                 // letrec and its kin
	Defines                   // a body with inner definitions, which has letrec's scope
)

// Let binds local variables for its body.
type Let struct {
	At
	Kind     LetKind
	Bindings []Binding
	Body     Node
}

// A Binding gives variables the values of Init.
type Binding struct {
	At
	Vars     []*Var
	Rest     *Var // takes the remaining values as a list; may be nil
	Init     Node
	Multiple bool // written with let-values or define-values, so Vars may be any number
}

// IsExpression reports whether b is only an expression between inner definitions.
func (b Binding) IsExpression() bool { return len(b.Vars) == 0 && !b.Multiple }

// NamedLet is a named let, or a do loop with a generated Name.
type NamedLet struct {
	At
	Name   *Var
	Lambda *Lambda // with only required, positional parameters
	Inits  []Node
}

// Bad stands for a form that the expander refused. Running it gives the error.
type Bad struct {
	At
	Error *source.Diagnostic
}
