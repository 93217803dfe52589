package builtins

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var mathPositive = &native.Type{Contract: "(and/c (>/c 0.0) (not/c +inf.0))", Noun: "a finite number above 0", Test: func(v value.Value) bool {
	return number.IsRational(v) && number.Sign(v) > 0
}}

var mathPrimitives = []native.Primitive{
	{
		Signature: "(sqr z)", Types: native.Types{native.Number},
		Help:    "z times itself.",
		Example: `(sqr 5) => 25`,
		Fn:      numberUnary(mathSquare),
	},
	{
		Signature: "(square z)", Types: native.Types{native.Number},
		Help:    "R7RS's name for sqr.",
		Example: `(square 1/2) => 1/4`,
		Fn:      numberUnary(mathSquare),
	},
	{
		Signature: "(sqrt z)", Types: native.Types{native.Number},
		Help:    "The square root of z, exact if it can be.",
		Example: `(sqrt 16) => 4`,
		Fn:      numberUnary(number.Sqrt),
	},
	{
		Signature: "(integer-sqrt n)", Types: native.Types{numberInteger},
		Help:    "The square root of n, rounded down.",
		Example: `(integer-sqrt 17) => 4`,
		Fn:      numberUnary(number.IntegerSqrt),
	},
	{
		Signature: "(integer-sqrt/remainder n)", Types: native.Types{numberInteger},
		Help:    "Two values: integer-sqrt, and what its square leaves of n.",
		Example: `(call-with-values (lambda () (integer-sqrt/remainder 17)) list) => (4 1)`,
		Fn:      numberUnary(mathRootAndRest),
	},
	{
		Signature: "(exact-integer-sqrt n)", Types: native.Types{numberNatural},
		Help:    "R7RS's name for integer-sqrt/remainder.",
		Example: `(call-with-values (lambda () (exact-integer-sqrt 17)) list) => (4 1)`,
		Fn:      numberUnary(mathRootAndRest),
	},
	{
		Signature: "(expt base power)", Types: native.Types{native.Number, native.Number},
		Help:    "base raised to power.",
		Example: `(expt 2 10) => 1024`,
		Fn:      numberBinary(number.Expt),
	},
	{
		Signature: "(exp z)", Types: native.Types{native.Number},
		Help:    "e raised to z.",
		Example: `(exp 1) => 2.718281828459045`,
		Fn:      numberUnary(number.Exp),
	},
	{
		Signature: "(log z [base])", Types: native.Types{native.Number, native.Number},
		Help:    "The logarithm of z, natural if no base is given.",
		Example: `(log 8 2) => 3.0`,
		Fn:      mathLog,
	},
	{
		Signature: "(order-of-magnitude x)", Types: native.Types{mathPositive},
		Help:    "The exponent of the greatest power of 10 that is at most x.",
		Example: `(order-of-magnitude 999) => 2`,
		Fn:      mathOrderOfMagnitude,
	},
	{
		Signature: "pi",
		Help:      "The ratio of a circle's circumference to its diameter.",
		Example:   `pi => 3.141592653589793`,
		Fn:        dataConstant(value.Float(math.Pi)),
	},
	{
		Signature: "(sin z)", Types: native.Types{native.Number},
		Help:    "The sine of an angle in radians.",
		Example: `(sin (/ pi 2)) => 1.0`,
		Fn:      numberUnary(number.Sin),
	},
	{
		Signature: "(cos z)", Types: native.Types{native.Number},
		Help:    "The cosine of an angle in radians.",
		Example: `(cos pi) => -1.0`,
		Fn:      numberUnary(number.Cos),
	},
	{
		Signature: "(tan z)", Types: native.Types{native.Number},
		Help:    "The tangent of an angle in radians.",
		Example: `(tan 1) => 1.5574077246549023`,
		Fn:      numberUnary(number.Tan),
	},
	{
		Signature: "(asin z)", Types: native.Types{native.Number},
		Help:    "The angle whose sine is z.",
		Example: `(asin 1) => 1.5707963267948966`,
		Fn:      numberUnary(number.Asin),
	},
	{
		Signature: "(acos z)", Types: native.Types{native.Number},
		Help:    "The angle whose cosine is z.",
		Example: `(acos -1) => 3.141592653589793`,
		Fn:      numberUnary(number.Acos),
	},
	{
		Signature: "(atan y [x])", Types: native.Types{native.Number, native.Real},
		Help:    "The angle whose tangent is y, or the angle of the point (x, y).",
		Example: `(atan 1 1) => 0.7853981633974483`,
		Fn:      mathAtan,
	},
	{
		Signature: "(sinh z)", Types: native.Types{native.Number},
		Help:    "The hyperbolic sine.",
		Example: `(sinh 1) => 1.1752011936438014`,
		Fn:      numberUnary(number.Sinh),
	},
	{
		Signature: "(cosh z)", Types: native.Types{native.Number},
		Help:    "The hyperbolic cosine.",
		Example: `(cosh 0) => 1.0`,
		Fn:      numberUnary(number.Cosh),
	},
	{
		Signature: "(tanh z)", Types: native.Types{native.Number},
		Help:    "The hyperbolic tangent.",
		Example: `(tanh +inf.0) => 1.0`,
		Fn:      numberUnary(number.Tanh),
	},
	{
		Signature: "(degrees->radians x)", Types: native.Types{native.Real},
		Help:    "An angle in degrees, in radians.",
		Example: `(degrees->radians 180) => 3.141592653589793`,
		Fn:      mathScale(math.Pi / 180),
	},
	{
		Signature: "(radians->degrees x)", Types: native.Types{native.Real},
		Help:    "An angle in radians, in degrees.",
		Example: `(radians->degrees pi) => 180.0`,
		Fn:      mathScale(180 / math.Pi),
	},
	{
		Signature: "(make-rectangular x y)", Types: native.Types{native.Real, native.Real},
		Help:    "The complex number x+yi.",
		Example: `(make-rectangular 3 4) => 3+4i`,
		Fn:      mathComplex(number.Rectangular),
	},
	{
		Signature: "(make-polar magnitude angle)", Types: native.Types{native.Real, native.Real},
		Help:    "The complex number with this magnitude and angle.",
		Example: `(make-polar 2 0) => 2`,
		Fn:      mathComplex(number.Polar),
	},
	{
		Signature: "(real-part z)", Types: native.Types{native.Number},
		Help:    "The x of x+yi.",
		Example: `(real-part 3+4i) => 3`,
		Fn:      numberPart(number.RealPart),
	},
	{
		Signature: "(imag-part z)", Types: native.Types{native.Number},
		Help:    "The y of x+yi.",
		Example: `(imag-part 3+4i) => 4`,
		Fn:      numberPart(number.ImaginaryPart),
	},
	{
		Signature: "(magnitude z)", Types: native.Types{native.Number},
		Help:    "The distance of z from zero.",
		Example: `(magnitude 3+4i) => 5`,
		Fn:      numberUnary(number.Magnitude),
	},
	{
		Signature: "(angle z)", Types: native.Types{native.Number},
		Help:    "The direction of z from zero, in radians.",
		Example: `(angle -1) => 3.141592653589793`,
		Fn:      numberUnary(number.Angle),
	},
	{
		Signature: "(conjugate z)", Types: native.Types{native.Number},
		Help:    "z with its imaginary part negated.",
		Example: `(conjugate 3+4i) => 3-4i`,
		Fn:      numberUnary(number.Conjugate),
	},
}

