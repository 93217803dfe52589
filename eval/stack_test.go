package eval_test

import (
	"errors"
	"fmt"
	"runtime"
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

func TestStreamsAreLetGo(t *testing.T) {
	const definitions = `
		(define (from n) (stream-cons n (from (+ n 1))))
		(define (integers n) (cons-stream n (integers (+ n 1))))
		(define (far? n) (> n 40000))
		(define (first-or-far? n) (or (= n 0) (far? n)))
		(define (find-far s) (if (far? (stream-first s)) (stream-first s) (find-far (stream-rest s))))
		(define (keep keep? s) (if (keep? (car s)) (cons (car s) (delay (keep keep? (force (cdr s))))) (keep keep? (force (cdr s)))))
		(define (memo f) (let ([v #f]) (lambda () (unless v (set! v (f))) v)))
		(define (by-hand n) (cons n (memo (lambda () (by-hand (+ n 1))))))
		(define (walk-by-hand s) (if (far? (car s)) (car s) (walk-by-hand ((cdr s)))))`
	for _, program := range []string{
		"(for/first ([x (from 0)] #:when (far? x)) x)",
		"(for/first ([x (in-stream (integers 0))] [i (in-naturals)] #:when (far? x)) i)",
		"(let ([s (from 0)]) (for/last ([x s] #:final (far? x)) x))",
		"(stream-ormap (lambda (n) (and (far? n) n)) (from 0))",
		"(sequence-ormap (lambda (n) (and (far? n) n)) (sequence-map values (from 0)))",
		"(if (stream-andmap (negate far?) (from 0)) 0 40001)",
		"(stream-car (stream-filter far? (integers 0)))",
		"(stream-first (stream-filter far? (stream-map values (from 0))))",
		"(stream-ref (stream-filter first-or-far? (integers 0)) 1)",
		"(stream-ref (stream-filter first-or-far? (from 0)) 1)",
		"(car (force (cdr (keep first-or-far? (integers 0)))))",
		"(define (waits s) (+ 0 (find-far s))) (waits (from 0))",
		"(define (waits s) (stream-ref s 40001)) (+ 0 (waits (integers 0)))",
		"(define (waits . streams) (with-handlers ([void void]) (+ 0 (find-far (car streams))))) (waits (from 0))",
		"(define (waits s) (+ 0 (walk-by-hand s))) (waits (by-hand 0))",
		"(define saved #f) (define (here s) (let/cc k (set! saved k)) 0) (define s (from 0)) (here s) (find-far (begin0 s (set! s #f)))",
		"(define (step k n) (let ([next (let/cc here here)]) (if (far? n) n (step next (+ n 1))))) (step #f 0)",
	} {
		expect(t, limitedTo(meter.Limits{Memory: 1 << 20}), definitions+program, "40001")
	}
	if _, err := run(t, limitedTo(meter.Limits{Memory: 1 << 20}), definitions+"(define (both s) (+ (find-far s) (stream-first s))) (both (from 0))"); !errors.Is(err, meter.ErrMemory) {
		t.Errorf("a stream that is still needed gave %v", err)
	}
}

// Far below the memory limit there is no census, and sweeps must do the letting go.
func TestSweepsLetStreamsGo(t *testing.T) {
	session, most := limitedTo(meter.Limits{}), uint64(0)
	var polls int
	var before, now runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	session.Context().OnCheck = func() {
		if polls++; polls%2000 == 0 {
			runtime.GC()
			runtime.ReadMemStats(&now)
			most = max(most, now.HeapAlloc)
		}
	}
	expect(t, session, `
		(define (integers n) (cons-stream n (integers (+ n 1))))
		(define (second s) (+ 0 (stream-ref (stream-filter (lambda (n) (zero? (modulo n 1000000))) s) 1)))
		(second (integers 0))`, "1000000")
	if most == 0 || most > before.HeapAlloc+10<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before.HeapAlloc, most)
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
