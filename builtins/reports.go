package builtins

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The primitives that mean something else in the Scheme reports, or in SICP, than in Racket.

var sicpPrimitives = []native.Primitive{{
	Signature: "(random [from] [below] [generator])", Types: native.Types{native.Any, native.Any, randomGeneratorType},
	Help:    "Like Racket's, and (random n) takes any positive n: unless n is an exact integer, the result is a float below it.",
	Example: `(< (random 0.5) 0.5) => #t`,
	Fn:      randomBelowAny,
}}

var r5rsPrimitives = []native.Primitive{{
	Signature: "(force promise)", Types: native.Types{promiseType},
	Help:    "The value of a promise, which is computed only the first time.",
	Example: "(force (delay (+ 1 2))) => 3",
	Fn:      func(c *native.Context, args native.Args) (value.Value, error) { return forcePromise(c, args[0]) },
}}

var r7rsPrimitives = []native.Primitive{
	{
		Signature: "(exit [status])", Effects: native.Control,
		Help:    "Ends the program, with status as its exit status if that is from 1 to 255, and with 1 if it is #f.",
		Example: `(procedure? exit) => #t`,
		Fn:      exitOrFail,
	},
	{
		Signature: "(make-parameter v [guard] [name])", Types: native.Types{native.Any, parameterGuardType, native.Symbol},
		Help:    "A procedure that gives v, or the value that parameterize has set. The guard converts each value, the first too.",
		Example: "((make-parameter 2 -)) => -2",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			parameter, err := makeParameter(c, args)
			if err != nil || !args.Or(1, value.False).IsTrue() {
				return parameter, err
			}
			return c.TailCallLibrary("%start-parameter", parameter, args[0])
		},
	},
	{
		Signature: "(nan? z)", Types: native.Types{native.Number}, Effects: native.Pure,
		Help:    "Whether a part of z is +nan.0.",
		Example: `(nan? (make-rectangular 1 +nan.0)) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return hasPart(args[0], math.IsNaN), nil
		},
	},
	{
		Signature: "(infinite? z)", Types: native.Types{native.Number}, Effects: native.Pure,
		Help:    "Whether a part of z is +inf.0 or -inf.0.",
		Example: `(infinite? (make-rectangular 1 +inf.0)) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return hasPart(args[0], func(x float64) bool { return math.IsInf(x, 0) }), nil
		},
	},
}

// hasPart reports whether a number is, or has as a part, a float that passes a test.
func hasPart(z value.Value, test func(float64) bool) value.Value {
	passes := func(x value.Value) bool { return x.IsFloat() && test(x.Float()) }
	if z.Is(value.KindComplex) {
		return value.Bool(passes(z.Complex().Real) || passes(z.Complex().Imaginary))
	}
	return value.Bool(passes(z))
}

func exitOrFail(c *native.Context, args native.Args) (value.Value, error) {
	if args.Or(0, value.True) == value.False {
		args = native.Args{value.Int(1)}
	}
	return systemExit(c, args)
}

func randomBelowAny(c *native.Context, args native.Args) (value.Value, error) {
	generator, limits := randomSource(c, args)
	switch {
	case len(limits) == 1 && randomLimit.Has(args[0]):
		return value.Fixnum(generator.Below(args[0].Fixnum())), nil
	case len(limits) != 1 || !native.Real.Has(args[0]) || number.Sign(args[0]) <= 0:
		return randomNumber(c, args)
	case number.IsExactInteger(args[0]):
		return generator.belowLarge(c, args[0])
	}
	return number.Multiply(&c.Meter, args[0], value.Float(generator.Float()))
}