func mathSquare(m *meter.Meter, z value.Value) (value.Value, error) { return number.Multiply(m, z, z) }

func mathRootAndRest(m *meter.Meter, n value.Value) (value.Value, error) {
	root, err := number.IntegerSqrt(m, n)
	if err != nil {
		return value.Void, err
	}
	square, err := mathSquare(m, root)
	if err != nil {
		return value.Void, err
	}
	rest, err := number.Subtract(m, n, number.RealPart(square))
	return value.Values(root, rest), err
}

func mathLog(c *native.Context, args native.Args) (value.Value, error) {
	logarithm, err := number.Log(&c.Meter, args[0])
	if err != nil || !args.Has(1) {
		return logarithm, err
	}
	unit, err := number.Log(&c.Meter, args[1])
	if err != nil {
		return value.Void, err
	}
	return number.Divide(&c.Meter, logarithm, unit)
}

func mathOrderOfMagnitude(c *native.Context, args native.Args) (value.Value, error) {
	order, err := number.OrderOfMagnitude(&c.Meter, args[0], 10)
	return value.Int(order), err
}

func mathAtan(c *native.Context, args native.Args) (value.Value, error) {
	switch {
	case !args.Has(1):
		return number.Atan(&c.Meter, args[0])
	case !native.Real.Has(args[0]):
		return value.Void, native.Real.Mismatch(args, 0)
	}
	return number.Atan2(&c.Meter, args[0], args[1])
}

func mathScale(factor float64) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return number.Multiply(&c.Meter, args[0], value.Float(factor))
	}
}

func mathComplex(build func(a, b value.Value) value.Value) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return build(args[0], args[1]), c.Allocate(value.PairSize)
	}
}
