package builtins

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/number/precise"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	flonum        = &native.Type{Contract: "flonum?", Noun: "a floating-point number", Kinds: 1 << value.KindFloat}
	flonumInteger = &native.Type{Contract: "(and/c flonum? integer?)", Noun: "a whole floating-point number", Test: func(v value.Value) bool {
		return v.IsFloat() && number.IsInteger(v)
	}}
)

var flonumPrimitives = []native.Primitive{
	{
		Signature: "(fl+ x ...)", Types: native.Types{flonum},
		Help:    "+ for floating-point numbers.",
		Example: `(fl+ 1.5 2.0) => 3.5`,
		Fn:      flonumFold(number.Add, 0),
	},
	{
		Signature: "(fl- x more ...)", Types: native.Types{flonum, flonum},
		Help:    "- for floating-point numbers.",
		Example: `(fl- 1.5 2.0) => -0.5`,
		Fn:      numberFold(number.Subtract, value.Fixnum(0)),
	},
	{
		Signature: "(fl* x ...)", Types: native.Types{flonum},
		Help:    "* for floating-point numbers.",
		Example: `(fl* 1.5 2.0) => 3.0`,
		Fn:      flonumFold(number.Multiply, 1),
	},
	{
		Signature: "(fl/ x more ...)", Types: native.Types{flonum, flonum},
		Help:    "/ for floating-point numbers.",
		Example: `(fl/ 1.5 2.0) => 0.75`,
		Fn:      flonumFold(number.Divide, 1),
	},
	{
		Signature: "(fl= x more ...)", Types: native.Types{flonum, flonum},
		Help:    "= for floating-point numbers.",
		Example: `(fl= 1.5 2.0) => #f`,
		Fn:      numberChain(numberSame),
	},
	{
		Signature: "(fl< x more ...)", Types: native.Types{flonum, flonum},
		Help:    "< for floating-point numbers.",
		Example: `(fl< 1.5 2.0) => #t`,
		Fn:      numberChain(numberLess),
	},
	{
		Signature: "(fl> x more ...)", Types: native.Types{flonum, flonum},
		Help:    "> for floating-point numbers.",
		Example: `(fl> 1.5 2.0) => #f`,
		Fn:      numberChain(numberGreater),
	},
	{
		Signature: "(fl<= x more ...)", Types: native.Types{flonum, flonum},
		Help:    "<= for floating-point numbers.",
		Example: `(fl<= 1.5 1.5) => #t`,
		Fn:      numberChain(numberLess | numberSame),
	},
	{
		Signature: "(fl>= x more ...)", Types: native.Types{flonum, flonum},
		Help:    ">= for floating-point numbers.",
		Example: `(fl>= 1.5 2.0) => #f`,
		Fn:      numberChain(numberGreater | numberSame),
	},
	{
		Signature: "(flmin x more ...)", Types: native.Types{flonum, flonum},
		Help:    "min for floating-point numbers.",
		Example: `(flmin 1.5 2.0) => 1.5`,
		Fn:      numberExtreme(numberLess),
	},
	{
		Signature: "(flmax x more ...)", Types: native.Types{flonum, flonum},
		Help:    "max for floating-point numbers.",
		Example: `(flmax 1.5 2.0) => 2.0`,
		Fn:      numberExtreme(numberGreater),
	},
	{
		Signature: "(flabs x)", Types: native.Types{flonum},
		Help:    "abs for a floating-point number.",
		Example: `(flabs -1.5) => 1.5`,
		Fn:      flonumUnary(math.Abs),
	},
	{
		Signature: "(flround x)", Types: native.Types{flonum},
		Help:    "round for a floating-point number.",
		Example: `(flround 1.5) => 2.0`,
		Fn:      flonumUnary(math.RoundToEven),
	},
	{
		Signature: "(flfloor x)", Types: native.Types{flonum},
		Help:    "floor for a floating-point number.",
		Example: `(flfloor 1.5) => 1.0`,
		Fn:      flonumUnary(math.Floor),
	},
	{
		Signature: "(flceiling x)", Types: native.Types{flonum},
		Help:    "ceiling for a floating-point number.",
		Example: `(flceiling 1.5) => 2.0`,
		Fn:      flonumUnary(math.Ceil),
	},
	{
		Signature: "(fltruncate x)", Types: native.Types{flonum},
		Help:    "truncate for a floating-point number.",
		Example: `(fltruncate -1.5) => -1.0`,
		Fn:      flonumUnary(math.Trunc),
	},
	{
		Signature: "(flsingle x)", Types: native.Types{flonum},
		Help:    "x rounded to single precision.",
		Example: `(flsingle 0.1) => 0.10000000149011612`,
		Fn:      flonumUnary(func(x float64) float64 { return float64(float32(x)) }),
	},
	{
		Signature: "(flsqrt x)", Types: native.Types{flonum},
		Help:    "sqrt, with +nan.0 in place of a complex result.",
		Example: `(flsqrt -1.0) => +nan.0`,
		Fn:      flonumUnary(math.Sqrt),
	},
	{
		Signature: "(flexpt base power)", Types: native.Types{flonum, flonum},
		Help:    "expt, with +nan.0 in place of a complex result.",
		Example: `(flexpt 2.0 3.0) => 8.0`,
		Fn:      flonumExpt,
	},
	{
		Signature: "(flexp x)", Types: native.Types{flonum},
		Help:    "exp for a floating-point number.",
		Example: `(flexp 0.0) => 1.0`,
		Fn:      flonumUnary(precise.Exp),
	},
	{
		Signature: "(fllog x)", Types: native.Types{flonum},
		Help:    "log, with +nan.0 in place of a complex result.",
		Example: `(fllog 1.0) => 0.0`,
		Fn:      flonumUnary(precise.Log),
	},
	{
		Signature: "(flsin x)", Types: native.Types{flonum},
		Help:    "sin for a floating-point number.",
		Example: `(flsin 1.0) => 0.8414709848078965`,
		Fn:      flonumUnary(precise.Sin),
	},
	{
		Signature: "(flcos x)", Types: native.Types{flonum},
		Help:    "cos for a floating-point number.",
		Example: `(flcos 0.0) => 1.0`,
		Fn:      flonumUnary(precise.Cos),
	},
	{
		Signature: "(fltan x)", Types: native.Types{flonum},
		Help:    "tan for a floating-point number.",
		Example: `(fltan 1.0) => 1.5574077246549023`,
		Fn:      flonumUnary(precise.Tan),
	},
	{
		Signature: "(flasin x)", Types: native.Types{flonum},
		Help:    "asin, with +nan.0 in place of a complex result.",
		Example: `(flasin 2.0) => +nan.0`,
		Fn:      flonumUnary(precise.Asin),
	},
	{
		Signature: "(flacos x)", Types: native.Types{flonum},
		Help:    "acos, with +nan.0 in place of a complex result.",
		Example: `(flacos 1.0) => 0.0`,
		Fn:      flonumUnary(precise.Acos),
	},
	{
		Signature: "(flatan x)", Types: native.Types{flonum},
		Help:    "atan for a floating-point number.",
		Example: `(flatan 1.0) => 0.7853981633974483`,
		Fn:      flonumUnary(precise.Atan),
	},
	{
		Signature: "(->fl n)", Types: native.Types{native.ExactInteger},
		Help:    "An exact integer as a floating-point number.",
		Example: `(->fl 3) => 3.0`,
		Fn:      numberPart(number.ToInexact),
	},
	{
		Signature: "(fl->exact-integer x)", Types: native.Types{flonumInteger},
		Help:    "A whole floating-point number as an exact integer.",
		Example: `(fl->exact-integer 3.0) => 3`,
		Fn:      numberUnary(numberToExact),
	},
}

// flonumFold is numberFold with an identity that is exact, which keeps the sign
// of -0.0, unless it is the result.
func flonumFold(operation number.Operation, identity int64) native.Func {
	fold := numberFold(operation, value.Fixnum(identity))
	return func(c *native.Context, args native.Args) (value.Value, error) {
		result, err := fold(c, args)
		return number.ToInexact(result), err
	}
}

func flonumUnary(function func(float64) float64) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Float(function(args[0].Float())), nil
	}
}

func flonumExpt(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Float(precise.Pow(args[0].Float(), args[1].Float())), nil
}
