package table

import "github.com/shido-scheme/shido/internal/data/value"

// A key's rank is the hash code that Racket gives it, which decides the order in
// which Racket visits a table. Programs print in that order, so shido follows it
// for the keys whose code is the same on every run: small integers, characters,
// symbols, short strings, and small lists, vectors and transparent structs of those.

const (
	maxRankedParts = 32 // Racket looks only at some parts of a large key
	maxRankedText  = 31 // and only at some characters of a long string

	wordMask     = 1<<61 - 1 // Racket computes in its fixnums
	positiveMask = 1<<60 - 1
)

// rank gives a key's rank, if it has one.
func (by Comparison) rank(key value.Value) (rank uint64, ok bool) {
	switch {
	case key.IsFixnum():
		return uint64(key.Fixnum()), true
	case key.Is(value.KindSymbol):
		return key.Symbol().Code(), true
	case key.IsChar():
		return uint64(key.Char()), true
	case by != ByEqual:
		return 0, false
	}
	r := ranker{parts: maxRankedParts}
	rank = r.of(key)
	return rank, r.parts >= 0
}

// A ranker counts down the parts of one key. Below zero, the key has no rank.
type ranker struct{ parts int }

func (r *ranker) of(v value.Value) uint64 {
	var sum uint64
	for ; v.IsPair() && r.parts >= 0; v = v.Pair().Cdr {
		r.parts--
		sum = stir(sum+r.of(v.Pair().Car), 1)
	}
	return (sum + r.ofOther(v)) & wordMask
}

func (r *ranker) ofOther(v value.Value) uint64 {
	switch {
	case v.IsFixnum():
		return uint64(v.Fixnum()) & positiveMask
	case v.IsChar():
		return uint64(v.Char())
	case v.Is(value.KindSymbol):
		return v.Symbol().Code()
	case v.Is(value.KindString) && len(v.Str().Runes) <= maxRankedText:
		return textRank(v.Str().Runes)
	case v.Is(value.KindVector) && len(v.Slots()) == 0:
		return 1
	case v.Is(value.KindVector), v.Is(value.KindStruct) && isPlainRecord(v.StructType()):
		return r.ofSlots(v.Slots())
	case v.IsNull():
		return 212586786
	case v == value.True:
		return 181272864
	case v == value.False:
		return 212853025
	}
	r.parts = -1
	return 0
}

// isPlainRecord reports whether equal? compares a type's instances field by field.
func isPlainRecord(t *value.StructType) bool { return t.FullyTransparent() && t.Equal == nil }

func (r *ranker) ofSlots(items []value.Value) uint64 {
	if r.parts -= len(items); r.parts < 0 {
		return 0
	}
	var sum uint64
	for _, item := range items {
		sum = stir(sum, 1) + r.of(item)
	}
	return sum
}

func stir(sum, next uint64) uint64 {
	sum = (sum + (sum+next)<<10) & wordMask
	return sum ^ sum>>6
}

// textRank takes a longer text's first five characters, then its last five, and then all but the first five.
func textRank(text []rune) uint64 {
	const short, end = 16, 5
	sum := uint64(523658599)
	add := func(part []rune) {
		for _, c := range part {
			sum = stir(sum, uint64(c))
		}
	}
	if len(text) > short {
		add(text[:end])
		add(text[len(text)-end:])
		text = text[end:]
	}
	if add(text); sum > positiveMask {
		return ^sum & wordMask
	}
	return sum
}
