package number

import (
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/number/precise"
	"github.com/shido-scheme/shido/internal/data/value"
)

// integerPower raises any number to an exact integer.
func integerPower(m *meter.Meter, base, exponent value.Value) (value.Value, error) {
	c := calculator{meter: m}
	switch {
	case exponent == zero || base == one:
		return one, nil
	case Sign(exponent) < 0:
		return c.result(c.divide(one, c.power(base, negateInteger(exponent))))
	case base.Is(value.KindRatio):
		return c.result(c.apply(lowestTerms, c.power(numerator(base), exponent), c.power(denominator(base), exponent)))
	case IsExactInteger(base) && BitLength(base) > 1 && log2(base)*ToFloat(exponent) > meter.MaxIntegerBits:
		return zero, errTooLarge()
	}
	binary, result := toBig(exponent), base
	for bit := binary.BitLen() - 2; bit >= 0 && c.err == nil; bit-- {
		c.err = m.Step(1)
		result = c.multiply(result, result)
		if binary.Bit(bit) == 1 {
			result = c.multiply(result, base)
		}
	}
	return c.result(result)
}

// log2 gives the logarithm of an exact integer's magnitude, however large.
func log2(n value.Value) float64 {
	excess := max(BitLength(n)-64, 0)
	leading, _ := new(big.Int).Rsh(toBig(n), uint(excess)).Float64()
	return math.Log2(math.Abs(leading)) + float64(excess)
}

// Expt raises base to a power.
func Expt(m *meter.Meter, base, exponent value.Value) (value.Value, error) {
	switch {
	case exponent == zero || base == one:
		return one, nil
	case base == zero:
		return powerOfZero(exponent)
	case IsExactInteger(exponent) && !base.IsFloat():
		return integerPower(m, base, exponent)
	case numerator(exponent) == one && denominator(exponent) == two:
		return Sqrt(m, base)
	case hasRealPower(base, exponent):
		return floatPower(base, exponent), ChargeScan(m, exponent)
	}
	c := calculator{meter: m}
	return c.result(c.call(Exp, c.multiply(exponent, c.call(Log, base))))
}

func powerOfZero(exponent value.Value) (value.Value, error) {
	switch {
	case IsNaN(exponent):
		return exponent, nil
	case exponent.IsFloat() && IsZero(exponent):
		return value.Float(1), nil
	case Sign(RealPart(exponent)) > 0:
		return zero, nil
	}
	shown := "a long number"
	if words(exponent) < 8 {
		shown = Format(exponent, 10)
	}
	return zero, fault.New(fault.DivideByZero, "undefined for values 0 and %s", shown).By("expt")
}

func hasRealPower(base, exponent value.Value) bool {
	if commonLevel(base, exponent) == complexLevel || beyondFloats(base) {
		return false
	}
	return Sign(base) >= 0 || IsInteger(exponent)
}

func floatPower(base, exponent value.Value) value.Value {
	x := ToFloat(base)
	result := precise.Pow(x, ToFloat(exponent))
	// A long odd exponent becomes even as a float.
	if IsExactInteger(exponent) && IsOdd(exponent) {
		result = math.Copysign(result, x)
	}
	return value.Float(result)
}

// OrderOfMagnitude gives the greatest e for which radix^e is at most the positive rational v.
func OrderOfMagnitude(m *meter.Meter, v value.Value, radix int) (int64, error) {
	c := calculator{meter: m}
	v = exactOf(v)
	order := int64(math.Round((log2(numerator(v)) - log2(denominator(v))) / math.Log2(float64(radix))))
	if c.compare(c.power(value.Int(radix), value.Int(order)), v) > 0 {
		order--
	}
	return order, c.err
}
