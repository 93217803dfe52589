package shido_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
)

func load(t *testing.T, in *shido.Interpreter, name, source string) *shido.Module {
	t.Helper()
	program, err := in.Compile(t.Context(), name, "#lang racket\n"+source)
	if err != nil {
		t.Fatal(err)
	}
	module, err := in.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func expectCall(t *testing.T, module *shido.Module, name, want string, args ...any) {
	t.Helper()
	if v, err := module.Call(t.Context(), name, args...); err != nil || v.String() != want {
		t.Errorf("%s gave %v and %v, want %s", name, v, err, want)
	}
}

const counter = `#lang racket
(provide next! twice)
(define count 0)
(define (next!) (set! count (+ count 1)) count)
(define-syntax-rule (twice e) (begin e e))`

func withCounter() shido.Config {
	return shido.Config{FS: fstest.MapFS{"counter.rkt": {Data: []byte(counter)}}}
}

func TestContractsHoldForGo(t *testing.T) {
	rules := load(t, newInterpreter(t, shido.Config{}), "rules.rkt", `
		(provide (contract-out [half (-> even? positive?)])) (define (half n) (/ n 2))`)
	expectCall(t, rules, "half", "2", 4)
	_, err := rules.Call(t.Context(), "half", 3)
	expectError(t, err, "the 1st argument of half must fit even?")
	half, _ := rules.Lookup("half")
	_, err = as[func(int) (int, error)](t, half)(-4)
	expectError(t, err, "the result of half must fit positive?")

	in := newInterpreter(t, shido.Config{})
	evaluate(t, in, `(module m racket (provide (contract-out [half (-> even? any)])) (define (half n) (/ n 2))) (require 'm)`)
	_, err = in.Call(t.Context(), "half", 3)
	expectError(t, err, "the 1st argument of half must fit even?")
}

func TestSeveralModules(t *testing.T) {
	in := newInterpreter(t, withCounter())
	evaluate(t, in, `(define price 'top)`)
	retail := load(t, in, "retail.rkt", `(require "counter.rkt") (provide price next! rate) (define rate 2) (define (hidden) 1) (define (price n) (* rate n))`)
	trade := load(t, in, "trade.rkt", `(require "counter.rkt") (provide (rename-out [cost price]) next! twice) (define (cost n) (- n 1))`)
	expectCall(t, retail, "price", "20", 10)
	expectCall(t, trade, "price", "9", 10)
	expectCall(t, retail, "next!", "1")
	expectCall(t, trade, "next!", "2")
	expectValue(t, in, `(require "counter.rkt") (list price (next!))`, "(top 3)")
	if v, found := retail.Lookup("rate"); !found || v.String() != "2" {
		t.Errorf("rate is %v", v)
	}
	for name, module := range map[string]*shido.Module{"hidden": retail, "cost": trade, "twice": trade} {
		_, err := module.Call(t.Context(), name)
		expectError(t, err, "provides no variable named "+name)
	}

	expectCall(t, load(t, in, "trade.rkt", `(provide price) (define (price n) 0)`), "price", "0", 10)
	_, err := trade.Call(t.Context(), "price", 10)
	expectError(t, err, "has been loaded since")
	for source, want := range map[string]string{`(display 1)`: "not a module", "#lang racket (car 1)": "car", "#lang racket (rate)": "rate"} {
		_, err = in.Load(t.Context(), compile(t, source))
		expectError(t, err, want)
	}
	expectValue(t, in, `price`, "top")
}

func TestCallFollowsAChangeOfMeaning(t *testing.T) {
	in, macro := newInterpreter(t, withCounter()), compile(t, `(define-syntax-rule (next!) 1)`)
	for _, change := range []func(){
		func() { evaluate(t, in, `(eval '(require "counter.rkt"))`) },
		func() { evaluate(t, in, `#lang racket (define (next!) 1)`) },
		func() { expectRun(t, in, macro, "#<void>") },
	} {
		evaluate(t, in, `(define (next!) 'old)`)
		before, _ := in.Call(t.Context(), "next!")
		change()
		if after, _ := in.Call(t.Context(), "next!"); before.String() != "old" || after.String() == "old" {
			t.Errorf("got %v, and then %v", before, after)
		}
	}
}

func TestHostLibrary(t *testing.T) {
	withStock := func(count int) *shido.Interpreter {
		in := newInterpreter(t, shido.Config{})
		if err := in.DefineLibrary("shop/stock", map[string]any{"count": func(string) int { return count }, "depot": "Leeds"}); err != nil {
			t.Fatal(err)
		}
		return in
	}
	in := withStock(1)
	expectError(t, evalError(t, in, `depot`), "not defined")
	expectError(t, evalError(t, in, `(require shop/stock) (set! depot 1)`), "another module")
	expectValue(t, in, `(require (prefix-in s: (only-in shop/stock depot))) s:depot`, `"Leeds"`)
	expectError(t, in.DefineLibrary("shop", map[string]any{"f": func(int, context.Context) {}}), "f: ")
	for _, header := range []string{"", "#lang racket\n"} {
		program, err := in.Compile(t.Context(), "rule.rkt", header+`(require shop/stock) (list (count "tea") depot)`)
		if err != nil {
			t.Fatal(err)
		}
		expectRun(t, withStock(2), program, `(2 "Leeds")`)
		_, err = newInterpreter(t, shido.Config{}).Run(t.Context(), program)
		expectError(t, err, "shop/stock")
	}
}

func TestRequiringProgramIsCompiledOnce(t *testing.T) {
	for _, header := range []string{"", "#lang racket\n"} {
		program := compile(t, header+`(require "counter.rkt") (define-syntax-rule (four e) (twice (twice e)))
			(define (unused x) (cond `+strings.Repeat("[(= x 1) (four x)]", 300)+`)) (four (next!))`)
		first := newInterpreter(t, withCounter())
		expectRun(t, first, program, "4")
		steps := first.Usage().Steps
		expectRun(t, first, program, "8")
		var all sync.WaitGroup
		for range 4 {
			all.Go(func() {
				in := newInterpreter(t, withCounter())
				if expectRun(t, in, program, "4"); in.Usage().Steps != steps {
					t.Errorf("the first run took %d steps, and a later one %d", steps, in.Usage().Steps)
				}
			})
		}
		all.Wait()
		// Compiling takes several allocations for each of the 300 clauses.
		allocations := testing.AllocsPerRun(3, func() {
			in := newInterpreter(t, withCounter())
			expectRun(t, in, program, "4")
			expectRun(t, in, program, "8")
		})
		if allocations > 1000 {
			t.Errorf("two runs made %v allocations", allocations)
		}
	}
}

func TestRequiringProgramFitsItsInterpreter(t *testing.T) {
	program := compile(t, `(require "counter.rkt") (mine (next!))`)
	for definition, want := range map[string]string{
		`(define (mine n) n)`:                                     "1",
		`(define-syntax-rule (mine e) 'e)`:                        "(next!)",
		`(require "counter.rkt") (next!) (define (mine n) (- n))`: "-2",
	} {
		in := newInterpreter(t, withCounter())
		evaluate(t, in, definition)
		expectRun(t, in, program, want)
	}
	var printed strings.Builder
	staged := compile(t, `(require (for-syntax racket/base)) (define-for-syntax n 7) (define-syntax (m s) (display "!") (datum->syntax s n)) (m)`)
	for range 2 {
		in := newInterpreter(t, shido.Config{Stdout: &printed})
		expectRun(t, in, staged, "7")
		expectValue(t, in, `(m)`, "7")
	}
	if printed.String() != "!!!!" {
		t.Errorf("the macros printed %q", &printed)
	}
	in, declaring := newInterpreter(t, shido.Config{}), compile(t, `(module m racket (provide b) (define b (box 0))) (require 'm) (set-box! b (+ (unbox b) 1)) b`)
	expectRun(t, in, declaring, "#&1")
	expectRun(t, in, declaring, "#&1")
}

func TestCheck(t *testing.T) {
	for _, header := range []string{"", "#lang racket\n"} {
		in, _ := withPurchases(t)
		define(t, in, "discount", func(context.Context, int, ...int) int { t.Error("Check ran the program"); return 0 })
		if err := in.DefineLibrary("shop", map[string]any{"stock": strings.Count}); err != nil {
			t.Fatal(err)
		}
		for source, want := range map[string]string{
			`(require shop) (discount (purchase-total p) 1 (stock "a" "b"))`: "",
			`(define (f o) (lenth o))`:                                       "error: lenth is not defined",
			`(car 1 2)`:                                                      "error: car",
			`(discount)`:                                                     "error: discount",
			`(discont 1)`:                                                    "discount",
			`(require shop) (stock "a")`:                                     "error: stock",
			`(define (f o) (purchase-share o))`:                              "error: purchase-share",
			`(define (f o) (purchase-refund o))`:                             "purchase-refund is not defined",
			`(define (f o) (eq? o '(1)))`:                                    "warning: ",
			`(discount 1`:                                                    "error: ",
			`(require "gone.rkt")`:                                           "gone.rkt",
		} {
			findings, err := in.Check(t.Context(), "rules.rkt", header+source)
			var told strings.Builder
			for _, f := range findings {
				fmt.Fprintln(&told, f, f.Hint)
			}
			place := fmt.Sprintf("rules.rkt:%d:", 1+strings.Count(header, "\n"))
			if err != nil || len(findings) != min(len(want), 1) || want != "" && (!strings.Contains(told.String(), want) || !strings.HasPrefix(told.String(), place)) {
				t.Errorf("%s%s gave %v\n%s", header, source, err, &told)
			}
		}
		if _, found := in.Lookup("f"); found {
			t.Error("Check defined f")
		}
	}
}

func TestCheckSeesEarlierDefinitions(t *testing.T) {
	in := newInterpreter(t, withCounter())
	define(t, in, "total", 1)
	evaluate(t, in, `(require "counter.rkt") (define (half n) (/ n 2))`)
	findings, err := in.Check(t.Context(), "rules.scm", `(define total (half total)) (twice (next!)) (half)`)
	if err != nil || len(findings) != 1 || findings[0].Column != 45 {
		t.Errorf("got %v and %v", findings, err)
	}
}

func TestCheckAndCompileKeepToLimits(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	in, long := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: 500}}), strings.Repeat("(when 1 (list 2))", 1000)
	for want, ctx := range map[error]context.Context{shido.ErrSteps: t.Context(), context.Canceled: ended} {
		_, checking := in.Check(ctx, "long.scm", long)
		_, compiling := in.Compile(ctx, "long.scm", long)
		if !errors.Is(checking, want) || !errors.Is(compiling, want) {
			t.Errorf("got %v and %v, want %v", checking, compiling, want)
		}
	}
}
