package shido_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
)

// selfish changes all that it can reach. It gives what was there before, and
// then what is there after.
const selfish = `
(define constant '((0) #((0)) #hash((key . (0)))))
(define-syntax-rule (from-macro) '(0))
(define in-macro (from-macro))
(struct cell (item) #:mutable)
(define mine (cell 0))
(define counter (make-parameter 0))
(define (places)
  (list (car constant) (vector-ref (cadr constant) 0) (hash-ref (caddr constant) 'key) in-macro (car sudoku1)))
(define (look) (list (map car (places)) (cell-item mine) (counter) (random 1000000)))
(define before (look))
(for ([place (places)]) (set-car! place id))
(set-cell-item! mine id)
(counter id)
(random-seed 1)
(eval (list 'define (string->symbol (format "only-~a" id)) id))
(list before (take (look) 3))`

func TestInterpretersShareNothing(t *testing.T) {
	for _, header := range []string{"", "#lang racket\n"} {
		program := compile(t, header+selfish)
		run := func(id int) (*shido.Interpreter, []shido.Value, error) {
			in, _ := shido.New(shido.Config{})
			if err := in.Define("id", id); err != nil {
				return nil, nil, err
			}
			v, err := in.Run(t.Context(), program)
			if err != nil {
				return nil, nil, err
			}
			looks, err := shido.As[[]shido.Value](v)
			return in, looks, err
		}
		_, alone, err := run(0)
		if err != nil || !strings.HasPrefix(alone[0].String(), "((0 0 0 0 2) 0 0 ") {
			t.Fatal(alone, err)
		}
		var all sync.WaitGroup
		start := make(chan struct{})
		for id := 1; id <= 1000; id++ {
			all.Go(func() {
				<-start
				in, looks, err := run(id)
				want := strings.ReplaceAll("[BEFORE ((N N N N N) N N)]", "N", fmt.Sprint(id))
				if err != nil || fmt.Sprint(looks) != strings.Replace(want, "BEFORE", alone[0].String(), 1) {
					t.Errorf("interpreter %d saw %v (%v)", id, looks, err)
					return
				}
				_, seesOwn := in.Lookup(fmt.Sprint("only-", id))
				if _, seesOther := in.Lookup(fmt.Sprint("only-", id-1)); seesOther || !seesOwn {
					t.Errorf("interpreter %d sees its own name: %t, and its neighbour's: %t", id, seesOwn, seesOther)
				}
			})
		}
		close(start)
		all.Wait()
	}
}

func expectRun(t *testing.T, in *shido.Interpreter, program *shido.Program, want string) {
	t.Helper()
	if v, err := in.Run(t.Context(), program); err != nil || v.String() != want {
		t.Errorf("got %v and %v, want %s", v, err, want)
	}
}

func TestProgramRunsAgain(t *testing.T) {
	for _, header := range []string{"", "#lang racket\n"} {
		program := compile(t, header+`(define-syntax-rule (twice e) (begin e e)) (struct p (x)) (define n 0) (twice (set! n (+ n 1))) n`)
		in := newInterpreter(t, shido.Config{})
		for range 2 {
			expectRun(t, in, program, "2")
			expectValue(t, in, `(twice (set! n (* n 10))) (match (p n) [(p x) x])`, "200")
		}
	}
}

func TestCompileFindsFaultyText(t *testing.T) {
	for source, want := range map[string]string{
		"(+ 1":                             "rules.scm:1:",
		"1\n(let ([x]) x)":                 "rules.scm:2:",
		"#lang racket\n(lambda)":           "rules.scm:2:",
		"#lang typed/racket":               "typed/racket",
		"(define-syntax-rule (m) (m)) (m)": "does not stop",
	} {
		_, err := shido.Compile("rules.scm", source)
		expectError(t, err, want)
	}
	_, err := newInterpreter(t, shido.Config{}).Run(t.Context(), nil)
	expectError(t, err, "Compile")
}

func TestProgramUsesEachInterpretersFiles(t *testing.T) {
	for _, source := range []string{`(require "lib.rkt") (m)`, "#lang racket\n(require \"lib.rkt\") (m)", `(load "lib.scm") (m)`} {
		program, err := shido.Compile("course/main.rkt", source)
		if err != nil {
			t.Fatal(err)
		}
		for _, answer := range []string{"1", "2"} {
			macro := "(define-syntax-rule (m) " + answer + ")"
			files := fstest.MapFS{"course/lib.rkt": {Data: []byte("#lang racket (provide m)" + macro)}, "course/lib.scm": {Data: []byte(macro)}}
			expectRun(t, newInterpreter(t, shido.Config{FS: files}), program, answer)
		}
		_, err = newInterpreter(t, shido.Config{}).Run(t.Context(), program)
		expectError(t, err, "lib.")
	}
}

func TestProgramUsesEachInterpretersNames(t *testing.T) {
	for _, header := range []string{"", "#lang racket\n"} {
		program := compile(t, header+`(list rate (length '(1)) (when 1 2))`)
		in := newInterpreter(t, shido.Config{})
		_, err := in.Run(t.Context(), program)
		expectError(t, err, "rate")
		define(t, in, "rate", 5)
		expectRun(t, in, program, "(5 1 2)")
		define(t, in, "length", func(any) string { return "long" })
		expectRun(t, in, program, `(5 "long" 2)`)
		define(t, in, "when", func(a, b int) int { return a + b })
		expectRun(t, in, program, `(5 "long" 3)`)
	}
	expectRun(t, newInterpreter(t, shido.Config{Dialect: "r5rs"}), compile(t, `'Abc`), "abc")
}
