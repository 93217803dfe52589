package prelude_test

import (
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/lang/prelude"
)

const sample = `;;; Shapes

;; The area of a rectangle,
;; or of a square.
;; Example: (area 2) => 4
(define (area width
              [height width])

  (* width height))

;; Does nothing.
;; Usage: (skip form)
(define-syntax-rule (skip form) (void))
(define ((adder n) m) (+ n m))
(define side 4)`

func TestIndex(t *testing.T) {
	index, err := prelude.NewIndex(fstest.MapFS{"shapes.scm": {Data: []byte(sample)}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		name, text string
		isMacro    bool
		doc        prelude.Doc
	}{
		{"area", "(define (area width\n              [height width])\n\n  (* width height))", false, prelude.Doc{
			Help: "The area of a rectangle, or of a square.", Usage: "(area width [height width])", Example: "(area 2) => 4",
		}},
		{"skip", "(define-syntax-rule (skip form) (void))", true, prelude.Doc{Help: "Does nothing.", Usage: "(skip form)"}},
		{"adder", "(define ((adder n) m) (+ n m))", false, prelude.Doc{Usage: "((adder n) m)"}},
		{"side", "(define side 4)", false, prelude.Doc{Usage: "side"}},
	} {
		got := index.Find(want.name)
		if got.Span().Text() != want.text || got.IsMacro != want.isMacro || got.Doc() != want.doc || got.Title() != "Shapes" {
			t.Errorf("%s: got %q, macro %v, %+v in %q", want.name, got.Span().Text(), got.IsMacro, got.Doc(), got.Title())
		}
	}
}

func TestNoNameIsDefinedTwice(t *testing.T) {
	index := prelude.Load()
	for i, definition := range index.All() {
		if other := index.Find(definition.Name); other != &index.All()[i] {
			t.Errorf("%s is defined at %s and at %s", definition.Name, definition.Span(), other.Span())
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		prelude.Load()
	}
}
