package grade_test

import (
	"strings"
	"testing"
)

func TestWeights(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "q" (defines f) (points 9) (check (f 1) 1 (weight 3)) (check (f 2) 2) (check (f 3) 3 (weight 0.5)))`, "")
	expect(t, assignment, tree{"a.scm": "(define (f n) 1)"}, "6", "Passed 1 of 3")
}

func TestGeneratedTreesShrink(t *testing.T) {
	t.Parallel()
	const node = "(struct node (key left right))"
	assignment := withRubric(t, `(reference "reference.scm") (question "q" (defines node size) (points 1)
		(check-reference ([t (tree-of (either (one-of #f) (one-of '())) (call node (integer 0 99) subtree subtree) 6)]) (size t)))`,
		node+"(define (size t) (if (node? t) (+ 1 (size (node-left t)) (size (node-right t))) 0))")
	const size = "(define (size t) (if (node? t) (+ (if (> (node-key t) LIMIT) 0 1) (size (node-left t)) (size (node-right t))) 0))"
	expect(t, assignment, tree{"a.scm": node + strings.Replace(size, "LIMIT", "99", 1)}, "1")
	expect(t, assignment, tree{"a.scm": node + strings.Replace(size, "LIMIT", "94", 1)}, "0", "node 95 #f #f)\n")
}

func TestStudentsTests(t *testing.T) {
	t.Parallel()
	marks := openTree(t, tree{
		"rubric.scm": `(rubric 1 (reference "reference.rkt") (limits (steps 50000)) (question "f" (defines f) (points 0) (check (f 1) 1))
			(question "tests" (points 3) (tests f) (check-tests "same.scm") (check-tests "loops.scm" (weight 2))))`,
		"reference.rkt": "#lang htdp/bsl\n(define (f n) (abs n)) (check-expect (f -1) 1) (check-expect (f 0) 0)",
		"same.scm":      "(define (f n) n)",
		"loops.scm":     "(define (f n) (if (= n 0) (f n) (abs n)))",
	})
	const wrong = "(define (f n) 7777)\n"
	marks(tree{"a.rkt": "#lang racket\n" + wrong + "(module+ test (require rackunit) (check-equal? (f -2) 2) (check-equal? (f 0) 0))"}, "0 3")
	marks(tree{"a.scm": "(require rackunit) (check-equal? (f -2) 2)"}, "0 1", "faulty version loops", "it passes your 1 test")
	marks(tree{"a.rkt": "#lang htdp/bsl\n" + wrong + "(check-expect (f 0) 0)"}, "0 2")
	marks(tree{"a.rkt": "#lang htdp/bsl\n" + wrong + "(check-expect (f -1) 1)\n(check-expect (f 0) 5)"}, "0 0", "the one at a.rkt:4 fails")
	marks(tree{"a.rkt": "#lang htdp/bsl\n" + wrong + "(f 0)"}, "0 0", "no tests")
}

func TestASoundTestOfAnotherFunctionCostsNothing(t *testing.T) {
	t.Parallel()
	marks := openTree(t, tree{
		"rubric.scm": `(rubric 1 (reference "reference.scm") (question "g" (defines f g) (points 1) (check (g) 1))
			(question "tests" (points 1) (tests f) (check-tests "same.scm")))`,
		"reference.scm": "(define (f n) (abs n)) (define (g) 1)",
		"same.scm":      "(define (f n) n)",
	})
	const start = "(require rackunit) (define (f n) 0) (define (g) 0)\n"
	marks(tree{"a.scm": start + "(check-equal? (g) 1) (check-equal? (f -1) 1)"}, "0 1")
	marks(tree{"a.scm": start + "(check-equal? (g) 1) (check-equal? (f 1) 1)"}, "0 0", "it passes your 2 tests")
	marks(tree{"a.scm": start + "(check-equal? (g) 1)\n(check-equal? (f -1) 5)"}, "0 0", "a.scm:3 fails")
}

func TestDesign(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "length" (defines f) (points 1) (check-length 2))
		(question "purpose" (points 1) (check-purpose)) (question "cover" (points 1) (check-coverage))`, "")
	const bsl, f, tests = "#lang htdp/bsl\n", "(define (f n)\n\n  ; a remark\n  (if (< n 0) (- n) n))\n", "(check-expect (f 1) 1)\n(check-expect (f -1)\n  1)\n"
	for _, test := range []struct{ source, scores, phrase string }{
		{bsl + "; Number -> Number\n; the size of n\n" + tests + "\n" + f + "(define (unused n)\n(+\nn 1))", "1 1 1", ""},
		{bsl + "#| The size\n   of n |#\n" + f + "(check-expect (f 1) 1)", "1 1 0", "no test reaches (- n)"},
		{bsl + tests + "; the size of n\n\n" + f, "1 1 1", ""},
		{bsl + "; the size of n\n#;\n(define (f n) 0)\n" + tests + f, "1 1 1", ""},
		{bsl + "; the size of n\n(check-expect (f 1) 1)\n(check-expect (f -1) 1\n)\n" + f, "1 1 1", ""},
		{";; It records the level.\n#reader(lib \"htdp-beginner-reader.ss\" \"lang\")((modname f))\n" + f + tests, "1 0 1", ""},
		{bsl + "(define (unused n)\n  ; a remark inside\n  n)\n" + f + tests, "1 0 1", ""},
		{bsl + "; undoes number->string\n" + tests + f, "1 1 1", ""},
		{bsl + "; Ada Smith, group 2\n\n; Number -> Number\n; (define (f n) 0)\n" + f + "(f 1) (f -1)", "1 0 0", "no comment above it"},
		{bsl + "; the size of n\n(define (f n) (g n))\n(define (g n)\n  (abs\n   n))\n" + tests, "0 0 1", "g, at a.rkt:4:1, has 3 lines"},
		{"(define (f n) (+ n" + strings.Repeat(" 1000000", 40) + "))", "0 0 0", "has 3 lines"},
		{"(define x 1)", "0 0 0", "no function"},
	} {
		expect(t, assignment, tree{"a.rkt": test.source}, test.scores, test.phrase)
	}
}
