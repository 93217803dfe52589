package catalog_test

import (
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/lang/catalog"
)

func TestEveryNameIsFound(t *testing.T) {
	for _, name := range catalog.Names("racket") {
		if !(catalog.Set{"racket"}).Exports(name) {
			t.Errorf("%s is listed but not found", name)
		}
	}
}

func TestSmallestLibrary(t *testing.T) {
	for name, want := range map[string]string{
		"car": "racket/base", "λ": "racket/base", "first": "racket/list", "check-equal?": "rackunit",
		"set-car!": "", "nil": "", "no-such-name": "", "": "",
	} {
		if got := catalog.Smallest(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLibraryNames(t *testing.T) {
	if names := catalog.Names("racket/local"); !catalog.Has("racket/local") || !slices.Equal(names, []string{"local"}) {
		t.Errorf("got %v", names)
	}
}
