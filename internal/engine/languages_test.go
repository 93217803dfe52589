package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/parser"
)

// expectOutputs runs each program, which must print the text given. A text that starts with "…" need only end its output.
func expectOutputs(t *testing.T, config engine.Config, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got := outputOf(t, config, text)
		if end, isEnd := strings.CutPrefix(want, "…"); got != want && (!isEnd || !strings.HasSuffix(got, end)) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestALanguageIsOneDescriptorAndOneFile(t *testing.T) {
	t.Parallel()
	parts := toyParts(folder(map[string]string{"toy/first.scm": `;;; A first language
(provide + list quote (rename-out [%define define]))
(define-syntax-rule (%define (name parameter) body) (define (name parameter) body))
(define-syntax-rule (#%module-begin form ...) (begin form ... (display "done")))
(define-syntax-rule (#%app f argument ...) (begin (printf "~a " 'f) (f argument ...)))
(define-syntax-rule (#%reference name) (%boxed name))
(define (%boxed v) (if (symbol? v) (box v) v))
(define (first lst) 'mine)
`}))
	parts.Languages = append(slices.Clip(parts.Languages), &language.Language{
		Name: "toy", Aliases: []string{"toy/book"}, Library: "toy/first",
		Read: parser.Options{ExactDecimals: true}, Style: printer.Style{Expressions: true},
		Undefined: func(name string) string { return name + " comes in a later lesson" },
	})
	expectOutputs(t, engine.Config{Library: library.New(parts)}, map[string]string{
		"#lang toy (+ 0.5 0.25) (first 1)":                        "+ 3/4\nfirst 'mine\ndone",
		"#lang toy (define (f x) x) (f 'a)":                       "f '#&a\ndone",
		`(module m (lib "book.ss" "toy") (list))`:                 "list '()\ndone",
		"#lang toy (define (f x y) x)":                            "…this define has a part missing, extra or out of place",
		"#lang toy (lambda)":                                      "…lambda comes in a later lesson",
		"#lang toy (define (lambda car) car) (lambda 1)":          "lambda 1\ndone",
		"#lang racket (module m toy 2) (require 'm) (first '(1))": "2\ndone1",
	})
}

func TestEachModuleHasItsOwnLanguage(t *testing.T) {
	t.Parallel()
	var config engine.Config
	config.Host.Files = files.ReadOnly(folder(map[string]string{
		"book.rkt":   "#lang sicp\n(#%provide draw) (define (draw) (random 1.0))",
		"strict.rkt": "#lang racket\n(provide draw start) (define (draw) (random 1.0)) (define start (make-parameter 1 -))",
	}))
	expectOutputs(t, config, map[string]string{
		`#lang racket (require "book.rkt") (flonum? (draw))`:                       "#t",
		`(require "strict.rkt") (with-handlers ([exn:fail? (λ (e) 'no)]) (draw))`:  "no",
		`(require "strict.rkt") (list (start) ((make-parameter 1 -)))`:             "(1 -1)",
		`(define (f) (random 1.0)) (flonum? (f)) (define (random n) 'own) (f)`:     "#t\nown",
		"#lang sicp (#%require (only racket/base random)) (random 1.0)":            "…random: contract violation",
		"#lang sicp (#%require racket/base) (random 1.0)":                          "…random: contract violation",
		"#lang racket (require srfi/1) (map + '(1 2) '(1)) (remove odd? '(1 2 3))": "'(2)\n'(2)",
	})
}

func TestR7RSPrograms(t *testing.T) {
	t.Parallel()
	config := engine.Config{Strict: true}
	config.Host.Files = files.ReadOnly(folder(map[string]string{
		"parts.scm":   "(export |a b|) (import (scheme base))",
		"on/disk.sld": `(define-library (on disk) (export |\x41;|) (begin (define A (map + '(1) '(2 3))) 'unseen))`,
	}))
	cases := map[string]string{
		`(write-string "hello") 5`: "hello",
		`(define c (list 1 2)) (set-cdr! (cdr c) c) (write (map + c '(1 2 3))) (for-each (lambda (a b) (write a)) c '(1 2 3))`: "(2 4 4)121",
		`(write (list (map + '(1 2) '(1)) (vector-map + #(1 2) #(1)) (string-map (lambda (a b) a) "ab" "c")))`:                 `((2) #(2) "a")`,
		`(write (bytevector 1 2)) (display #u8())`:                                                                            "#u8(1 2)#u8()",
		"(write (list \"a\\|\\x41;\\  \n  b\" '|a\\|b\\x41;\\n| '|| '|\\\\|))":                                                `("a|Ab" |a\|bA\n| || |\\|)`,
		`(write (list #\null #\x7f #\alarm #\escape #\x1 #\a "\x1;\x1b;"))`:                                                   `(#\null #\delete #\alarm #\escape #\x1 #\a "\x1;\x1b;")`,
		`(write (read (open-input-string "(|a\\|| \"\\x41;\")")))`:                                                            `(|a\|| "A")`,
		`(write (list (nan? 1+2i) (nan? +nan.0+1i) (infinite? 1-inf.0i) (nan? 1)))`:                                           "(#f #t #t #f)",
		`(write ((make-parameter 1 -)))`:                                                                                      "-1",
		`(define a 1) (define a 2) (define (never) missing) (if a (write a))`:                                                 "2",
		`(import (on disk)) (write A)`:                                                                                        "(3)",
		`(write (cond-expand ((library (scheme bass)) 1) ((library (scheme cxr)) 2)))`:                                        "2",
		`(define-library (l) (cond-expand (shido (export (rename a b))) (else)) (begin (define a 1))) (import (l)) (write b)`: "1",
		`(define-library (l) (include-library-declarations "parts.scm") (begin (define |a b| 2))) (import (l)) (write |a b|)`: "2",
		`(define-library (l) (begin (define (f) missing)))`:                                                                   "…missing is not defined",
		`(import (scheme bass))`:                  "…R7RS has no library (scheme bass)",
		`(import (only (scheme base extra) car))`: "…R7RS has no library (scheme base extra)",
		`'|\q|`: `…bad escape \q between bars: unknown escape`,
	}
	for _, start := range []string{"(import (scheme base))\n", "#lang r7rs\n", "; mine\n(define-library (first))\n"} {
		programs := map[string]string{}
		for text, want := range cases {
			programs[start+text] = want
		}
		expectOutputs(t, config, programs)
	}
}

func TestR5RSAndSICP(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"r5rs", "sicp"} {
		lang := "#lang " + name + "\n"
		expectOutputs(t, engine.Config{}, map[string]string{
			lang + "(force 5)":                                                            "…force: contract violation",
			lang + "(define (f [x 1]) x)":                                                 "…a name that takes the rest",
			lang + "(lambda (#:k k) k)":                                                   "…a name that takes the rest",
			lang + "(letrec ((a 1) (b (+ a 1))) b)":                                       "…use let*, which names them one by one",
			lang + "(display (letrec ((a 1) (b (lambda () a))) (b)))":                     "1",
			lang + "(define p (delay 1)) (display (list (force p) p))":                    "(1 #<promise>)",
			lang + "(define (f) (define a 1) (define b a) b) (display (f))":               "1",
			lang + "(#%require (only racket/base lambda)) (display ((lambda ([x 1]) x)))": "1",
		})
		strict := engine.Config{Strict: true}
		const use = "(display (filter odd? '(1 2 3)))"
		_, advice, _ := strings.Cut(outputOf(t, strict, lang+use), "; add ")
		expectOutputs(t, strict, map[string]string{
			lang + advice + use: "(1 3)",
			lang + "(#%require (only racket/base filter))" + use: "…" + advice,
			lang + "(#%require srfi/1) (fold + 0 '(1))":          "…define fold yourself, since Racket's has another kind of list",
			lang + "(range 3)":                     "…define range yourself, since Racket's has another kind of list",
			lang + "(add1 1)":                      "…add (#%require (only racket/base add1))",
			lang + "(#%require racket/base)" + use: "(1 3)",
			lang + "(#%require (only racket/base add1)) (display (add1 1))": "2",
			lang + "(define (f) (define a 1) (define b a) b)":               "…use let*, which names them one by one",
		})
	}
	expectOutputs(t, engine.Config{}, map[string]string{"#lang sicp (let ((n (random 1/2))) (and (inexact? n) (< n 1/2)))": "#t"})
}
