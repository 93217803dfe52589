package shido_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
)

func TestBadConfig(t *testing.T) {
	for want, config := range map[string]shido.Config{
		"negative": {Limits: shido.Limits{Steps: -1}},
		"cobol":    {Dialect: "cobol"},
		"missing":  {WriteDir: filepath.Join(t.TempDir(), "missing")},
	} {
		_, err := shido.New(config)
		expectError(t, err, want)
	}
}

func TestStreams(t *testing.T) {
	var stdout, stderr strings.Builder
	in := newInterpreter(t, shido.Config{Stdin: strings.NewReader("(1 2) rest"), Stdout: &stdout, Stderr: &stderr})
	expectValue(t, in, `(write (read)) (eprintf "careful") 'not-printed`, "not-printed")
	expectValue(t, in, `(read-line)`, `" rest"`)
	if stdout.String() != "(1 2)" || stderr.String() != "careful" {
		t.Errorf("wrote %q and %q", stdout.String(), stderr.String())
	}
}

func TestWritingIsASeparateGrant(t *testing.T) {
	folder := t.TempDir()
	const write = `(with-output-to-file "out.txt" (lambda () (display "saved")))`
	_ = evalError(t, newInterpreter(t, shido.Config{FS: os.DirFS(folder)}), write)
	in := newInterpreter(t, shido.Config{WriteDir: folder, Limits: shido.Limits{Output: 100}})
	evaluate(t, in, write)
	if saved, err := os.ReadFile(filepath.Join(folder, "out.txt")); string(saved) != "saved" {
		t.Errorf("the file has %q (%v)", saved, err)
	}
	if err := evalError(t, in, `(display-to-file (make-string 101) "big.txt")`); !errors.Is(err, shido.ErrOutput) {
		t.Errorf("got %v, want the output limit", err)
	}
}

func TestDialectAndPrelude(t *testing.T) {
	expectValue(t, newInterpreter(t, shido.Config{Dialect: "r5rs"}), `(CAR '(Abc))`, "abc")
	expectValue(t, newInterpreter(t, shido.Config{Dialect: "racket"}), `(~v '(1 2))`, `"'(1 2)"`)
	bare := newInterpreter(t, shido.Config{NoPrelude: true})
	if v, found := bare.Lookup("checkSudoku"); found {
		t.Errorf("checkSudoku is %v", v)
	}
	expectValue(t, bare, `(map add1 '(1))`, "(2)")
}

func TestLookupAndCall(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	for _, name := range []string{"missing", "if", "for", "%eval", ""} {
		if v, found := in.Lookup(name); found {
			t.Errorf("%q is %v", name, v)
		}
		_, err := in.Call(t.Context(), name)
		expectError(t, err, name)
	}
	evaluate(t, in, "#lang racket\n(define (twice n) (* 2 n))")
	for name, want := range map[string]string{"twice": "8", "add1": "5", "range": "(0 1 2 3)"} {
		if v, err := in.Call(t.Context(), name, 4); v.String() != want {
			t.Errorf("%s gave %v and %v", name, v, err)
		}
	}
}

func TestDefinitionsReachEveryScope(t *testing.T) {
	in := newInterpreter(t, shido.Config{FS: fstest.MapFS{"lib.rkt": {Data: []byte("#lang racket (provide r) (define r rate)")}}})
	define(t, in, "rate", 5)
	define(t, in, "time", "noon")
	define(t, in, "+", func(a, b string) string { return a + b })
	expectValue(t, in, `(list rate (+ time "!"))`, `(5 "noon!")`)
	expectValue(t, in, `(require "lib.rkt") r`, "5")
	expectValue(t, in, "#lang racket\n(list rate (+ time time))", `(5 "noonnoon")`)
	define(t, in, "rate", 6)
	expectValue(t, in, "rate", "6")
	expectValue(t, in, "#lang racket\n(define rate 7) rate", "7")
}

func TestErrorHasItsPlace(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	_, err := in.Run(t.Context(), compile(t, "(define (inner x)\n  (+ 1 (car x)))\n(define (outer) (+ 1 (inner 5)))\n(+ 1 (outer))"))
	report, _ := errors.AsType[*shido.Error](err)
	expectError(t, err, "test.scm:2:")
	want := []shido.Frame{
		{Procedure: "inner", File: "test.scm", Line: 2, Column: 8},
		{Procedure: "outer", File: "test.scm", Line: 3, Column: 22},
		{File: "test.scm", Line: 4, Column: 6},
	}
	if report.File != "test.scm" || report.Line != 2 || !strings.Contains(report.Message, "car") || !reflect.DeepEqual(report.Stack, want) {
		t.Errorf("got %#v", report)
	}
	if report := evalError(t, in, `(exit 3)`); report.ExitStatus != 3 {
		t.Errorf("the status is %d", report.ExitStatus)
	}
	if report := evalError(t, in, `(require lib.rkt)`); !strings.Contains(report.Hint, "quotes") {
		t.Errorf("the hint is %q", report.Hint)
	}
}

