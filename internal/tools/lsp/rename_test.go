package lsp

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
)

func TestRename(t *testing.T) {
	for text, want := range map[string]string{
		"(define (f x‸) (list 'x `(x ,x) (λ (x) x) x":                                  "(define (f new) (list 'x `(x ,new) (λ (x) x) new",
		"(define x‸ 1) (define-syntax-rule (m e) (let ([y x]) e)) (let ([x 2]) (m x))": "(define new 1) (define-syntax-rule (m e) (let ([y new]) e)) (let ([x 2]) (m x))",
		"(define-syntax-rule (m e) e) (m‸ (m 1))":                                      "(define-syntax-rule (new e) e) (new (new 1))",
		"(for/fold ([a 0]) ([i 3]) (+ a‸ i))":                                          "(for/fold ([new 0]) ([i 3]) (+ new i))",
		"(define/contract (f‸ n) (-> any/c any) (f n)) (f 1)":                          "(define/contract (new n) (-> any/c any) (new n)) (new 1)",
		"(provide (struct-out e)) (define-struct e‸ ([x #:mutable])) (set-e-x! (make-e 1) e?) (match 1 [(e v) e-x])": "" +
			"(provide (struct-out new)) (define-struct new ([x #:mutable])) (set-new-x! (make-new 1) new?) (match 1 [(new v) new-x])",
		"(require (rename-in \"lib.rkt\" [f g])) (g‸)": "(require (rename-in \"lib.rkt\" [f new])) (new)",

		"(define (f x‸ new) x)":                "renaming x to new would change what a name means in a.rkt",
		"(define new 1) (define (f x‸) new)":   "renaming x to new would change what a name means in a.rkt",
		"(define x‸ 1) (define (f new) (+ x))": "renaming x to new would change what a name means in a.rkt",
		"(define x‸ 1) (define new 2)":         "renaming x to new would change what a name means in a.rkt",
		"(car‸ 1)":                             "car is not defined in this program, so it can't be renamed",
		"(struct p (x)) p-x‸":                  "p-x takes its name from p, at a.rkt:2:9: rename that",
		"'x‸":                                  "there is no variable or macro here to rename",
	} {
		e := newEditor(t, "lib.rkt", racket+"(provide f) (define (f) 1)").open("a.rkt", racket+text)
		if e.apply(ask[workspaceEdit](e, "rename", "newName", "new")); e.failed != nil {
			expect(t, text, e.failed, want)
		} else {
			expect(t, text, e.texts["a.rkt"], racket+want)
		}
	}
}

func TestRenameAcrossFiles(t *testing.T) {
	const library = racket + "(provide (all-defined-out)) (define (f‸) 1)"
	e := newEditor(t,
		"prefix.rkt", racket+`(require (prefix-in lib: "lib.rkt")) (lib:f)`,
		"alias.rkt", racket+`(require (rename-in "lib.rkt" [f my-f])) (my-f)`,
		"bystander.rkt", racket+`(require "lib.rkt") (cadr '(1 2))`,
	).open("lib.rkt", library)
	for _, name := range []string{"cadr", "1", "a b", "(", ""} {
		if ask[workspaceEdit](e, "rename", "newName", name); e.failed == nil {
			t.Errorf("it was renamed to %q", name)
		}
	}
	e.apply(ask[workspaceEdit](e, "rename", "newName", "g"))
	expect(t, "with a prefix", e.texts["prefix.rkt"], racket+`(require (prefix-in lib: "lib.rkt")) (lib:g)`)
	expect(t, "with an alias", e.texts["alias.rkt"], racket+`(require (rename-in "lib.rkt" [g my-f])) (my-f)`)
}

// The programs use so few names that they hide each other everywhere, and so do the new names.
func TestRenameKeepsWhatAProgramPrints(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(words string) string { return strings.Fields(words)[random.IntN(len(strings.Fields(words)))] }
	var expression func(depth int) string
	expression = func(depth int) string {
		forms := []string{
			"N", "N", "1", "(list E 'N E)", "(let ([N E]) E)", "(let* ([N E] [N E]) E)", "((λ (N) E) E)", "(let () (define (g N) E) (g E))",
			"(for/list ([N (list E)]) E)", "(match (list E) [(list N) E])", "`(N ,E)", "(m E)", "(with N E)", "(p-x (p E))", "(f E)",
			"(let ([t 2]) (set! t E) t)", "(cond [#f E] [else E])",
		}
		if depth == 0 {
			forms = forms[:3]
		}
		return fill(forms[random.IntN(len(forms))], func() string { return pick("a b c") }, func() string { return expression(depth - 1) })
	}
	program := func(text string) string {
		return fill(text, func() string { return pick("a b c") }, func() string { return expression(3) })
	}
	renamed, refused := 0, 0
	for range 120 {
		library := program(`(define a 10) (define b 20) (define c 30) (struct p (x)) (define (f N) (list N))
			(define-syntax-rule (m e) (let ([N 5]) (list N e))) (define-syntax-rule (with v e) (let ([v N]) e))`)
		main := program("(writeln (list E E (m a) (with b c)))")
		if random.IntN(2) == 0 {
			library, main = racket+"(provide (all-defined-out))"+library, racket+`(require "lib.rkt")`+main
		} else {
			main = `(load "lib.rkt")` + main
		}
		e := newEditor(t, "lib.rkt", library, "main.rkt", main)
		before := printed(t, e)
		name := pick("lib.rkt main.rkt main.rkt")
		e.open(name, e.texts[name])
		names := e.server.indexOf(t.Context(), e.server.documents[folder+name]).written
		for at := range 20 { // most names are the library's
			if m := names[random.IntN(len(names))]; len(m.Name) == 1 || at == 19 {
				e.cursor = rangeOf(m.Span).Start
				break
			}
		}
		if e.apply(ask[workspaceEdit](e, "rename", "newName", pick("a b c e v t list else fresh fresh fresh"))); e.failed != nil {
			refused++
		} else if renamed++; printed(t, e) != before {
			t.Fatalf("%s\n%s\nprinted %s, but\n%s\n%s\nprints %s", library, main, before, e.texts["lib.rkt"], e.texts["main.rkt"], printed(t, e))
		}
	}
	if renamed < 40 || refused < 12 {
		t.Errorf("%d were renamed and %d refused", renamed, refused)
	}
}

// fill puts a name for each N in a pattern, and an expression for each E.
func fill(pattern string, name, expression func() string) string {
	var text strings.Builder
	for _, char := range pattern {
		switch char {
		case 'N':
			text.WriteString(name())
		case 'E':
			text.WriteString(expression())
		default:
			text.WriteRune(char)
		}
	}
	return text.String()
}

func printed(t *testing.T, e *editor) string {
	t.Helper()
	var out strings.Builder
	session := engine.New(engine.Config{Host: native.Host{Stdout: &out, Files: files.Overlay(files.None(), e.texts)}})
	if err := session.Do(t.Context(), func() error {
		_, err := session.Load(&source.File{Name: "main.rkt", Text: e.texts["main.rkt"]}, engine.Policy{Run: true})
		return err
	}); err != nil {
		t.Fatal(err, fmt.Sprint("\n", e.texts))
	}
	return out.String()
}
