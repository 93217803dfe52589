package number

import (
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Sqrt gives the principal square root, exact if v is the square of an exact number.
func Sqrt(m *meter.Meter, v value.Value) (value.Value, error) {
	c := calculator{meter: m}
	switch {
	case v.Is(value.KindComplex):
		return complexSqrt(m, v)
	case Sign(v) < 0:
		return c.rectangular(zero, c.call(Sqrt, c.call(Negate, v)))
	case v.IsFloat():
		return value.Float(math.Sqrt(v.Float())), nil
	case v.Is(value.KindRatio):
		top, bottom := c.call(Sqrt, numerator(v)), c.call(Sqrt, denominator(v))
		if (top.IsFloat() || bottom.IsFloat()) && !beyondFloats(v) {
			return c.result(value.Float(math.Sqrt(ToFloat(v))))
		}
		return c.result(c.divide(top, bottom))
	}
	root := c.call(floorSqrt, v)
	switch {
	case Eqv(c.multiply(root, root), v):
		return c.result(root)
	case beyondFloats(v):
		return c.result(ToInexact(root))
	}
	return c.result(value.Float(math.Sqrt(ToFloat(v))))
}

// IntegerSqrt gives the square root of an integer, rounded toward zero.
func IntegerSqrt(m *meter.Meter, n value.Value) (value.Value, error) {
	c := calculator{meter: m}
	switch {
	case n.IsFloat():
		return c.result(ToInexact(c.call(IntegerSqrt, exactOf(n))))
	case Sign(n) < 0:
		return c.rectangular(zero, c.call(floorSqrt, negateInteger(n)))
	}
	return floorSqrt(m, n)
}

// floorSqrt finds the root of a long number's upper half, and doubles its
// precision by a step of Newton's method, which lands on the root or just above.
func floorSqrt(m *meter.Meter, n value.Value) (value.Value, error) {
	const floatsSuffice, short = 50, 256
	length := BitLength(n)
	if length <= floatsSuffice {
		return value.Fixnum(int64(math.Sqrt(ToFloat(n)))), nil
	}
	if length <= short {
		return value.BigInt(new(big.Int).Sqrt(toBig(n))), reserve(m, length, length)
	}
	c := calculator{meter: m}
	dropped := length/4 - 1
	upperRoot := c.call(floorSqrt, c.apply(Shift, n, value.Int(-2*dropped)))
	root := c.apply(Shift, upperRoot, value.Int(dropped))
	root = c.apply(Shift, c.add(root, c.quotient(n, root)), minusOne)
	for c.compare(c.multiply(root, root), n) > 0 {
		root = c.subtract(root, one)
	}
	return c.result(root)
}

// complexSqrt finds the root's larger part first, which loses no digits to cancellation.
func complexSqrt(m *meter.Meter, v value.Value) (value.Value, error) {
	x, y := RealPart(v), ImaginaryPart(v)
	switch {
	case IsZero(v):
		return Rectangular(value.Float(0), y), nil
	case y.IsFloat() && math.IsInf(y.Float(), 0):
		return Rectangular(value.Float(math.Inf(1)), y), nil
	}
	c := calculator{meter: m}
	larger := c.call(Sqrt, c.divide(c.add(c.call(Magnitude, v), c.call(Abs, x)), two))
	smaller := c.divide(y, c.multiply(two, larger))
	switch {
	case Sign(x) >= 0:
		return c.rectangular(larger, smaller)
	case math.Signbit(ToFloat(y)):
		return c.rectangular(c.call(Negate, smaller), c.call(Negate, larger))
	}
	return c.rectangular(smaller, larger)
}
