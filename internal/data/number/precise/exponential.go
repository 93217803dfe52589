package precise

import "math"

var ln2 = wide{math.Ln2, 2.3190468138462996e-17}

// pastRange is an exponent whose power of e overflows, and whose negative vanishes.
const pastRange = 750

// expMinusOne gives eˣ - 1 for |x| below 1/2. It sums the series for x/256,
// where few terms matter, and doubles the argument back.
func expMinusOne(x wide) wide {
	const halvings = 8
	x = wide{x.high / (1 << halvings), x.low / (1 << halvings)}
	r, square := x.high, x.times(x)
	tail := square.high * r * (1.0/6 + r*(1.0/24+r*(1.0/120+r*(1.0/720+r/5040))))
	result := x.plus(wide{square.high / 2, square.low / 2}).plus(widen(tail))
	for range halvings {
		result = wide{2 * result.high, 2 * result.low}.plus(result.times(result))
	}
	return result
}

// exp gives eˣ as fraction × 2^exponent.
func exp(x wide) (fraction wide, exponent int) {
	twos := math.Round(x.high / math.Ln2)
	return widen(1).plus(expMinusOne(x.minus(ln2.times(widen(twos))))), int(twos)
}

// log improves Go's estimate by one step of Newton's method.
func log(x float64) wide {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	estimate := math.Log(fraction)
	correction := widen(fraction-1).minus(expMinusOne(widen(estimate))).high / fraction
	return sum(estimate, correction).plus(ln2.times(widen(float64(exponent))))
}

// Exp gives eˣ.
func Exp(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > pastRange {
		return math.Exp(x)
	}
	fraction, exponent := exp(widen(x))
	return math.Ldexp(fraction.high, exponent)
}

// Log gives the natural logarithm.
func Log(x float64) float64 {
	if !ordinary(x) || x < 0 {
		return math.Log(x)
	}
	return log(x).high
}

// Pow gives x to the power y.
func Pow(x, y float64) float64 {
	switch {
	case !ordinary(x) || !ordinary(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case y == 2:
		return x * x
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	logarithm := log(math.Abs(x))
	if estimate := logarithm.high * y; math.Abs(estimate) > pastRange {
		return math.Exp(estimate)
	}
	fraction, exponent := exp(logarithm.times(widen(y)))
	return math.Ldexp(fraction.high, exponent)
}

// hyperbolic gives sinh x and cosh x, each to be scaled by 2^exponent.
func hyperbolic(x float64) (sinh, cosh wide, exponent int) {
	rising, exponent := exp(widen(math.Abs(x)))
	falling := widen(math.Ldexp(1, -2*exponent)).over(rising)
	sinh = rising.minus(falling)
	if x < 0 {
		sinh = sinh.negated()
	}
	return sinh, rising.plus(falling), exponent - 1
}

// tiny is a size below which a function's first term is all that a float can hold.
const tiny = 0x1p-27

func hyperbolicRange(x float64) bool { return tiny < math.Abs(x) && math.Abs(x) < pastRange }

// Sinh gives the hyperbolic sine.
func Sinh(x float64) float64 {
	if !hyperbolicRange(x) {
		return math.Sinh(x)
	}
	sinh, _, exponent := hyperbolic(x)
	return math.Ldexp(sinh.high, exponent)
}

// Cosh gives the hyperbolic cosine.
func Cosh(x float64) float64 {
	if math.Abs(x) <= tiny {
		return 1
	}
	if !hyperbolicRange(x) {
		return math.Cosh(x)
	}
	_, cosh, exponent := hyperbolic(x)
	return math.Ldexp(cosh.high, exponent)
}

// Tanh gives the hyperbolic tangent.
func Tanh(x float64) float64 {
	if !hyperbolicRange(x) {
		return math.Tanh(x)
	}
	sinh, cosh, _ := hyperbolic(x)
	return sinh.over(cosh).high
}
