package eval_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
)

func TestTailCallsNeedNoDepth(t *testing.T) {
	for _, call := range []string{
		"(spin (- n 1))",
		"(other (- n 1))",
		"(spin (- n 1) #:unused 0)",
		"(apply spin (list (- n 1)))",
		"(call/cc (lambda (k) (spin (- n 1))))",
		"(call-with-values (lambda () (- n 1)) spin)",
		"(eval (list 'spin (- n 1)))",
		"(hash-ref (hash) 'none (lambda () (spin (- n 1))))",
		"(ormap spin (list (- n 1)))",
		"((compose spin sub1) n)",
		"(cond [(- n 1) => spin])",
	} {
		program := fmt.Sprintf(`
			(define (other n) (spin n))
			(define (spin n #:unused [unused 0]) (if (= n 0) 'done %s))
			(spin 2000)`, call)
		expect(t, limitedTo(meter.Limits{Depth: 20}), program, "done")
	}
}

const depthProgram = "(define (depth n) (if (= n 0) 0 (+ 1 (depth (- n 1)))))"

func TestDepthLimitIsExact(t *testing.T) {
	session := limitedTo(meter.Limits{Depth: 100_000})
	expect(t, session, depthProgram+"(depth 100000)", "100000")
	if _, err := run(t, session, "(depth 100001)"); !errors.Is(err, meter.ErrDepth) {
		t.Errorf("one call too deep gave %v", err)
	}
	expect(t, session, "(depth 3)", "3")
}

func TestDeepRecursionFitsItsMemory(t *testing.T) {
	expect(t, limitedTo(meter.Limits{Memory: 256 << 20}), depthProgram+"(depth 4000000)", "4000000")
	if _, err := run(t, limitedTo(meter.Limits{Memory: 1 << 20}), depthProgram+"(depth 4000000)"); !errors.Is(err, meter.ErrMemory) {
		t.Errorf("the stack was not counted as memory: %v", err)
	}
}

// If each continuation had a copy of the stack, these would need 24 GB.
func TestContinuationsShareTheirFrames(t *testing.T) {
	expect(t, limitedTo(meter.Limits{Memory: 16 << 20}), `
		(define (at-depth n thunk) (if (= n 0) (thunk) (car (list (at-depth (- n 1) thunk)))))
		(length (at-depth 50000 (lambda () (for/list ([i 5000]) (call/cc (lambda (k) k))))))`, "5000")
}

func TestLoopsThatKeepNothingRunInLittleMemory(t *testing.T) {
	for _, program := range []string{
		"(let loop ([n 0]) (if (< n 200000) (loop (car (list (+ n 1) n n))) 'done))",
		"(let ([n 0] [k #f]) (call/cc (lambda (c) (set! k c))) (set! n (+ n 1)) (if (< n 200000) (call/cc k) 'done))",
		"(do ([n 0 (+ n 1)]) ((= n 200000) 'done) (let ([k (call/cc (lambda (k) k))]) (void n)))",
		"(do ([n 0 (+ n 1)]) ((= n 200000) 'done) (values (let/cc k k)) (list 1 (list 2 (let/cc k k))))",
		"(define (here) (let/cc k k)) (do ([n 0 (+ n 1)]) ((= n 200000) 'done) (let ([k (here)]) (cons n (here))))",
		"(define (pong to) (let loop ([to to]) (loop (let/cc k (to k))))) (do ([to pong (let/cc k (to k))] [n 0 (+ n 1)]) ((= n 200000) 'done))",
		"(do ([n 0 (+ n 1)]) ((= n 200000) 'done) (let/cc k (list k n)))",
		"(do ([n 0 (+ n 1)]) ((= n 20000) 'done) (with-handlers ([void void]) (car n)))",
		`(define (from n) (cons-stream n (from (+ n 1))))
		 (define (walk s n) (if (= n 0) 'done (walk (stream-cdr s) (- n 1))))
		 (walk (from 0) 200000)`,
	} {
		expect(t, limitedTo(meter.Limits{Memory: 1 << 20}), program, "done")
	}
}

func TestStepsDoNotDependOnWhatIsLoaded(t *testing.T) {
	const program = "(sort (map (lambda (n) (- n)) (range 3000)) <) (call/cc (lambda (k) (k (checkSudoku sudoku1))))"
	session := limitedTo(meter.Limits{})
	expect(t, session, program, "#t")
	first := session.Context().Steps()
	expect(t, session, program, "#t")
	if again := session.Context().Steps(); again != first {
		t.Errorf("%d steps at first, then %d", first, again)
	}
	expect(t, limitedTo(meter.Limits{Steps: first}), program, "#t")
	if _, err := run(t, limitedTo(meter.Limits{Steps: first - 1}), program); !errors.Is(err, meter.ErrSteps) {
		t.Errorf("one step short gave %v", err)
	}
}

// BenchmarkCapture shows that capturing a continuation costs the same at any depth.
func BenchmarkCapture(b *testing.B) {
	for _, depth := range []int{10, 100_000} {
		b.Run(fmt.Sprint("depth=", depth), func(b *testing.B) {
			expect(b, limitedTo(meter.Limits{}), fmt.Sprintf(`
				(define (at-depth n thunk) (if (= n 0) (thunk) (+ 0 (at-depth (- n 1) thunk))))
				(at-depth %d (lambda () (do ([i 0 (+ i 1)]) ((= i %d) 0) (call/cc (lambda (k) (k i))))))`, depth, b.N), "0")
		})
	}
}
