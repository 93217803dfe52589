package number

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number/precise"
	"github.com/shido-scheme/shido/internal/data/value"
)

// RealPart gives the real part of any number.
func RealPart(v value.Value) value.Value {
	if v.Is(value.KindComplex) {
		return v.Complex().Real
	}
	return v
}

// ImaginaryPart gives the imaginary part of any number.
func ImaginaryPart(v value.Value) value.Value {
	if v.Is(value.KindComplex) {
		return v.Complex().Imaginary
	}
	return zero
}

// Rectangular makes x+yi from two reals. If one part is inexact, both are.
func Rectangular(x, y value.Value) value.Value {
	if y == zero {
		return x
	}
	if x.IsFloat() || y.IsFloat() {
		x, y = ToInexact(x), ToInexact(y)
	}
	return (&value.Complex{Real: x, Imaginary: y}).Value()
}

// Polar makes a number from its magnitude and angle.
func Polar(length, angle value.Value) value.Value {
	if length == zero || angle == zero {
		return length
	}
	r, theta := ToFloat(length), ToFloat(angle)
	return fromComplex128(complex(r*precise.Cos(theta), r*precise.Sin(theta)))
}

func toComplex128(v value.Value) complex128 {
	return complex(ToFloat(RealPart(v)), ToFloat(ImaginaryPart(v)))
}

func fromComplex128(z complex128) value.Value {
	return Rectangular(value.Float(real(z)), value.Float(imag(z)))
}

func (c *calculator) rectangular(x, y value.Value) (value.Value, error) {
	if c.err != nil {
		return zero, c.err
	}
	return Rectangular(x, y), c.meter.Allocate(value.PairSize)
}

func partwise(m *meter.Meter, operation Operation, a, b value.Value) (value.Value, error) {
	c := calculator{meter: m}
	return c.rectangular(c.apply(operation, RealPart(a), RealPart(b)), c.apply(operation, ImaginaryPart(a), ImaginaryPart(b)))
}

func multiplyComplex(m *meter.Meter, a, b value.Value) (value.Value, error) {
	c := calculator{meter: m}
	p, q, r, s := RealPart(a), ImaginaryPart(a), RealPart(b), ImaginaryPart(b)
	return c.rectangular(c.subtract(c.multiply(p, r), c.multiply(q, s)), c.add(c.multiply(p, s), c.multiply(q, r)))
}

// divideComplex scales by the divisor's larger part, so that floats do not overflow on the way.
func divideComplex(m *meter.Meter, a, b value.Value) (value.Value, error) {
	c := calculator{meter: m}
	p, q, r, s := RealPart(a), ImaginaryPart(a), RealPart(b), ImaginaryPart(b)
	if s == zero {
		return c.rectangular(c.divide(p, r), c.divide(q, r))
	}
	if square := c.add(c.multiply(r, r), c.multiply(s, s)); q == zero && IsRational(square) && !IsZero(square) {
		scale := c.divide(p, square)
		return c.rectangular(c.multiply(r, scale), c.call(Negate, c.multiply(s, scale)))
	}
	if r != zero && math.Abs(ToFloat(r)) >= math.Abs(ToFloat(s)) {
		slope := c.divide(s, r)
		scale := c.add(r, c.multiply(s, slope))
		return c.rectangular(c.divide(c.add(p, c.multiply(q, slope)), scale), c.divide(c.subtract(q, c.multiply(p, slope)), scale))
	}
	slope := c.divide(r, s)
	scale := c.add(s, c.multiply(r, slope))
	return c.rectangular(c.divide(c.add(c.multiply(p, slope), q), scale), c.divide(c.subtract(c.multiply(q, slope), p), scale))
}

// Magnitude gives a number's distance from zero.
func Magnitude(m *meter.Meter, v value.Value) (value.Value, error) {
	x, y := RealPart(v), ImaginaryPart(v)
	switch {
	case y == zero:
		return Abs(m, v)
	case y.IsFloat():
		return value.Float(precise.Hypot(x.Float(), y.Float())), nil
	}
	c := calculator{meter: m}
	return c.result(c.call(Sqrt, c.add(c.multiply(x, x), c.multiply(y, y))))
}

// Angle gives a number's direction from zero.
func Angle(m *meter.Meter, v value.Value) (value.Value, error) {
	if v == zero {
		return zero, errDivisionByZero("angle")
	}
	return Atan2(m, ImaginaryPart(v), RealPart(v))
}

// Conjugate negates the imaginary part.
func Conjugate(m *meter.Meter, v value.Value) (value.Value, error) {
	c := calculator{meter: m}
	return c.rectangular(RealPart(v), c.subtract(zero, ImaginaryPart(v)))
}
