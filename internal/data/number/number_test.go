package number

import (
	"flag"
	"math"
	"math/big"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/data/value"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// integers favours the edges, where a fixnum becomes a big integer.
func integers(mostBytes int) *rapid.Generator[value.Value] {
	return rapid.Custom(func(t *rapid.T) value.Value {
		n := new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 0, mostBytes).Draw(t, "digits"))
		if rapid.Bool().Draw(t, "at an edge") {
			n.Lsh(big.NewInt(1), rapid.UintRange(60, 64).Draw(t, "bits"))
			n.Add(n, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "offset")))
		}
		if rapid.Bool().Draw(t, "negative") {
			n.Neg(n)
		}
		return value.BigInt(n)
	})
}

func drawRational(t *rapid.T) *big.Rat {
	bottom := integers(12).Filter(func(n value.Value) bool { return n != zero }).Draw(t, "bottom")
	if rapid.Bool().Draw(t, "whole") {
		bottom = one
	}
	return new(big.Rat).SetFrac(toBig(integers(12).Draw(t, "top")), toBig(bottom))
}

func expect(t rapid.TB, what string, got value.Value, err error, want value.Value) {
	t.Helper()
	if err != nil || !Eqv(got, want) {
		t.Fatalf("%s: got %.80s, %v; want %.80s", what, Format(got, 10), err, Format(want, 10))
	}
}

func TestExactArithmeticAgreesWithMathBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := drawRational(t), drawRational(t)
		check := func(name string, operation Operation, want *big.Rat) {
			got, err := operation(nil, value.Ratio(x), value.Ratio(y))
			expect(t, name, got, err, value.Ratio(want))
		}
		check("+", Add, new(big.Rat).Add(x, y))
		check("-", Subtract, new(big.Rat).Sub(x, y))
		check("*", Multiply, new(big.Rat).Mul(x, y))
		if y.Sign() != 0 {
			check("/", Divide, new(big.Rat).Quo(x, y))
		}
		if order, _ := Compare(value.Ratio(x), value.Ratio(y)); order != x.Cmp(y) {
			t.Fatalf("Compare gave %d", order)
		}
	})
}

func TestParseUndoesFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		radix := rapid.SampledFrom([]int{2, 8, 10, 16}).Draw(t, "radix")
		exact := Rectangular(value.Ratio(drawRational(t)), value.Ratio(drawRational(t)))
		got, err := Read(nil, Format(exact, radix), radix)
		expect(t, "exact", got, err, exact)

		float := value.Float(math.Float64frombits(rapid.Uint64().Draw(t, "bits")))
		got, err = Read(nil, Format(float, 10), 10)
		expect(t, "float", got, err, float)
	})
}

func TestSquareRootAgreesWithMathBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := new(big.Int).Abs(toBig(integers(100).Draw(t, "n")))
		n.Exp(n, big.NewInt(rapid.Int64Range(1, 9).Draw(t, "power")), nil)
		got, err := IntegerSqrt(nil, value.BigInt(n))
		expect(t, "root", got, err, value.BigInt(new(big.Int).Sqrt(n)))
	})
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func TestLongNumbers(t *testing.T) {
	common := power(7, 100_000)
	a, b := new(big.Int).Mul(common, power(3, 200_000)), new(big.Int).Mul(common, power(-5, 130_001))
	got, err := GCD(nil, value.BigInt(a), value.BigInt(b))
	expect(t, "gcd", got, err, value.BigInt(common))

	got, err = Read(nil, b.String(), 10)
	expect(t, "read", got, err, value.BigInt(b))

	sparse := new(big.Int).Sub(power(-10, 330_001), common)
	if Format(value.BigInt(sparse), 10) != sparse.String() {
		t.Error("Format lost the zeros or the sign between a long number's halves")
	}
}
