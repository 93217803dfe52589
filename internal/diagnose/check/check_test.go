package check_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/shido-scheme/shido/builtins/pictures" // some examples draw
	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/engine"
)

// mistakesIn gives the first line of each error and warning.
func mistakesIn(t *testing.T, name, text string) (lines []string) {
	t.Helper()
	config := engine.Config{Host: native.Host{Files: files.Local()}}
	program, err := engine.Survey(t.Context(), config, &source.File{Name: name, Text: text})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range check.Program(program) {
		if d.Severity != source.Note {
			lines = append(lines, d.Error())
		}
	}
	return lines
}

func TestCorrectProgramsPassInSilence(t *testing.T) {
	for _, folder := range []string{"examples", "testdata/cases", "bench/programs"} {
		checked := 0
		err := filepath.WalkDir(filepath.Join("../../..", folder), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && (entry.Name() == "class" || entry.Name() == "download") {
				return fs.SkipDir // these submissions are wrong on purpose, to be marked
			}
			if err == nil && entry.Name() == "service" {
				return fs.SkipDir // its rules need a library of their host's
			}
			if extension := filepath.Ext(path); err != nil || extension != ".scm" && extension != ".rkt" {
				return err
			}
			if entry.Name() == "rubric.scm" || entry.Name() == "marks.scm" {
				return nil // its forms are those of shido grade
			}
			checked++
			text, err := os.ReadFile(path)
			for _, line := range mistakesIn(t, path, string(text)) {
				t.Error(line)
			}
			return err
		})
		if err != nil || checked == 0 {
			t.Errorf("checked %d programs in %s: %v", checked, folder, err)
		}
	}
}

// Each rule has a program with one mistake, and a correct one like it.
var rules = []struct{ wrong, says, right string }{
	{"(define (f) (zork 1))", "error: zork is not defined", "(define (f) (zork 1)) (define (zork x) x)"},
	{"(define (f) (set! n 1))", "error: n is not defined", "(define n 0) (define (f) (set! n 1))"},
	{"(define a b) (define b 1)", "b is used too early", "(define (a) b) (define b 1)"},
	{"(define (f a [b 1]) a) (f)", "f takes 1 or 2 arguments (a b), but got none", "(define (f a #:b [b 1]) a) (f 1 #:b 2)"},
	{"(define (g) (f 1)) (define (f) 1)", "f takes no arguments", "(define (g) (f 1)) (define (f) 1) (set! f car)"},
	{"(let loop ([i 0]) (loop))", "loop takes 1 argument", "(let ([f (lambda () 1)]) (set! f car) (f '(1)))"},
	{"(define (f l) (filter l))", "filter takes 2 arguments", "(define (filter l) l) (define (f l) (filter l))"},
	{"(define (f l) (map l))", "map takes at least 2 arguments", "(define (f map) (map 1))"},
	{"(struct p (x y)) (struct q p (z)) (q 1 2)", "q takes 3 arguments (x y z)", "(struct p (x [y #:auto])) (p-x (p 1))"},
	{"(define (f) ((1 2) (3 4)))", "1 is not a procedure", "(define (f) '((1 2) (3 4)))"},
	{"(define (f l) (= l '()))", "= needs a number, but got the empty list", "(or 1 (car '()))"},
	{"(car 1 2)", "car takes 1 argument", "(with-handlers ([exn? void]) (car 1 2))"},
	{"(require rackunit) (check-equal? (car 1 2) 1)", "car takes", "(require rackunit) (check-exn exn? (lambda () (car 1 2)))"},
	{
		"(define (try f) (f)) (try (lambda () (car 1 2)))", "car takes",
		"(define (try f) (with-handlers ([exn? void]) (f))) (try (lambda () (car 1 2)))",
	},
	{"(define-syntax-rule (twice e) (list e e)) (twice (car))", "car takes", "(define-syntax-rule (never e) 1) (never (car))"},
	{"(define (f x) (car x)\n\n(define (g) (f 1))", "is missing", "(define (f x) (car x))\n\n(define (g) (f 1))"},
	{"(define (f x y x) 1) (f 1)", "error:", "(define (f x) 1) (f 1)"},
	{"'#((a, b))", "warning: a comma", "(list '`(a ,b) ',x '(\"a, b\" #\\,))"},
	{"(define (f l) (append l l) l)", "warning: this value is thrown away", "(define (f l) \"Doc.\" (if (null? l) (error 'f) #t) l)"},
	{"(define (f l) (define n 1) (+ n 1) (define m 1) m)", "thrown away", "(define (f k) (+ 1 (k 1)) 2)"},
	{"(define (f l) (cons (reverse l) l) l)", "thrown away", "(define (f l) (cons (pretty-print l) l) l)"},
	{"(define (f l) (cons (car l) (f (cdr l))) l)", "thrown away", "(define (f l) (cons (display (car l)) (f (cdr l))) l)"},
	{"(define (f) (#f 1))", "#f is not a procedure", "(define hook #f) (define (f) (when hook (hook 1)))"},
	{"(define (f l) (cond [(filter odd? l) 1] [else 2]))", "warning: filter gives a list", "(define (f l) (cond [(filter odd? l) => car] [else 2]))"},
	{"(define (f l) (if (and l (length l)) 1 2))", "every number counts as true", "(define (f l) (and l (length l)))"},
	{"(define (f l) (cond [null? l] [else 2]))", "null? is a procedure", "(define (f l null?) (cond [null? l] [else 2]))"},
	{"(define (f l) (eqv? (list 1) l))", "warning: eqv? asks", "(define (f l) (or (eq? l '()) (eq? l 'a)))"},
}

