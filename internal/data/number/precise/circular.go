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

// series sums 1 - r²/(n(n+1)) × (1 - r²/((n+2)(n+3)) × ...), which is cos r from
// n = 1, and sin r / r from n = 2.
func series(square wide, first float64) wide {
	total := widen(1)
	for n := first + 24; n >= first; n -= 2 {
		total = widen(1).minus(square.times(total).over(widen(n * (n + 1))))
	}
	return total
}

// landmarksPerRadian spaces the angles whose sine and cosine are kept.
const landmarksPerRadian = 32

type landmark struct{ sin, cos wide }

// landmarks reach past an eighth of a turn, with room for the error in reducing a huge angle.
var landmarks = sync.OnceValue(func() *[36]landmark {
	var table [36]landmark
	for i := range table {
		angle := widen(float64(i) / landmarksPerRadian)
		table[i] = landmark{angle.times(series(angle.times(angle), 2)), series(angle.times(angle), 1)}
	}
	return &table
})

// turned gives a cos h + b sin h, for an h so small that only b h needs width.
func turned(a, b, h wide) wide {
	square := h.high * h.high
	cosLessOne := square * (-1.0/2 + square*(1.0/24+square*(-1.0/720+square/40320)))
	sinLessH := h.high * square * (-1.0/6 + square*(1.0/120+square*(-1.0/5040+square/362880)))
	bh := product(b.high, h.high)
	leading := sum(a.high, bh.high)
	small := leading.low + a.low + bh.low + b.high*h.low + b.low*h.high
	return sum(leading.high, small+b.high*sinLessH+a.high*cosLessOne)
}

// sine gives the sine of x plus some quarter turns.
func sine(x float64, quarterTurns int64) wide {
	turns := math.RoundToEven(x / quarterTurnHigh)
	// The first difference is small enough to be exact.
	rest := widen(math.FMA(-turns, quarterTurnHigh, x)).minus(product(turns, quarterTurnMiddle))
	rest.low -= float64(turns * quarterTurnLow)
	quadrant := (int64(turns) + quarterTurns) & 3
	nearest := math.RoundToEven(rest.high * landmarksPerRadian)
	from, step := landmarks()[int(math.Abs(nearest))], sum(rest.high-nearest/landmarksPerRadian, rest.low)
	if nearest < 0 {
		from.sin = from.sin.negated()
	}
	var result wide
	if quadrant%2 == 0 {
		result = turned(from.sin, from.cos, step)
	} else {
		result = turned(from.cos, from.sin.negated(), step)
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
