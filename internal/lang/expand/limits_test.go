package expand_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

func nested(open, middle, closing string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}

func doubling(result string) string {
	return "(define-syntax m (syntax-rules () [(_ () a) " + result + "] [(_ (n) a) (m n (a a))]))" +
		"(m " + nested("(", "", ")", 80) + " 1)"
}

var runaways = map[string]string{
	"endless":           "(define-syntax-rule (m) (m)) (m)",
	"ever deeper":       "(define-syntax-rule (m) (f (m))) (m)",
	"ever wider":        "(define-syntax-rule (m a ...) (m a ... a ...)) (m 1)",
	"forking":           "(define-syntax-rule (m) (begin (m) (m))) (m)",
	"forking bodies":    "(define-syntax-rule (m) (let () (m) (m))) (m)",
	"endless macros":    "(define-syntax-rule (m) (begin (define-syntax-rule (n) (m)) (n))) (m)",
	"endless modules":   "#lang racket\n(define-syntax-rule (m) (module+ sub (m))) (m)",
	"forking modules":   "#lang racket\n(define-syntax-rule (m) (begin (module+ a (m)) (module+ b (m)))) (m)",
	"doubled code":      doubling("a"),
	"doubled quotation": doubling("'a"),
	"doubled template":  doubling("`a"),
	"doubled pattern":   doubling("(define-syntax-rule (q a) a)"),
}

// limited gives a session a small memory limit, which also shrinks the expansion's budget.
func limited(ctx context.Context, s *session) *session {
	s.Options.Meter = new(meter.Meter)
	s.Options.Meter.Start(ctx, meter.Limits{Memory: 1 << 20})
	return s
}

func TestRunawayMacrosEnd(t *testing.T) {
	for name, program := range runaways {
		s := limited(t.Context(), newSession(t, nil)).run(program)
		if len(s.errors) == 0 || len(s.errors) > 4 || !errors.Is(s.errors[0], expand.ErrRunaway) {
			t.Errorf("%s: got %.300s", name, report(s.errors))
		}
		if got := s.run("(+ 1 2)").last(); got != "(+ 1 2)" {
			t.Errorf("after %s: got %s", name, got)
		}
	}
}

func TestModuleGoesOnAfterARunaway(t *testing.T) {
	s := limited(t.Context(), newSession(t, nil)).run(racket + "(define-syntax-rule (m) (m))\n(define (f) (m))\n(define (g) 1)")
	if got := report(s.errors); got != "3:13: expanding m does not stop, or makes too much code" {
		t.Error(got)
	}
	if got := new(treeWriter).node(s.nodes[1]); got != "(define main:g (lambda g[] 1))" {
		t.Error(got)
	}
}

func TestCancellationStopsAnExpansion(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file, _ := read("main", racket+runaways["endless"])
	if _, err := limited(ctx, newSession(t, nil)).Module(file); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBigProgramsAreNotRunaways(t *testing.T) {
	const recursive = "(define-syntax any (syntax-rules () [(_) #f] [(_ a b ...) (let ([t a]) (if t t (any b ...)))]))"
	for _, program := range []string{
		nested("(let ([a car]) ", "a", ")", meter.MaxNesting-5),
		nested("(define (f) ", "1", ") 1", meter.MaxNesting-5),
		nested("(stream ", "1", ")", meter.MaxNesting/2),
		recursive + "(any" + strings.Repeat(" 1", 3000) + ")",
	} {
		if s := newSession(t, nil).run(program); len(s.errors) > 0 {
			t.Errorf("%.40s: %s", program, report(s.errors))
		}
	}
}

func TestFromDatum(t *testing.T) {
	plain := value.ListWithTail([]value.Value{value.Null, value.NewVector([]value.Value{value.True})}, value.Intern("a").Value())
	node, err := expand.FromDatum(plain, source.Span{}, nil)
	if got := new(treeWriter).node(&core.Const{Value: node.Datum()}); err != nil || got != "'(() #(#t) . a)" {
		t.Errorf("got %s, %v", got, err)
	}
	ring, knot, deep, shared := value.List(value.True), value.List(value.True), value.Null, value.Null
	ring.Pair().Cdr, knot.Pair().Car = ring, knot
	for range meter.MaxNesting + 1 {
		deep = value.List(deep)
	}
	for range 100 {
		shared = value.List(shared, shared)
	}
	for name, datum := range map[string]value.Value{"ring": ring, "knot": knot, "deep": deep, "shared": shared} {
		if _, err := expand.FromDatum(datum, source.Span{}, nil); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

// checkSound expands any text, and checks that the tree has no holes and that
// each part that was refused has been reported.
func checkSound(t *testing.T, text string) {
	if _, err := read("main", text); err != nil {
		return
	}
	s := limited(t.Context(), newSession(t, files)).run(text)
	for _, node := range s.nodes {
		core.Walk(node, func(node core.Node) bool {
			node.Place()
			if _, isBad := node.(*core.Bad); isBad && len(s.errors) == 0 {
				t.Errorf("%s: a faulty form was not reported", text)
			}
			return true
		})
	}
}

func FuzzExpand(f *testing.F) {
	for _, form := range newLibrary(f).Forms() {
		program, _, _ := strings.Cut(form.Example, " => ")
		f.Add(program)
		f.Add(racket + program)
	}
	f.Fuzz(checkSound)
}

func TestRandomFormsAreSound(t *testing.T) {
	words := strings.Fields(`a b m 1 #f "a" "." ".." #:k 'a ,a ,@a () (a) (a b) racket car apply only-in prefix-in rename-in
		rename except-in submod lib file struct-out rename-out contract-out except-out all-from-out struct scheme srfi`)
	for _, form := range newLibrary(t).Forms() {
		words = append(words, form.Name)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var generate func(depth int) string
	generate = func(depth int) string {
		if depth == 0 || (depth < 4 && random.IntN(2) == 0) {
			return words[random.IntN(len(words)>>random.IntN(2))]
		}
		parts := []string{words[random.IntN(len(words))]}
		for range random.IntN(5) {
			parts = append(parts, generate(depth-1))
		}
		if random.IntN(12) == 0 {
			parts = append(parts, ".", generate(depth-1))
		}
		return "(" + strings.Join(parts[random.IntN(8)/7:], " ") + ")"
	}
	for range 2500 {
		program := generate(4) + generate(4)
		checkSound(t, program)
		checkSound(t, racket+program)
	}
}

func BenchmarkRunaway(b *testing.B) {
	for name, program := range runaways {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				newSession(b, nil).run(program)
			}
		})
	}
}

// BenchmarkModule shows that ten times the source takes about ten times as long.
func BenchmarkModule(b *testing.B) {
	for _, size := range []int{100, 1_000, 10_000} {
		text := []byte(racket)
		for i := range size {
			text = fmt.Appendf(text, "(define (f%d lst) (cond [(null? lst) 0] [else (let ([n (car lst)]) (+ n (f0 (cdr lst))))]))\n", i)
		}
		file, _ := read("main", string(text))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := newSession(b, nil).Module(file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
