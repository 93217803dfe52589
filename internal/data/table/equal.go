// Package table holds equality, hashing, and the hash tables and sets built on them.
package table

import (
	"bytes"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Comparison is one of Scheme's three notions of "the same".
type Comparison uint8

// The comparisons, from the most generous to the strictest.
const (
	ByEqual Comparison = iota
	ByEqv
	ByEq
)

// Same compares a and b.
func (by Comparison) Same(m *meter.Meter, a, b value.Value) (bool, error) {
	switch {
	case a == b:
		return true, nil
	case by == ByEq:
		return false, nil
	case by == ByEqv:
		return sameNumber(m, a, b)
	}
	return Equal(m, a, b)
}

// Suffix is what the comparison adds to a name: hash, hasheqv, hasheq.
func (by Comparison) Suffix() string { return [...]string{"", "eqv", "eq"}[by] }

// A Keyed object, such as a path, is equal? to another of its type with the same key.
type Keyed interface {
	value.Object
	EqualKey() string
}

// A Comparable object, such as a picture, decides for itself what it is equal? to.
type Comparable interface {
	value.Object
	Equals(m *meter.Meter, other value.Object) (bool, error)
	// EqualCode is the same for any two that are equal.
	EqualCode() uint64
}

// Eqv is eqv?.
func Eqv(a, b value.Value) bool {
	return a == b || !a.IsFixnum() && a.IsNumber() && b.IsNumber() && number.Eqv(a, b)
}

// sameNumber is Eqv, with a charge for the digits.
func sameNumber(m *meter.Meter, a, b value.Value) (bool, error) {
	if a.Kind() != b.Kind() {
		return false, nil
	}
	return Eqv(a, b), m.Step(int64(words(a) / 16))
}

// words gives the size of a number that is too big for a Value.
func words(v value.Value) int {
	switch v.Kind() {
	case value.KindBigInt:
		return len(v.BigInt().Bits())
	case value.KindRatio:
		return len(v.Ratio().Num().Bits()) + len(v.Ratio().Denom().Bits())
	case value.KindComplex:
		return words(v.Complex().Real) + words(v.Complex().Imaginary)
	default:
		return 0
	}
}

// Equal is equal?. It ends on circular data, and takes time in proportion to
// the number of distinct objects, however much they share.
func Equal(m *meter.Meter, a, b value.Value) (bool, error) {
	if a == b {
		return true, nil
	}
	if kind := a.Kind(); kind != b.Kind() || kind == value.KindFixnum || kind == value.KindSymbol {
		return false, nil
	}
	c := comparer{meter: m}
	return c.equal(a, b)
}

// A comparer holds the state of one call of Equal.
type comparer struct {
	meter   *meter.Meter
	assumed assumptions
	nesting int // of comparisons that could not wait; see findAmong
}

// A chore is two runs of slots that are still to be compared, item by item.
type chore struct{ a, b []value.Value }

const choreSize = 48

func (c *comparer) equal(a, b value.Value) (bool, error) {
	var room [8]chore
	chores := room[:0]
	for {
		same, parts, err := c.compare(a, b)
		if !same || err != nil {
			return false, err
		}
		if len(parts.a) > 0 {
			if len(chores) == cap(chores) {
				if err := c.meter.AllocateEach(int64(len(chores)), choreSize); err != nil {
					return false, err
				}
				chores = slices.Grow(chores, len(chores))
			}
			chores = append(chores, parts)
		}
		if len(chores) == 0 {
			return true, nil
		}
		top := &chores[len(chores)-1]
		a, b = top.a[0], top.b[0]
		if top.a, top.b = top.a[1:], top.b[1:]; len(top.a) == 0 {
			chores = chores[:len(chores)-1]
		}
	}
}

// compare looks at the surface of a and b, and gives the parts that must be equal too.
func (c *comparer) compare(a, b value.Value) (same bool, parts chore, err error) {
	for {
		if err := c.meter.Step(1); err != nil || a == b {
			return true, chore{}, err
		}
		if a.Kind() != b.Kind() {
			return false, chore{}, nil
		}
		if !a.IsPair() && !isContainer(a) {
			same, err = equalAtoms(c.meter, a, b)
			return same, chore{}, err
		}
		if known, err := c.assumed.meet(c.meter, a, b); known || err != nil {
			return true, chore{}, err
		}
		if !a.IsPair() || a.Pair().Car != b.Pair().Car {
			return c.open(a, b)
		}
		a, b = a.Pair().Cdr, b.Pair().Cdr
	}
}

// open takes apart two containers of the same kind.
func (c *comparer) open(a, b value.Value) (same bool, parts chore, err error) {
	switch a.Kind() {
	case value.KindObject:
		return c.openTables(a, b)
	case value.KindStruct:
		if method := OwnEquality(a, b); method != nil {
			answer, err := method.Call(a, b)
			return answer.IsTrue(), chore{}, err
		}
		if a.StructType() != b.StructType() {
			return false, chore{}, nil
		}
	default:
	}
	parts = chore{a.Slots(), b.Slots()}
	return len(parts.a) == len(parts.b), parts, nil
}

// OwnEquality gives the method by which a and b compare themselves, or nil.
func OwnEquality(a, b value.Value) *value.Method {
	if a.Is(value.KindStruct) && b.Is(value.KindStruct) && a.StructType().Equal == b.StructType().Equal {
		return a.StructType().Equal
	}
	return nil
}

// isContainer reports whether equal? looks at the values inside v.
func isContainer(v value.Value) bool {
	switch v.Kind() {
	case value.KindPair, value.KindMutablePair, value.KindVector, value.KindBox:
		return true
	case value.KindStruct:
		return v.StructType().FullyTransparent() || v.StructType().Equal != nil
	default:
		return value.IsA[*Table](v)
	}
}

// equalAtoms compares two values of the same kind that hold no others.
func equalAtoms(m *meter.Meter, a, b value.Value) (bool, error) {
	switch a.Kind() {
	case value.KindString:
		x, y := a.Str().Runes, b.Str().Runes
		return slices.Equal(x, y), m.Step(int64(min(len(x), len(y)) / 32))
	case value.KindBytes:
		x, y := a.Bytes().Data, b.Bytes().Data
		return bytes.Equal(x, y), m.Step(int64(min(len(x), len(y)) / 128))
	case value.KindObject:
		if x, ok := value.As[Comparable](a); ok {
			return x.Equals(m, b.Object())
		}
		x, xKeyed := value.As[Keyed](a)
		y, yKeyed := value.As[Keyed](b)
		if !xKeyed || !yKeyed || x.TypeName() != y.TypeName() {
			return false, nil
		}
		key := x.EqualKey()
		return key == y.EqualKey(), m.Step(int64(len(key) / 128))
	default:
		return sameNumber(m, a, b)
	}
}

// openTables lines up each entry of one table with the entry of the other that
// has the same hash code.
func (c *comparer) openTables(a, b value.Value) (same bool, parts chore, err error) {
	x, _ := value.As[*Table](a)
	y, isTable := value.As[*Table](b)
	if !isTable || x.Flavor != y.Flavor || x.Len() != y.Len() {
		return false, chore{}, nil
	}
	entries, err := x.Entries(c.meter)
	if err != nil {
		return false, chore{}, err
	}
	var candidates []*Entry
	for _, entry := range entries {
		candidates = y.withCode(entry.code, candidates[:0])
		if x.By == ByEqual && len(candidates) == 1 {
			parts.a = append(parts.a, entry.Key, entry.Value)
			parts.b = append(parts.b, candidates[0].Key, candidates[0].Value)
			continue
		}
		partner, err := c.findAmong(candidates, x.By, entry.Key)
		if partner == nil || err != nil {
			return false, chore{}, err
		}
		parts.a, parts.b = append(parts.a, entry.Value), append(parts.b, partner.Value)
	}
	return true, parts, nil
}

// findAmong picks the entry with the key. A mismatch here is not final, so the
// comparison cannot join the chores: it is the one place that recurses.
func (c *comparer) findAmong(candidates []*Entry, by Comparison, key value.Value) (*Entry, error) {
	const maxNesting = 1000
	if c.nesting == maxNesting {
		return nil, meter.Stopf(meter.ErrDepth, "equal? met tables nested over %d deep in each other's keys", maxNesting)
	}
	for _, entry := range candidates {
		var same bool
		var err error
		if by == ByEqual {
			inner := comparer{meter: c.meter, nesting: c.nesting + 1}
			same, err = inner.equal(key, entry.Key)
		} else {
			same, err = by.Same(c.meter, key, entry.Key)
		}
		if same || err != nil {
			return entry, err
		}
	}
	return nil, nil //nolint:nilnil // no such entry is an answer, not an error
}
