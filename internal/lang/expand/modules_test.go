package expand_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
)

const racket = "#lang racket\n"

var files = map[string]string{
	"a":      racket + "(provide x y m (struct-out r) (rename-out [hidden shown])) (define x 1) (define y 2) (define hidden 3) (record r) (define-syntax-rule (m) hidden)",
	"b":      racket + `(require "a") (provide (prefix-out b: (except-out (all-from-out "a") y)) (all-defined-out) first) (define z 1)`,
	"clash":  racket + "(provide x) (define x 1)",
	"faulty": racket + "(provide f)\n(define (f) oops)",
	"loop":   racket + `(require "main")`,
	"main":   racket,
	"plain":  "(define x 1)",
	"sub":    "(module sub racket/base (module inner racket (provide i) (define i 1)))",
}

func TestModules(t *testing.T) {
	checkTrees(t, files, []example{
		{racket + "(define (f) 1) (define (car x) x) (list f car)", "(library:list main:f main:car)"},
		{racket + "(define (stream a b) a) (stream 1 2)", "(main:stream 1 2)"},
		{racket + `(require "a") (list x shown (m) r? (predicate-of r))`, "(library:list a:x a:hidden a:hidden a:r? a:r?)"},
		{racket + `(require "a") (define x 2) x`, "main:x"},
		{racket + `(require "a" "b") (list b:x z first)`, "(library:list a:x b:z library:first)"},
		{racket + `(require (only-in "a" [x one] r) (rename-in "clash" [x two])) (list one two (predicate-of r))`, "(library:list a:x clash:x a:r?)"},
		{racket + `(require (combine-in (except-in "a" x) "clash")) x`, "clash:x"},
		{racket + "(require (prefix-in l: racket/list) (only-in racket/base [if when-else])) (when-else l:first 1 2)", "(if library:first 1 2)"},
		{racket + "(require srfi/1) remove", "librarysrfi/1:remove"},
		{racket + `(require (submod "sub" inner)) i`, "sub inner:i"},
		{"#lang r5rs\n" + `(#%require (rename "a" mine x) (prefix p (only "a" y))) (list mine py)`, "(library:list a:x a:y)"},
		{"(module m racket (provide v) (define v 1)) (require 'm) v", " m:v"},
		{`(require "a" racket/list) (list x first)`, "(list a:x first)"},
		{"(import (scheme base) (rename (scheme base) (car head))) head", "library:car"},
		{racket + "(different sudoku1)", "(main:different main:sudoku1)"},
	})
}

func TestModuleErrors(t *testing.T) {
	checkErrors(t, files, []example{
		{racket + "(f (g))\n(define (f) (let) %secret)", "2:5: g is not defined\n3:13: let takes a list of bindings and a body, but this one has no parts\n3:19: %secret is not defined"},
		{racket + `(require "a") hidden`, "2:15: hidden is not defined"},
		{racket + `(require "a") (set! x 1)`, "2:21: set! can't change x, which belongs to another module"},
		{racket + "(set! car 1)", "2:7: set! can't change car, which belongs to the library\nhint: to have a car of your own, define it"},
		{racket + `(require "a" "clash")`, "2:14: two modules provide different things named x\nhint: leave one out, as with (except-in \"clash\" x)"},
		{racket + `(require (only-in "a" q))`, "2:23: the module does not provide q"},
		{racket + `(require "faulty") (f)`, "3:13: oops is not defined"},
		{racket + `(require "loop")`, "2:10: these files require each other in a cycle: main → loop → main"},
		{racket + `(require "none") (its-name)`, `2:10: there is no file "none"`},
		{racket + `(require "plain")`, "2:10: \"plain\" has no #lang line, so it is not a module and can't be required\nhint: start it with #lang racket and provide its names, or use (load \"plain\")"},
		{racket + "(provide nothing)", "2:10: nothing is not defined"},
		{racket + "(module+ test (car q))\nr", "2:20: q is not defined\n3:1: r is not defined"},
		{racket + "(define (f) (require racket/list) 1)", "2:13: require belongs at the top of a file, outside every other form"},
		{racket + "(require 2htdp/image) (circle 1)", "2:10: shido does not have the library 2htdp/image: this Go program was built without the package builtins/pictures"},
		{racket + "(class object% (define x 1))", "2:2: shido does not have Racket's class: classes and objects are left out"},
		{"(class object% (define x 1))", "1:2: shido does not have Racket's class: classes and objects are left out"},
		{racket + "(thread f)", "2:2: shido does not have Racket's thread: a program runs in one thread"},
		{racket + "(require syntax/parse)", "2:10: shido does not have the library syntax/parse: its macros are written with syntax-rules and syntax-case"},
		{racket + "(list init)", "2:7: init is not defined"},
		{"(import (a b))", "1:9: no library (a b) is defined before this, or in a file a/b.sld"},
		{"(module m lazy 1)", "1:11: shido does not have the language lazy"},
	})
}

