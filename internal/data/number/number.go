// Package number is the numeric tower: integers of any size, exact rationals,
// floats and complex numbers, with Racket's rules for mixing, reading and
// printing them. Callers check their arguments' types first.
package number

import (
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A level is a floor of the tower. An operation works at its operands' highest.
type level uint8

const (
	integerLevel level = iota
	ratioLevel
	floatLevel
	complexLevel
)

func levelOf(v value.Value) level {
	switch {
	case v.IsFloat():
		return floatLevel
	case v.Is(value.KindRatio):
		return ratioLevel
	case v.Is(value.KindComplex):
		return complexLevel
	}
	return integerLevel
}

func commonLevel(a, b value.Value) level { return max(levelOf(a), levelOf(b)) }

// A Function is an operation on one number.
type Function func(m *meter.Meter, v value.Value) (value.Value, error)

// Exact constants, which compare with ==. Never assign to them.
var (
	zero     = value.Fixnum(0)
	one      = value.Fixnum(1)
	two      = value.Fixnum(2)
	minusOne = value.Fixnum(-1)
)

// IsExactInteger reports whether v is a fixnum or a big integer.
func IsExactInteger(v value.Value) bool { return v.IsFixnum() || v.Is(value.KindBigInt) }

// IsInteger reports whether v is a whole number, exact or not.
func IsInteger(v value.Value) bool {
	if v.IsFloat() {
		return isFinite(v.Float()) && v.Float() == math.Trunc(v.Float())
	}
	return IsExactInteger(v)
}

// IsRational reports whether v is a real number other than an infinity or NaN.
func IsRational(v value.Value) bool {
	if v.IsFloat() {
		return isFinite(v.Float())
	}
	return IsExactInteger(v) || v.Is(value.KindRatio)
}

// IsExact reports whether the number v is exact.
func IsExact(v value.Value) bool { return !RealPart(v).IsFloat() }

// IsZero reports whether the number v is zero, exact or not.
func IsZero(v value.Value) bool {
	if v.Is(value.KindComplex) {
		return IsZero(v.Complex().Real) && IsZero(v.Complex().Imaginary)
	}
	return v == zero || v.IsFloat() && v.Float() == 0
}

// IsNaN reports whether v is +nan.0.
func IsNaN(v value.Value) bool { return v.IsFloat() && math.IsNaN(v.Float()) }

// IsOdd reports whether the integer v is odd.
func IsOdd(v value.Value) bool {
	switch {
	case v.IsFixnum():
		return v.Fixnum()&1 != 0
	case v.IsFloat():
		return math.Mod(v.Float(), 2) != 0
	}
	return v.BigInt().Bits()[0]&1 != 0
}

// Sign gives -1, 0 or 1 for a real number, and 0 for NaN.
func Sign(v value.Value) int {
	switch {
	case v.Is(value.KindBigInt):
		return v.BigInt().Sign()
	case v.Is(value.KindRatio):
		return v.Ratio().Sign()
	}
	order, _ := Compare(v, zero)
	return order
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// ToFloat gives the float nearest to a real number.
func ToFloat(v value.Value) float64 {
	switch {
	case v.IsFloat():
		return v.Float()
	case v.IsFixnum():
		return float64(v.Fixnum())
	case v.Is(value.KindRatio):
		return ratioToFloat(v.Ratio())
	}
	if v.BigInt().BitLen() > maxFloatBits {
		return math.Inf(v.BigInt().Sign())
	}
	f, _ := v.BigInt().Float64()
	return f
}

const (
	maxFloatBits = 1024 // in the largest whole float
	mantissaBits = 53
)

func ratioToFloat(r *big.Rat) float64 {
	top, bottom := r.Num(), r.Denom()
	switch {
	case top.BitLen() <= mantissaBits && bottom.BitLen() <= mantissaBits:
		return float64(top.Int64()) / float64(bottom.Int64())
	case top.BitLen()-bottom.BitLen() > maxFloatBits:
		return math.Inf(top.Sign())
	}
	f, _ := r.Float64()
	return f
}

// ToInexact is exact->inexact.
func ToInexact(v value.Value) value.Value {
	if v.Is(value.KindComplex) {
		return fromComplex128(toComplex128(v))
	}
	return value.FloatResult(ToFloat(v))
}

// ToExact is inexact->exact. It fails for an infinity or NaN.
func ToExact(v value.Value) (exact value.Value, ok bool) {
	if !IsRational(RealPart(v)) || !IsRational(ImaginaryPart(v)) {
		return zero, false
	}
	return Rectangular(exactOf(RealPart(v)), exactOf(ImaginaryPart(v))), true
}

// exactOf is ToExact for a rational number.
func exactOf(v value.Value) value.Value {
	if !v.IsFloat() {
		return v
	}
	if f := v.Float(); f == math.Trunc(f) && math.Abs(f) < 1<<62 {
		return value.Fixnum(int64(f))
	}
	return value.Ratio(new(big.Rat).SetFloat64(v.Float()))
}
