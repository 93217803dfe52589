// Package differ finds where two values first differ, so that a failed
// comparison of long values can point at the place.
package differ

import (
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Options loosen equal?.
type Options struct {
	Tolerance float64 // for real numbers
	Truthy    bool    // any true value but void will do for #t
	ByName    bool    // structs are told apart by their type's name alone, as those of two interpreters must be

	// Resolve, if set, may give other parts to compare in the place of two that are not identical.
	Resolve func(want, got value.Value) (value.Value, value.Value)
}

// A Difference is a pair of parts, one from each value, and the way to them.
type Difference struct {
	Want, Got value.Value // Absent for an item or a key that is missing

	outer *Difference // what they are parts of; nil for the whole values
	index int         // among the items or fields of outer
	key   value.Value // if outer is a table
	words string      // of an Opaque part
}

// An Opaque value, such as a picture, does not show its contents when it is printed.
type Opaque interface {
	value.Object
	// Contrast says how another value differs from this expected one, or gives "" if they are equal.
	Contrast(m *meter.Meter, got value.Object) (string, error)
}

// manyParts is how many are compared before cycles are looked out for.
const manyParts = 10_000

// First gives the first difference in the order of printing, or nil. Its error is the meter's, or that of equal?.
func First(m *meter.Meter, want, got value.Value, options Options) (*Difference, error) {
	seen := map[[2]value.Value]bool{}
	pending := []*Difference{{Want: want, Got: got}}
	for count := 0; len(pending) > 0; {
		next := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; next.Want == next.Got || seen[[2]value.Value{next.Want, next.Got}] {
			continue
		}
		parts, same, err := options.split(m, next)
		if err == nil {
			err = m.Step(int64(len(parts)))
		}
		if err != nil || !same {
			return next, err
		}
		if count += len(parts); count > manyParts && parts != nil {
			seen[[2]value.Value{next.Want, next.Got}] = true
		}
		slices.Reverse(parts)
		pending = append(pending, parts...)
	}
	return nil, nil
}

// split gives the parts of two values of one shape, and whether they are the same but for those.
func (o Options) split(m *meter.Meter, d *Difference) (parts []*Difference, same bool, err error) {
	if o.Resolve != nil && !d.Want.IsAbsent() && !d.Got.IsAbsent() {
		d.Want, d.Got = o.Resolve(d.Want, d.Got)
	}
	want, got := d.Want, d.Got
	switch {
	case want == got:
		return nil, true, nil
	case want.IsAbsent() || got.IsAbsent():
		return nil, false, nil
	case o.Truthy && want == value.True:
		return nil, got.IsTrue() && got != value.Void, nil
	case o.Tolerance > 0 && isFinite(want) && isFinite(got):
		return nil, math.Abs(number.ToFloat(want)-number.ToFloat(got)) <= o.Tolerance, nil
	case want.IsPair() && (got.IsPair() || got.IsNull()), want.IsNull() && got.IsPair():
		return d.listParts(), true, nil
	case o.haveSameSlots(want, got):
		wants, gots := slotsOf(want), slotsOf(got)
		for i := range min(len(wants), len(gots)) + min(abs(len(wants)-len(gots)), 1) {
			parts = append(parts, &Difference{Want: itemAt(wants, i), Got: itemAt(gots, i), outer: d, index: i})
		}
		return parts, true, nil
	}
	if opaque, ok := value.As[Opaque](want); ok && value.IsA[Opaque](got) {
		d.words, err = opaque.Contrast(m, got.Object())
		return nil, d.words == "" && err == nil, err
	}
	wants, isHash := table.AsHash(want)
	if gots, alsoHash := table.AsHash(got); isHash && alsoHash && wants.Flavor == gots.Flavor {
		parts, err = d.tableParts(m, wants, gots)
		return parts, true, err
	}
	same, err = table.Equal(m, want, got)
	return nil, same, err
}

// listParts gives the first items, and then the rests, which stand in the lists' own place.
func (d *Difference) listParts() []*Difference {
	list, index := d, 0
	if d.isRest() {
		list, index = d.outer, -d.index
	}
	first := &Difference{Want: itemAt(d.Want.Slots(), 0), Got: itemAt(d.Got.Slots(), 0), outer: list, index: index}
	if d.Want.IsNull() || d.Got.IsNull() {
		return []*Difference{first}
	}
	return []*Difference{first, {Want: d.Want.Pair().Cdr, Got: d.Got.Pair().Cdr, outer: list, index: -index - 1}}
}

// isRest reports whether the parts are what follows -index items of two lists.
func (d *Difference) isRest() bool { return d.index < 0 }

func (d *Difference) tableParts(m *meter.Meter, wants, gots *table.Table) (parts []*Difference, err error) {
	for _, t := range []*table.Table{wants, gots} {
		entries, err := t.PrintOrder(m)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			part := &Difference{outer: d, key: entry.Key}
			if part.Want, err = wants.Get(m, entry.Key); err != nil {
				return nil, err
			}
			if part.Got, err = gots.Get(m, entry.Key); err != nil {
				return nil, err
			}
			if t == wants || part.Want.IsAbsent() {
				parts = append(parts, part)
			}
		}
	}
	return parts, nil
}

func (o Options) haveSameSlots(want, got value.Value) bool {
	switch kind := want.Kind(); {
	case kind != got.Kind():
		return false
	case kind != value.KindStruct:
		return kind == value.KindVector || kind == value.KindBox || kind == value.KindMutablePair || kind == value.KindValues
	case o.ByName:
		return want.StructType().Name == got.StructType().Name
	}
	return want.StructType() == got.StructType() && want.StructType().Transparent && want.StructType().Equal == nil
}

func slotsOf(v value.Value) []value.Value {
	if v.Is(value.KindValues) {
		return v.Results()
	}
	return v.Slots()
}

func itemAt(items []value.Value, i int) value.Value {
	if i < len(items) {
		return items[i]
	}
	return value.Absent
}

func abs(n int) int { return max(n, -n) }

func isFinite(v value.Value) bool {
	return v.IsNumber() && number.IsRational(v) && !math.IsInf(number.ToFloat(v), 0)
}
