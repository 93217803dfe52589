// Package shape is the one table of what a list's first item says about the
// rest: how they are indented, and what belongs there. It goes by spelling
// alone, so it also serves text that cannot be read or expanded.
package shape

import "github.com/shido-scheme/shido/internal/read/token"

// A Shape is what is known of the lists that start with one name.
type Shape struct {
	Kind   Kind
	Indent Indent
}

// A Kind says what belongs in a list.
type Kind uint8

// The kinds. From Definition on they are forms, whose names are never arguments.
const (
	Call    Kind = iota // a name of which nothing is known
	Nested              // a list
	Literal             // a number, a string and the like
	TakesOne
	TakesTwo
	TakesSome
	TakesSeveral // a procedure, and what to apply it to

	Definition
	Function    // lambda
	Binder      // let and its kin, for, do
	Conditional // if
	Guarded     // when and unless
	Sequence    // begin
	Clauses     // cond
	Dispatch    // case and match
	Else
	Connective // and, or
	Opaque     // a form whose parts are not expressions
)

// IsForm reports whether the name is syntax.
func (k Kind) IsForm() bool { return k >= Definition }

// HasBody reports whether a list of this kind may hold definitions.
func (k Kind) HasBody() bool {
	return k == Definition || k == Function || k == Binder || k == Guarded || k == Sequence || k == Opaque
}

// KindOf gives the kind of a list that starts with a token.
func KindOf(t token.Token) Kind {
	switch name := t.Text(); {
	case t.Kind == token.Open || t.Kind == token.Prefix:
		return Nested
	case t.Kind != token.Word || '0' <= name[0] && name[0] <= '9':
		return Literal
	default:
		return Of(name).Kind
	}
}

// An Indent is one of DrRacket's ways to indent a list.
type Indent uint8

// The ways to indent.
const (
	Aligned    Indent = iota // under the first argument
	LikeBegin                // by two, unless an argument is on the first line
	LikeDefine               // by two
	LikeLambda               // by two, but the first part by four
	LikeFold                 // by two, but the first two parts under each other
)

// Header gives the number of parts that stand between a form's name and its
// body. It is 0 for a list whose parts are all alike.
func (s Shape) Header() int {
	switch s.Indent {
	case LikeDefine, LikeLambda:
		return 1
	case LikeFold:
		return 2
	default:
		return 0
	}
}
