package number

import (
	"math/big"
	"testing"

	"github.com/shido-scheme/shido/internal/data/value"
)

// BenchmarkFactorial shows what the tower adds to math/big when one operand is a fixnum.
func BenchmarkFactorial(b *testing.B) {
	const last = 500
	b.Run("tower", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			product := one
			for n := range int64(last) {
				product, _ = Multiply(nil, product, value.Fixnum(n+1))
			}
		}
	})
	b.Run("big", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			product := big.NewInt(1)
			for n := range int64(last) {
				product = new(big.Int).Mul(product, big.NewInt(n+1))
			}
		}
	})
}
