package catalog_test

import (
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/lang/catalog"
)

func TestEveryNameIsFound(t *testing.T) {
	for _, name := range (^catalog.Set(0)).Names() {
		if catalog.Exporters(name) == 0 {
			t.Errorf("%s is listed but not found", name)
		}
	}
}

func TestSmallestLibrary(t *testing.T) {
	for name, want := range map[string]string{
		"car": "racket/base", "λ": "racket/base", "first": "racket/list", "check-equal?": "rackunit",
		"set-car!": "", "nil": "", "no-such-name": "", "": "",
	} {
		if got := catalog.Exporters(name).Smallest(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLibraryNames(t *testing.T) {
	library, known := catalog.Library("racket/local")
	if names := library.Names(); !known || !slices.Equal(names, []string{"local"}) {
		t.Errorf("got %v", names)
	}
}