func TestIncomplete(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	for source, want := range map[string]bool{`(+ 1`: true, `"open`: true, `'`: true, `#| open`: true, `(+ 1))`: false, `(car 1)`: false} {
		if err := evalError(t, in, source); errors.Is(err, shido.ErrIncomplete) != want {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestEndedContextRunsNothing(t *testing.T) {
	var out strings.Builder
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	_, err := newInterpreter(t, shido.Config{Stdout: &out}).Eval(ctx, `(display 1)`)
	if !errors.Is(err, context.DeadlineExceeded) || out.Len() > 0 {
		t.Errorf("got %v, and wrote %q", err, out.String())
	}
}

func TestStepsRepeat(t *testing.T) {
	const source = `(length (sort (hash-keys (for/hash ([i 500]) (values (~a i) (checkSudoku sudoku1)))) string<?))`
	first := newInterpreter(t, shido.Config{})
	evaluate(t, first, source)
	steps := first.Usage().Steps
	define(t, first, "items", make([]int, 1000))
	if first.Lookup("foldl"); first.Usage().Steps != steps || steps < 500 {
		t.Errorf("%d steps became %d", steps, first.Usage().Steps)
	}
	exact := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: steps}})
	for range 3 {
		if evaluate(t, exact, source); exact.Usage().Steps != steps {
			t.Errorf("took %d steps, then %d", steps, exact.Usage().Steps)
		}
	}
	short := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: steps - 1}})
	if err := evalError(t, short, source); !errors.Is(err, shido.ErrSteps) {
		t.Errorf("got %v, one step short", err)
	}
}

func TestMemoryIsWhatStaysAlive(t *testing.T) {
	const limit = 1 << 20
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Memory: limit}})
	evaluate(t, in, `(for ([i 500]) (make-vector 10000))`)
	evaluate(t, in, `(define kept (make-vector 30000))`)
	if used := in.Usage().Memory; used < 30000*16 || used > 40000*16 {
		t.Errorf("30,000 slots use %d bytes", used)
	}
	if err := evalError(t, in, `(let grow () (set! kept (cons 0 kept)) (grow))`); !errors.Is(err, shido.ErrMemory) {
		t.Fatal(err)
	}
	evaluate(t, in, `(set! kept #f)`)
	evaluate(t, in, `(make-vector 50000)`)

	// Many calls that each add a little get no further than one.
	for range 100 {
		_, _ = in.Eval(t.Context(), `(let grow () (set! kept (cons 0 kept)) (grow))`)
	}
	if used := in.Usage().Memory; used > 2*limit {
		t.Errorf("%d bytes are alive", used)
	}
}

func TestRepeatedCallsLeaveNothingBehind(t *testing.T) {
	for _, source := range []string{
		"(struct p (x)) (define-syntax-rule (m) (p 1)) (define (f) (m)) (f)",
		"#lang racket\n(struct p (x)) (module+ test 1) (p-x (p 1))",
	} {
		in := newInterpreter(t, shido.Config{})
		evaluate(t, in, source)
		before := in.Usage().Memory
		for range 100 {
			evaluate(t, in, source)
		}
		if after := in.Usage().Memory; after > 2*before {
			t.Errorf("%s: %d bytes became %d", source, before, after)
		}
	}
}

func BenchmarkNewAndFirstCall(b *testing.B) {
	grid := [][]int{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := newInterpreter(b, shido.Config{}).Call(b.Context(), "checkSudoku", grid); err != nil {
			b.Fatal(err)
		}
	}
}

func TestFailedCallsPayForTheirArguments(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	evaluate(t, in, `(define dotted (append (range 100000) 'end))`)
	for _, source := range []string{`(list->string dotted)`, `(in-list dotted)`, `(map add1 dotted)`} {
		if _ = evalError(t, in, source); in.Usage().Steps < 5000 {
			t.Errorf("%s took %d steps", source, in.Usage().Steps)
		}
	}
}

func TestAskingForMissingNamesKeepsNothing(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	before := in.Usage().Memory
	for i := range 1000 {
		if _, found := in.Lookup(strings.Repeat("x", 2+i)); found {
			t.Fatal("found a name that nothing defines")
		}
	}
	if grown := in.Usage().Memory - before; grown > 10_000 {
		t.Errorf("the interpreter grew by %d bytes", grown)
	}
}
