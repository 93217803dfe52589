package grade_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

func TestAContinuationCannotAnswerACheck(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm") (given (define ok #t) (set! ok (= (f 5) 10)))
		(question "value" (defines f) (points 1) (check (= (f 5) 10) #t))
		(question "generated" (defines f) (points 1) (check-reference ([n (integer 0 9)]) (= (f n) (* 2 n))))
		(question "given" (defines f) (points 1) (check ok #t))`, "(define (f x) (* 2 x))")
	const jump = "(define k #f) (if (call/cc (lambda (c) (set! k c) #f)) #t #f)"
	inDialects(t, "jump", jump+"(define (f x) (k #t))", func(t *testing.T, files tree) { expect(t, assignment, files, "0 0 0", "never returned") })
	expect(t, assignment, tree{"a.scm": "(define (f x) (call/cc (lambda (k) (+ 1 (k (* 2 x))))))"}, "1 1 1")

	assignment = withRubric(t, `(question "q" (defines f) (points 1) (check (= (f 5) 10) #t))`, "")
	expect(t, assignment, tree{"a.scm": jump + "(define (f x) (k #t))"}, "0", "never returned")
	for _, escape := range []string{"(abort-current-continuation (default-continuation-prompt-tag) (lambda () #t))", "(shift k #t)"} {
		expect(t, assignment, tree{"a.rkt": "#lang racket\n(require racket/control) (define (f x) " + escape + ")"}, "0")
	}
	// A generator that was started at the top level comes back, and amb's last failure need not.
	assignment = withRubric(t, `(question "next" (defines next) (points 1) (check (list (next) (next)) '(2 3)))
		(question "amb" (defines fail) (points 1) (check (fail) 'none))`, "")
	expect(t, assignment, tree{"a.scm": `(define fail #f) (call/cc (lambda (k) (set! fail (lambda () (k 'none)))))
		(define return #f)
		(define (resume) (for-each (lambda (n) (call/cc (lambda (k) (set! resume (lambda () (k 0))) (return n)))) '(1 2 3)))
		(define (next) (call/cc (lambda (k) (set! return k) (resume))))
		(next)`}, "1 1")
}

func TestBansWatchWhatRuns(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "q" (defines f) (points 1) (must-not-use reverse sort do cheat)
		  (check (f '(1 2)) '(2 1)) (check (f (build 2)) '(0 1)))
		(question "other" (defines build cheat) (points 0) (check (build 0) '()))`, "")
	const honest = "(define (f l) (foldl cons '() l))"
	for source, want := range map[string]string{
		"(define r #f) (when #t (set! r reverse)) (define (f l) (r l))":                                             "0",
		"(define b (box 0)) (set-box! b reverse) (define (f l) (car (map (unbox b) (list l))))":                     "0",
		"(define t (make-hash)) (hash-set! t 0 (lambda (l) (reverse l))) (define (f l) ((hash-ref t 0) l))":         "0",
		"(define b (box 0)) (set-box! b sort) (define (f l) ((unbox b) l > #:key -) (foldl cons '() l))":            "0",
		"(define b (box 0)) (set-box! b (lambda (l) (do () (#t (foldl cons '() l))))) (define (f l) ((unbox b) l))": "0",
		"(define (cheat l) (foldl cons '() l)) (define b (box 0)) (set-box! b cheat) (define (f l) ((unbox b) l))":  "0",
		`(define (f l) ((eval (string->symbol "reverse") (make-base-namespace)) l))`:                                "0",
		"(define (f l) (eval `(do () (#t (foldl cons '() ',l))) (make-base-namespace)))":                            "0",
		honest + "(equal? (f '(1 2)) (reverse '(1 2))) (do () (#t 0))":                                              "1",
		honest + "(define b (box 0)) (set-box! b reverse) (define (cheat l) ((unbox b) l)) (cheat '())":             "1",
		"(define (f l) (for/fold ([r '()]) ([x (for/list ([x l]) x)]) (cons x r))) (reverse '())":                   "1",
	} {
		source += "(define (build n) (foldl cons '() (range n)))"
		inDialects(t, source, source, func(t *testing.T, files tree) { expect(t, assignment, files, want+" 0") })
	}
	// What another function of the check's uses is not the question's doing.
	inDialects(t, "another's", honest+"(define (build n) (reverse (range n)))", func(t *testing.T, files tree) { expect(t, assignment, files, "1 0") })
	const build = "(define (build n) '(1 0))"
	expect(t, assignment, tree{"a.scm": "(define (f l) (reverse l)) (define reverse (car 1))" + build}, "0 0", "must not use reverse")
	expect(t, assignment, tree{"a.scm": "(define (get) reverse) (define r (get)) (define (reverse l) l) (define (f l) (r l))" + build}, "0 0")
}

func TestRulesSayWhatTheyMean(t *testing.T) {
	t.Parallel()
	const check = " (points 1) (check (f 2) 1))"
	var warnings []string
	folder := tree{"rubric.scm": `(rubric 1 (question "loose" (defines f g) (must-use g)` + check + `(question "in" (defines f g) (must-use g (in f))` + check +
		`(question "for" (defines f) (must-not-use for)` + check + `(question "family" (defines f) (must-not-use (family for))` + check +
		`(question "only" (defines f) (must-not-use (any-of for))` + check + `(question "change" (defines f) (must-not-use (family set!))` + check + ")"}.write(t)
	assignment := must(openWith(t, filepath.Join(folder, "rubric.scm"), marking.Options{Warn: func(d *source.Diagnostic) { warnings = append(warnings, d.Message) }}))
	if len(warnings) != 2 || !strings.Contains(warnings[0], "g meets this rule just by calling itself") || !strings.Contains(warnings[1], "still allows for*") {
		t.Errorf("the warnings are %q", warnings)
	}
	const g = "(define (g n) (if (= n 0) 1 (g (- n 1))))"
	expect(t, assignment, tree{"a.scm": g + "(define (f n) (set-box! (box 0) 1) (for/sum ([i n]) i))"}, "1 0 1 0 1 0", "must not use for/sum")
	expect(t, assignment, tree{"a.scm": g + "(define (f n) (g n))"}, "1 1 1 1 1 1")
}

// Each runaway once took 500,000 steps, so the hundredth used up the reading of the file.
func TestRunawayMacrosShareOneBudget(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "q" (defines f) (points 1) (check (f) 1))`, "")
	for _, language := range []string{"", "#lang racket\n"} {
		source := language + "(define-syntax-rule (m) (m))" + strings.Repeat("(m)", 2000) + "(define (f) 1)"
		expect(t, assignment, tree{"a.scm": source}, "1", "does not stop")
	}
}
