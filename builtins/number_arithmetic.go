package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var arithmeticPrimitives = []native.Primitive{
	{
		Signature: "(+ z ...)", Types: native.Types{native.Number},
		Help:    "The sum of the numbers.",
		Example: `(+ 1 2 3) => 6`,
		Fn:      numberFold(number.Add, value.Fixnum(0)),
	},
	{
		Signature: "(- z more ...)", Types: native.Types{native.Number, native.Number},
		Help:    "z minus the other numbers, or z negated if there are none.",
		Example: `(- 10 1 2) => 7`,
		Fn:      numberFold(number.Subtract, value.Fixnum(0)),
	},
	{
		Signature: "(* z ...)", Types: native.Types{native.Number},
		Help:    "The product of the numbers.",
		Example: `(* 2 3 4) => 24`,
		Fn:      numberFold(number.Multiply, value.Fixnum(1)),
	},
	{
		Signature: "(/ z more ...)", Types: native.Types{native.Number, native.Number},
		Help:    "z divided by the other numbers, or 1/z if there are none.",
		Example: `(/ 6 4) => 3/2`,
		Fn:      numberFold(number.Divide, value.Fixnum(1)),
	},
	{
		Signature: "(= z more ...)", Types: native.Types{native.Number, native.Number},
		Help:    "Whether the numbers are all equal.",
		Example: `(= 1 1.0) => #t`,
		Fn:      numberChain(numberSame),
	},
	{
		Signature: "(< x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "Whether each number is less than the next.",
		Example: `(< 1 2 3) => #t`,
		Fn:      numberChain(numberLess),
	},
	{
		Signature: "(> x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "Whether each number is greater than the next.",
		Example: `(> 3 2 2) => #f`,
		Fn:      numberChain(numberGreater),
	},
	{
		Signature: "(<= x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "Whether each number is at most the next.",
		Example: `(<= 1 1 2) => #t`,
		Fn:      numberChain(numberLess | numberSame),
	},
	{
		Signature: "(>= x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "Whether each number is at least the next.",
		Example: `(>= 3 2 2) => #t`,
		Fn:      numberChain(numberGreater | numberSame),
	},
	{
		Signature: "(min x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "The least of the numbers.",
		Example: `(min 3 1 2) => 1`,
		Fn:      numberExtreme(numberLess),
	},
	{
		Signature: "(max x more ...)", Types: native.Types{native.Real, native.Real},
		Help:    "The greatest of the numbers.",
		Example: `(max 3 1 2.0) => 3.0`,
		Fn:      numberExtreme(numberGreater),
	},
	{
		Signature: "(add1 z)", Types: native.Types{native.Number},
		Help:    "z plus 1.",
		Example: `(add1 41) => 42`,
		Fn:      numberByOne(number.Add),
	},
	{
		Signature: "(sub1 z)", Types: native.Types{native.Number},
		Help:    "z minus 1.",
		Example: `(sub1 43) => 42`,
		Fn:      numberByOne(number.Subtract),
	},
	{
		Signature: "(1+ z)", Types: native.Types{native.Number},
		Help:    "A textbook name for add1.",
		Example: `(1+ 41) => 42`,
		Fn:      numberByOne(number.Add),
	},
	{
		Signature: "(-1+ z)", Types: native.Types{native.Number},
		Help:    "A textbook name for sub1.",
		Example: `(-1+ 43) => 42`,
		Fn:      numberByOne(number.Subtract),
	},
	{
		Signature: "(1- z)", Types: native.Types{native.Number},
		Help:    "A textbook name for sub1.",
		Example: `(1- 43) => 42`,
		Fn:      numberByOne(number.Subtract),
	},
	{
		Signature: "(inc z)", Types: native.Types{native.Number},
		Help:    "SICP's name for add1.",
		Example: `(inc 41) => 42`,
		Fn:      numberByOne(number.Add),
	},
	{
		Signature: "(dec z)", Types: native.Types{native.Number},
		Help:    "SICP's name for sub1.",
		Example: `(dec 43) => 42`,
		Fn:      numberByOne(number.Subtract),
	},
	{
		Signature: "(abs x)", Types: native.Types{native.Real},
		Help:    "x without its sign.",
		Example: `(abs -7) => 7`,
		Fn:      numberUnary(number.Abs),
	},
	{
		Signature: "(sgn x)", Types: native.Types{native.Real},
		Help:    "1 for a positive x, -1 for a negative one, and otherwise x.",
		Example: `(sgn -4) => -1`,
		Fn:      numberPart(numberSignum),
	},
	{
		Signature: "(quotient n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "n divided by divisor, rounded toward zero.",
		Example: `(quotient 17 5) => 3`,
		Fn:      numberBinary(number.Quotient),
	},
	{
		Signature: "(remainder n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "What quotient leaves over, with the sign of n.",
		Example: `(remainder -17 5) => -2`,
		Fn:      numberBinary(number.Remainder),
	},
	{
		Signature: "(modulo n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "What floor-quotient leaves over, with the sign of divisor.",
		Example: `(modulo -17 5) => 3`,
		Fn:      numberBinary(number.Modulo),
	},
	{
		Signature: "(quotient/remainder n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "Two values: the quotient and the remainder.",
		Example: `(call-with-values (lambda () (quotient/remainder 17 5)) list) => (3 2)`,
		Fn:      numberBoth(number.Quotient, number.Remainder),
	},
	{
		Signature: "(truncate-quotient n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "R7RS's name for quotient.",
		Example: `(truncate-quotient -17 5) => -3`,
		Fn:      numberBinary(number.Quotient),
	},
	{
		Signature: "(truncate-remainder n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "R7RS's name for remainder.",
		Example: `(truncate-remainder -17 5) => -2`,
		Fn:      numberBinary(number.Remainder),
	},
	{
		Signature: "(truncate/ n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "R7RS's name for quotient/remainder.",
		Example: `(call-with-values (lambda () (truncate/ -17 5)) list) => (-3 -2)`,
		Fn:      numberBoth(number.Quotient, number.Remainder),
	},
	{
		Signature: "(floor-quotient n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "n divided by divisor, rounded down.",
		Example: `(floor-quotient -17 5) => -4`,
		Fn:      numberBinary(number.FloorQuotient),
	},
	{
		Signature: "(floor-remainder n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "R7RS's name for modulo.",
		Example: `(floor-remainder -17 5) => 3`,
		Fn:      numberBinary(number.Modulo),
	},
	{
		Signature: "(floor/ n divisor)", Types: native.Types{numberInteger, numberInteger},
		Help:    "Two values: floor-quotient and floor-remainder.",
		Example: `(call-with-values (lambda () (floor/ -17 5)) list) => (-4 3)`,
		Fn:      numberBoth(number.FloorQuotient, number.Modulo),
	},
	{
		Signature: "(gcd n ...)", Types: native.Types{numberRational},
		Help:    "The greatest common divisor.",
		Example: `(gcd 12 18) => 6`,
		Fn:      numberFold(number.GCD, value.Fixnum(0)),
	},
	{
		Signature: "(lcm n ...)", Types: native.Types{numberRational},
		Help:    "The least common multiple.",
		Example: `(lcm 4 6) => 12`,
		Fn:      numberLCM,
	},
}

func numberSignum(x value.Value) value.Value {
	switch sign := number.Sign(x); {
	case sign == 0:
		return x
	case x.IsFloat():
		return value.Float(float64(sign))
	default:
		return value.Int(sign)
	}
}

func numberLCM(c *native.Context, args native.Args) (value.Value, error) {
	if len(args) == 1 { // 1 is no identity for a fraction
		return number.Abs(&c.Meter, args[0])
	}
	return numberFold(number.LCM, value.Fixnum(1))(c, args)
}
