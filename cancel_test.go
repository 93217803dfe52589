package shido_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/shido-scheme/shido"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// endlessWork is each kind of work that only a context can end.
var endlessWork = map[string]string{
	"loop":      `(forever)`,
	"handler":   `(repeat (lambda (i) (with-handlers ([void void]) (forever))))`,
	"garbage":   `(repeat (lambda (i) (make-list 1000 i)))`,
	"sleep":     `(sleep 1e9)`,
	"printing":  `(display (shared))`,
	"digits":    `(define n (arithmetic-shift 1 16000000)) (repeat (lambda (i) (display n)))`,
	"comparing": `(define-values (a b) (values (range 1e5) (range 1e5))) (repeat (lambda (i) (equal? a b)))`,
	"sorting":   `(define a (range 1e5)) (repeat (lambda (i) (sort a >)))`,
	"matching":  `(define s (make-string 100000 #\a)) (repeat (lambda (i) (regexp-match #px"(a+)+(a|b){30}c" s)))`,
	"searching": `(regexp-match #px"(?=(a+)+b)" (make-string 99 #\a))`,
	"failing":   `(define s (string->symbol (make-string 1000000 #\a))) (repeat (lambda (i) (with-handlers ([void void]) (car s))))`,
	"listing":   `(define s (make-string 2000000 #\a)) (repeat (lambda (i) (string->list s)))`,
	"expanding": `(define-syntax-rule (m x) (m x)) (repeat (lambda (i) (with-handlers ([void void]) (eval '(m 1)))))`,
	"reading":   `(define s (format "~a" (range 1e5))) (repeat (lambda (i) (read (open-input-string s))))`,
	"from Go":   `(call-from-go forever)`,
}

func withEndlessWork(t testing.TB) *shido.Interpreter {
	t.Helper()
	in := newInterpreter(t, shido.Config{})
	define(t, in, "call-from-go", func(thunk func() error) error { return thunk() })
	evaluate(t, in, hostileHelpers)
	return in
}

// A watchedContext tells of each look at it.
type watchedContext struct {
	context.Context //nolint:containedctx // it is one
	onLook          func()
}

func (c *watchedContext) Done() <-chan struct{} {
	c.onLook()
	return c.Context.Done()
}

// A run must look at its context often, and end at the first look after it is cancelled.
func TestCancellation(t *testing.T) {
	const looksBefore, mostLooksAfter, usualSteps = 80, 4, 4096
	// A primitive pays at once for a piece of work on its large argument, and sleep for its whole time.
	mostStepsUnwatched := map[string]int64{
		"digits": 40e6, "listing": 3e6, "matching": 4e6, "sorting": 5e5, "comparing": 2e5, "reading": 2e5, "failing": 2e5, "sleep": 2e15,
	}
	// These wait on the context, and so do not look at it again and again.
	waits := map[string]bool{"sleep": true, "searching": true, "digits": true}
	for name, source := range endlessWork {
		t.Run(name, func(t *testing.T) {
			in := withEndlessWork(t)
			session := shido.SessionOf(in)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if waits[name] {
				time.AfterFunc(30*time.Millisecond, cancel)
			}
			var looks, looksAfter, steps, unwatched int64
			_, err := in.Eval(&watchedContext{ctx, func() {
				unwatched, steps = max(unwatched, session.Steps()-steps), session.Steps()
				if ctx.Err() != nil {
					looksAfter++
				} else if looks++; looks == looksBefore {
					cancel()
				}
			}}, source)
			unwatched = max(unwatched, session.Steps()-steps)
			if !errors.Is(err, context.Canceled) || looksAfter > mostLooksAfter || unwatched > max(mostStepsUnwatched[name], usualSteps) {
				t.Errorf("%v, after %d more looks, and with up to %d steps between two", err, looksAfter, unwatched)
			}
			expectValue(t, in, `(+ 1 2)`, "3")
		})
	}
}

// Each of the compiler's passes must look at the context.
func TestCompilingCanBeCancelled(t *testing.T) {
	const nodes, nodesPerLook, passes = 50_000, 4096, 3
	in := newInterpreter(t, shido.Config{})
	session := shido.SessionOf(in)
	var form core.Node
	if err := session.Do(t.Context(), func() error {
		forms, err := session.ParseForms(&source.File{Text: "(lambda (f) (f" + strings.Repeat(" (f)", nodes/2) + "))"})
		if err == nil {
			form, err = session.Expand(session.Scope(), forms[0])
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	// The last look comes too late for any but the last pass.
	for _, last := range []int{2, passes * nodes / nodesPerLook * 3 / 4} {
		ctx, cancel := context.WithCancel(t.Context())
		looks, started := 0, false
		err := session.Do(&watchedContext{ctx, func() {
			if looks++; looks == last {
				cancel()
			}
			started = started || session.Steps() > 0
		}}, func() error {
			_, err := session.RunNode(form)
			return err
		})
		if cancel(); !errors.Is(err, context.Canceled) || looks != last || started {
			t.Errorf("cancelled at look %d, it gave %v after %d", last, err, looks)
		}
	}
}

// cancelAfter runs a source until it is cancelled, and gives how long that took to take effect.
func cancelAfter(b *testing.B, delay time.Duration, source string) time.Duration {
	b.Helper()
	in := withEndlessWork(b)
	ctx, cancel := context.WithCancel(b.Context())
	cancelled := make(chan time.Time, 1)
	time.AfterFunc(delay, func() {
		cancelled <- time.Now()
		cancel()
	})
	if _, err := in.Eval(ctx, source); !errors.Is(err, context.Canceled) {
		b.Fatalf("got %v, want %v", err, context.Canceled)
	}
	return time.Since(<-cancelled)
}

// BenchmarkCancellation reports the time from cancel to the return of Eval.
func BenchmarkCancellation(b *testing.B) {
	for name, source := range endlessWork {
		b.Run(name, func(b *testing.B) {
			var total, worst time.Duration
			for b.Loop() {
				latency := cancelAfter(b, 50*time.Millisecond, source)
				total, worst = total+latency, max(worst, latency)
			}
			b.ReportMetric(float64(total)/float64(b.N), "ns/op")
			b.ReportMetric(float64(worst), "worst-ns")
		})
	}
}
