package trace_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/trace"
)

const fib = "(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))"

// traced runs a program, and traces an expression inside it.
func traced(t testing.TB, program, expression string, options trace.Options) (result *trace.Trace, failure error) {
	t.Helper()
	session := engine.New(engine.Config{Limits: meter.Limits{Steps: 10_000_000, Depth: 50_000}})
	err := session.Do(t.Context(), func() error {
		if _, err := session.RunFile(&source.File{Name: "folder/program.scm", Text: program}); err != nil {
			return err
		}
		forms, err := session.ParseForms(&source.File{Name: "-e", Text: expression})
		if err != nil {
			return err
		}
		form, err := session.Expand(session.Scope(), forms[0])
		if err == nil {
			if result, failure = trace.Run(session, form, options); failure != nil {
				result.Failure = report.Explain(failure, session)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return result, failure
}

func TestSudokuFitsAScreen(t *testing.T) {
	result, _ := traced(t, "", "(checkSudoku sudoku2)", trace.Options{})
	text := result.Text(term.Style{})
	lines := strings.Split(strings.TrimSpace(text), "\n")
	var verdicts []string
	for _, line := range lines {
		if term.Width(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
		if strings.HasPrefix(line, "  ") {
			verdicts = append(verdicts, strings.NewReplacer(" ", "", "(", "", ")", "", "⇒", "").Replace(line))
		}
	}
	const want = "2143#t 4321#t 1233#f 3412#t 2413#t 1324#t 4231#t 3132#f 2143#t 4321#t 1234#t 3312#f"
	if len(lines) > 25 || strings.Join(verdicts, " ") != want {
		t.Errorf("the trace is\n%s", text)
	}
}

func count(c *trace.Call) (shown, all int64) {
	shown, all = 1, 1+c.Folded+c.Omitted
	if c.IsLoop || c.IsTurn {
		shown, all = 0, all-1
	}
	for _, inner := range c.Calls {
		innerShown, innerAll := count(inner)
		shown, all = shown+innerShown, all+innerAll
	}
	return shown, all
}

func TestValuesHaveAVisibleSource(t *testing.T) {
	const program = `(define ((adder n) x) (+ n x))
		(define (odds l) (filter odd? l))
		(define (total l) (foldl + 0 (map add1 (odds l))))`
	for expression, want := range map[string]string{
		"(total '(1 2 3))": "(total (1 2 3)) ⇒ 6\n├─ (odds (1 2 3)) ⇒ (1 3)\n├─ (map add1 (1 3)) ⇒ (2 4)\n└─ (foldl + 0 (2 4)) ⇒ 6\n",
		"((adder 1) 2)":    "((adder 1) 2) ⇒ 3\n├─ (adder 1) ⇒ (lambda (x) …)\n└─ ((lambda (x) …) 2) ⇒ 3\n",
	} {
		result, _ := traced(t, program, expression, trace.Options{})
		if got := result.Text(term.Style{}); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestTreeIsBoundedAndAccountsForEveryCall(t *testing.T) {
	const program = fib + `
		(define (twice n) (+ (fib n) (fib n)))
		(define (spin n) (if (= n 0) 'done (spin (- n 1))))
		(define (sink n) (if (= n 0) 0 (+ 1 (sink (- n 1)))))
		(define (crash n) (if (= n 0) (car n) (+ 1 (crash (- n 1)))))
		(define (late n) (fib 20) (crash n))
		(define (nest d) (when (> d 0) (for ([i 4]) (nest (- d 1)))))
		(define (turns n) (for* ([i n] [j 2]) (for ([k 2]) (fib 1))))
		(define (down n) (do ([i n (- i 1)]) (#f) (if (> i 0) (fib 2) (crash 0))))`
	for expression, calls := range map[string]int64{
		"(fib 20)": 21891, "(twice 20)": 43783, "(spin 30000)": 30001, "(sink 30000)": 30001,
		"(crash 500)": 501, "(crash 30000)": 30001, "(late 50)": 21943, "(map fib (make-list 3000 3))": 15001,
		"(turns 1000)": 4001, "(nest 7)": 21845, "(down 1000)": 3002,
	} {
		for _, options := range []trace.Options{{}, {All: true}, {Depth: 2}, {Large: true}} {
			result, _ := traced(t, program, expression, options)
			limit := int64(5010)
			if !options.All && !options.Large {
				limit = 700
			}
			if shown, all := count(result.Top); shown > limit || all != calls {
				t.Errorf("%s with %+v shows %d of %d calls, want at most %d of %d", expression, options, shown, all, limit, calls)
			}
			if result.Stopped != nil && result.Stopped.Args[0].Value.Text != "0" {
				t.Errorf("%s with %+v stopped at %s", expression, options, result.Stopped.Args[0].Value.Text)
			}
		}
	}
}

// transcript runs a file a form at a time, and gives its output, results, errors and steps.
func transcript(t *testing.T, file *source.File, tracing bool) string {
	t.Helper()
	var text strings.Builder
	session := engine.New(engine.Config{
		Host:   native.Host{Stdout: &text, Stderr: &text, Files: files.Local(), Seed: 1},
		Limits: meter.Limits{Steps: 1_000_000, Depth: 20_000},
	})
	run := func(form core.Node) (value.Value, error) {
		if !tracing {
			return session.RunNode(form)
		}
		result, err := trace.Run(session, form, trace.Options{})
		return result.Result, err
	}
	err := session.Do(t.Context(), func() error {
		parsed, err := session.Parse(file)
		if err != nil {
			return err
		}
		module, err := session.Expander().Module(parsed.Source)
		if err == nil {
			err = session.Require(module.Requires)
		}
		if err != nil {
			return err
		}
		session.Enter(module)
		defer session.Begin(module)()
		forms := module.Forms
		if main := module.Submodule("main"); main != nil {
			forms = append(forms[:len(forms):len(forms)], main.Forms...)
			if err := session.Require(main.Requires); err != nil {
				return err
			}
		}
		for _, form := range forms {
			if result, err := run(form); err != nil {
				report.Write(&text, report.Explain(err, session), term.Style{})
			} else {
				fmt.Fprintln(&text, printer.Sprint(result, printer.Options{Mode: printer.Write}))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

const awkward = `#lang racket
(define (deep n) (+ 1 (deep n)))
(deep 1)
(define (half x) (/ 10 x))
(map half '(1 0))
(define (pass x) (half x))
(pass 0)
(with-handlers ([string? list]) (raise 'up))
(dynamic-wind (lambda () (display "in")) (lambda () (half 0)) (lambda () (display "out")))
(define again #f)
(define (mark) (call/cc (lambda (k) (set! again k) 0)))
(let ([n (mark)]) (display n) (if (< n 3) (again (+ n 1)) n))
(define (both #:of [x 1] . more) (values x more))
(call-with-values (lambda () (both 2 #:of 3)) list)
(define p (make-parameter 1))
(define (peek) (p))
(list (parameterize ([p 2]) (peek)) (peek))
(define (even n) (or (= n 0) (odd (- n 1))))
(define (odd n) (and (> n 0) (ormap even (list (- n 1)))))
(even 50000)
(define (scan l) (for/fold ([s 0]) ([x l]) (define y (half x)) (set! y (+ y s)) (let/ec out (for ([i 3]) (out y)))))
(scan '(1 2))
(scan '(1 0))
(define (spin) (spin))
(spin)`

func TestTracingChangesNothing(t *testing.T) {
	programs := []*source.File{{Name: "awkward.rkt", Text: awkward}}
	for _, pattern := range []string{"*.rkt", "*.scm", "*/*.rkt"} {
		paths, _ := filepath.Glob("../../../examples/" + pattern)
		for _, path := range paths {
			file, err := engine.New(engine.Config{Host: native.Host{Files: files.Local()}}).Open(path)
			if err != nil {
				t.Fatal(err)
			}
			programs = append(programs, file)
		}
	}
	if len(programs) < 10 {
		t.Fatal("the examples are missing")
	}
	for _, program := range programs {
		t.Run(filepath.Base(program.Name), func(t *testing.T) {
			t.Parallel()
			if plain, traced := transcript(t, program, false), transcript(t, program, true); plain != traced {
				t.Errorf("--- plain\n%s--- traced\n%s", plain, traced)
			}
		})
	}
}
