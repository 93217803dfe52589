package eval_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// outcome gives all that a user can see of a run: the result or the report, and the steps.
// With singleStep the loop has no fuel, and so takes no shortcut past a step.
func outcome(t *testing.T, program string, singleStep bool) (seen string, steps int64) {
	t.Helper()
	session := limitedTo(meter.Limits{Steps: 300, Depth: 20})
	session.Context().SingleStep = singleStep
	seen, err := run(t, session, program)
	if failure := new(inspect.Failure); errors.As(err, &failure) {
		seen = fmt.Sprint(failure.Cause, " in ", describe(failure))
	} else if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return seen, session.Steps()
}

func expectSameAsSingleSteps(t *testing.T, program string) (seen string) {
	t.Helper()
	seen, steps := outcome(t, program, false)
	if slowly, slowSteps := outcome(t, program, true); seen != slowly || steps != slowSteps {
		t.Errorf("%s\n gave %s in %d steps\nbut %s in %d, a step at a time", program, seen, steps, slowly, slowSteps)
	}
	return seen
}

func TestCountingLoopsAgreeWithProcedures(t *testing.T) {
	number := rapid.SampledFrom([]string{"0", "1", "2", "3", "7", "-2", "2.5", "4611686018427387902", "4611686018427387905", "'a"})
	loop := rapid.Custom(func(t *rapid.T) string {
		operand := func(variable string) string {
			return rapid.OneOf(rapid.Just(variable), number).Draw(t, variable)
		}
		apply := func(operator, other string) string {
			return fmt.Sprintf(rapid.SampledFrom([]string{"(%s i %s)", "(%s %s i)"}).Draw(t, "order"), operator, other)
		}
		test := apply(rapid.SampledFrom([]string{"<", "<=", "=", ">=", ">"}).Draw(t, "test"), operand("limit"))
		parameters := []string{"[i " + operand("start") + "]", "[seen '()]"}
		arguments := []string{apply("+", operand("stride")), "(cons i seen)"}
		if rapid.Bool().Draw(t, "counter last") {
			slices.Reverse(parameters)
			slices.Reverse(arguments)
		}
		body := rapid.SampledFrom([]string{"(if %s (loop %s) seen)", "(if %s seen (loop %s))"}).Draw(t, "body")
		return fmt.Sprintf("(define (f start limit stride) (let loop (%s) %%s "+body+")) (f %s %s %s)",
			strings.Join(parameters, " "), test, strings.Join(arguments, " "), number.Draw(t, "start"), number.Draw(t, "limit"), number.Draw(t, "stride"))
	})
	for seed := range 1500 {
		// A loop that is also used as a value stays a procedure.
		asLoop, asProcedure := fmt.Sprintf(loop.Example(seed), "'any"), fmt.Sprintf(loop.Example(seed), "loop")
		expectSameAsSingleSteps(t, asLoop)
		want, wantErr := run(t, limitedTo(meter.Limits{Steps: 300}), asProcedure)
		got, err := run(t, limitedTo(meter.Limits{Steps: 300}), asLoop)
		if bothStop := errors.Is(err, meter.ErrSteps) && errors.Is(wantErr, meter.ErrSteps); !bothStop && fmt.Sprint(got, err) != fmt.Sprint(want, wantErr) {
			t.Errorf("%s\n got %s, error %v\nwant %s, error %v", asLoop, got, err, want, wantErr)
		}
	}
}