func TestRules(t *testing.T) {
	for _, test := range rules {
		for _, header := range []string{"", "#lang racket\n"} {
			if got := mistakesIn(t, "test", header+test.wrong); len(got) != 1 || !strings.Contains(got[0], test.says) {
				t.Errorf("%s%s\ngot %q, want only %q", header, test.wrong, got, test.says)
			}
			if got := mistakesIn(t, "test", header+test.right); got != nil {
				t.Errorf("%s%s\ngot %q, want nothing", header, test.right, got)
			}
		}
	}
}

func TestTopLevelNamesMayChange(t *testing.T) {
	for _, program := range []string{
		"(length '(1)) (define (length a b) a) (length 1 2)",
		"(define (f) 1) (f) (define (f x) x) (f 1)",
		"(define old-length length) (define (length a b) a) (old-length '(1))",
		"(eval '(define made 1)) made",
		"(define (use path) (load path) loaded)",
	} {
		if got := mistakesIn(t, "test", program); got != nil {
			t.Errorf("%s\ngot %q, want nothing", program, got)
		}
	}
}

func TestFindingsAreInOrderAndBounded(t *testing.T) {
	var program strings.Builder
	for i := range 3 * check.MaxFindings {
		fmt.Fprintf(&program, "(car %d 0)\n", i)
	}
	got := mistakesIn(t, "test", "(zork)\n(if)\n"+program.String())
	if len(got) != check.MaxFindings+1 || !strings.Contains(got[check.MaxFindings], "more mistakes") {
		t.Fatalf("got %d findings", len(got))
	}
	if i := slices.IndexFunc(got, func(line string) bool { return strings.HasPrefix(line, "test:2:") }); i != 1 {
		t.Errorf("the second line's mistake came at index %d", i)
	}
}

// The time for each clause and each step should not grow with their number.
func BenchmarkLongForms(b *testing.B) {
	for _, parts := range []int{1000, 10_000} {
		text := "(define (f x) (define y x) " + strings.Repeat("(display y) ", parts) + "(define z y) (cond " + strings.Repeat("[(= x z) y] ", parts) + "))"
		program, err := engine.Survey(b.Context(), engine.Config{}, &source.File{Name: "long", Text: text})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(parts), func(b *testing.B) {
			for b.Loop() {
				check.Program(program)
			}
		})
	}
}
