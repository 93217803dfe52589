package number

import (
	"math/big"
	"math/bits"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// toBig views an exact integer as a big.Int, which must not be changed.
func toBig(n value.Value) *big.Int {
	if n.IsFixnum() {
		return big.NewInt(n.Fixnum())
	}
	return n.BigInt()
}

// bigOr is toBig for the busy paths: a big.NewInt that the caller writes stays on its stack.
func bigOr(n value.Value, ifFixnum *big.Int) *big.Int {
	if n.IsFixnum() {
		return ifFixnum
	}
	return n.BigInt()
}

// A linearOperation takes linear time and adds a bit at most. It is not a func
// value, because a big.Int passed to one would have to move to the heap.
type linearOperation uint8

const (
	adding linearOperation = iota
	subtracting
	anding
	oring
	xoring
)

func combineIntegers(m *meter.Meter, operation linearOperation, a, b value.Value) (value.Value, error) {
	if err := reserve(m, max(BitLength(a), BitLength(b)), 0); err != nil {
		return zero, err
	}
	x, y := bigOr(a, big.NewInt(a.Fixnum())), bigOr(b, big.NewInt(b.Fixnum()))
	result := new(big.Int)
	switch operation {
	case adding:
		result.Add(x, y)
	case subtracting:
		result.Sub(x, y)
	case anding:
		result.And(x, y)
	case oring:
		result.Or(x, y)
	case xoring:
		result.Xor(x, y)
	}
	return withinLimit(value.BigInt(result))
}

func multiplyIntegers(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		if high, low := bits.Mul64(magnitude(a.Fixnum()), magnitude(b.Fixnum())); high == 0 && low < 1<<62 {
			return value.Fixnum(a.Fixnum() * b.Fixnum()), nil
		}
	}
	if err := reserve(m, BitLength(a)+BitLength(b)-1, productWork(words(a), words(b))); err != nil {
		return zero, err
	}
	x, y := bigOr(a, big.NewInt(a.Fixnum())), bigOr(b, big.NewInt(b.Fixnum()))
	return withinLimit(value.BigInt(new(big.Int).Mul(x, y)))
}

// divideIntegers rounds toward zero. b is not 0.
func divideIntegers(m *meter.Meter, a, b value.Value) (quotient, remainder value.Value, err error) {
	switch {
	case value.BothFixnums(a, b):
		return value.Int(a.Fixnum() / b.Fixnum()), value.Fixnum(a.Fixnum() % b.Fixnum()), nil
	case b == one:
		return a, zero, nil
	case BitLength(a) < BitLength(b):
		return zero, a, nil
	}
	if err := reserve(m, BitLength(a), 2*productWork(words(a)-words(b)+1, words(b))); err != nil {
		return zero, zero, err
	}
	x, y := bigOr(a, big.NewInt(a.Fixnum())), bigOr(b, big.NewInt(b.Fixnum()))
	whole, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	return value.BigInt(whole), value.BigInt(rest), nil
}

// negateInteger shares its argument's digits, so it costs nothing by size.
func negateInteger(n value.Value) value.Value {
	if n.IsFixnum() {
		return value.Int(-n.Fixnum())
	}
	negated := new(big.Int).SetBits(n.BigInt().Bits())
	if n.BigInt().Sign() > 0 {
		negated.Neg(negated)
	}
	return value.BigInt(negated)
}
