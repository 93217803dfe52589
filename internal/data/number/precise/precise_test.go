package precise

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestWholePowersAreTheNearestFloat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		base, exponent := random.Float64()*8-4, 1+random.IntN(60)
		exact := big.NewRat(1, 1)
		for range exponent {
			exact.Mul(exact, new(big.Rat).SetFloat64(base))
		}
		want, _ := exact.Float64()
		if got := Pow(base, float64(exponent)); got != want {
			t.Errorf("Pow(%v, %d) = %v, want %v", base, exponent, got, want)
		}
	}
}

// The last digits are tested against Racket, in testdata/language. This covers
// the rest of the range, and the special values.
func TestFunctionsStayNearToMath(t *testing.T) {
	arguments := []float64{0, 5e-324, 1e-300, 1e-9, 0.001, 0.3, 0.9, 1, 2.5, 40, 700, 800, 1e300, math.Inf(1), math.NaN()}
	for name, pair := range map[string][2]func(float64) float64{
		"exp": {Exp, math.Exp}, "sin": {Sin, math.Sin}, "cos": {Cos, math.Cos}, "tan": {Tan, math.Tan},
		"asin": {Asin, math.Asin}, "acos": {Acos, math.Acos}, "atan": {Atan, math.Atan},
		"sinh": {Sinh, math.Sinh}, "cosh": {Cosh, math.Cosh}, "tanh": {Tanh, math.Tanh},
		"log": {Log, func(x float64) float64 { return math.Log2(x) * math.Ln2 }},
	} {
		for _, size := range arguments {
			for _, x := range []float64{size, -size} {
				got, want := pair[0](x), pair[1](x)
				if near := got == want || math.Abs(got/want-1) < 1e-13 || math.IsNaN(got) && math.IsNaN(want); !near {
					t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
				}
			}
		}
	}
}
