package effects_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

const visible = native.AnyEffect &^ native.Calls

func TestEffectsOfCode(t *testing.T) {
	for want, expressions := range map[native.Effects][]string{
		0: {
			"(checkSudoku sudoku1)", "(sort (map add1 (remove-duplicates '(1 1))) <)", "(format \"~a\" (build-vector 2 -))", "(mine 1)",
			"(for/list ([i 3]) (match i [(? odd?) 1]))", "(let () (struct p (x)) (p 1))", "(stream-first (stream 1))", "(with-handlers ([void void]) (error \"no\"))",
		},
		native.Output:   {"(displayln 1)", "(lambda () (for-each write '(1)))"},
		native.Mutation: {"(let ([x 1]) (set! x 2))", "(hash-update! h 1 add1)", "(vector-sort! v <)", "(let () (struct p (x) #:mutable) 1)", "(gensym)", "(make-parameter 1)"},
		native.World:    {"(make-directory \"d\")", "(random 2)", "(current-seconds)", "(read-line)", "(file-exists? \"f\")"},
		native.Control:  {"(let/cc k 1)", "(exit)"},
		visible:         {"(eval 'x)", "(load \"f\")"},
	} {
		for _, expression := range expressions {
			session := engine.New(engine.Config{})
			var tree core.Node
			if err := session.Do(t.Context(), func() error {
				forms, err := session.ParseForms(&source.File{Text: expression})
				if err == nil {
					tree, err = session.Expand(session.Scope(), forms[0])
				}
				return err
			}); err != nil {
				t.Fatal(err)
			}
			if got := engine.Effects().OfCode(tree) & visible; got != want {
				t.Errorf("%s has the effects %06b, not %06b", expression, got, want)
			}
		}
	}
}

// A primitive that is added to a pure family must not be taken for pure by mistake.
func TestWhatIsSpeltAsAChangeIsOne(t *testing.T) {
	count := 0
	for _, entry := range engine.Library().Entries() {
		if entry.IsForm || !strings.Contains(entry.Name, "!") || entry.Name == "reverse!" || entry.Name == "make-set!-transformer" { // which only make things
			continue
		}
		if count++; !engine.Effects().OfGlobal(core.Global{Space: core.Library, Name: value.Intern(entry.Name)}).Has(native.Mutation) {
			t.Errorf("%s is not declared to change anything", entry.Name)
		}
	}
	if count < 30 {
		t.Errorf("only %d names were tried", count)
	}
}

func TestWhatDeclaresNothingMayDoAnything(t *testing.T) {
	if got := new(native.Family).EffectsOf(new(native.Primitive)); got != native.AnyEffect {
		t.Errorf("a primitive has the effects %06b", got)
	}
	if got := engine.Effects().OfGlobal(core.Global{Space: core.Host, Name: value.Intern("car")}); got != native.AnyEffect {
		t.Errorf("the embedder's function has the effects %06b", got)
	}
}
