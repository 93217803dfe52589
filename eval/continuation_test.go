package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
)

// jumpingForms are expressions with holes. Each keeps a number in a, b and the
// variable v, and a continuation in k. Going back is rationed, so that they end.
var jumpingForms = []string{
	"(CAPTURE (lambda (k) _))",
	"(CAPTURE (lambda (k) (set! saved (cons k saved)) _))",
	"(CAPTURE (lambda (k) (set! k (let ([old k]) (lambda (n) (old (+ n 1))))) _))",
	"(begin (CAPTURE (lambda (k) _)) _)",
	"(let-values ([(a b) (CAPTURE (lambda (two) (two _ _)))]) _)",
	"(k _)",
	"(go-back _)",
	"(- _ _)",
	"(note _)",
	"(if (odd? _) _ _)",
	"(let ([a _] [b _]) _)",
	"(begin (set! v _) _)",
	"(let ([v _]) (+ _ v))",
	"((lambda (b a) _) _ _)",
	"(let loop ([i 0] [a _] [b _]) (if (= i 2) _ (loop (+ i 1) _ a)))",
	"(apply + (map (lambda (a) _) (list a b)))",
	"(dynamic-wind (lambda () (note 100)) (lambda () _) (lambda () (note 200)))",
	"(with-handlers ([number? (lambda (a) _)]) (+ _ (raise _)))",
}

func jumpingExpression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"1", "2", "a", "b", "v"}).Draw(t, "leaf")
	}
	form := rapid.SampledFrom(jumpingForms).Draw(t, "form")
	for strings.Contains(form, "_") {
		form = strings.Replace(form, "_", jumpingExpression(t, rapid.IntRange(max(depth-2, 0), depth-1).Draw(t, "depth")), 1)
	}
	return form
}

func TestCapturingInPlaceAgreesWithCallingTheReceiver(t *testing.T) {
	const program = `
		(let ([log '()] [saved '()] [returns 0])
		  (define (note n) (set! log (cons n log)) n)
		  (define (go-back n)
		    (set! returns (+ returns 1))
		    (if (and (pair? saved) (< returns 6)) ((list-ref saved (modulo n (length saved))) n) n))
		  (define (f k a b v) %s)
		  (go-back (note (CAPTURE (lambda (k) (f k 3 4 5)))))
		  log)`
	session := limitedTo(meter.Limits{})
	expression := rapid.Custom(func(t *rapid.T) string { return jumpingExpression(t, 4) })
	for seed := range 1000 {
		text := fmt.Sprintf(program, expression.Example(seed))
		want, err := run(t, session, strings.ReplaceAll(text, "CAPTURE", "(values call/cc)"))
		if err != nil {
			t.Fatal(text, err)
		}
		expect(t, session, strings.ReplaceAll(text, "CAPTURE", "call/cc"), want)
	}
}

func TestCapturingAddsNoDepth(t *testing.T) {
	expect(t, limitedTo(meter.Limits{Depth: 20}), `
		(define (same n) n)
		(do ([i 0 (+ i (call/cc (lambda (k) (+ 0 (same 1)))))]) ((= i 2000) i))`, "2000")
}

func TestRedefiningCallCCReachesEarlierProcedures(t *testing.T) {
	session := limitedTo(meter.Limits{})
	expect(t, session, `
		(define (make n)
		  (call/cc (lambda (k) (cons (lambda () (list n (procedure? k)))
		                             (lambda () (call/cc (lambda (j) (list n (procedure? j)))))))))
		(define old (make 1))
		((cdr old))`, "(1 #t)")
	expect(t, session, `
		(define (call/cc receiver) (receiver 'mine))
		(list ((car old)) ((cdr old)) ((car (make 2))))`, "((1 #t) (1 #f) (2 #f))")
}
