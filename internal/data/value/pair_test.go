package value_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/data/value"
)

func TestPackedListsHoldTheirItems(t *testing.T) {
	choices := []value.Value{value.Fixnum(1), value.Fixnum(2), value.Null, value.Intern("a").Value(), value.NewString("b")}
	for seed := range 300 {
		items := rapid.SliceOfN(rapid.SampledFrom(choices), 0, 3*value.MostPacked).Example(seed)
		var builder value.ListBuilder
		builder.AddPacked(items[:len(items)/2])
		builder.AddPacked(items[len(items)/2:])
		list := builder.List()
		if _, proper := list.Length(); !proper || !slices.Equal(slices.Collect(list.Items()), items) {
			t.Fatalf("seed %d: the list differs from its %d items", seed, len(items))
		}
	}
}

func TestTheRestOfAPackedListLetsGoOfEarlierItems(t *testing.T) {
	box := &value.Box{}
	watched := weak.Make(box)
	var builder value.ListBuilder
	builder.AddPacked([]value.Value{value.Fixnum(1), box.Value(), value.Fixnum(2), value.Fixnum(3)})
	rest := builder.List().Pair().Cdr.Pair().Cdr
	builder = value.ListBuilder{}
	runtime.GC()
	if watched.Value() != nil {
		t.Error("the rest of the list keeps an earlier item alive")
	}
	runtime.KeepAlive(rest)
}
