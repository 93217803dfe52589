package table

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// hashBudget is how many parts of a key go into its code. It bounds the
// recursion, and makes a circular key finite.
const hashBudget = 1024

// code gives a hash code that is the same for keys that are the same. It may
// depend on addresses, so nothing that a program can see may depend on it.
func (by Comparison) code(m *meter.Meter, key value.Value) (uint64, error) {
	switch {
	case key.IsFixnum():
		return uint64(key.Fixnum()), nil
	case key.IsChar():
		return uint64(key.Char()), nil
	case key.Is(value.KindSymbol), by == ByEq, by == ByEqv && !key.IsNumber():
		return identityCode(key), nil
	}
	h := hasher{budget: hashBudget}
	if key.Is(value.KindString) {
		h.addText(key.Str().Runes)
	} else {
		h.add(key)
	}
	return h.sum, h.finish(m)
}

// StableCode gives a hash code that is the same for equal? values, and on every run.
func StableCode(m *meter.Meter, v value.Value) (int64, error) {
	h := hasher{budget: hashBudget, stable: true}
	h.add(v)
	return int64(h.sum >> 4), h.finish(m)
}

func identityCode(v value.Value) uint64 { return scramble(uint64(v.Address()) ^ uint64(v.Fixnum())) }

// scramble spreads each bit of n over the whole result.
func scramble(n uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(n^goldenRatio>>1, goldenRatio)
	return high ^ low
}

type hasher struct {
	sum    uint64
	budget int
	work   int64
	stable bool  // leave addresses out
	err    error // of a struct's own method
}

func (h *hasher) finish(m *meter.Meter) error {
	if h.err != nil {
		return h.err
	}
	return m.Step(h.work / 4)
}

func (h *hasher) askMethod(v value.Value) {
	if h.err == nil {
		var code value.Value
		code, h.err = v.StructType().Hash.Call(v)
		h.mix(uint64(code.Fixnum()))
	}
}

func (h *hasher) mix(n uint64) { h.sum = scramble(h.sum ^ n) }

func (h *hasher) add(v value.Value) {
	for ; v.IsPair() && h.budget > 0; v = v.Pair().Cdr {
		h.budget--
		h.mix(uint64(value.KindPair))
		h.add(v.Pair().Car)
	}
	h.work++
	if v.IsFixnum() {
		h.mix(uint64(v.Fixnum()))
		return
	}
	if !isContainer(v) {
		h.addAtom(v)
		return
	}
	h.mix(uint64(v.Kind()))
	if v.Is(value.KindStruct) && v.StructType().Hash != nil {
		h.askMethod(v)
		return
	}
	if t, ok := value.As[*Table](v); ok {
		h.addTable(t)
		return
	}
	for _, part := range v.Slots() {
		if h.budget <= 0 {
			return
		}
		h.budget--
		h.add(part)
	}
}

// addTable sums the entries' codes, since equal tables may differ in their order.
func (h *hasher) addTable(t *Table) {
	h.mix(uint64(t.Len()))
	if h.budget <= 0 || h.stable {
		return
	}
	h.budget /= 2
	var total uint64
	t.each(func(entry *Entry) {
		inner := hasher{sum: scramble(entry.code), budget: h.budget / t.Len(), err: h.err}
		inner.add(entry.Value)
		total += inner.sum
		h.work += inner.work
		h.err = inner.err
	})
	h.mix(total)
}

func (h *hasher) addAtom(v value.Value) {
	switch v.Kind() {
	case value.KindString:
		h.addText(v.Str().Runes)
	case value.KindBytes:
		addSequence(h, v.Bytes().Data)
	case value.KindFloat:
		if !math.IsNaN(v.Float()) {
			h.mix(math.Float64bits(v.Float()))
		}
	case value.KindBigInt:
		h.addInteger(v.BigInt())
	case value.KindRatio:
		h.addInteger(v.Ratio().Num())
		h.addInteger(v.Ratio().Denom())
	case value.KindComplex:
		h.add(v.Complex().Real)
		h.add(v.Complex().Imaginary)
	default:
		h.addObject(v)
	}
}

func (h *hasher) addObject(v value.Value) {
	keyed, isKeyed := value.As[Keyed](v)
	compared, isCompared := value.As[Comparable](v)
	switch {
	case isCompared:
		h.mix(compared.EqualCode())
	case isKeyed:
		addSequence(h, []byte(keyed.EqualKey()))
	case !h.stable:
		h.mix(identityCode(v))
	case v.Is(value.KindSymbol), v.Is(value.KindKeyword):
		addSequence(h, []byte(v.Symbol().String()))
	default:
		h.mix(uint64(v.Fixnum())) // the tag, which holds a character or a boolean
	}
}

// addText mixes in three characters at a time, since each has only 21 bits.
func (h *hasher) addText(text []rune) {
	h.work += int64(len(text) / 8)
	last := uint64(len(text))
	for ; len(text) >= 3; text = text[3:] {
		h.mix(uint64(text[0])<<42 | uint64(text[1])<<21 | uint64(text[2]))
	}
	for _, r := range text {
		last = last<<21 | uint64(r)
	}
	h.mix(last)
}

func (h *hasher) addInteger(n *big.Int) {
	h.mix(uint64(n.Sign()))
	addSequence(h, n.Bits())
}

func addSequence[Unit byte | big.Word](h *hasher, units []Unit) {
	h.mix(uint64(len(units)))
	for _, unit := range units {
		h.mix(uint64(unit))
	}
	h.work += int64(len(units) / 4)
}
