package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The types of ~r's keyword arguments.
var (
	numeralSign = &native.Type{
		Contract: "(or/c #f '+ '++ 'parens list?)", Noun: "#f, '+, '++, 'parens or a list of three signs",
		Test: func(v value.Value) bool {
			return !v.IsTrue() || isSymbolNamed(v, "+", "++", "parens") || numeralCount(v, numeralIsSign) == 3
		},
	}
	numeralBase = &native.Type{
		Contract: "(or/c (integer-in 2 36) (list/c 'up (integer-in 2 36)))", Noun: "a base from 2 to 36, alone or as in '(up 16)",
		Test: func(v value.Value) bool {
			base, _ := numeralUntag(v, "up")
			return numberBetween(base, 2, 36)
		},
	}
	numeralPrecision = &native.Type{
		Contract: "(or/c natural? (list/c '= natural?))", Noun: "a number of places, alone or as in '(= 2)",
		Test: func(v value.Value) bool {
			places, _ := numeralUntag(v, "=")
			return native.Index.Has(places)
		},
	}
	numeralNotationName = &native.Type{
		Contract: "(or/c 'positional 'exponential)", Noun: "'positional or 'exponential",
		Test: func(v value.Value) bool { return isSymbolNamed(v, "positional", "exponential") },
	}
	numeralNotation = &native.Type{
		Contract: "(or/c 'positional 'exponential procedure?)", Noun: "'positional, 'exponential or a procedure",
		Test: func(v value.Value) bool { return numeralNotationName.Has(v) || v.IsProcedure() },
	}
	numeralExponent = &native.Type{
		Contract: "(or/c #f string? procedure?)", Noun: "#f, a string or a procedure", Kinds: 1 << value.KindString,
		Test: func(v value.Value) bool { return !v.IsTrue() || v.IsProcedure() },
	}
	numeralWidth = &native.Type{
		Contract: "exact-positive-integer?", Noun: "a whole number, 1 or more",
		Test: func(v value.Value) bool { return v.IsFixnum() && v.Fixnum() > 0 },
	}
	numeralGroups = &native.Type{
		Contract: "(non-empty-listof exact-positive-integer?)", Noun: "a list of group sizes",
		Test: func(v value.Value) bool { return numeralCount(v, numeralWidth.Has) > 0 },
	}
)

// numeralIsSign accepts what goes before the digits, or a list of that and what goes after.
func numeralIsSign(v value.Value) bool {
	return native.String.Has(v) || numeralCount(v, native.String.Has) == 2
}

// numeralCount gives the length of a list whose items all pass the test, and otherwise 0.
func numeralCount(list value.Value, test func(value.Value) bool) int {
	length, proper := list.Length()
	if !proper {
		return 0
	}
	for item := range list.Items() {
		if !test(item) {
			return 0
		}
	}
	return length
}

// numeralUntag takes the 16 out of (up 16), and leaves anything else as it is.
func numeralUntag(v value.Value, tag string) (inner value.Value, tagged bool) {
	if length, proper := v.Length(); proper && length == 2 && isSymbolNamed(v.Pair().Car, tag) {
		return v.Pair().Cdr.Pair().Car, true
	}
	return v, false
}
