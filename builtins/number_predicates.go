package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var numberPredicates = []native.Primitive{
	{
		Signature: "(number? v)",
		Help:      "Whether v is a number.",
		Example:   `(number? 1/2) => #t`,
		Fn:        dataTest(value.Value.IsNumber),
	},
	{
		Signature: "(complex? v)",
		Help:      "Whether v is a number: every number is complex.",
		Example:   `(complex? 1+2i) => #t`,
		Fn:        dataTest(value.Value.IsNumber),
	},
	{
		Signature: "(real? v)",
		Help:      "Whether v is a number with no imaginary part.",
		Example:   `(real? 1+2i) => #f`,
		Fn:        dataTest(func(v value.Value) bool { return native.Real.Has(v) }),
	},
	{
		Signature: "(rational? v)",
		Help:      "Whether v is a real number other than an infinity or +nan.0.",
		Example:   `(rational? 0.5) => #t`,
		Fn:        dataTest(number.IsRational),
	},
	{
		Signature: "(integer? v)",
		Help:      "Whether v is a whole number, exact or not.",
		Example:   `(integer? 2.0) => #t`,
		Fn:        dataTest(number.IsInteger),
	},
	{
		Signature: "(exact-integer? v)",
		Help:      "Whether v is an exact whole number.",
		Example:   `(exact-integer? 2.0) => #f`,
		Fn:        dataTest(number.IsExactInteger),
	},
	{
		Signature: "(exact-nonnegative-integer? v)",
		Help:      "Whether v is an exact integer, 0 or more.",
		Example:   `(exact-nonnegative-integer? 0) => #t`,
		Fn:        numberSigned(number.IsExactInteger, numberSame|numberGreater),
	},
	{
		Signature: "(exact-positive-integer? v)",
		Help:      "Whether v is an exact integer, 1 or more.",
		Example:   `(exact-positive-integer? 0) => #f`,
		Fn:        numberSigned(number.IsExactInteger, numberGreater),
	},
	{
		Signature: "(natural? v)",
		Help:      "Whether v is an exact integer, 0 or more.",
		Example:   `(natural? -1) => #f`,
		Fn:        numberSigned(number.IsExactInteger, numberSame|numberGreater),
	},
	{
		Signature: "(positive-integer? v)",
		Help:      "Whether v is an integer above 0, exact or not.",
		Example:   `(positive-integer? 2.0) => #t`,
		Fn:        numberSigned(number.IsInteger, numberGreater),
	},
	{
		Signature: "(negative-integer? v)",
		Help:      "Whether v is an integer below 0, exact or not.",
		Example:   `(negative-integer? -2) => #t`,
		Fn:        numberSigned(number.IsInteger, numberLess),
	},
	{
		Signature: "(nonpositive-integer? v)",
		Help:      "Whether v is an integer, 0 or less, exact or not.",
		Example:   `(nonpositive-integer? 0) => #t`,
		Fn:        numberSigned(number.IsInteger, numberLess|numberSame),
	},
	{
		Signature: "(nonnegative-integer? v)",
		Help:      "Whether v is an integer, 0 or more, exact or not.",
		Example:   `(nonnegative-integer? 0.0) => #t`,
		Fn:        numberSigned(number.IsInteger, numberSame|numberGreater),
	},
	{
		Signature: "(inexact-real? v)",
		Help:      "Whether v is a floating-point number.",
		Example:   `(inexact-real? 1.5) => #t`,
		Fn:        dataTest(value.Value.IsFloat),
	},
	{
		Signature: "(flonum? v)",
		Help:      "Whether v is a floating-point number.",
		Example:   `(flonum? 1) => #f`,
		Fn:        dataTest(value.Value.IsFloat),
	},
	{
		Signature: "(double-flonum? v)",
		Help:      "Whether v is a floating-point number: all have double precision.",
		Example:   `(double-flonum? 1.5) => #t`,
		Fn:        dataTest(value.Value.IsFloat),
	},
	{
		Signature: "(single-flonum? v)",
		Help:      "Always #f: no number has single precision.",
		Example:   `(single-flonum? 1.5) => #f`,
		Fn:        dataConstant(value.False),
	},
	{
		Signature: "(fixnum? v)",
		Help:      "Whether v is an exact integer that fits in 61 bits.",
		Example:   `(fixnum? 42) => #t`,
		Fn:        dataTest(fixnumFits),
	},
	{
		Signature: "(exact? z)", Types: native.Types{native.Number},
		Help:    "Whether z is exact.",
		Example: `(exact? 1/2) => #t`,
		Fn:      dataTest(number.IsExact),
	},
	{
		Signature: "(inexact? z)", Types: native.Types{native.Number},
		Help:    "Whether z is inexact.",
		Example: `(inexact? 0.5) => #t`,
		Fn:      dataTest(func(z value.Value) bool { return !number.IsExact(z) }),
	},
	{
		Signature: "(zero? z)", Types: native.Types{native.Number},
		Help:    "Whether z is zero.",
		Example: `(zero? 0.0) => #t`,
		Fn:      dataTest(number.IsZero),
	},
	{
		Signature: "(positive? x)", Types: native.Types{native.Real},
		Help:    "Whether x is above zero.",
		Example: `(positive? 0) => #f`,
		Fn:      dataTest(func(x value.Value) bool { return number.Sign(x) > 0 }),
	},
	{
		Signature: "(negative? x)", Types: native.Types{native.Real},
		Help:    "Whether x is below zero.",
		Example: `(negative? -1/2) => #t`,
		Fn:      dataTest(func(x value.Value) bool { return number.Sign(x) < 0 }),
	},
	{
		Signature: "(even? n)", Types: native.Types{numberInteger},
		Help:    "Whether 2 divides n.",
		Example: `(even? 10) => #t`,
		Fn:      dataTest(func(n value.Value) bool { return !number.IsOdd(n) }),
	},
	{
		Signature: "(odd? n)", Types: native.Types{numberInteger},
		Help:    "Whether 2 does not divide n.",
		Example: `(odd? 10) => #f`,
		Fn:      dataTest(number.IsOdd),
	},
	{
		Signature: "(nan? x)", Types: native.Types{native.Real},
		Help:    "Whether x is +nan.0.",
		Example: `(nan? (/ 0.0 0.0)) => #t`,
		Fn:      dataTest(number.IsNaN),
	},
	{
		Signature: "(infinite? x)", Types: native.Types{native.Real},
		Help:    "Whether x is +inf.0 or -inf.0.",
		Example: `(infinite? (/ 1.0 0.0)) => #t`,
		Fn:      dataTest(func(x value.Value) bool { return !number.IsRational(x) && !number.IsNaN(x) }),
	},
	{
		Signature: "(finite? z)", Types: native.Types{native.Number},
		Help:    "Whether no part of z is an infinity or +nan.0.",
		Example: `(finite? 1e308) => #t`,
		Fn:      dataTest(numberIsFinite),
	},
}

// numberSigned tests for a kind of number that stands to zero in one of the orders.
func numberSigned(isKind func(value.Value) bool, wanted numberOrders) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Bool(isKind(args[0]) && numberLess<<(number.Sign(args[0])+1)&wanted != 0), nil
	}
}

func numberIsFinite(z value.Value) bool {
	return number.IsRational(number.RealPart(z)) && number.IsRational(number.ImaginaryPart(z))
}
