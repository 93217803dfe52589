package number

import (
	"math/big"

	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/value"
)

// GCD gives the greatest common divisor of two rational numbers.
func GCD(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch commonLevel(a, b) {
	case integerLevel:
		return gcdIntegers(m, a, b)
	case floatLevel:
		return throughExact(m, GCD, a, b)
	default:
		c := calculator{meter: m}
		return c.result(c.divide(c.gcd(numerator(a), numerator(b)), c.apply(LCM, denominator(a), denominator(b))))
	}
}

// LCM gives the least common multiple of two rational numbers.
func LCM(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch {
	case commonLevel(a, b) == floatLevel:
		return throughExact(m, LCM, a, b)
	case a == zero || b == zero:
		return zero, nil
	}
	c := calculator{meter: m}
	multiple := c.multiply(a, c.divide(b, c.apply(GCD, a, b)))
	if c.err != nil {
		return zero, c.err
	}
	return Abs(m, multiple)
}

func gcdIntegers(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		x, y := magnitude(a.Fixnum()), magnitude(b.Fixnum())
		for y != 0 {
			x, y = y, x%y
		}
		return value.Int(int64(x)), nil
	}
	if a == one || b == one {
		return one, nil
	}
	if err := reserve(m, max(BitLength(a), BitLength(b)), 4*words(a)*words(b)); err != nil {
		return zero, err
	}
	var left, right operand
	return value.BigInt(new(big.Int).GCD(nil, nil, left.of(a), right.of(b))), nil
}
