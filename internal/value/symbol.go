package value

// A Symbol is a name. Symbols compare with ==, and the zero Symbol is no name.
type Symbol struct{ name *string }

// Intern gives the one symbol with this name.
func Intern(name string) Symbol { return Symbol{intern(name)} }

// Uninterned makes a symbol that differs from every other.
func Uninterned(name string) Symbol { return Symbol{&name} }

// String gives the symbol's name.
func (s Symbol) String() string {
	if s.name == nil {
		return ""
	}
	return *s.name
}

// Value makes the Symbol a Value.
func (s Symbol) Value() Value { return Wrap(KindSymbol, s.name) }

// Keyword gives the keyword with this name, which is written #:name.
func (s Symbol) Keyword() Value { return Wrap(KindKeyword, s.name) }

// Symbol gives the name in a symbol or a keyword.
func (v Value) Symbol() Symbol { return Symbol{Unwrap[string](v)} }
