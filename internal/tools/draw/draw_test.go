package draw_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/tools/draw"
)

// Whatever the sharing and the cycles, each pair gets one box, inside the terminal.
func TestEveryPairIsDrawnOnce(t *testing.T) {
	_ = flag.Set("rapid.seed", "1") // the flag exists
	rapid.Check(t, func(t *rapid.T) {
		pairs := make([]value.Value, rapid.IntRange(1, 60).Draw(t, "pairs"))
		for i := range pairs {
			pairs[i] = value.Cons(value.Null, value.Null)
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
		picture := draw.Boxes(pairs[0], term.Style{})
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
	if picture := draw.Boxes(v, term.Style{}); strings.Count(picture, "┌") != 200 || !strings.Contains(picture, "Only the first 200 pairs") {
		t.Errorf("the picture is\n%s", picture)
	}
}
