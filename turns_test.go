package shido_test

import (
	"context"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shido-scheme/shido"
)

func TestSharedInterpreterGivesNoWrongAnswer(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	define(t, in, "next", func(n int32) int32 { return n + 1 })
	evaluate(t, in, `(define (count n) (list (for/fold ([total 0]) ([i n]) (next total))))`)
	var all sync.WaitGroup
	for id := range 4 {
		all.Go(func() {
			for n := id; n < 2000; n += 4 {
				v, err := in.Call(t.Context(), "count", n%50)
				if got, _ := shido.As[[1]int](v); !errors.Is(err, shido.ErrBusy) && (err != nil || got[0] != n%50) {
					t.Errorf("counting to %d gave %v and %v", n%50, v, err)
				}
			}
			if _, found := in.Lookup("count"); !found || in.Usage().Memory == 0 {
				t.Error("Lookup or Usage did not wait")
			}
		})
	}
	all.Wait()
}

// A caller is a stream, or a set of files, that calls a func.
type caller func()

func (c caller) Write(data []byte) (int, error) { c(); return len(data), nil }
func (c caller) Read(data []byte) (int, error)  { c(); return copy(data, "x"), nil }
func (c caller) Open(string) (fs.File, error)   { c(); return nil, fs.ErrNotExist }

func elsewhere(work func()) {
	var done sync.WaitGroup
	done.Go(work)
	done.Wait()
}

func TestSecondGoroutineIsRefused(t *testing.T) {
	var in *shido.Interpreter
	var errs []error
	var thunk func() error
	in = newInterpreter(t, shido.Config{Stdout: caller(func() {
		elsewhere(func() {
			_, err := in.Eval(t.Context(), `1`)
			errs = []error{err, in.Define("x", 1), shido.Expose[*int](in), thunk()}
		})
	})})
	thunk = as[func() error](t, evaluate(t, in, `void`))
	expectValue(t, in, `(display 1) 2`, "2")
	for i := range 4 {
		if !errors.Is(errs[i], shido.ErrBusy) {
			t.Errorf("call %d gave %v", i, errs[i])
		}
	}
}

func TestCallThatOutlivesItsFuncIsReported(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	inside, stop := make(chan struct{}), new(atomic.Bool)
	define(t, in, "inside", func() { close(inside) })
	define(t, in, "stop?", stop.Load)
	var stray sync.WaitGroup
	define(t, in, "spawn", func(thunk func() error) {
		stray.Go(func() { _ = thunk() })
		<-inside
		stop.Store(true)
	})
	_, err := in.Eval(t.Context(), `(spawn (lambda () (inside) (let wait () (unless (stop?) (wait))) (sleep 0.05)))`)
	if stray.Wait(); !errors.Is(err, shido.ErrBusy) {
		t.Errorf("got %v", err)
	}
	expectValue(t, in, `(+ 1 2)`, "3")
}

// The second call comes in while the first waits in a func, and so sees its parameter.
func TestCallInsideAStrangersIsRefused(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	firstWaits, secondWaits := make(chan struct{}), make(chan struct{})
	define(t, in, "first-wait", func() { close(firstWaits); <-secondWaits })
	define(t, in, "second-wait", func() {
		close(secondWaits)
		for start := time.Now(); time.Since(start) < hangGuard; time.Sleep(time.Millisecond) {
			if _, err := in.Eval(t.Context(), `1`); err != nil {
				return // the first func is known to have returned
			}
		}
	})
	evaluate(t, in, `(define customer (make-parameter 'nobody))`)
	var first sync.WaitGroup
	first.Go(func() { _, _ = in.Eval(t.Context(), `(parameterize ([customer 'ada]) (first-wait))`) })
	<-firstWaits
	v, err := in.Eval(t.Context(), `(second-wait) (customer)`)
	if first.Wait(); !errors.Is(err, shido.ErrBusy) {
		t.Errorf("got %v and %v", v, err)
	}
	expectValue(t, in, `(customer)`, "nobody")
}

func TestTakingTurnsIsNoMisuse(t *testing.T) {
	var in *shido.Interpreter
	callBack := caller(func() {
		if _, err := in.Eval(context.Background(), `(set! calls (+ calls 1))`); err != nil {
			t.Error(err)
		}
	})
	in = newInterpreter(t, shido.Config{Stdin: callBack, Stdout: callBack, FS: callBack})
	define(t, in, "calls", 0)
	define(t, in, "in-goroutine", func(thunk func() int) (n int) {
		elsewhere(func() { n = thunk() })
		return n
	})
	elsewhere(func() { expectValue(t, in, `(in-goroutine (lambda () (in-goroutine (lambda () 7))))`, "7") })
	for _, source := range []string{`(display 1)`, `(read-byte)`, `(file-exists? "a")`} {
		expectValue(t, in, `(set! calls 0)`+source+`(> calls 0)`, "#t")
	}
}
