package builtins

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var numberFractional = &native.Type{Contract: "rational-number?", Noun: "a finite real number", Test: number.IsRational}

var roundingPrimitives = []native.Primitive{
	{
		Signature: "(round x)", Types: native.Types{native.Real},
		Help:    "The integer nearest to x, and the even one in a tie.",
		Example: `(round 2.5) => 2.0`,
		Fn:      numberUnary(number.Round),
	},
	{
		Signature: "(floor x)", Types: native.Types{native.Real},
		Help:    "x rounded down.",
		Example: `(floor -7/2) => -4`,
		Fn:      numberUnary(number.Floor),
	},
	{
		Signature: "(ceiling x)", Types: native.Types{native.Real},
		Help:    "x rounded up.",
		Example: `(ceiling 2.1) => 3.0`,
		Fn:      numberUnary(number.Ceiling),
	},
	{
		Signature: "(truncate x)", Types: native.Types{native.Real},
		Help:    "x rounded toward zero.",
		Example: `(truncate -2.7) => -2.0`,
		Fn:      numberUnary(number.Truncate),
	},
	{
		Signature: "(exact-round x)", Types: native.Types{numberRational},
		Help:    "Like round, but the result is exact.",
		Example: `(exact-round 3.7) => 4`,
		Fn:      numberExactly(number.Round),
	},
	{
		Signature: "(exact-floor x)", Types: native.Types{numberRational},
		Help:    "Like floor, but the result is exact.",
		Example: `(exact-floor -1.5) => -2`,
		Fn:      numberExactly(number.Floor),
	},
	{
		Signature: "(exact-ceiling x)", Types: native.Types{numberRational},
		Help:    "Like ceiling, but the result is exact.",
		Example: `(exact-ceiling 1.2) => 2`,
		Fn:      numberExactly(number.Ceiling),
	},
	{
		Signature: "(exact-truncate x)", Types: native.Types{numberRational},
		Help:    "Like truncate, but the result is exact.",
		Example: `(exact-truncate 1.8) => 1`,
		Fn:      numberExactly(number.Truncate),
	},
	{
		Signature: "(exact->inexact z)", Types: native.Types{native.Number},
		Help:    "The floating-point number nearest to z.",
		Example: `(exact->inexact 1/4) => 0.25`,
		Fn:      numberPart(number.ToInexact),
	},
	{
		Signature: "(inexact->exact z)", Types: native.Types{native.Number},
		Help:    "The exact number that equals z.",
		Example: `(inexact->exact 0.25) => 1/4`,
		Fn:      numberUnary(numberToExact),
	},
	{
		Signature: "(inexact z)", Types: native.Types{native.Number},
		Help:    "R7RS's name for exact->inexact.",
		Example: `(inexact 1/4) => 0.25`,
		Fn:      numberPart(number.ToInexact),
	},
	{
		Signature: "(exact z)", Types: native.Types{native.Number},
		Help:    "R7RS's name for inexact->exact.",
		Example: `(exact 2.0) => 2`,
		Fn:      numberUnary(numberToExact),
	},
	{
		Signature: "(real->double-flonum x)", Types: native.Types{native.Real},
		Help:    "The floating-point number nearest to x.",
		Example: `(real->double-flonum 3) => 3.0`,
		Fn:      numberPart(number.ToInexact),
	},
	{
		Signature: "(numerator q)", Types: native.Types{numberFractional},
		Help:    "The top of q as a fraction in lowest terms.",
		Example: `(numerator 6/8) => 3`,
		Fn:      numberPart(numberNumerator),
	},
	{
		Signature: "(denominator q)", Types: native.Types{numberFractional},
		Help:    "The bottom of q as a fraction in lowest terms.",
		Example: `(denominator 6/8) => 4`,
		Fn:      numberPart(numberDenominator),
	},
	{
		Signature: "(rationalize x tolerance)", Types: native.Types{native.Real, native.Real},
		Help:    "The simplest fraction within tolerance of x.",
		Example: `(rationalize 3/10 1/10) => 1/3`,
		Fn:      numberBinary(number.Rationalize),
	},
}

func numberExactly(round number.Function) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		rounded, err := round(&c.Meter, args[0])
		if err != nil {
			return value.Void, err
		}
		return numberToExact(&c.Meter, rounded)
	}
}

func numberToExact(m *meter.Meter, z value.Value) (value.Value, error) {
	exact, ok := number.ToExact(z)
	if !ok {
		culprit := number.RealPart(z)
		if number.IsRational(culprit) {
			culprit = number.ImaginaryPart(z)
		}
		return value.Void, fault.Violation("no exact representation for %s", number.Format(culprit, 10)).By("exact")
	}
	if exact.IsFixnum() {
		return exact, nil
	}
	const largestFraction = 256 // bytes, of those that a float can equal
	return exact, m.Allocate(largestFraction)
}

func numberNumerator(q value.Value) value.Value {
	top, _ := number.Fraction(q)
	return top
}

func numberDenominator(q value.Value) value.Value {
	_, bottom := number.Fraction(q)
	return bottom
}
