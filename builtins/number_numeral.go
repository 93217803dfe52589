package builtins

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The places of ~r's arguments.
const (
	numeralValueAt = iota
	numeralSignAt
	numeralBaseAt
	numeralPrecisionAt
	numeralNotationAt
	numeralExponentAt
	numeralWidthAt
	numeralPaddingAt
	numeralGroupsAt
	numeralSeparatorAt
	numeralPointAt
)

// A numeral is the work of one call of ~r.
type numeral struct {
	args       native.Args
	radix      int
	upperCase  bool
	places     int64
	keepsZeros bool
}

func numeralFormat(c *native.Context, args native.Args) (value.Value, error) {
	n := numeral{args: slices.Clone(args)}
	base, upperCase := numeralUntag(args.Or(numeralBaseAt, value.Fixnum(10)), "up")
	precision, keepsZeros := numeralUntag(args.Or(numeralPrecisionAt, value.Fixnum(6)), "=")
	n.radix, n.upperCase, n.places, n.keepsZeros = int(base.Fixnum()), upperCase, precision.Fixnum(), keepsZeros

	notation := args.Or(numeralNotationAt, value.False)
	if notation.IsProcedure() {
		return n.ask(c, notation, args[numeralValueAt], numeralNotationName, n.inNotation)
	}
	return n.inNotation(c, notation)
}

// ask has the machine call one of the user's procedures, and go on with its answer.
func (n *numeral) ask(c *native.Context, procedure, argument value.Value, answer *native.Type,
	resume func(*native.Context, value.Value) (value.Value, error),
) (value.Value, error) {
	rest := native.NewProcedure("~r", value.Arity{Min: 1, Max: 1, Names: []string{"answer"}}, native.Types{answer},
		func(c *native.Context, args native.Args) (value.Value, error) { return resume(c, args[0]) })
	rest.Holds = n.args
	return c.TailCallLibrary("%pass-answer", procedure, argument, rest.Value())
}

func (n *numeral) inNotation(c *native.Context, notation value.Value) (value.Value, error) {
	if isSymbolNamed(notation, "exponential") {
		return n.exponential(c)
	}
	digits, err := number.ScaledDigits(&c.Meter, n.args[numeralValueAt], n.radix, n.places, number.RoundHalfUp)
	if err != nil {
		return value.Void, err
	}
	whole, fraction := n.split(digits)
	if whole, err = n.grouped(c, whole); err != nil {
		return value.Void, err
	}
	return n.finish(c, n.pointed(whole, n.text(numeralPointAt, "."), fraction))
}

func (n *numeral) exponential(c *native.Context) (value.Value, error) {
	size, err := number.Abs(&c.Meter, n.args[numeralValueAt])
	var exponent int64
	if err == nil && !number.IsZero(size) {
		exponent, err = number.OrderOfMagnitude(&c.Meter, size, n.radix)
	}
	if err != nil {
		return value.Void, err
	}
	digits, err := number.ScaledDigits(&c.Meter, size, n.radix, n.places-exponent, number.RoundHalfUp)
	if err != nil {
		return value.Void, err
	}
	if int64(len(digits)) > n.places+1 { // 9.99 was rounded to 10.0
		digits, exponent = digits[:len(digits)-1], exponent+1
	}
	whole, fraction := n.split(digits)
	mantissa := n.pointed(whole, ".", fraction)

	if format := n.args.Or(numeralExponentAt, value.False); format.IsProcedure() {
		return n.ask(c, format, value.Int(exponent), native.String, func(c *native.Context, suffix value.Value) (value.Value, error) {
			return n.finish(c, mantissa+suffix.Text())
		})
	}
	marker := "e"
	if n.radix != 10 {
		marker = fmt.Sprintf("*%d^", n.radix)
	}
	return n.finish(c, fmt.Sprintf("%s%s%+03d", mantissa, n.text(numeralExponentAt, marker), exponent))
}

func (n *numeral) text(place int, otherwise string) string {
	if arg := n.args.Or(place, value.False); arg.Is(value.KindString) {
		return arg.Text()
	}
	return otherwise
}

func (n *numeral) split(digits string) (whole, fraction string) {
	if n.upperCase {
		digits = strings.ToUpper(digits)
	}
	return numeralSplit(digits, int(n.places))
}

// numeralSplit parts the digits before the point from those after it.
func numeralSplit(digits string, places int) (whole, fraction string) {
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	return digits[:len(digits)-places], digits[len(digits)-places:]
}

func (n *numeral) pointed(whole, point, fraction string) string {
	if !n.keepsZeros {
		if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
			return whole
		}
	}
	return whole + point + fraction
}

// grouped takes the sizes of the groups from the right, and repeats the leftmost.
func (n *numeral) grouped(c *native.Context, digits string) (string, error) {
	separator := n.text(numeralSeparatorAt, "")
	sizes := slices.Collect(n.args.Or(numeralGroupsAt, value.List(value.Fixnum(3))).Items())
	if err := c.Step(int64(len(sizes) + len(separator))); err != nil || separator == "" {
		return digits, err
	}
	var groups []string
	for i := len(sizes) - 1; digits != ""; i = max(i-1, 0) {
		start := max(int64(len(digits))-sizes[i].Fixnum(), 0)
		digits, groups = digits[:start], append(groups, digits[start:])
	}
	if err := c.AllocateEach(int64(len(groups)), int64(len(separator))); err != nil {
		return "", err
	}
	slices.Reverse(groups)
	return strings.Join(groups, separator), nil
}

// finish pads the digits, and puts the sign outside the padding.
func (n *numeral) finish(c *native.Context, digits string) (value.Value, error) {
	missing := max(n.args.Or(numeralWidthAt, value.Fixnum(1)).Fixnum()-int64(utf8.RuneCountInString(digits)), 0)
	if err := c.AllocateEach(missing, value.CharSize); err != nil {
		return value.Void, err
	}
	var padding strings.Builder
	if missing > 0 {
		pattern := []rune(n.text(numeralPaddingAt, " "))
		for i := range int(missing) {
			padding.WriteRune(pattern[i%len(pattern)])
		}
	}
	before, after := n.signs()
	return numberString(c, before+padding.String()+digits+after)
}

func (n *numeral) signs() (before, after string) {
	style, direction := n.args.Or(numeralSignAt, value.False), numeralDirection(n.args[numeralValueAt])
	switch {
	case style.IsPair():
		sign := slices.Collect(style.Items())[1-direction]
		if sign.IsPair() {
			return sign.Pair().Car.Text(), sign.Pair().Cdr.Pair().Car.Text()
		}
		return sign.Text(), ""
	case direction < 0 && isSymbolNamed(style, "parens"):
		return "(", ")"
	case direction < 0:
		return "-", ""
	case isSymbolNamed(style, "++"), direction > 0 && isSymbolNamed(style, "+"):
		return "+", ""
	}
	return "", ""
}

// numeralDirection is number.Sign, but -0.0 counts as negative.
func numeralDirection(x value.Value) int {
	if x.IsFloat() && math.Signbit(x.Float()) {
		return -1
	}
	return number.Sign(x)
}
