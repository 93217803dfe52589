package number

import (
	"math"
	"math/cmplx"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/number/precise"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An elementary function is exact at one argument, and inexact at all others.
type elementary struct {
	exactAt, exactly value.Value
	onReals          func(float64) float64
	onComplex        func(x, y float64) complex128
}

func (f elementary) at(m *meter.Meter, v value.Value) (value.Value, error) {
	if v == f.exactAt {
		return f.exactly, nil
	}
	if err := ChargeScan(m, v); err != nil {
		return zero, err
	}
	if v.Is(value.KindComplex) {
		return fromComplex128(f.onComplex(ToFloat(RealPart(v)), ToFloat(ImaginaryPart(v)))), nil
	}
	return value.Float(f.onReals(ToFloat(v))), nil
}

// Exp gives e to the power v.
func Exp(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, one, precise.Exp, func(x, y float64) complex128 {
		return complex(precise.Exp(x)*precise.Cos(y), precise.Exp(x)*precise.Sin(y))
	}}.at(m, v)
}

// Log gives the natural logarithm.
func Log(m *meter.Meter, v value.Value) (value.Value, error) {
	c := calculator{meter: m}
	switch {
	case v == zero:
		return zero, errDivisionByZero("log")
	case v == one:
		return zero, nil
	case v.Is(value.KindComplex) || Sign(v) < 0:
		return c.rectangular(c.call(Log, c.call(Magnitude, v)), c.call(Angle, v))
	case !beyondFloats(v):
		return value.Float(precise.Log(ToFloat(v))), nil
	case v.Is(value.KindRatio):
		return c.result(c.subtract(c.call(Log, numerator(v)), c.call(Log, denominator(v))))
	}
	const kept = 128 // leading bits
	twos := BitLength(v)
	fraction := math.Ldexp(ToFloat(c.apply(Shift, v, value.Int(kept-twos))), -kept)
	return c.result(value.Float(precise.Log(fraction) + float64(float64(twos)*math.Ln2)))
}

// Sin gives the sine.
func Sin(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, zero, precise.Sin, func(x, y float64) complex128 {
		return complex(precise.Sin(x)*precise.Cosh(y), precise.Cos(x)*precise.Sinh(y))
	}}.at(m, v)
}

// Cos gives the cosine.
func Cos(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, one, precise.Cos, func(x, y float64) complex128 {
		return complex(precise.Cos(x)*precise.Cosh(y), -precise.Sin(x)*precise.Sinh(y))
	}}.at(m, v)
}

// Tan gives the tangent.
func Tan(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, zero, precise.Tan, func(x, y float64) complex128 {
		return complexTanh(-y, x) * -1i
	}}.at(m, v)
}

// Sinh gives the hyperbolic sine.
func Sinh(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, zero, realSinh, func(x, y float64) complex128 {
		return complex(precise.Sinh(x)*precise.Cos(y), precise.Cosh(x)*precise.Sin(y))
	}}.at(m, v)
}

// Cosh gives the hyperbolic cosine.
func Cosh(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, value.Float(1), realCosh, func(x, y float64) complex128 {
		return complex(precise.Cosh(x)*precise.Cos(y), precise.Sinh(x)*precise.Sin(y))
	}}.at(m, v)
}

// Racket takes sinh and cosh from their definitions where that loses only a last
// digit, and the same digit must be lost here.
const definitionFrom, definitionTo = 0.13, 700

func realSinh(x float64) float64 {
	if size := math.Abs(x); size < definitionFrom || size > definitionTo {
		return precise.Sinh(x)
	}
	return (precise.Exp(x) - precise.Exp(-x)) / 2
}

func realCosh(x float64) float64 {
	if math.Abs(x) > definitionTo {
		return precise.Cosh(x)
	}
	return (precise.Exp(x) + precise.Exp(-x)) / 2
}

// Tanh gives the hyperbolic tangent.
func Tanh(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, zero, precise.Tanh, complexTanh}.at(m, v)
}

// complexTanh is Kahan's formula.
func complexTanh(x, y float64) complex128 {
	const saturated = 170
	if math.Abs(x) > saturated {
		return complex(math.Copysign(1, x), math.Copysign(0, y))
	}
	tan, sinh := precise.Tan(y), precise.Sinh(x)
	secantSquared := 1 + tan*tan
	scale := 1 + secantSquared*sinh*sinh
	return complex(secantSquared*math.Sqrt(1+sinh*sinh)*sinh/scale, tan/scale)
}

// Asin gives the arc sine.
func Asin(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{zero, zero, precise.Asin, func(x, y float64) complex128 {
		if math.IsInf(x, 0) {
			return complex(math.Copysign(math.Pi/2, x), math.Copysign(x, y))
		}
		below, above := cmplx.Sqrt(complex(1-x, -y)), cmplx.Sqrt(complex(1+x, y))
		return complex(precise.Atan2(x, real(below*above)), math.Asinh(imag(cmplx.Conj(below)*above)))
	}}.at(m, besideCut(v))
}

// Acos gives the arc cosine.
func Acos(m *meter.Meter, v value.Value) (value.Value, error) {
	return elementary{one, zero, precise.Acos, func(x, y float64) complex128 {
		below, above := cmplx.Sqrt(complex(1-x, -y)), cmplx.Sqrt(complex(1+x, y))
		return complex(2*precise.Atan2(real(below), real(above)), math.Asinh(imag(cmplx.Conj(above)*below)))
	}}.at(m, besideCut(v))
}

// besideCut makes a real outside -1 to 1 complex, on the side of the branch cut that Racket takes.
func besideCut(v value.Value) value.Value {
	if v.Is(value.KindComplex) || IsNaN(v) || math.Abs(ToFloat(v)) <= 1 {
		return v
	}
	return Rectangular(v, value.Float(math.Copysign(0, -ToFloat(v))))
}

// Atan gives the arc tangent.
func Atan(m *meter.Meter, v value.Value) (value.Value, error) {
	if y := ImaginaryPart(v); RealPart(v) == zero && (y == one || y == minusOne) {
		return zero, fault.New(fault.DivideByZero, "undefined for %s", Format(v, 10)).By("atan")
	}
	return elementary{zero, zero, precise.Atan, func(x, y float64) complex128 {
		return complex(precise.Atan2(2*x, (1-y)*(1+y)-x*x)/2, math.Log1p(4*y/((1-y)*(1-y)+x*x))/4)
	}}.at(m, v)
}

// Atan2 gives the angle of the point (x, y).
func Atan2(m *meter.Meter, y, x value.Value) (value.Value, error) {
	c := calculator{meter: m}
	switch {
	case y == zero && x == zero:
		return zero, fault.New(fault.DivideByZero, "undefined for values 0 and 0").By("atan2")
	case y == zero && !IsNaN(x) && !math.Signbit(ToFloat(x)):
		return zero, nil
	case commonLevel(y, x) <= ratioLevel && x != zero && (!y.IsFixnum() || !x.IsFixnum()):
		angle := precise.Atan(ToFloat(c.divide(y, x)))
		if Sign(x) < 0 {
			angle += math.Copysign(math.Pi, ToFloat(y))
		}
		return c.result(value.Float(angle))
	}
	return c.result(value.Float(precise.Atan2(ToFloat(y), ToFloat(x))))
}