func TestNotesAreErrorsWhenStrict(t *testing.T) {
	for _, e := range []example{
		{racket + "nil", "2:1: nil is not in #lang racket"},
		{"#lang racket/base\nfirst", "2:1: first is not in #lang racket/base\nhint: add (require racket/list)"},
		{"#lang racket/base\n(require racket/list) first", ""},
		{"#lang r5rs\n(when 1 (if 2 3))", "2:2: when is not in #lang r5rs\nhint: add (#%require (only racket/base when))"},
		{"#lang sicp\n(set-car! nil (if 1 2))", ""},
		{racket + "(if 1 2)", "2:1: this if has no else branch, which #lang racket needs"},
		{racket + "(if 1 (begin 2))", "2:1: this if has no else branch, which #lang racket needs\nhint: add one, or write (when 1 ...)"},
		{racket + "set-car!", "2:1: set-car! is not in #lang racket, whose pairs never change\nhint: use mcons, with set-mcar!"},
		{racket + "(define a 1) (define a 2)", "2:22: a is defined twice, which Racket refuses"},
		{"(λ () (define a 1) (define a 2) a)", "1:28: a is defined twice, which Racket refuses"},
		{"(define a 1) (define a (if nil 2)) (different 1)", ""},
		{racket + "merge3", "2:1: merge3 is not defined in your file: it is shido's own, which Racket does not have"},
		{"(define (different a) (merge3 a))", "1:24: merge3 is not defined in your file: it is shido's own, which Racket does not have"},
		{"(define (different a) (merge3 a)) (define (merge3 a) a)", ""},
	} {
		lenient, strict := newSession(t, nil), newSession(t, nil)
		strict.Options.Strict = true
		lenient.run(e.program)
		strict.run(e.program)
		if report(lenient.notes) != e.want || report(strict.errors) != e.want || len(lenient.errors)+len(strict.notes) > 0 {
			t.Errorf("%s\nnotes %s\nerrors %s\nstrict %s\nwant %s", e.program, report(lenient.notes), report(lenient.errors), report(strict.errors), e.want)
		}
	}
}

func TestLanguage(t *testing.T) {
	for name, want := range map[string]*language.Language{"r7rs": language.R7RS, "Racket": language.Racket, "planet neil/sicp": language.All.Named("sicp")} {
		s := newSession(t, nil)
		if got, err := s.Language(name, source.Span{}); got != want || err != nil || (len(s.notes) > 0) != (name == "Racket") {
			t.Errorf("%s: got %v, %v and %d notes", name, got, err, len(s.notes))
		}
	}
	strict := newSession(t, nil)
	strict.Options.Strict = true
	for _, name := range []string{"Racket", "plain", "typed/racket"} {
		if _, err := strict.Language(name, source.Span{}); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestEachNoteIsGivenOnce(t *testing.T) {
	if s := newSession(t, nil).run(racket + "(if nil 1) (if nil 2)"); len(s.notes) != 2 {
		t.Error(report(s.notes))
	}
}

func TestNoSudoku(t *testing.T) {
	s := newSession(t, nil)
	s.Options.NoSudoku = true
	if got := report(s.run(racket + "merge3").errors); got != "2:1: merge3 is not defined" {
		t.Error(got)
	}
}

func TestSubmodules(t *testing.T) {
	s := newSession(t, files).run(racket + `(module+ main (f)) (define (f) 1) (module+ main (require "a") x)`)
	main := s.module.Submodule("main")
	if len(main.Forms) != 2 || len(main.Requires) != 2 || main.Requires[0] != s.module || len(s.module.Requires) > 0 {
		t.Errorf("main is %+v", main)
	}
}

func TestInsideAModule(t *testing.T) {
	s := newSession(t, files).run(racket + "(define (f) 1) (define-syntax-rule (m) (f))")
	typed, _ := read("typed", "(define g 1) (list (m) g later nil)")
	if got := s.runIn(s.Inside(s.module), typed.Forms).last(); got != "(library:list (main:f) main:g main:later library:nil)" {
		t.Error(got)
	}
	if names := s.Inside(s.module).Names(); !slices.Equal(names, []string{"f", "g", "m"}) {
		t.Error(names)
	}
	if names := newSession(t, nil).Inside(s.module).Names(); !slices.Equal(names, []string{"f", "m"}) {
		t.Errorf("another interpreter sees %v", names)
	}
}

func TestUnboundErrorKnowsTheNamesInScope(t *testing.T) {
	s := newSession(t, nil).run(racket + "(define (f a) (let ([b 1]) b) (let ([c 1]) typo))")
	var unbound *expand.UnboundError
	if !errors.As(s.errors[0], &unbound) || !slices.Equal(unbound.InScope(), []string{"c", "a", "f"}) {
		t.Errorf("got %v", unbound)
	}
}
