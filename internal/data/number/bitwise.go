package number

import (
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The operations here see an exact integer in two's complement, with its sign
// bit repeated without end.

// And gives the bits that are set in both.
func And(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Fixnum(a.Fixnum() & b.Fixnum()), nil
	}
	return combineIntegers(m, anding, a, b)
}

// Or gives the bits that are set in either.
func Or(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Fixnum(a.Fixnum() | b.Fixnum()), nil
	}
	return combineIntegers(m, oring, a, b)
}

// Xor gives the bits that are set in just one.
func Xor(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Fixnum(a.Fixnum() ^ b.Fixnum()), nil
	}
	return combineIntegers(m, xoring, a, b)
}

// Not flips every bit.
func Not(m *meter.Meter, n value.Value) (value.Value, error) { return Subtract(m, minusOne, n) }

// Shift moves the bits left, or right if the count is negative.
func Shift(m *meter.Meter, n, count value.Value) (value.Value, error) {
	const pastAnyInteger = 2 * meter.MaxIntegerBits
	places := int64(max(-pastAnyInteger, min(ToFloat(count), pastAnyInteger)))
	switch {
	case n == zero:
		return zero, nil
	case n.IsFixnum() && places <= 0:
		return value.Fixnum(n.Fixnum() >> -places), nil
	case n.IsFixnum() && BitLength(n)+places <= 62:
		return value.Fixnum(n.Fixnum() << places), nil
	}
	if err := reserve(m, max(BitLength(n)+places, 0), words(n)); err != nil {
		return zero, err
	}
	if places < 0 {
		return value.BigInt(new(big.Int).Rsh(toBig(n), uint(-places))), nil
	}
	return value.BigInt(new(big.Int).Lsh(toBig(n), uint(places))), nil
}

// IntegerLength counts the bits that differ from the sign, up to the highest.
func IntegerLength(m *meter.Meter, n value.Value) (value.Value, error) {
	c := calculator{meter: m}
	if Sign(n) < 0 {
		n = c.call(Not, n)
	}
	return c.result(value.Int(BitLength(n)))
}

// BitField gives the bits of n from start up to end.
func BitField(m *meter.Meter, n value.Value, start, end int64) (value.Value, error) {
	c := calculator{meter: m}
	upper := c.apply(Shift, n, value.Int(-start))
	if Sign(upper) >= 0 && BitLength(upper) <= end-start {
		return c.result(upper)
	}
	mask := c.subtract(c.apply(Shift, one, value.Int(end-start)), one)
	return c.result(c.apply(And, upper, mask))
}
