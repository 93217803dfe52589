package eval_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// describe gives the failing expression and the user's calls, innermost first.
func describe(failure *inspect.Failure) string {
	parts := []string{failure.Span().Text()}
	for _, frame := range failure.Frames {
		if frame.Lambda == nil || frame.Lambda.Generated || !frame.Lambda.Span.InProgram() {
			continue
		}
		call := frame.Lambda.Name.String()
		for _, arg := range frame.Args {
			call += " " + show(arg)
		}
		if frame.Calls > 1 {
			call += fmt.Sprintf(" ×%d %v", frame.Calls, frame.Unchanged)
		}
		parts = append(parts, call)
	}
	return strings.Join(parts, " | ")
}

func TestFailuresKeepTheirPlace(t *testing.T) {
	for program, want := range map[string]string{
		// A tail call into the library or a primitive keeps the user's frame.
		"(define (f g) (checkSudoku g)) (f '(1 2))": "(checkSudoku g) | f (1 2)",
		"(define (f l) (apply + l)) (f '(a))":       "(apply + l) | f (a)",
		"(define (f x) (raise x)) (list (f 1))":     "(raise x) | f 1",
		// The arguments shown are those of one call, never a mix of two.
		"(define (f n l) (f (+ n 1) (cdr l))) (f 0 '(a))":   "(cdr l) | f 1 ()",
		"(define (f n) (set! n 'new) (list (car n))) (f 0)": "(car n) | f new",
		// A handler that passes an exception on does not move it.
		"(define (f x) (car x)) (with-handlers ([string? void]) (list (f 1)))": "(car x) | f 1",
		"(define (f x) (car x)) (dynamic-wind void (lambda () (f 1)) void)":    "(car x) | f 1",
		// A misspelt procedure is the mistake, whatever its arguments do.
		"(define (f x) (whne x (car x))) (f 1)": "whne | f 1",
		// An argument is shown after its last use, unless it is a stream that the call has outlived.
		"(define (f l s) (car 0)) (list (f '(1) (stream 1)))":                                 "(car 0) | f (1) #<stream>",
		"(define (f l s) (for ([i 600000]) i) (let/cc k (car 0))) (f '(1) (cons-stream 1 2))": "(car 0) | f (1) #<stream>",
		// Several values are a mistake where they arrive.
		"(define (two) (values 1 2)) (define (f x) (+ x (two))) (f 1)": "(two) | f 1",
		"(define (f x) (if (begin0 (values x x) 0) 1 2)) (f 1)":        "(begin0 (values x x) 0) | f 1",
		// Repeats are folded, across the stack's segments.
		"(define (f n k) (if (= n 0) (car k) (+ 1 (f (- n 1) k)))) (f 50000 'k)": "(car k) | f 0 k ×50001 [false true]",
	} {
		_, err := run(t, limitedTo(meter.Limits{}), program)
		if failure := new(inspect.Failure); !errors.As(err, &failure) {
			t.Errorf("%s gave %v", program, err)
		} else if got := describe(failure); got != want {
			t.Errorf("%s\n got %s\nwant %s", program, got, want)
		}
	}
}

func TestAFailureHasFewFrames(t *testing.T) {
	_, err := run(t, limitedTo(meter.Limits{Depth: 10_000}), "(define (a) (+ 1 (b))) (define (b) (+ 1 (a))) (list (a))")
	failure := new(inspect.Failure)
	if !errors.As(err, &failure) {
		t.Fatal(err)
	}
	var calls int64
	for _, frame := range failure.Frames {
		calls += frame.Calls + frame.Skipped
	}
	if len(failure.Frames) > 100 || calls != 10_001 {
		t.Errorf("%d frames account for %d calls", len(failure.Frames), calls)
	}
}
