package shido_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
)

func TestBadSignatures(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	expectError(t, in.Define("f", func(int, context.Context) {}), "context must come first")
	expectError(t, in.Define("f", func() (error, int) { return nil, 0 }), "error must come last") //nolint:staticcheck // that is the fault
	expectError(t, in.Define("f", func(func(int, context.Context)) {}), "context must come first")
	expectError(t, in.Define("f", (func())(nil)), "nil")
	expectError(t, in.Define("", 1), "name")
	if v, found := in.Lookup("f"); found {
		t.Errorf("f is %v", v)
	}
}

func TestHostFunctions(t *testing.T) {
	type key struct{}
	in := newInterpreter(t, shido.Config{})
	define(t, in, "user", func(ctx context.Context) any { return ctx.Value(key{}) })
	define(t, in, "join", func(separator string, parts ...string) string { return strings.Join(parts, separator) })
	define(t, in, "cut", strings.Cut)
	define(t, in, "adder", func(n int) func(int) int { return func(m int) int { return n + m } })
	define(t, in, "apply-to", func(f func(...int) (int, int), items []int) []int { a, b := f(items...); return []int{a, b} })

	if v, err := in.Call(context.WithValue(t.Context(), key{}, "ada"), "user"); v.String() != `"ada"` {
		t.Errorf("got %v and %v", v, err)
	}
	expectValue(t, in, `(list (join "-") (join "-" "a" "b"))`, `("" "a-b")`)
	expectValue(t, in, `(call-with-values (lambda () (cut "k=v" "=")) list)`, `("k" "v" #t)`)
	expectValue(t, in, `((adder 1) 2)`, "3")
	expectValue(t, in, `(apply-to quotient/remainder '(7 2))`, "(3 1)")
	expectError(t, evalError(t, in, `(join)`), "join")
	expectError(t, evalError(t, in, `(join "-" 1)`), "join")
	expectError(t, evalError(t, in, `(apply-to + '(1 x))`), "apply-to")
	expectError(t, evalError(t, in, `(apply-to + '(1 2))`), "Go expected 2")
	expectValue(t, in, `(with-handlers ([exn:fail:contract? (const 'caught)]) (join 1))`, "caught")
}

func TestHostErrors(t *testing.T) {
	failure := &fs.PathError{Op: "open", Path: "x", Err: fs.ErrNotExist}
	in := newInterpreter(t, shido.Config{})
	define(t, in, "fail", func() error { return failure })
	define(t, in, "panic-with-error", func() { panic(failure) })
	define(t, in, "index", func(i int) int { return []int{}[i] })
	define(t, in, "wrap", func(thunk func() error) error { return fmt.Errorf("wrapped: %w", thunk()) })
	for _, source := range []string{
		`(fail)`, `(panic-with-error)`, `(wrap fail)`, `(with-handlers ([number? void]) (fail))`,
		`(with-handlers ([exn:fail? raise]) (fail))`, `(raise (guard (e [#t e]) (wrap (lambda () (with-handlers ([void raise]) (fail))))))`,
	} {
		err := evalError(t, in, source)
		if found, _ := errors.AsType[*fs.PathError](err); found != failure || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s lost the error: %v", source, err)
		}
	}
	expectValue(t, in, `(with-handlers ([exn:fail? exn-message]) (fail))`, `"fail: open x: file does not exist"`)
	expectError(t, evalError(t, in, `(index 1)`), "out of range")
	expectError(t, evalError(t, in, `(wrap (lambda () (car 1)))`), "wrapped")
}

func TestRaisedValue(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	define(t, in, "call", func(thunk func() error) error { return thunk() })
	for _, source := range []string{`(raise (hash 'code 403))`, `(call (lambda () (raise (hash 'code 403))))`} {
		if v, ok := evalError(t, in, source).Raised(); !ok || as[struct{ Code int }](t, v).Code != 403 {
			t.Errorf("%s raised %v", source, v)
		}
	}
	if v, ok := evalError(t, in, `(car 1)`).Raised(); ok {
		t.Errorf("car raised %v", v)
	}
}

// A func of plain types is called without reflection, and must behave as any other.
func TestPlainFunctions(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	define(t, in, "less?", func(a, b float64) bool { return a < b })
	define(t, in, "atoi", strconv.Atoi)
	define(t, in, "ratio", func(a, b int64) (int64, error) { return a / b, nil })
	define(t, in, "say", strconv.FormatBool)
	expectValue(t, in, `(list (less? 1 1.5) (less? 1/2 1/3) (atoi "12") (atoi '|7|) (ratio 7 2.0) (say #f))`, `(#t #f 12 7 3 "false")`)
	half := as[func(context.Context, int) (float64, error)](t, evaluate(t, in, `(lambda (n) (if (odd? n) (/ n 2) (values n n)))`))
	if got, err := half(t.Context(), 3); got != 1.5 {
		t.Errorf("got %v and %v", got, err)
	}
	_, err := half(t.Context(), 2)
	expectError(t, err, "Go expected 1")
	if got, err := as[func(string) (bool, error)](t, evaluate(t, in, `string-length`))("abc"); got || err == nil {
		t.Errorf("got %v and %v", got, err)
	}
	expectError(t, evalError(t, in, `(ratio 1 0)`), "divide by zero")
	expectError(t, evalError(t, in, `(say 0)`), "#t or #f")
	if err := evalError(t, in, `(atoi "x")`); !errors.Is(err, strconv.ErrSyntax) {
		t.Errorf("got %v", err)
	}
}

func TestCallbacks(t *testing.T) {
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: 100_000}})
	define(t, in, "call", func(thunk func() shido.Value) shido.Value { return thunk() })
	define(t, in, "swallow", func(thunk func() error) { _ = thunk() })
	define(t, in, "eval-in-go", in.Eval)
	define(t, in, "cancelled-call", func(ctx context.Context, thunk func(context.Context) error) bool {
		ctx, cancel := context.WithCancel(ctx)
		cancel()
		return errors.Is(thunk(ctx), context.Canceled)
	})
	expectValue(t, in, `(with-handlers ([symbol? values]) (call (lambda () (raise 'through))))`, "through")
	expectValue(t, in, `(define p (make-parameter 1)) (parameterize ([p 2]) (call p))`, "2")
	expectValue(t, in, `(+ 1 (eval-in-go "(* 2 3)"))`, "7")
	expectValue(t, in, `(list (cancelled-call void) (length (range 5000)))`, "(#t 5000)")
	expectError(t, evalError(t, in, `(call/cc (lambda (k) (call (lambda () (k 1)))))`), "continuation")
	if err := evalError(t, in, `(let again () (swallow (lambda () (let spin () (spin)))) (again))`); !errors.Is(err, shido.ErrSteps) {
		t.Errorf("got %v, want the limit on steps", err)
	}
}

func TestLimitsOfAnotherInterpreterAreOrdinaryErrors(t *testing.T) {
	outer := newInterpreter(t, shido.Config{})
	inner := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: 100}})
	define(t, outer, "run", func(ctx context.Context, source string) error {
		_, err := inner.Eval(ctx, source)
		return err
	})
	expectValue(t, outer, `(with-handlers ([exn:fail? (const 'caught)]) (run "(let spin () (spin))"))`, "caught")
}

func TestFuncWithNoErrorResultPanics(t *testing.T) {
	first := as[func([]int) int](t, evaluate(t, newInterpreter(t, shido.Config{}), `car`))
	if got := first([]int{7}); got != 7 {
		t.Errorf("got %d", got)
	}
	defer func() {
		report, _ := recover().(error)
		expectError(t, report, "car")
	}()
	first(nil)
}
