package number

import (
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/value"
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
	var digits operand
	binary, result := digits.of(exponent), base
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
	var digits operand
	leading, _ := new(big.Int).Rsh(digits.of(n), uint(excess)).Float64()
	return math.Log2(math.Abs(leading)) + float64(excess)
}
