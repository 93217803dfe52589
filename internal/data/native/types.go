package native

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Type is what a parameter accepts: any value of one of the Kinds, and any
// that passes Test.
type Type struct {
	Contract string // as Racket's messages name it
	Noun     string // as shido's reports name it
	Kinds    uint32 // a bit for each value.Kind
	Test     func(value.Value) bool
}

// Types lists the types of a primitive's parameters.
type Types []*Type

// Has reports whether v is of the type.
func (t *Type) Has(v value.Value) bool {
	return t.Kinds&kindsOf(v) != 0 || t.Test != nil && t.Test(v)
}

// indexes is a bit of Kinds that no value.Kind has. It stands for the fixnums from 0 up.
const indexes = 1 << 31

func kindsOf(v value.Value) uint32 {
	kind := v.Kind()
	if kind == value.KindFixnum && v.Fixnum() >= 0 {
		return 1<<kind | indexes
	}
	return 1 << (kind % 32)
}

// Mismatch makes the error for an argument i that is not of the type.
func (t *Type) Mismatch(args Args, i int) *fault.Error {
	return fault.WrongType(i, args[i], t.Contract, t.Noun)
}

const (
	exactIntegers = 1<<value.KindFixnum | 1<<value.KindBigInt
	reals         = exactIntegers | 1<<value.KindRatio | 1<<value.KindFloat
)

// The types that many families share. A family declares its own beside its primitives.
var (
	Any          = &Type{"any/c", "a value", 1<<32 - 1, nil}
	Boolean      = &Type{"boolean?", "#t or #f", 1 << value.KindBoolean, nil}
	Number       = &Type{"number?", "a number", reals | 1<<value.KindComplex, nil}
	Real         = &Type{"real?", "a real number", reals, nil}
	ExactInteger = &Type{"exact-integer?", "an exact integer", exactIntegers, nil}
	Index        = &Type{"exact-nonnegative-integer?", "a whole number, 0 or more", indexes, nil}
	Char         = &Type{"char?", "a character", 1 << value.KindChar, nil}
	String       = &Type{"string?", "a string", 1 << value.KindString, nil}
	Bytes        = &Type{"bytes?", "a byte string", 1 << value.KindBytes, nil}
	Symbol       = &Type{"symbol?", "a symbol", 1 << value.KindSymbol, nil}
	Keyword      = &Type{"keyword?", "a keyword", 1 << value.KindKeyword, nil}
	Pair         = &Type{"pair?", "a pair", 1 << value.KindPair, nil}
	Vector       = &Type{"vector?", "a vector", 1 << value.KindVector, nil}
	Box          = &Type{"box?", "a box", 1 << value.KindBox, nil}
	Callable     = &Type{"procedure?", "a procedure", 1<<value.KindClosure | 1<<value.KindPrimitive, value.Value.IsProcedure}
	// List walks the whole list, at no charge: the primitive must charge for its length.
	List = &Type{"list?", "a list", 1 << value.KindNull, isList}
)

func isList(v value.Value) bool {
	_, proper := v.Length()
	return proper
}
