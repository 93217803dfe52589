package number

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Quotient divides two integers, exact or not, and rounds toward zero.
func Quotient(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if IsZero(b) {
		return zero, errZeroDivisor("quotient", b)
	}
	if commonLevel(a, b) == integerLevel {
		quotient, _, err := divideIntegers(m, a, b)
		return quotient, err
	}
	quotient, err := Divide(m, a, b)
	if quotient.IsFloat() {
		quotient = value.FloatResult(math.Trunc(quotient.Float()))
	}
	return quotient, err
}

// Remainder gives what Quotient leaves over, which has the sign of a.
func Remainder(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch {
	case IsZero(b):
		return zero, errZeroDivisor("remainder", b)
	case a == zero || b == one || b == minusOne:
		return zero, nil
	case commonLevel(a, b) == floatLevel && (beyondFloats(a) || beyondFloats(b)):
		return throughExact(m, Remainder, a, b)
	case commonLevel(a, b) == floatLevel:
		return value.Float(math.Mod(ToFloat(a), ToFloat(b)) + 0), nil // adding 0 makes -0.0 positive
	}
	_, remainder, err := divideIntegers(m, a, b)
	return remainder, err
}

// Modulo gives what FloorQuotient leaves over, which has the sign of b.
func Modulo(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if IsZero(b) {
		return zero, errZeroDivisor("modulo", b)
	}
	remainder, err := Remainder(m, a, b)
	if err != nil || Sign(remainder)*Sign(b) >= 0 {
		return remainder, err
	}
	return Add(m, remainder, b)
}

// FloorQuotient divides two integers, exact or not, and rounds down.
func FloorQuotient(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if IsZero(b) {
		return zero, errZeroDivisor("floor-quotient", b)
	}
	if commonLevel(a, b) == floatLevel {
		return throughExact(m, FloorQuotient, a, b)
	}
	quotient, remainder, err := divideIntegers(m, a, b)
	if err != nil || Sign(remainder)*Sign(b) >= 0 {
		return quotient, err
	}
	return Subtract(m, quotient, one)
}

// throughExact gives an inexact result with no rounding on the way.
func throughExact(m *meter.Meter, operation Operation, a, b value.Value) (value.Value, error) {
	result, err := operation(m, exactOf(a), exactOf(b))
	return ToInexact(result), err
}

func errZeroDivisor(who string, divisor value.Value) error {
	if divisor == zero {
		return errDivisionByZero(who)
	}
	return fault.New(fault.DivideByZero, "undefined for %s", Format(divisor, 10)).By(who).Plainly("%s cannot divide by zero", who)
}
