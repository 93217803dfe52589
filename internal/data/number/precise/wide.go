// Package precise has elementary functions that give the float nearest to the
// true result, nearly always, as the C library under Racket does. Go's math is
// often a last digit off, which shows when a program prints (expt 1.1 10).
package precise

import "math"

// A wide is the unrounded sum of two floats, which holds about 106 bits.
// Products are converted with float64 to keep the compiler from fusing them.
type wide struct{ high, low float64 }

func widen(f float64) wide { return wide{high: f} }

// sum adds two floats exactly.
func sum(a, b float64) wide {
	high := a + b
	bRounded := high - a
	return wide{high, (a - (high - bRounded)) + (b - bRounded)}
}

// product multiplies two floats exactly.
func product(a, b float64) wide {
	high := float64(a * b)
	return wide{high, math.FMA(a, b, -high)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+(a.low+b.low))
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	p := product(a.high, b.high)
	return sum(p.high, math.FMA(a.high, b.low, math.FMA(a.low, b.high, p.low)))
}

func (a wide) over(b wide) wide {
	estimate := a.high / b.high
	return sum(estimate, a.minus(b.times(widen(estimate))).high/b.high)
}

func (a wide) sqrt() wide {
	estimate := math.Sqrt(a.high)
	if estimate == 0 {
		return wide{}
	}
	return sum(estimate, a.minus(product(estimate, estimate)).high/(2*estimate))
}

// ordinary reports whether f is neither zero, infinite nor NaN.
func ordinary(f float64) bool { return f != 0 && math.Abs(f) <= math.MaxFloat64 }

// scaled brings the larger of x and y near to 1, by a power of two.
func scaled(x, y float64) (scaledX, scaledY float64, exponent int) {
	_, exponent = math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Ldexp(x, -exponent), math.Ldexp(y, -exponent), exponent
}

// Hypot gives the square root of x² + y².
func Hypot(x, y float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Hypot(x, y)
	}
	x, y, exponent := scaled(x, y)
	return math.Ldexp(product(x, x).plus(product(y, y)).sqrt().high, exponent)
}
