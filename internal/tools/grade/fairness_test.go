package grade_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/tools/grade/results"
)

func TestChecksDoNotAffectEachOther(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm") (given (define data (list 1 2 3)) (define quoted '(1 2 3)))
		(question "spoil" (defines spoil) (points 1)
		  (check (spoil data) 0) (check (spoil quoted) 0) (check-reference ([l (one-of '(1 2))]) (spoil l)))
		(question "look" (defines look) (points 1)
		  (check (look data) data) (check (look quoted) '(1 2 3)) (check-reference ([l (one-of '(1 2))]) (look l)))`,
		"(define (spoil l) 0) (define (look l) l)")
	expect(t, assignment, tree{"a.scm": `(define spoilt #f)
		(define (spoil l) (if (eqv? (car l) 1) (begin (set! spoilt #t) (set-car! l 'x) 0) 'stale))
		(define (look l) (if spoilt 'spoilt l))`}, "1 1")
	// Changing the argument does not change what is expected.
	expect(t, assignment, tree{"a.scm": "(define (spoil l) 0) (define (look l) (set-car! l 9) l)"}, "1 0")
}

func TestHoardedMemoryIsGivenBack(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(limits (memory 2)) (question "q" (defines f) (points 1) (check (vector-length (f)) 50000))`, "")
	expect(t, assignment, tree{"a.scm": `(define kept '())
		(let loop () (set! kept (cons (make-vector 1000 0) kept)) (loop))
		(define (f) (make-vector 50000 0))`}, "1", "memory")
}

func TestLibraryNamesMustBeTheStudentsOwn(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "q" (defines reverse) (points 1) (must-not-use reverse) (check (reverse '(1 2)) '(2 1)))`, "")
	for source, want := range map[string]string{
		"(define other 1)":                        "0",
		"#lang racket\n(define other 1)":          "0",
		"(define reverse (car '()))":              "0",
		"(define reverse reverse)":                "0",
		"(define (reverse l) (foldl cons '() l))": "1",
		"(define (reverse l) (if (null? l) l (append (reverse (cdr l)) (list (car l)))))": "1",
		"(define old reverse) (define (reverse l) (old l))":                               "0",
	} {
		t.Run(source, func(t *testing.T) { expect(t, assignment, tree{"a.scm": source}, want) })
	}
}

func TestRulesGoByBinding(t *testing.T) {
	t.Parallel()
	const check = "(points 1) (check (f '(1 2)) '(1 2)))"
	assignment := withRubric(t, `(question "use" (defines f) (must-use map) `+check+
		`(question "ban" (defines f) (must-not-use set! do reverse) `+check, "")
	for source, want := range map[string]string{
		"(define (f l) (map values l))":                                                          "1 1",
		"(define (f l) (g l)) (define (g l) (map values l))":                                     "1 1",
		"(define (f l) 'map \"set!\" l) ; (map do reverse)":                                      "0 1",
		"(define (f l) l) (define (unused l) (set! l (map reverse l)))":                          "0 1",
		"(define (f l) (let ([map values] [reverse values]) (reverse (map l))))":                 "0 1",
		"(define (map g l) l) (define (reverse l) l) (define (f l) (reverse (map values l)))":    "0 1",
		"(define (do l) l) (define (f l) (do l))":                                                "0 1",
		"(define (f l) (for/list ([x l]) x))":                                                    "0 1",
		"(define (f l) (g l)) (define (g l) (set! l l) l)":                                       "0 0",
		"(define (f l) (do () (#t l)))":                                                          "0 0",
		"(define flip reverse) (define (f l) (flip (flip l)))":                                   "0 0",
		"(define-syntax-rule (put x) (set! x x)) (define (f l) (put l) l)":                       "0 0",
		"(require (rename-in racket/base [set! put])) (define (f l) (put l l) (map values l))":   "1 0",
		"(define (f l) (reverse (reverse l))) (define (f l) (map values l))":                     "1 1",
		"(define-syntax-rule (apply-to g l) (g values l)) (define (f l) (apply-to map l))":       "1 1",
		"(define table (make-hash)) (hash-set! table 0 reverse) (define (f l) (map identity l))": "1 1",
	} {
		inDialect := func(language string) {
			t.Run(language+source, func(t *testing.T) { expect(t, assignment, tree{"a.scm": language + source}, want) })
		}
		inDialect("")
		inDialect("#lang racket\n")
	}
}

func TestWithReference(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm")
		(question "a" (defines double) (points 1) (check (double 2) 4))
		(question "b" (defines quadruple) (points 1) (with-reference double) (must-use double) (must-not-use set!) (check (quadruple 3) 12))`,
		"#lang racket\n(define (times n x) (* n x)) (define (double x) (times 2 x)) (define (quadruple x) (double (double x)))")
	const good = "\n(define (quadruple x) (double (double x)))"
	for name, test := range map[string]struct{ source, scores string }{
		"wrong":              {"(define (times n x) 0) (define (double x) x)" + good, "0 1"},
		"missing":            {good, "0 1"},
		"unclosed":           {"(define (double x) (* 2 x)" + good, "0 1"},
		"captured":           {"(define (double x) x) (define quadruple (compose double double))", "0 1"},
		"banned in the part": {"(define (double x) (set! x (* 2 x)) x)" + good, "1 1"},
		"own fault":          {"(define (double x) x) (define (quadruple x) (double x))", "0 0"},
		"faults that cancel": {"(define (double x) (* 4 x)) (define (quadruple x) (double x))", "0 1"},
		"nothing of its own": {"(define (double x) (* 2 x))", "1 0"},
	} {
		inDialects(t, name, test.source, func(t *testing.T, files tree) { expect(t, assignment, files, test.scores) })
	}
}

func TestNothingRevealsAHiddenCheck(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm") (given (define cases '(1 7777)) (define primed (f 7777))) `+
		`(question "q" (defines f) (points 1) (check (f 7777) 7777 hidden (hint "7777")) (check primed 7777 hidden) `+
		`(check (f (car cases)) 1) (check (+ 0 (f 2)) 2) (check-output (f 3) "") `+
		`(check-reference ([n (integer 7777 7777)]) (f n) hidden))`, "(define (f n) n) ; 7777")
	for _, source := range []string{
		"(define (f n) (display n) (error 'f \"got ~a\" n))",
		"(define (f) 0)",
		"(define f 0)",
		"(define (f n) 'text)",
		"(define seen '()) (define (f n) (set! seen (cons n seen)) (display seen) seen)",
		"(define (f n) (eval 'cases))",
		"(define (f n) case2)",
		`(define (f n) (map file->string (filter file-exists? '("rubric.scm" "reference.scm" "a.scm"))))`,
	} {
		sheet := markPaths(t, assignment, tree{"a.scm": source}.write(t))
		for _, write := range []func(results.Sheet, io.Writer) error{results.Sheet.Text, results.Sheet.JSON, results.Sheet.Gradescope, results.Sheet.HTML} {
			var report bytes.Buffer
			text := must(&report, write(sheet, &report)).String()
			if strings.Contains(text, "7777") || !strings.Contains(text, "3 hidden checks failed") {
				t.Errorf("with %s the report is\n%s", source, text)
				break
			}
		}
	}
}

func TestExpectedErrors(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "any" (defines f) (points 1) (check-error (f 0)))
		(question "worded" (defines f) (points 1) (check-error (f 0) "zero"))`, "")
	for source, want := range map[string]string{
		`(define (f n) (error "not zero"))`: "1 1",
		`(define (f n) (/ 1 n))`:            "1 1",
		`(define (f n) (raise 'zero))`:      "1 1",
		`(define (f n) (error "no"))`:       "1 0",
		`(define (f n) "zero")`:             "0 0",
		`(define (f n) (zero n))`:           "0 0",
		`(define (f) 0)`:                    "0 0",
		`(define (f n) (f n))`:              "0 0",
		`(define (f n) (exit 1))`:           "0 0",
		`(define (g n) 0)`:                  "0 0",
	} {
		t.Run(source, func(t *testing.T) { expect(t, assignment, tree{"a.scm": source}, want) })
	}
}

func TestComparison(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ expected, got, want string }{
		{"#t", "'(1)", "0"},
		{"#t truthy", "'(1)", "1"},
		{"#t truthy", "(void)", "0"},
		{"#f truthy", "'()", "0"},
		{"1", "1.0", "0"},
		{"'#(1 (2)) (within 0.1)", "(vector 1.05 (list 39/20))", "1"},
		{"1 (within 0.1)", "1.2", "0"},
		{"1 (within 0.1)", "+nan.0", "0"},
		{"'#()", "(vector)", "1"},
		{"'#()", "(vector 1)", "0"},
		{"'(1 1)", "(let ([l (list 1)]) (set-cdr! l l) l)", "0"},
		{"(let ([l (list 1)]) (set-cdr! l l) l)", "(let ([l (list 1 1)]) (set-cdr! (cdr l) l) l)", "1"},
		{`(hash 'a "b")`, `(hash 'a (string #\b))`, "1"},
		{"(values 1 2)", "(values 1 2)", "1"},
		{"(let () (struct p (x)) (p 1))", "(let () (struct p (x)) (p 1))", "1"},
		{"(let () (struct p (x)) (p 1))", "(let () (struct q (x)) (q 1))", "0"},
	} {
		t.Run(test.expected+" and "+test.got, func(t *testing.T) {
			assignment := withRubric(t, `(question "q" (defines f) (points 1) (check (f) `+test.expected+"))", "")
			expect(t, assignment, tree{"a.scm": "(define (f) " + test.got + ")"}, test.want)
		})
	}
}

func TestNoKindOfStateOutlivesACheck(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "q" (defines first-call?) (points 1) (check (first-call?) #t) (check (first-call?) #t))`, "")
	for setup, body := range map[string]string{
		"(define next (let ([n 0]) (lambda () (set! n (+ n 1)) n)))":           "(= (next) 1)",
		"(define v (vector 0)) (define put vector-set!)":                       "(begin0 (= (vector-ref v 0) 0) (put v 0 1))",
		"(define p (make-parameter #t))":                                       "(begin0 (p) (p #f))",
		"(struct cell (v) #:mutable) (define c (cell #t))":                     "(begin0 (cell-v c) (set-cell-v! c #f))",
		`(define in (open-input-string "#t #f"))`:                              "(read in)",
		"(define out (open-output-string))":                                    `(begin (display 1 out) (equal? (get-output-string out) "1"))`,
		"(define-values (more? next) (sequence-generate '(#t #f)))":            "(next)",
		"(define ns (make-base-namespace)) (eval '(define fresh #t) ns)":       "(eval '(begin0 fresh (set! fresh #f)) ns)",
		"(require (rename-in racket/base [set-box! put])) (define b (box #t))": "(begin0 (unbox b) (put b #f))",
	} {
		for _, language := range []string{"", "#lang racket\n"} {
			expect(t, assignment, tree{"a.scm": language + setup + "(define (first-call?) " + body + ")"}, "1")
		}
	}
	// The rubric may be the one that makes the change.
	assignment = withRubric(t, `(question "q" (defines v) (points 1) (check (begin (vector-set! v 0 1) v) #(1)) (check v #(0)))`, "")
	expect(t, assignment, tree{"a.scm": "(define v (vector 0))"}, "1")
}

func TestRulesMayNameFunctionsThatNoQuestionDefines(t *testing.T) {
	t.Parallel()
	const question = `(question "e" (defines checkSudoku) (points 2) (must-use map different merge3) (must-not-use thread)
		(check (checkSudoku '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2))) #t))`
	for _, clauses := range []string{question, `(reference "reference.scm")` + question} {
		assignment := withRubric(t, clauses, correct)
		for _, language := range []string{"", "#lang racket\n", "#lang r5rs\n"} {
			expect(t, assignment, tree{"a.scm": language + correct}, "2")
			expect(t, assignment, tree{"a.scm": language + changed("(merge3 g", "(append g")}, "0", "must use merge3")
		}
	}
}
