package number

import (
	"math/bits"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// math/big cannot be interrupted, so its work is charged beforehand, by size.
// Sizes are in 64-bit words on every machine, so that step counts agree.
const (
	wordsPerStep    = 16 // word operations that take about as long as a call
	bigHeaderBytes  = 64
	schoolbookWords = 40 // longer numbers are multiplied by Karatsuba's method
)

// BitLength gives the bits in the magnitude of an exact integer.
func BitLength(n value.Value) int64 {
	if n.IsFixnum() {
		return int64(bits.Len64(magnitude(n.Fixnum())))
	}
	return int64(n.BigInt().BitLen())
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// words gives the size of any number.
func words(v value.Value) int64 {
	switch {
	case v.Is(value.KindBigInt):
		return int64(v.BigInt().BitLen())/64 + 1
	case v.Is(value.KindRatio):
		return int64(v.Ratio().Num().BitLen()+v.Ratio().Denom().BitLen())/64 + 2
	case v.Is(value.KindComplex):
		return words(v.Complex().Real) + words(v.Complex().Imaginary)
	}
	return 1
}

func errTooLarge() error {
	return meter.Stopf(meter.ErrMemory, "number too large: the limit is %s bits, about 5 million digits", english.Number(meter.MaxIntegerBits))
}

// reserve charges for an integer of some bits that takes some word operations to compute.
func reserve(m *meter.Meter, resultBits, work int64) error {
	if resultBits > meter.MaxIntegerBits {
		return errTooLarge()
	}
	if err := m.Allocate(bigHeaderBytes + resultBits/8); err != nil {
		return err
	}
	return m.Step(1 + (resultBits/64+work)/wordsPerStep)
}

// withinLimit checks a result whose size was known beforehand only to within a bit.
func withinLimit(n value.Value) (value.Value, error) {
	if BitLength(n) > meter.MaxIntegerBits {
		return zero, errTooLarge()
	}
	return n, nil
}

// productWork estimates the word operations in multiplying numbers of these sizes.
func productWork(aWords, bWords int64) int64 {
	long, short := max(aWords, bWords), max(min(aWords, bWords), 1)
	blocks := (long + short - 1) / short
	for short > schoolbookWords {
		short, blocks = (short+1)/2, blocks*3
	}
	return blocks * short * short
}

// ChargeScan charges for reading a number through, as hashing it or ToFloat does.
func ChargeScan(m *meter.Meter, v value.Value) error { return m.Step(words(v) / wordsPerStep) }

// ChargeCompare charges for Compare or Equal.
func ChargeCompare(m *meter.Meter, a, b value.Value) error {
	const floatWords = 18 // as an exact ratio, at most
	switch {
	case a.IsFloat() && words(b) > 1, b.IsFloat() && words(a) > 1:
		return m.Step(floatWords * max(words(a), words(b)) / wordsPerStep)
	case a.Is(value.KindRatio) || b.Is(value.KindRatio):
		return m.Step(productWork(words(a), words(b)) / wordsPerStep)
	}
	return m.Step(min(words(a), words(b)) / wordsPerStep)
}

// ChargeFormat charges for Format.
func ChargeFormat(m *meter.Meter, v value.Value) error {
	size := words(v)
	if size == 1 {
		return nil
	}
	return m.Step(size + 2*productWork(size, size)/wordsPerStep)
}
