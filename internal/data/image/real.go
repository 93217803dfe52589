package image

import (
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Real is a length or a coordinate. Racket measures with fractions until a
// float comes in, which decides how a half rounds and what pinhole-x gives.
// A float that remembers whether it stands for a fraction does the same, faster.
type Real struct {
	Float   float64
	Inexact bool
}

// slack is more than the error that gathers in an exact Real.
const slack = 1e-9

// RealOf converts a real number.
func RealOf(v value.Value) Real { return Real{number.ToFloat(v), v.IsFloat()} }

// Exact makes an exact Real.
func Exact(f float64) Real { return Real{Float: f} }

// Plus adds.
func (a Real) Plus(b Real) Real { return Real{a.Float + b.Float, a.Inexact || b.Inexact} }

// Minus subtracts.
func (a Real) Minus(b Real) Real { return Real{a.Float - b.Float, a.Inexact || b.Inexact} }

func (a Real) times(b Real) Real {
	if a == (Real{}) || b == (Real{}) {
		return Real{}
	}
	return Real{float64(a.Float * b.Float), a.Inexact || b.Inexact}
}

func (a Real) half() Real { return Real{a.Float / 2, a.Inexact} }

func larger(a, b Real) Real  { return Real{max(a.Float, b.Float), a.Inexact || b.Inexact} }
func smaller(a, b Real) Real { return Real{min(a.Float, b.Float), a.Inexact || b.Inexact} }

// overhang gives how far a lies below zero.
func (a Real) overhang() Real {
	if a.Float < 0 {
		return Real{-a.Float, a.Inexact}
	}
	return Real{}
}

func (a Real) equals(b Real) bool {
	return a.Inexact == b.Inexact && (a.Float == b.Float || !a.Inexact && math.Abs(a.Float-b.Float) < slack)
}

// Round gives the nearest whole number, and the even one for a half.
func (a Real) Round() float64 {
	if half := math.Floor(a.Float) + 0.5; !a.Inexact && math.Abs(a.Float-half) < slack {
		return math.RoundToEven(half)
	}
	return math.RoundToEven(a.Float)
}

// Value gives a Scheme number: for an exact Real, the simplest fraction that is near enough.
func (a Real) Value() value.Value {
	if a.Inexact || !(math.Abs(a.Float) < 1<<40) {
		return value.Float(a.Float)
	}
	top, bottom, lastTop, lastBottom := 1.0, 0.0, 0.0, 1.0
	for rest := a.Float; ; rest = 1 / (rest - math.Floor(rest)) {
		whole := math.Floor(rest)
		top, lastTop, bottom, lastBottom = whole*top+lastTop, top, whole*bottom+lastBottom, bottom
		if math.Abs(top/bottom-a.Float) <= slack/1000*max(1, math.Abs(a.Float)) {
			return value.Ratio(big.NewRat(int64(top), int64(bottom)))
		}
	}
}

// A Spot is a place in a picture, from its top left corner, with Y downwards.
type Spot struct{ X, Y Real }

// Plus moves s by an offset.
func (s Spot) Plus(t Spot) Spot { return Spot{s.X.Plus(t.X), s.Y.Plus(t.Y)} }

// Minus gives the offset from t to s.
func (s Spot) Minus(t Spot) Spot { return Spot{s.X.Minus(t.X), s.Y.Minus(t.Y)} }

func (s Spot) overhang() Spot { return Spot{s.X.overhang(), s.Y.overhang()} }
func (s Spot) point() point   { return point{s.X.Float, s.Y.Float} }
