package table

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Entries gives a copy of the entries, in the order of a for loop. That is
// Racket's if every key has a rank, and otherwise the order in which they arrived.
func (t *Table) Entries(m *meter.Meter) ([]Entry, error) {
	entries, _, err := t.collect(m, false)
	return entries, err
}

// MapOrder gives a copy of the entries, in the order of hash-map and hash->list.
func (t *Table) MapOrder(m *meter.Meter) ([]Entry, error) {
	entries, _, err := t.collect(m, true)
	return entries, err
}

// SetListOrder gives a copy of the entries, in the order of set->list.
func (t *Table) SetListOrder(m *meter.Meter) ([]Entry, error) {
	entries, ranked, err := t.collect(m, false)
	if ranked {
		slices.Reverse(entries)
	}
	return entries, err
}

// First gives one entry of a table that is not empty, without visiting the rest.
func (t *Table) First() Entry {
	switch {
	case t.Mutable:
		return t.slots.entries[t.slots.oldest]
	case t.unranked == 0:
		return t.root.leftmost()
	}
	return t.root.oldest()
}

func (t *Table) collect(m *meter.Meter, childrenFirst bool) (entries []Entry, ranked bool, err error) {
	if err := m.AllocateEach(int64(t.count), 2*entrySize); err != nil {
		return nil, false, err
	}
	entries = make([]Entry, 0, t.count)
	keep := func(entry *Entry) { entries = append(entries, *entry) }
	if t.Mutable {
		t.slots.each(keep)
		if ranks := bucketRanks(entries, t.By); ranks != nil {
			return inBucketOrder(entries, ranks), true, nil
		}
		return entries, false, nil
	}
	if t.root.each(keep, childrenFirst); t.unranked > 0 {
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.arrival, b.arrival) })
	}
	return entries, t.unranked == 0, nil
}

// bucketRanks gives the ranks of a mutable table's keys, or nil if one has none.
func bucketRanks(entries []Entry, by Comparison) []int64 {
	ranks := make([]int64, len(entries))
	for i, entry := range entries {
		rank, ok := by.rank(entry.Key)
		switch {
		case !ok, by != ByEqual && entry.Key.Is(value.KindSymbol): // here Racket goes by a symbol's address
			return nil
		case by == ByEqual && entry.Key.IsFixnum():
			rank &= positiveMask
		}
		ranks[i] = int64(rank)
	}
	return ranks
}

// inBucketOrder replays the arrivals in a table like Racket's mutable one: chained
// buckets, the newest entry first, which double when entries outnumber them.
func inBucketOrder(entries []Entry, ranks []int64) []Entry {
	heads := make([]int32, 8) // here and in next, 1 + a position in entries, or 0 for none
	next := make([]int32, 1+len(entries))
	push := func(link int32) {
		code := ranks[link-1]
		code ^= code >> 32
		code ^= code >> 16
		code ^= code >> 8
		bucket := code % int64(len(heads))
		next[link], heads[bucket] = heads[bucket], link
	}
	walk := func(chains []int32, visit func(link int32)) {
		for _, link := range chains {
			for link != 0 {
				following := next[link]
				visit(link)
				link = following
			}
		}
	}
	for i := range entries {
		if push(int32(i + 1)); i+1 > len(heads) {
			old := heads
			heads = make([]int32, 2*len(old))
			walk(old, push)
		}
	}
	ordered := make([]Entry, 0, len(entries))
	walk(heads, func(link int32) { ordered = append(ordered, entries[link-1]) })
	return ordered
}

// Sorted gives a copy of the entries by rising key. Keys with no natural order come last.
func (t *Table) Sorted(m *meter.Meter) ([]Entry, error) {
	entries, err := t.Entries(m)
	if err != nil {
		return nil, err
	}
	return entries, sortByKey(m, entries)
}

// PrintOrder is Sorted for a hash table whose keys are all real numbers, all
// symbols or all strings, and otherwise Entries.
func (t *Table) PrintOrder(m *meter.Meter) ([]Entry, error) {
	entries, err := t.Entries(m)
	if len(entries) < 2 || t.IsSet {
		return entries, err
	}
	group := groupOf(entries[0].Key)
	mixed := slices.ContainsFunc(entries, func(e Entry) bool { return groupOf(e.Key) != group })
	if mixed || group < reals || group == others {
		return entries, nil
	}
	return entries, sortByKey(m, entries)
}

func sortByKey(m *meter.Meter, entries []Entry) (err error) {
	slices.SortStableFunc(entries, func(a, b Entry) int {
		if err == nil {
			err = chargeCompare(m, a.Key, b.Key)
		}
		if err != nil {
			return 0
		}
		return compareKeys(a.Key, b.Key)
	})
	return err
}

// A keyGroup is the keys that can be compared with each other. Groups sort in this order.
type keyGroup uint8

const (
	booleans keyGroup = iota
	characters
	reals
	symbols
	keywords
	texts
	others
)

func groupOf(key value.Value) keyGroup {
	switch key.Kind() {
	case value.KindBoolean:
		return booleans
	case value.KindChar:
		return characters
	case value.KindFixnum, value.KindFloat, value.KindBigInt, value.KindRatio:
		return reals
	case value.KindSymbol:
		return symbols
	case value.KindKeyword:
		return keywords
	case value.KindString:
		return texts
	default:
		return others
	}
}

func compareKeys(a, b value.Value) int {
	switch group := groupOf(a); {
	case group != groupOf(b), group == others:
		return cmp.Compare(group, groupOf(b))
	case group == reals:
		order, _ := number.Compare(a, b)
		return order
	case group == symbols, group == keywords:
		return cmp.Compare(a.Symbol().String(), b.Symbol().String())
	case group == texts:
		return slices.Compare(a.Str().Runes, b.Str().Runes)
	}
	return cmp.Compare(a.Fixnum(), b.Fixnum())
}

func chargeCompare(m *meter.Meter, a, b value.Value) error {
	switch group := groupOf(a); {
	case group == reals && groupOf(b) == reals:
		return cmp.Or(m.Step(1), number.ChargeCompare(m, a, b))
	case group == texts:
		return m.Step(1 + int64(len(a.Str().Runes)/32))
	}
	return m.Step(1)
}
