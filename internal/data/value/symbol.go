package value

import "unicode/utf8"

// A Symbol is a name. Symbols compare with ==, and the zero Symbol is no name.
type Symbol struct{ name *symbolName }

type symbolName struct {
	text string
	code uint64
}

// newName computes the code as Racket does, since it decides the order of a table's keys.
func newName(text string) symbolName {
	code := uint64(401887359 + utf8.RuneCountInString(text))
	for _, c := range text {
		code += uint64(c)
		code += code << 10
		code ^= code >> 6
	}
	return symbolName{text, code % (1 << 60)}
}

// Intern gives the one symbol with this name.
func Intern(name string) Symbol { return Symbol{intern(newName(name))} }

// Uninterned makes a symbol that differs from every other.
func Uninterned(name string) Symbol { return Symbol{new(newName(name))} }

// String gives the symbol's name.
func (s Symbol) String() string {
	if s.name == nil {
		return ""
	}
	return s.name.text
}

// Code gives a hash code that depends only on the name, which the symbol must have.
func (s Symbol) Code() uint64 { return s.name.code }

// Value makes the Symbol a Value.
func (s Symbol) Value() Value { return Wrap(KindSymbol, s.name) }

// Keyword gives the keyword with this name, which is written #:name.
func (s Symbol) Keyword() Value { return Wrap(KindKeyword, s.name) }

// Symbol gives the name in a symbol or a keyword.
func (v Value) Symbol() Symbol { return Symbol{Unwrap[symbolName](v)} }
