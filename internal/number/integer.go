package number

import (
	"math/big"
	"math/bits"

	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/value"
)

// An operand lends a fixnum the shape of a big.Int, on the stack.
type operand struct {
	integer big.Int
	digits  [64 / bits.UintSize]big.Word
}

// of views an exact integer as a big.Int, which must not be changed.
func (o *operand) of(n value.Value) *big.Int {
	if !n.IsFixnum() {
		return n.BigInt()
	}
	return o.integer.SetBits(o.digits[:0]).SetInt64(n.Fixnum())
}

func addIntegers(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Int(a.Fixnum() + b.Fixnum()), nil
	}
	return combineIntegers(m, (*big.Int).Add, a, b)
}

func subtractIntegers(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		return value.Int(a.Fixnum() - b.Fixnum()), nil
	}
	return combineIntegers(m, (*big.Int).Sub, a, b)
}

// combineIntegers runs an operation that takes linear time and adds a bit at most.
func combineIntegers(m *meter.Meter, operation func(z, x, y *big.Int) *big.Int, a, b value.Value) (value.Value, error) {
	if err := reserve(m, max(BitLength(a), BitLength(b)), 0); err != nil {
		return zero, err
	}
	var left, right operand
	return withinLimit(value.BigInt(operation(new(big.Int), left.of(a), right.of(b))))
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
	var left, right operand
	return withinLimit(value.BigInt(new(big.Int).Mul(left.of(a), right.of(b))))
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
	var left, right operand
	whole, rest := new(big.Int).QuoRem(left.of(a), right.of(b), new(big.Int))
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
