package builtins

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Programs see Racket's range of fixnums, which is narrower than shido's own.
const (
	fixnumBits = 61
	fixnumMost = 1<<(fixnumBits-1) - 1
)

var fixnum = &native.Type{Contract: "fixnum?", Noun: "an exact integer that fits in 61 bits", Test: fixnumFits}

var fixnumPrimitives = []native.Primitive{
	{
		Signature: "(fx+ n ...)", Types: native.Types{fixnum},
		Help:    "+ for fixnums.",
		Example: `(fx+ 1 2) => 3`,
		Fn:      fixnumFold(number.Add, 0),
	},
	{
		Signature: "(fx- n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "- for fixnums.",
		Example: `(fx- 1 2) => -1`,
		Fn:      fixnumFold(number.Subtract, 0),
	},
	{
		Signature: "(fx* n ...)", Types: native.Types{fixnum},
		Help:    "* for fixnums.",
		Example: `(fx* 3 2) => 6`,
		Fn:      fixnumFold(number.Multiply, 1),
	},
	{
		Signature: "(fxquotient n divisor)", Types: native.Types{fixnum, fixnum},
		Help:    "quotient for fixnums.",
		Example: `(fxquotient 17 5) => 3`,
		Fn:      fixnumDivision(number.Quotient),
	},
	{
		Signature: "(fxremainder n divisor)", Types: native.Types{fixnum, fixnum},
		Help:    "remainder for fixnums.",
		Example: `(fxremainder -17 5) => -2`,
		Fn:      fixnumDivision(number.Remainder),
	},
	{
		Signature: "(fxmodulo n divisor)", Types: native.Types{fixnum, fixnum},
		Help:    "modulo for fixnums.",
		Example: `(fxmodulo -17 5) => 3`,
		Fn:      fixnumDivision(number.Modulo),
	},
	{
		Signature: "(fxabs n)", Types: native.Types{fixnum},
		Help:    "abs for a fixnum.",
		Example: `(fxabs -3) => 3`,
		Fn:      fixnumResult(number.Abs),
	},
	{
		Signature: "(fx= n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "= for fixnums.",
		Example: `(fx= 1 1) => #t`,
		Fn:      numberChain(numberSame),
	},
	{
		Signature: "(fx< n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "< for fixnums.",
		Example: `(fx< 1 2) => #t`,
		Fn:      numberChain(numberLess),
	},
	{
		Signature: "(fx> n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "> for fixnums.",
		Example: `(fx> 1 2) => #f`,
		Fn:      numberChain(numberGreater),
	},
	{
		Signature: "(fx<= n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "<= for fixnums.",
		Example: `(fx<= 1 1) => #t`,
		Fn:      numberChain(numberLess | numberSame),
	},
	{
		Signature: "(fx>= n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    ">= for fixnums.",
		Example: `(fx>= 1 2) => #f`,
		Fn:      numberChain(numberGreater | numberSame),
	},
	{
		Signature: "(fxmin n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "min for fixnums.",
		Example: `(fxmin 1 2) => 1`,
		Fn:      numberExtreme(numberLess),
	},
	{
		Signature: "(fxmax n more ...)", Types: native.Types{fixnum, fixnum},
		Help:    "max for fixnums.",
		Example: `(fxmax 1 2) => 2`,
		Fn:      numberExtreme(numberGreater),
	},
	{
		Signature: "(fxand n ...)", Types: native.Types{fixnum},
		Help:    "bitwise-and for fixnums.",
		Example: `(fxand 12 10) => 8`,
		Fn:      fixnumFold(number.And, -1),
	},
	{
		Signature: "(fxior n ...)", Types: native.Types{fixnum},
		Help:    "bitwise-ior for fixnums.",
		Example: `(fxior 12 10) => 14`,
		Fn:      fixnumFold(number.Or, 0),
	},
	{
		Signature: "(fxxor n ...)", Types: native.Types{fixnum},
		Help:    "bitwise-xor for fixnums.",
		Example: `(fxxor 12 10) => 6`,
		Fn:      fixnumFold(number.Xor, 0),
	},
	{
		Signature: "(fxnot n)", Types: native.Types{fixnum},
		Help:    "bitwise-not for a fixnum.",
		Example: `(fxnot 12) => -13`,
		Fn:      numberUnary(number.Not),
	},
	{
		Signature: "(fxlshift n count)", Types: native.Types{fixnum, fixnum},
		Help:    "n with its bits moved left.",
		Example: `(fxlshift 1 4) => 16`,
		Fn:      fixnumShift(1),
	},
	{
		Signature: "(fxrshift n count)", Types: native.Types{fixnum, fixnum},
		Help:    "n with its bits moved right.",
		Example: `(fxrshift 16 4) => 1`,
		Fn:      fixnumShift(-1),
	},
	{
		Signature: "(fx->fl n)", Types: native.Types{fixnum},
		Help:    "A fixnum as a floating-point number.",
		Example: `(fx->fl 3) => 3.0`,
		Fn:      numberPart(number.ToInexact),
	},
	{
		Signature: "(fl->fx x)", Types: native.Types{flonum},
		Help:    "A floating-point number as a fixnum, rounded toward zero.",
		Example: `(fl->fx 3.5) => 3`,
		Fn:      fixnumResult(fixnumFromFloat),
	},
	{
		Signature: "(most-positive-fixnum)",
		Help:      "The greatest fixnum.",
		Example:   `(most-positive-fixnum) => 1152921504606846975`,
		Fn:        dataConstant(value.Fixnum(fixnumMost)),
	},
	{
		Signature: "(most-negative-fixnum)",
		Help:      "The least fixnum.",
		Example:   `(most-negative-fixnum) => -1152921504606846976`,
		Fn:        dataConstant(value.Fixnum(-fixnumMost - 1)),
	},
}

func fixnumFits(v value.Value) bool {
	return v.IsFixnum() && -fixnumMost-1 <= v.Fixnum() && v.Fixnum() <= fixnumMost
}

func fixnumFold(operation number.Operation, identity int64) native.Func {
	return numberFold(func(m *meter.Meter, a, b value.Value) (value.Value, error) {
		result, err := operation(m, a, b)
		if err == nil && !fixnumFits(result) {
			err = fault.Violation("fixnum overflow with arguments %d and %d", a.Fixnum(), b.Fixnum())
		}
		return result, err
	}, value.Fixnum(identity))
}

func fixnumResult(function number.Function) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		result, err := function(&c.Meter, args[0])
		if err == nil && !fixnumFits(result) {
			err = fault.Violation("fixnum overflow with argument %s", number.Format(args[0], 10))
		}
		return result, err
	}
}

func fixnumDivision(divide number.Operation) native.Func {
	return fixnumFold(func(m *meter.Meter, n, divisor value.Value) (value.Value, error) {
		if number.IsZero(divisor) {
			return value.Void, fault.Violation("attempt to divide by zero")
		}
		return divide(m, n, divisor)
	}, 1)
}

func fixnumShift(direction int64) native.Func {
	return fixnumFold(func(m *meter.Meter, n, count value.Value) (value.Value, error) {
		if count.Fixnum() < 0 || count.Fixnum() >= fixnumBits {
			return value.Void, fault.Violation("invalid shift count %d", count.Fixnum())
		}
		return number.Shift(m, n, value.Fixnum(direction*count.Fixnum()))
	}, 0)
}

func fixnumFromFloat(m *meter.Meter, x value.Value) (value.Value, error) {
	return numberToExact(m, value.Float(math.Trunc(x.Float())))
}
