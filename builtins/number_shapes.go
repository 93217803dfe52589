package builtins

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The numeric primitives are thin: these functions give an operation of package
// number the shape of a primitive.

var (
	numberInteger  = &native.Type{Contract: "integer?", Noun: "an integer", Kinds: native.ExactInteger.Kinds, Test: number.IsInteger}
	numberRational = &native.Type{Contract: "rational?", Noun: "a finite real number", Test: number.IsRational}
	numberNatural  = &native.Type{Contract: "exact-nonnegative-integer?", Noun: "a whole number, 0 or more", Test: isNatural}
)

// isNatural is native.Index with no upper bound.
func isNatural(v value.Value) bool {
	return native.Index.Has(v) || v.Is(value.KindBigInt) && v.BigInt().Sign() > 0
}

func numberUnary(function number.Function) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) { return function(&c.Meter, args[0]) }
}

func numberBinary(operation number.Operation) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return operation(&c.Meter, args[0], args[1])
	}
}

// numberByOne makes 1 the second operand.
func numberByOne(operation number.Operation) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return operation(&c.Meter, args[0], value.Fixnum(1))
	}
}

// numberBoth gives the results of two operations, as two values.
func numberBoth(first, second number.Operation) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		a, err := first(&c.Meter, args[0], args[1])
		if err != nil {
			return value.Void, err
		}
		b, err := second(&c.Meter, args[0], args[1])
		return value.Values(a, b), err
	}
}

// numberFold combines the arguments from the left. With fewer than two it starts
// from the identity, so that (- 5) is (- 0 5).
func numberFold(operation number.Operation, identity value.Value) native.Func {
	return func(c *native.Context, args native.Args) (result value.Value, err error) {
		result = identity
		if len(args) > 1 {
			result, args = args[0], args[1:]
		}
		for _, arg := range args {
			if result, err = operation(&c.Meter, result, arg); err != nil {
				break
			}
		}
		return result, err
	}
}

func numberPart(part func(value.Value) value.Value) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return part(args[0]), number.ChargeScan(&c.Meter, args[0])
	}
}

// numberOrders is a set of the outcomes of a comparison.
type numberOrders uint8

const (
	numberLess numberOrders = 1 << iota
	numberSame
	numberGreater
)

func numberOrder(m *meter.Meter, a, b value.Value) (numberOrders, error) {
	if !a.IsFixnum() || !b.IsFixnum() {
		if err := number.ChargeCompare(m, a, b); err != nil {
			return 0, err
		}
	}
	if a.Is(value.KindComplex) || b.Is(value.KindComplex) {
		if number.Equal(a, b) {
			return numberSame, nil
		}
		return 0, nil
	}
	if order, ordered := number.Compare(a, b); ordered {
		return numberLess << (order + 1), nil
	}
	return 0, nil
}

// numberChain tests that each argument stands to the next in one of the orders.
func numberChain(wanted numberOrders) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		for i := 1; i < len(args); i++ {
			if order, err := numberOrder(&c.Meter, args[i-1], args[i]); order&wanted == 0 {
				return value.False, err
			}
		}
		return value.True, nil
	}
}

// numberExtreme finds the least or the greatest argument, inexact if any is.
func numberExtreme(wanted numberOrders) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		best := args[0]
		for _, arg := range args[1:] {
			if best.IsFloat() || arg.IsFloat() {
				best, arg = number.ToInexact(best), number.ToInexact(arg)
			}
			order, err := numberOrder(&c.Meter, best, arg)
			if err != nil {
				return value.Void, err
			}
			if order != wanted && !number.IsNaN(best) {
				best = arg
			}
		}
		return best, nil
	}
}
