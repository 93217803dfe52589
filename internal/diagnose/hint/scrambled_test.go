package hint_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A run looks for warnings in whatever it is given, so no rule may trust a program's shape.
func TestScrambledSamplesBreakNoRule(t *testing.T) {
	programs, random := unpack(t, mistakes+"subtle.txtar"), rand.New(rand.NewPCG(1, 2))
	word := regexp.MustCompile(`\([^()]*\)|[^\s()\[\]]+`)
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		text := mark.ReplaceAllString(programs[name], "")
		words := word.FindAllStringIndex(text, -1)
		for range 3 {
			at, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
			put := []string{"", "()", text[other[0]:other[1]], "(" + text[at[0]:at[1]] + ")"}[random.IntN(4)]
			scrambled := text[:at[0]] + put + text[at[1]:]
			if got := (folder{name: scrambled}).try(t, name, nil); strings.Contains(got.stderr, "internal error") {
				t.Errorf("%s\n%s", scrambled, got.stderr)
			}
		}
	}
}
