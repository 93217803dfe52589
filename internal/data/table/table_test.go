package table

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// must is for calls with no meter, which cannot fail.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// keyMakers give a fresh key for each number. The last one's keys all collide.
var keyMakers = []func(n int) value.Value{
	func(n int) value.Value { return value.Int(n*16 - 100) },
	func(n int) value.Value { return value.Float(float64(n)) },
	func(n int) value.Value { return value.NewString(string(rune('a' + n))) },
	func(n int) value.Value { return value.List(value.Intern("k").Value(), value.Int(n)) },
	func(n int) value.Value {
		return value.NewVector(append(make([]value.Value, hashBudget), value.Int(n)))
	},
}

func TestTablesAgreeWithAGoMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.SampledFrom(keyMakers).Draw(t, "keys")
		table := New(Flavor{Mutable: rapid.Bool().Draw(t, "mutable")})
		var present []int // in the order of arrival; a key's value is its number
		for _, change := range rapid.SliceOfN(rapid.IntRange(-40, 40), 0, 150).Draw(t, "changes") {
			before, count := must(table.Copy(nil)), len(present)
			n := max(change, -change)
			wasThere := slices.Contains(present, n)
			var err error
			if change < 0 {
				err = table.Delete(nil, key(n))
				present = slices.DeleteFunc(present, func(k int) bool { return k == n })
			} else if err = table.Put(nil, key(n), value.Int(n)); !wasThere {
				present = append(present, n)
			}
			if err != nil || before.Len() != count || must(before.Get(nil, key(n))).IsAbsent() == wasThere {
				t.Fatalf("change %d altered an earlier copy (error %v)", change, err)
			}
		}
		checkContents(t, table, key, present)
	})
}

func checkContents(t *rapid.T, table *Table, key func(int) value.Value, present []int) {
	for n := range 41 {
		if got := must(table.Get(nil, key(n))); (got == value.Int(n)) != slices.Contains(present, n) {
			t.Fatalf("key %d gives %v, with %v present", n, got, present)
		}
	}
	entries := must(table.Entries(nil))
	var order []int
	for _, entry := range entries {
		order = append(order, int(entry.Value.Fixnum()))
	}
	_, ranked := ByEqual.rank(key(0))
	if len(order) != len(present) || table.Len() != len(present) || !ranked && !slices.Equal(order, present) {
		t.Fatalf("the order is %v, want %v", order, present)
	}
	if !table.Mutable && len(entries) > 0 && table.First() != entries[0] {
		t.Fatalf("First is not the first of %v", order)
	}
	slices.Reverse(entries)
	a, b := value.Of(table), value.Of(must(Of(nil, table.Flavor, entries)))
	if !must(Equal(nil, a, b)) || must(ByEqual.code(nil, a)) != must(ByEqual.code(nil, b)) {
		t.Fatal("the order of arrival matters to equal? or to hashing")
	}
}

// Unlike the small tables above, these fill whole nodes, and reuse their arrays.
func TestLargeTablesAgreeWithAGoMap(t *testing.T) {
	for _, mutable := range []bool{true, false} {
		random := rand.New(rand.NewPCG(1, 2))
		table, want := New(Flavor{Mutable: mutable}), map[value.Value]value.Value{}
		for turn := range 60_000 {
			key := value.Int(random.IntN(3000))
			expected, present := want[key]
			if got := must(table.Get(nil, key)); got.IsAbsent() == present || present && got != expected {
				t.Fatalf("mutable %v, turn %d: key %d has the wrong value", mutable, turn, key.Fixnum())
			}
			var err error
			if shrinking := turn/20_000 == 1; shrinking || random.IntN(2) == 0 {
				err = table.Delete(nil, key)
				delete(want, key)
			} else {
				err = table.Put(nil, key, value.Int(turn))
				want[key] = value.Int(turn)
			}
			if err != nil || table.Len() != len(want) {
				t.Fatalf("mutable %v, turn %d: %d keys, want %d (error %v)", mutable, turn, table.Len(), len(want), err)
			}
		}
	}
}

