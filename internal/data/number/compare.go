package number

import (
	"cmp"
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/data/value"
)

// Compare orders two real numbers exactly. They are not ordered if one is NaN.
func Compare(a, b value.Value) (order int, ordered bool) {
	switch {
	case value.BothFixnums(a, b):
		return cmp.Compare(a.Fixnum(), b.Fixnum()), true
	case IsNaN(a) || IsNaN(b):
		return 0, false
	case fitsFloat(a) && fitsFloat(b):
		return cmp.Compare(ToFloat(a), ToFloat(b)), true
	case !IsRational(a):
		return Sign(a), true
	case !IsRational(b):
		return -Sign(b), true
	}
	return compareExact(exactOf(a), exactOf(b)), true
}

// fitsFloat reports whether ToFloat plainly loses nothing of v.
func fitsFloat(v value.Value) bool {
	return v.IsFloat() || v.IsFixnum() && magnitude(v.Fixnum()) <= 1<<mantissaBits
}

func compareExact(a, b value.Value) int {
	if commonLevel(a, b) == integerLevel {
		return bigOr(a, big.NewInt(a.Fixnum())).Cmp(bigOr(b, big.NewInt(b.Fixnum())))
	}
	if a == zero || b == zero {
		return Sign(a) - Sign(b)
	}
	x := new(big.Int).Mul(toBig(numerator(a)), toBig(denominator(b)))
	y := new(big.Int).Mul(toBig(numerator(b)), toBig(denominator(a)))
	return x.Cmp(y)
}

// Equal is =, for any two numbers.
func Equal(a, b value.Value) bool {
	switch {
	case commonLevel(a, b) == complexLevel:
		return Equal(RealPart(a), RealPart(b)) && Equal(ImaginaryPart(a), ImaginaryPart(b))
	case IsExact(a) && IsExact(b):
		return Eqv(a, b)
	}
	order, ordered := Compare(a, b)
	return ordered && order == 0
}

// Eqv is eqv?: numbers must have the same value and exactness, and all else be identical.
func Eqv(a, b value.Value) bool {
	switch {
	case a == b:
		return true
	case a.Kind() != b.Kind():
		return false
	case a.IsFloat():
		return math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	case a.Is(value.KindBigInt):
		return a.BigInt().Cmp(b.BigInt()) == 0
	case a.Is(value.KindRatio):
		return a.Ratio().Num().Cmp(b.Ratio().Num()) == 0 && a.Ratio().Denom().Cmp(b.Ratio().Denom()) == 0
	case a.Is(value.KindComplex):
		return Eqv(RealPart(a), RealPart(b)) && Eqv(ImaginaryPart(a), ImaginaryPart(b))
	}
	return false
}
