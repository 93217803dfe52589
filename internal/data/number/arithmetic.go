package number

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Add gives a + b.
func Add(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Int(a.Fixnum() + b.Fixnum()), nil
	}
	switch level := commonLevel(a, b); {
	case a == zero:
		return b, nil
	case b == zero:
		return a, nil
	case level == integerLevel:
		return combineIntegers(m, adding, a, b)
	case level == ratioLevel:
		return addRatios(m, Add, a, b)
	case level == complexLevel:
		return partwise(m, Add, a, b)
	case beyondFloats(a) || beyondFloats(b):
		return mixExactly(m, Add, a, b)
	}
	return value.FloatResult(ToFloat(a) + ToFloat(b)), nil
}

// Subtract gives a - b.
func Subtract(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Int(a.Fixnum() - b.Fixnum()), nil
	}
	switch level := commonLevel(a, b); {
	case level == integerLevel:
		return combineIntegers(m, subtracting, a, b)
	case level == ratioLevel:
		return addRatios(m, Subtract, a, b)
	case level == complexLevel:
		return partwise(m, Subtract, a, b)
	case a == zero:
		return value.Float(-b.Float()), nil
	case beyondFloats(a) || beyondFloats(b):
		return mixExactly(m, Subtract, a, b)
	}
	return value.FloatResult(ToFloat(a) - ToFloat(b)), nil
}

// Multiply gives a × b. An exact 0 times anything is an exact 0.
func Multiply(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch level := commonLevel(a, b); {
	case a == zero || b == zero:
		return zero, nil
	case level == integerLevel:
		return multiplyIntegers(m, a, b)
	case level == ratioLevel:
		return multiplyFractions(m, numerator(a), denominator(a), numerator(b), denominator(b))
	case level == complexLevel:
		return multiplyComplex(m, a, b)
	case beyondFloats(a) || beyondFloats(b):
		return mixExactly(m, Multiply, a, b)
	}
	return value.FloatResult(ToFloat(a) * ToFloat(b)), nil
}

// Divide gives a / b.
func Divide(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch level := commonLevel(a, b); {
	case b == zero:
		return zero, errDivisionByZero("/")
	case a == zero:
		return zero, nil
	case value.BothFixnums(a, b) && a.Fixnum()%b.Fixnum() == 0:
		return value.Int(a.Fixnum() / b.Fixnum()), nil
	case level <= ratioLevel:
		return multiplyFractions(m, numerator(a), denominator(a), denominator(b), numerator(b))
	case level == complexLevel:
		return divideComplex(m, a, b)
	case beyondFloats(a) || beyondFloats(b):
		return mixExactly(m, Divide, a, b)
	}
	return value.FloatResult(ToFloat(a) / ToFloat(b)), nil
}

// Negate gives -v.
func Negate(m *meter.Meter, v value.Value) (value.Value, error) { return Subtract(m, zero, v) }

// Abs gives the magnitude of a real number.
func Abs(m *meter.Meter, v value.Value) (value.Value, error) {
	switch {
	case v.IsFloat():
		return value.Float(math.Abs(v.Float())), nil
	case Sign(v) < 0:
		return Negate(m, v)
	}
	return v, nil
}

func errDivisionByZero(who string) error {
	return fault.New(fault.DivideByZero, "division by zero").By(who)
}

// beyondFloats reports whether v is exact, and so long that as a float it might
// overflow or vanish.
func beyondFloats(v value.Value) bool {
	if v.IsFloat() || v.IsFixnum() {
		return false
	}
	return max(BitLength(numerator(v)), BitLength(denominator(v))) >= maxFloatBits
}

// mixExactly combines a float with a number that is beyondFloats, so that
// (* 1e-300 (expt 10 400)) is 1e+100.
func mixExactly(m *meter.Meter, operation Operation, a, b value.Value) (value.Value, error) {
	if !IsRational(a) || !IsRational(b) {
		return operation(m, signAsFloat(a), signAsFloat(b))
	}
	if IsZero(a) || IsZero(b) {
		// A float zero absorbs a factor of any size, and leaves a term as it is.
		if result, err := operation(m, signAsFloat(a), signAsFloat(b)); err != nil || math.Abs(result.Float()) != 1 {
			return result, err
		}
	}
	return throughExact(m, operation, a, b)
}

func signAsFloat(v value.Value) value.Value {
	if v.IsFloat() {
		return v
	}
	return value.Float(float64(Sign(v)))
}
