package number

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Floor rounds a real number down.
func Floor(m *meter.Meter, v value.Value) (value.Value, error) {
	if v.IsFloat() {
		return value.FloatResult(math.Floor(v.Float())), nil
	}
	return FloorQuotient(m, numerator(v), denominator(v))
}

// Ceiling rounds a real number up.
func Ceiling(m *meter.Meter, v value.Value) (value.Value, error) {
	c := calculator{meter: m}
	return c.result(c.call(Negate, c.call(Floor, c.call(Negate, v))))
}

// Truncate rounds a real number toward zero.
func Truncate(m *meter.Meter, v value.Value) (value.Value, error) {
	if v.IsFloat() {
		return value.FloatResult(math.Trunc(v.Float())), nil
	}
	return Quotient(m, numerator(v), denominator(v))
}

// Round gives the nearest integer, and the even one in a tie.
func Round(m *meter.Meter, v value.Value) (value.Value, error) {
	if v.IsFloat() {
		return value.FloatResult(math.RoundToEven(v.Float())), nil
	}
	c := calculator{meter: m}
	nearest := c.call(RoundHalfUp, v)
	if denominator(v) == two && IsOdd(nearest) {
		nearest = c.subtract(nearest, one)
	}
	return c.result(nearest)
}

// RoundHalfUp gives the integer nearest to an exact number, and the greater one in a tie.
func RoundHalfUp(m *meter.Meter, v value.Value) (value.Value, error) {
	if IsExactInteger(v) {
		return v, nil
	}
	c := calculator{meter: m}
	return c.result(c.call(Floor, c.add(v, c.divide(one, two))))
}

// Rationalize gives the simplest rational that is within tolerance of x.
func Rationalize(m *meter.Meter, x, tolerance value.Value) (value.Value, error) {
	switch {
	case IsNaN(x) || IsNaN(tolerance) || !IsRational(x) && !IsRational(tolerance):
		return value.Float(math.NaN()), nil
	case !IsRational(x):
		return x, nil
	case !IsRational(tolerance):
		return value.Float(0), nil
	case commonLevel(x, tolerance) == floatLevel:
		return throughExact(m, Rationalize, x, tolerance)
	}
	c := calculator{meter: m}
	size, slack := c.call(Abs, x), c.call(Abs, tolerance)
	if c.compare(size, slack) <= 0 {
		return c.result(zero)
	}
	return c.result(c.multiply(value.Int(Sign(x)), c.simplest(c.subtract(size, slack), c.add(size, slack))))
}

// simplest follows the continued fractions of two positive bounds until they part.
func (c *calculator) simplest(low, high value.Value) value.Value {
	top, earlierTop, bottom, earlierBottom := one, zero, zero, one
	for last := false; !last && c.err == nil; {
		term := c.call(Ceiling, low)
		if last = c.compare(term, high) <= 0; !last {
			term = c.subtract(term, one)
			low, high = c.divide(one, c.subtract(high, term)), c.divide(one, c.subtract(low, term))
		}
		top, earlierTop = c.add(c.multiply(term, top), earlierTop), top
		bottom, earlierBottom = c.add(c.multiply(term, bottom), earlierBottom), bottom
	}
	return c.apply(lowestTerms, top, bottom)
}

// ScaledDigits writes the integer that round makes of |v| × radix^scale, for a rational v.
func ScaledDigits(m *meter.Meter, v value.Value, radix int, scale int64, round Function) (string, error) {
	c := calculator{meter: m}
	scaled := c.call(round, c.multiply(c.call(Abs, exactOf(v)), c.power(value.Int(radix), value.Int(scale))))
	digits := c.text(scaled, radix)
	return digits, c.err
}
