package precise

import (
	"math"
	"sync"
)

// π/2 as a sum of three floats.
const (
	quarterTurnHigh   = math.Pi / 2
	quarterTurnMiddle = 6.123233995736766e-17
	quarterTurnLow    = -1.4973849048591698e-33
)

// reducible reports whether three floats of π/2 are enough for the angle.
func reducible(x float64) bool { return tiny < math.Abs(x) && math.Abs(x) < 1<<50 }

// coefficients holds ±1/n!, with the sign that each has in the series of sine or cosine.
var coefficients = sync.OnceValue(func() *[24]wide {
	terms := [24]wide{widen(1), widen(1)}
	for n := 2; n < len(terms); n++ {
		terms[n] = terms[n-2].over(widen(float64(-n * (n - 1))))
	}
	return &terms
})

// series gives cos r from the coefficient 0 on, and sin r / r from 1 on.
// The later terms are too small to need width.
func series(square wide, first int) wide {
	terms := coefficients()
	inner, n := 0.0, first+22
	for ; n > first+6; n -= 2 {
		inner = terms[n].high + square.high*inner
	}
	total := widen(inner)
	for ; n >= first; n -= 2 {
		total = terms[n].plus(square.times(total))
	}
	return total
}

// sine gives the sine of x plus some quarter turns.
func sine(x float64, quarterTurns int64) wide {
	turns := math.Round(x / quarterTurnHigh)
	rest := widen(x).minus(product(turns, quarterTurnHigh))
	rest = rest.minus(product(turns, quarterTurnMiddle)).minus(widen(turns * quarterTurnLow))
	quadrant := (int64(turns) + quarterTurns) & 3
	var result wide
	if quadrant%2 == 0 {
		result = rest.times(series(rest.times(rest), 1))
	} else {
		result = series(rest.times(rest), 0)
	}
	if quadrant >= 2 {
		return result.negated()
	}
	return result
}

// Sin gives the sine.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	return sine(x, 0).high
}

// Cos gives the cosine.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	return sine(x, 1).high
}

// Tan gives the tangent.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	return sine(x, 0).over(sine(x, 1)).high
}

// angle improves Go's estimate: it turns the point back by that much, and adds the angle that is left.
func angle(y, x wide) float64 {
	estimate := math.Atan2(y.high, x.high)
	sin, cos := sine(estimate, 0), sine(estimate, 1)
	return estimate + y.times(cos).minus(x.times(sin)).high/(x.high*cos.high+y.high*sin.high)
}

// Atan2 gives the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	}
	if x > 0 && math.Abs(y/x) < tiny*tiny {
		return y / x
	}
	x, y, _ = scaled(x, y)
	return angle(widen(y), widen(x))
}

// Atan gives the arc tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg gives the square root of 1 - x².
func otherLeg(x float64) wide { return sum(1, -x).times(sum(1, x)).sqrt() }

// Asin gives the arc sine.
func Asin(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > 1 {
		return math.Asin(x)
	}
	return angle(widen(x), otherLeg(x))
}

// Acos gives the arc cosine.
func Acos(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > 1 {
		return math.Acos(x)
	}
	return angle(otherLeg(x), widen(x))
}
