package builtins

import (
	"errors"
	"slices"
	"strconv"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	numberOutputRadix = &native.Type{Contract: "(or/c 2 8 10 16)", Noun: "a radix of 2, 8, 10 or 16", Test: func(v value.Value) bool {
		return v.IsFixnum() && slices.Contains([]int64{2, 8, 10, 16}, v.Fixnum())
	}}
	numberInputRadix = &native.Type{Contract: "(integer-in 2 16)", Noun: "a radix from 2 to 16", Test: func(v value.Value) bool {
		return numberBetween(v, 2, 16)
	}}
)

var numberTextPrimitives = []native.Primitive{
	{
		Signature: "(number->string z [radix])", Types: native.Types{native.Number, numberOutputRadix},
		Help:    "The digits of z, as a string.",
		Example: `(number->string 255 16) => "ff"`,
		Fn:      numberToText,
	},
	{
		Signature: "(string->number str [radix])", Types: native.Types{native.String, numberInputRadix},
		Help:    "The number that str spells, or #f.",
		Example: `(string->number "1.5e2") => 150.0`,
		Fn:      numberFromText,
	},
	{
		Signature: "(real->decimal-string x [places])", Types: native.Types{numberRational, native.Index},
		Help:    "x with a fixed number of decimal places, 2 unless given.",
		Example: `(real->decimal-string 3.14159 3) => "3.142"`,
		Fn:      numberToDecimalText,
	},
	{
		Signature: "(~r x [#:sign sign] [#:base base] [#:precision precision] [#:notation notation] [#:format-exponent exponent] " +
			"[#:min-width width] [#:pad-string padding] [#:groups sizes] [#:group-sep separator] [#:decimal-sep point])",
		Types: native.Types{
			numberRational, numeralSign, numeralBase, numeralPrecision, numeralNotation, numeralExponent,
			numeralWidth, nonEmptyStringType, numeralGroups, native.String, native.String,
		},
		Help:    "x as a string, rounded, padded and signed as the keywords say.",
		Example: `(~r 3.14159 #:precision 2 #:min-width 6) => "  3.14"`,
		Fn:      numeralFormat,
	},
}

func numberBetween(v value.Value, least, most int64) bool {
	return v.IsFixnum() && least <= v.Fixnum() && v.Fixnum() <= most
}

func numberString(c *native.Context, text string) (value.Value, error) {
	if err := c.AllocateEach(int64(len(text))+8, value.CharSize); err != nil {
		return value.Void, err
	}
	return value.NewString(text), nil
}

func numberToText(c *native.Context, args native.Args) (value.Value, error) {
	z, radix := args[0], args.Or(1, value.Fixnum(10))
	if radix.Fixnum() != 10 && !number.IsExact(z) {
		return value.Void, fault.Violation("inexact numbers can only be printed in base 10").With("number", z).With("requested base", radix)
	}
	if z.IsFixnum() {
		var room [24]byte // so that the digits need no allocation of their own
		return numberString(c, string(strconv.AppendInt(room[:0], z.Fixnum(), int(radix.Fixnum()))))
	}
	text, err := number.Text(&c.Meter, z, int(radix.Fixnum()))
	if err != nil {
		return value.Void, err
	}
	return numberString(c, text)
}

func numberFromText(c *native.Context, args native.Args) (value.Value, error) {
	if err := c.Step(int64(len(args[0].Str().Runes)) / 4); err != nil {
		return value.Void, err
	}
	z, err := number.Read(&c.Meter, args[0].Text(), int(args.Or(1, value.Fixnum(10)).Fixnum()))
	if err == nil {
		return z, nil
	}
	if stop, stopped := errors.AsType[*meter.Stop](err); stopped {
		return value.Void, stop
	}
	return value.False, nil
}

func numberToDecimalText(c *native.Context, args native.Args) (value.Value, error) {
	places := args.Or(1, value.Fixnum(2)).Fixnum()
	digits, err := number.ScaledDigits(&c.Meter, args[0], 10, places, number.Round)
	if err != nil {
		return value.Void, err
	}
	whole, fraction := numeralSplit(digits, int(places))
	if numeralDirection(args[0]) < 0 {
		whole = "-" + whole
	}
	return numberString(c, whole+"."+fraction)
}