func TestShortcutsCannotBeSeen(t *testing.T) {
	const posn = "(struct posn (x y)) (struct posn3 posn (z)) "
	for program, want := range map[string]string{
		// Selectors.
		"(define (f t) (caddr (car t))) (list (f '((1 2 3))))":                    "(3)",
		"(define (f t) t) (list (f 1))":                                           "(1)",
		"(define (f t) (cadddr (cddddr t))) (list (f '(1 2 3 4 5 6 7 8)))":        "(8)",
		"(define (f t) (cadddr (cddr (cddr t)))) (list (f '(1 2 3 4 5 6 7 8)))":   "(8)",
		"(define (f t) (if (pair? t) (cdr t) 'none)) (list (f '(1 . 2)) (f 1))":   "(2 none)",
		"(define (f t) (if (pair? t) t 'none)) (list (f '(1)) (f 1))":             "((1) none)",
		"(define (f t) (if (not (pair? t)) (car t) (cdr t))) (list (f '(1 . 2)))": "(2)",
		"(define (f t) (car t) t) (list (f '(1)))":                                "((1))",
		"(define (f t) (car t)) (f '(1)) (define car cdr) (list (f '(1 . 2)))":    "(2)",
		"(define (f t [u 1]) (car t)) (list (f '(1)))":                            "(1)",
		"(define (f t) (cadr t)) (define (g t) (list (f t))) (g '(1))":            "",
		"(define (f t) (car t)) (define (g t) (+ (f t) (g t))) (list (g '(1 2)))": "",
		// A procedure's call of itself.
		"(define (f n) (if (= n 0) 0 (+ n (f (- n 1))))) (define g f) (set! f -) (g 5)":        "1",
		"(define (f n) (if (= n 0) 0 (+ n (f (- n 1))))) (define g f) (set! f #f) (g 5)":       "",
		"(define (f n [m 1]) (if (= n 0) m (+ 1 (f (- n 1) (* m 2))))) (f 3)":                  "11",
		"(define (f n) (if (= n 0) 4611686018427387903 (+ (f (- n 1)) (f (- n 1))))) (f 1)":    "9223372036854775806",
		"(define (f l) (if (null? l) 'end (f (cdr l)))) (define g f) (set! f list) (g '(1 2))": "((2))",
		"(let walk ([l '(1 2)]) walk (if (null? l) 'end (walk (cdr l))))":                      "end",
		// Structs.
		posn + "(define (f p) (if (posn? p) (list (posn-y p)) 'no)) (map f (list (posn 1 2) (posn3 3 4 5) 6))": "((2) (4) no)",
		posn + "(define (f p) (or (posn? p) 'no)) (list (f 1) (f (posn 1 2)))":                                 "(no #t)",
		posn + "(define (f p) (list (posn-x p))) (f 1)":                                                        "",
	} {
		if got := expectSameAsSingleSteps(t, program); want != "" && got != want {
			t.Errorf("%s\n got %s\nwant %s", program, got, want)
		}
	}
}

func TestAClosureKeepsItsOwnVariables(t *testing.T) {
	const twice = " (define a (make)) (define b (make)) (list (a) (a) (b) (a))"
	for program, want := range map[string]string{
		"(define (make) (let ([n 0]) (lambda () (set! n (+ n 1)) n)))" + twice:                        "(1 2 1 3)",
		"(define (from n) (lambda () (set! n (+ n 1)) n)) (define (make) (from 0))" + twice:           "(1 2 1 3)",
		"(define (make) (define n 0) (lambda () ((lambda () (set! n (+ n 1)))) n))" + twice:           "(1 2 1 3)",
		"(define (make) (let ([n 0]) (lambda () (call/cc (lambda (k) (set! n (+ n 1)))) n)))" + twice: "(1 2 1 3)",
		// A continuation that comes back between the variable and the closure makes two closures of one variable.
		`(define back #f) (define made '())
		 (define (make) (let* ([n 0] [m (call/cc (lambda (k) (set! back k) 1))]) (lambda () (set! n (+ n m)) n)))
		 (let ([next (make)]) (set! made (cons next made)) (if (null? (cdr made)) (back 10) (map (lambda (f) (f)) made)))`: "(10 11)",
		// The closure outlives the code that made it.
		`(define (make) (let ([n 0]) (lambda () (call/cc (lambda (k) (set! n (+ n 1)))) n)))
		 (define a (make)) (a) (define (call/cc f) (f #f)) (list (a) (a))`: "(2 3)",
		`(define (make) (call/cc (lambda (k) (lambda (new) (begin0 k (set! k new))))))
		 (define a (make)) (a 1) (define (call/cc f) (f #f)) (list (a 2) (a 3))`: "(1 2)",
	} {
		expect(t, limitedTo(meter.Limits{}), program, want)
	}
}
