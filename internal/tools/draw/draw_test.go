package draw_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/tools/draw"
)

var two = &value.StructType{Name: "two", Fields: []string{"a", "a-long-name"}}

// Whatever the sharing and the cycles, each pair, vector and struct gets one box, inside the terminal.
func TestEveryPairIsDrawnOnce(t *testing.T) {
	_ = flag.Set("rapid.seed", "1") // the flag exists
	rapid.Check(t, func(t *rapid.T) {
		pairs := make([]value.Value, rapid.IntRange(1, 60).Draw(t, "pairs"))
		for i := range pairs {
			pairs[i] = rapid.SampledFrom([]value.Value{
				value.Cons(value.Null, value.Null), value.NewVector([]value.Value{value.Null, value.Null}), two.New(value.Null, value.Null),
			}).Draw(t, "kind")
		}
		atoms := []value.Value{value.Null, value.Int(7), value.NewString("数独"), value.NewString(strings.Repeat("long", 9))}
		anything := rapid.SampledFrom(append(atoms, pairs...))
		for i, pair := range pairs {
			halves := pair.Slots()
			halves[0], halves[1] = anything.Draw(t, "car"), anything.Draw(t, "cdr")
			if i+1 < len(pairs) {
				halves[rapid.IntRange(0, 1).Draw(t, "link")] = pairs[i+1]
			}
		}
		picture := draw.Picture(pairs[0], draw.AsBoxes, term.Style{})
		if strings.Count(picture, "┌") != len(pairs) {
			t.Fatalf("there are %d pairs in\n%s", len(pairs), picture)
		}
		for line := range strings.Lines(picture) {
			if term.Width(strings.TrimSuffix(line, "\n")) > 80 {
				t.Fatalf("too wide:\n%s", picture)
			}
		}
	})
}

func TestHugeValueIsCut(t *testing.T) {
	v := value.Null
	for range 1_000_000 {
		v = value.List(v)
	}
	if picture := draw.Picture(v, draw.Fitting, term.Style{}); strings.Count(picture, "┌") != 200 || !strings.Contains(picture, "Only the first 200 boxes") {
		t.Errorf("the picture is\n%s", picture)
	}
}

func TestATreeHasEachLeafOnce(t *testing.T) {
	_ = flag.Set("rapid.seed", "1") // the flag exists
	rapid.Check(t, func(t *rapid.T) {
		var trees []value.Value
		leaves := rapid.IntRange(3, 40).Draw(t, "leaves")
		for range leaves {
			trees = append(trees, value.NewString(strings.Repeat("x", rapid.IntRange(0, 9).Draw(t, "length"))+"@"))
		}
		for len(trees) > 1 {
			i := rapid.IntRange(0, len(trees)-2).Draw(t, "join")
			trees = slices.Replace(trees, i, i+2, two.New(trees[i], trees[i+1]))
		}
		picture := draw.Picture(trees[0], draw.Fitting, term.Style{Columns: 200})
		if strings.Count(picture, "@") != leaves || strings.Count(picture, "two") != leaves-1 || strings.ContainsAny(picture, "▼") || strings.Contains(picture, `"two`) {
			t.Fatalf("there are %d leaves in\n%s", leaves, picture)
		}
	})
}
