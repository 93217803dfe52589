package builtins

import (
	"testing"

	"github.com/shido-scheme/shido/internal/data/native"
)

func TestRandomFollowsFromTheHostSeed(t *testing.T) {
	first := func(seed uint64) float64 {
		v, err := randomNumber(&native.Context{Host: native.Host{Seed: seed}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return v.Float()
	}
	if once, again := first(0), first(0); once != again {
		t.Errorf("one seed gave %v and %v", once, again)
	}
	if first(0) == first(1) || first(0) == first(1<<60) {
		t.Error("two seeds gave the same number")
	}
}
