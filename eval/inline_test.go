package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
)

var (
	inlinedNames = strings.Fields(`+ - * / quotient remainder modulo abs add1 sub1 = < > <= >= zero? negative?
		positive? even? odd? not eq? eqv? equal? char=? null? pair? symbol? string? vector? cons car cdr cadr cddr
		first rest caar cdar caadr cadar caddr cdddr cadddr vector-length vector-ref string-length string-ref`)
	edgeValues = []string{
		"0", "1", "-1", "2", "-7", "3037000500", "9007199254740993", "4611686018427387903", "-4611686018427387904",
		"4611686018427387904", "0.0", "-0.0", "2.0", "-2.5", "+nan.0", "+inf.0", "1/2", "#f", `#\a`, `#\b`, "'a",
		"'()", "'(1)", "'(1 . 2)", "'((1 2) (3) 4 5)", "'#(1 2)", `"ab"`,
	}
)

// An instruction must give what its primitive gives, result or error, whether
// its operands are constants or variables, in a loop or not.
func TestInstructionsAgreeWithPrimitives(t *testing.T) {
	session := limitedTo(meter.Limits{})
	expect(t, session, "(define (outcome thunk) (with-handlers ([exn:fail? exn-message]) (thunk))) 'ready", "ready")
	call := rapid.Custom(func(t *rapid.T) [2]string {
		name := rapid.SampledFrom(inlinedNames).Draw(t, "name")
		var bindings, operands, values strings.Builder
		for i, v := range rapid.SliceOfN(rapid.SampledFrom(edgeValues), 1, 2).Draw(t, "operands") {
			fmt.Fprintf(&bindings, "[x%d %s]", i, v)
			fmt.Fprintf(&values, " x%d", i)
			if name != "eq?" && name != "eqv?" && rapid.Bool().Draw(t, "constant") {
				operands.WriteString(" " + v)
			} else {
				fmt.Fprintf(&operands, " x%d", i)
			}
		}
		let := rapid.SampledFrom([]string{"let", "let loop"}).Draw(t, "let")
		form := "(outcome (lambda () (" + let + " (" + bindings.String() + ") %s)))"
		return [2]string{
			fmt.Sprintf(form, "("+name+operands.String()+")"),
			fmt.Sprintf(form, "(apply "+name+" (list"+values.String()+"))"),
		}
	})
	for seed := range 4000 {
		programs := call.Example(seed)
		want, err := run(t, session, programs[1])
		if err != nil {
			t.Fatal(err)
		}
		expect(t, session, programs[0], want)
	}
}

func TestAssigningAPrimitiveReachesTheRunningCall(t *testing.T) {
	for program, want := range map[string]string{
		"(define (h x) (flip!) (car x)) (define (flip!) (set! car cdr)) (h '(1 2))":                                              "(2)",
		"(define (flip!) (set! car cdr) '(1 2)) (define (h) (list (car (flip!)) (car '(1 2)))) (h)":                              "(1 (2))",
		"(define (h n) (flip!) (if (not n) (+ n n n) (null? n))) (define (flip!) (set! not values) (set! + list)) (h 1)":         "(1 1 1)",
		"(define (h) (do ([i 0 (add1 i)] [l '() (cons i l)]) ((> i 4) l) (flip!))) (define (flip!) (set! add1 (curry + 2))) (h)": "(4 2 0)",
	} {
		expect(t, limitedTo(meter.Limits{}), program, want)
	}
}

func TestAnAssignmentThatNeverRunsCostsNoSteps(t *testing.T) {
	steps := func(other string) int64 {
		session := limitedTo(meter.Limits{})
		expect(t, session, "(define (sum l) (if (null? l) 0 (+ (car l) (sum (cdr l)))))"+other+"0", "0")
		expect(t, session, "(sum '(1 2 3))", "6")
		return session.Steps()
	}
	if plain, foreseen := steps(""), steps("(define (flip!) (set! car cdr) (set! null? pair?))"); foreseen != plain {
		t.Errorf("%d steps, and %d with a set! elsewhere", plain, foreseen)
	}
}

// Compiling again moves variables to other places, which a call in progress must not see.
func TestCallInProgressMakesSoundClosuresAfterARedefinition(t *testing.T) {
	for program, want := range map[string]string{
		`(define (swap!) (eval '(set! car cdr)))
		 (define (f x) (swap!) (car (let ([y (+ x 1)]) (cons (lambda () y) (lambda () y)))))
		 ((f 1))`: "2",
		`(define (swap!) (eval '(set! call/cc call/ec)))
		 (define (f a b c) (set! c 1) (swap!) (call/cc (lambda (k) (list a b) (lambda () (set! c 5) c))))
		 ((f 1 2 3))`: "5",
	} {
		expect(t, limitedTo(meter.Limits{}), program, want)
	}
}