func nest(depth int, core value.Value, wrap func(value.Value) value.Value) value.Value {
	for range depth {
		core = wrap(core)
	}
	return core
}

func circle(period int, item value.Value) value.Value {
	last := value.Cons(item, value.Null)
	last.Pair().Cdr = nest(period-1, last, func(v value.Value) value.Value { return value.Cons(value.True, v) })
	return last.Pair().Cdr
}

func TestEqualOnAwkwardShapes(t *testing.T) {
	shapes := map[string]func(core value.Value) value.Value{
		"deep": func(core value.Value) value.Value {
			return nest(1_000_000, core, func(v value.Value) value.Value { return value.List(v) })
		},
		"shared": func(core value.Value) value.Value {
			return value.Cons(nest(200, value.Null, func(v value.Value) value.Value { return value.Cons(v, v) }), core)
		},
		"circular": func(core value.Value) value.Value { return circle(5000, core) },
		"sets in sets": func(core value.Value) value.Value {
			return nest(20_000, core, func(v value.Value) value.Value {
				return value.Of(must(Of(nil, Flavor{IsSet: true}, []Entry{{Key: v}})))
			})
		},
	}
	for name, shape := range shapes {
		var m meter.Meter
		m.Start(context.Background(), meter.Limits{Steps: 20_000_000})
		a, twin := shape(value.Int(1)), shape(value.Int(1))
		if same, err := Equal(&m, a, twin); !same || err != nil {
			t.Errorf("%s: twins give %v, %v", name, same, err)
		}
		if same, err := Equal(&m, a, shape(value.Int(2))); same || err != nil {
			t.Errorf("%s: different values give %v, %v", name, same, err)
		}
		if must(ByEqual.code(nil, a)) != must(ByEqual.code(nil, twin)) {
			t.Errorf("%s: twins have different codes", name)
		}
	}
}

func TestCirclesOfDifferentLengthsAreEqual(t *testing.T) {
	a, b := circle(2, value.True), circle(3, value.True)
	if !must(Equal(nil, a, b)) || must(StableCode(nil, a)) != must(StableCode(nil, b)) {
		t.Error("two endless lists of #t differ")
	}
}

func TestEqualIsMetered(t *testing.T) {
	var m meter.Meter
	m.Start(context.Background(), meter.Limits{Steps: 100})
	long := func() value.Value { return value.List(make([]value.Value, 1000)...) }
	if _, err := Equal(&m, long(), long()); !errors.Is(err, meter.ErrSteps) {
		t.Errorf("got %v, want the step limit", err)
	}
}

func TestFloatKeys(t *testing.T) {
	table := must(Of(nil, Flavor{By: ByEqv}, []Entry{
		{Key: value.Float(math.NaN())}, {Key: value.FloatResult(-math.NaN())},
		{Key: value.Float(0)}, {Key: value.Float(math.Copysign(0, -1))}, {Key: value.Int(0)},
	}))
	if table.Len() != 4 {
		t.Errorf("got %d keys, want +nan.0, 0.0, -0.0 and 0", table.Len())
	}
}

func BenchmarkFillAndRead(b *testing.B) {
	const size = 10_000
	for name, flavor := range map[string]Flavor{"mutable": {Mutable: true}, "immutable": {}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				table := New(flavor)
				for n := range size {
					if err := table.Put(nil, value.Int(n), must(table.Get(nil, value.Int(n/2)))); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	b.Run("Go map", func(b *testing.B) {
		for b.Loop() {
			table := map[value.Value]value.Value{}
			for n := range size {
				table[value.Int(n)] = table[value.Int(n/2)]
			}
		}
	})
}

func BenchmarkKeysThatComeAndGo(b *testing.B) {
	table, seed := New(Flavor{Mutable: true}), 1
	for b.Loop() {
		seed = seed * 16807 % math.MaxInt32
		key := value.Int(seed % 100_000)
		var err error
		if must(table.Get(nil, key)).IsAbsent() {
			err = table.Put(nil, key, value.True)
		} else {
			err = table.Delete(nil, key)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
