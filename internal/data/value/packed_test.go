package value_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/data/value"
)

// packers are the two ways to make a packed list.
var packers = map[string]func(items []value.Value) value.Value{
	"PackedList": func(items []value.Value) value.Value {
		half := len(items) / 2
		return value.PackedList(items[:half], value.PackedList(items[half:], value.Null))
	},
	"AddPacked": func(items []value.Value) value.Value {
		var builder value.ListBuilder
		for _, part := range [][]value.Value{items[:len(items)/2], items[len(items)/2:]} {
			builder.AddPacked(value.List(part...), len(part))
		}
		return builder.List()
	},
}

func TestPackedListsHoldTheirItems(t *testing.T) {
	choices := []value.Value{value.Fixnum(1), value.Fixnum(2), value.Null, value.Intern("a").Value(), value.NewString("b")}
	long := make([]value.Value, 20_000)
	for i := range long {
		long[i] = value.Int(i)
	}
	samples := [][]value.Value{long}
	for seed := range 300 {
		samples = append(samples, rapid.SliceOfN(rapid.SampledFrom(choices), 0, 50).Example(seed))
	}
	for name, pack := range packers {
		for i, items := range samples {
			list := pack(items)
			if _, proper := list.Length(); !proper || !slices.Equal(slices.Collect(list.Items()), items) {
				t.Fatalf("%s, sample %d: the list differs from its %d items", name, i, len(items))
			}
		}
	}
}

func TestTheRestOfAPackedListLetsGoOfEarlierItems(t *testing.T) {
	for name, pack := range packers {
		box := &value.Box{}
		watched := weak.Make(box)
		items := make([]value.Value, 8)
		items[1] = box.Value()
		rest := pack(items).Pair().Cdr.Pair().Cdr
		clear(items)
		runtime.GC()
		if watched.Value() != nil {
			t.Errorf("%s: the rest of the list keeps an earlier item alive", name)
		}
		runtime.KeepAlive(rest)
	}
}
