package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var bitwisePrimitives = []native.Primitive{
	{
		Signature: "(bitwise-and n ...)", Types: native.Types{native.ExactInteger},
		Help:    "The bits that are set in all the integers.",
		Example: `(bitwise-and 12 10) => 8`,
		Fn:      numberFold(number.And, value.Fixnum(-1)),
	},
	{
		Signature: "(bitwise-ior n ...)", Types: native.Types{native.ExactInteger},
		Help:    "The bits that are set in any of the integers.",
		Example: `(bitwise-ior 12 10) => 14`,
		Fn:      numberFold(number.Or, value.Fixnum(0)),
	},
	{
		Signature: "(bitwise-xor n ...)", Types: native.Types{native.ExactInteger},
		Help:    "The bits that are set in an odd number of the integers.",
		Example: `(bitwise-xor 12 10) => 6`,
		Fn:      numberFold(number.Xor, value.Fixnum(0)),
	},
	{
		Signature: "(bitwise-not n)", Types: native.Types{native.ExactInteger},
		Help:    "n with every bit flipped.",
		Example: `(bitwise-not 12) => -13`,
		Fn:      numberUnary(number.Not),
	},
	{
		Signature: "(arithmetic-shift n count)", Types: native.Types{native.ExactInteger, native.ExactInteger},
		Help:    "n with its bits moved left, or right if count is negative.",
		Example: `(arithmetic-shift 1 10) => 1024`,
		Fn:      numberBinary(number.Shift),
	},
	{
		Signature: "(bitwise-bit-set? n index)", Types: native.Types{native.ExactInteger, native.Index},
		Help:    "Whether the bit worth 2 to the power index is set in n.",
		Example: `(bitwise-bit-set? 5 2) => #t`,
		Fn:      bitwiseIsSet,
	},
	{
		Signature: "(bitwise-bit-field n start end)", Types: native.Types{native.ExactInteger, native.Index, native.Index},
		Help:    "The bits of n from start up to end.",
		Example: `(bitwise-bit-field 13 1 4) => 6`,
		Fn:      bitwiseField,
	},
	{
		Signature: "(integer-length n)", Types: native.Types{native.ExactInteger},
		Help:    "How many bits n needs, without its sign.",
		Example: `(integer-length 255) => 8`,
		Fn:      numberUnary(number.IntegerLength),
	},
}

func bitwiseIsSet(c *native.Context, args native.Args) (value.Value, error) {
	bit, err := number.BitField(&c.Meter, args[0], args[1].Fixnum(), args[1].Fixnum()+1)
	return value.Bool(!number.IsZero(bit)), err
}

func bitwiseField(c *native.Context, args native.Args) (value.Value, error) {
	start, end := args[1].Fixnum(), args[2].Fixnum()
	if end < start {
		return value.Void, fault.Violation("invalid end index %d", end).Plainly("bitwise-bit-field needs an end of %d or more, but got %d", start, end)
	}
	return number.BitField(&c.Meter, args[0], start, end)
}
