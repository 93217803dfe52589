package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const racket = "#lang racket\n"

func TestDiagnosticsFollowEdits(t *testing.T) {
	e := newEditor(t).open("a.rkt", "#lang racket\r\n(define size 1)\r\n(list \"😀\" sise)\r\n")
	expect(t, "at first", e.published["a.rkt"], "[2:11-15 sise is not defined]")
	e.change("a.rkt", textRange{position{2, 13}, position{2, 14}}, "z")
	expect(t, "when mended", e.published["a.rkt"], "[]")
	e.change("a.rkt", textRange{position{3, 0}, position{9, 9}}, "\r\n(car 1 2)")
	expect(t, "after a paste", e.published["a.rkt"][0].Range.Start, "{4 0}")
	e.send(0, "textDocument/didClose", object{"textDocument": object{"uri": uri("a.rkt")}})
	expect(t, "when closed", e.published["a.rkt"], "[]")
}

func TestDiagnosticsSeeUnsavedFiles(t *testing.T) {
	e := newEditor(t, "lib.rkt", racket+"(provide f)\n(define (f) x)").open("a.rkt", racket+`(require "lib.rkt") (f)`)
	expect(t, "saved", e.published["a.rkt"], "[1:9-18 lib.rkt:3:13: x is not defined]")
	e.open("lib.rkt", racket+"(provide f)\n(define (f) 1)")
	expect(t, "unsaved", e.published["a.rkt"], "[]")
	e.change("lib.rkt", textRange{position{2, 10}, position{2, 10}}, " n")
	expect(t, "edited", e.published["a.rkt"], "[1:20-23 f takes 1 argument (n), but got none]")
}

func TestNothingRunsForEver(t *testing.T) {
	e := newEditor(t).open("a.rkt", racket+"(let loop () (loop))\n(define-syntax-rule (m x) (m x))\n(m 1)\n(‸car '(1))")
	if found := e.published["a.rkt"]; len(found) != 1 || found[0].Range.Start.Line != 3 {
		t.Error("published", found)
	}
	expect(t, "hover", strings.HasPrefix(ask[struct{ Contents markup }](e, "hover").Contents.Value, "(car "), "true")
}

func TestTheCodeOfAMacroIsStoppedAtItsLine(t *testing.T) {
	for code, want := range map[string]string{
		"(let loop () (loop))":           "steps",
		"(make-vector 100000000)":        "out of memory",
		`(open-input-file "secret.txt")`: "can't use files",
	} {
		e := newEditor(t, "secret.txt", "1").open("a.rkt", racket+"(define-syntax (m stx)\n"+code+")\n(m)")
		if found := e.published["a.rkt"]; len(found) != 1 || found[0].Range.Start.Line != 2 || !strings.Contains(found[0].Message, want) {
			t.Error(code, "published", found)
		}
	}
}

func TestHover(t *testing.T) {
	for text, want := range map[string]string{
		"; Far away.\n\n;; Number -> Number\n;; Doubles n.\n(check-equal? 1 1)\n(define (twice\n n) n)\n(tw‸ice 1)": "(twice n)\n\nNumber -> Number\nDoubles n.",
		"(define side 4) ; In cells.\n(define other 1)\nside‸":                                                      "(define side 4)\n\nIn cells.",
		"(define side 4) ; In cells.\n(define other 1)\nother‸":                                                     "(define other 1)",
		"#| Adds. |#\n(define add (λ (a b) a))\n‸add":                                                               "(add a b)\n\nAdds.",
		"(define (f car) (+ 1 ca‸r":                                                                                 "car\n\nA parameter.",
		"(let ([y (+ 1 2)]) y‸)":                                                                                    "[y (+ 1 2)]",
		"(let go ([a 1] [b 2]) (go‸ a b))":                                                                          "(go a b)",
		"(struct p (x))\n(struct q p (y))\n(q‸ 1 2)":                                                                "(q x y)",
		"; A point.\n(define-struct p (x))\n(p-x‸ 1)":                                                               "(p-x p)\n\nA point.",
		"(define-syntax m (syntax-rules () [(_ a) a] [(_ a b) b]))\n(m‸ 1)":                                         "(m a)\n(m a b)",
		"'(car‸)": "",
	} {
		expect(t, text, ask[struct{ Contents markup }](newEditor(t).open("a.rkt", racket+text), "hover").Contents.Value, want)
	}
	for text, want := range map[string]string{"(ma‸p)": "(map ", "(cond‸)": "(cond ", "(require srfi/13) string-prefix?‸": "Library: srfi/13"} {
		if got := ask[struct{ Contents markup }](newEditor(t).open("a.scm", text), "hover").Contents.Value; !strings.Contains(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestATeachingLevelHasItsOwnHelpAndRules(t *testing.T) {
	const header = `#reader(lib "htdp-beginner-reader.ss" "lang")((modname a) (teachpacks ((lib "batch-io.rkt" "teachpack" "2htdp"))))` + "\n"
	for text, want := range map[string]string{"(first‸ (read-lines \"a\"))": "The first item", "(cond‸ [#true 1])": "[question answer]", "(check-expect‸ 1 1)": "Tests that"} {
		e := newEditor(t).open("a.rkt", header+text)
		if got := ask[struct{ Contents markup }](e, "hover").Contents.Value; !strings.Contains(got, want) || len(e.published["a.rkt"]) > 0 {
			t.Errorf("%s: got %q and %v", text, got, e.published["a.rkt"])
		}
	}
	e := newEditor(t).open("a.rkt", header+"(map add1 '())")
	expect(t, "a later name", e.published["a.rkt"], "[1:1-4 map is not in Beginning Student: it comes with Intermediate Student]")
}

func TestCommentsStayText(t *testing.T) {
	e := newEditor(t).open("a.rkt", "; <b>*a*</b> [x](y)\n(define f‸ \"```\")")
	e.server.markdown = true
	expect(t, "hover", ask[struct{ Contents markup }](e, "hover").Contents.Value, "````scheme\n(define f \"```\")\n````\n\n"+`\<b>\*a\*\</b> \[x\](y)`)
}

func TestSignatureHelp(t *testing.T) {
	const definition = racket + "(define (f a [b 1] #:k [k 2] . more) a)\n"
	for text, want := range map[string]string{
		"(f ‸": "a", "(f 1‸": "a", "(f (car x) ‸)": "[b 1]", "(f #:k ‸": "#:k [k 2]", "(f #:k 1 2 ‸": "[b 1]", "(f 1 2 3 4 ‸": "more",
		"(f 1 (cons 1 ‸": "d", "(f 1 (unknown ‸": "[b 1]", "(when 1 2 3 ‸": "body",
	} {
		help := ask[struct{ Signatures []signature }](newEditor(t).open("a.rkt", definition+text), "signatureHelp").Signatures[0]
		at := help.Parameters[help.Active].Label
		expect(t, text+" in "+help.Label, help.Label[at[0]:at[1]], want)
	}
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ text, has, lacks string }{
		{racket + "(define (f zip) 1)\n(define (g zap)\n  (let ([zed 1]) (+ z‸\n(define zoo 1)", "zap zed zoo zero?", "zip z"},
		{racket + "(define (f a) (let* ([b 1] [c (‸", "a b f car", "c x"},
		{racket + "(define (f n) (match n [(list p q) (if ‸", "n p q", ""},
		{racket + "(define-syntax-rule (m e) (let ([hidden 1]) e))\n(m (list ‸))", "m", "hidden"},
		{racket + "(require \"lib.rkt\")\n(s‸", "shown", "secret"},
		{racket + "(struct p (x))\n(p-‸)", "p-x", ""},
		{racket + "‸", "first match", "set-car! check-equal? string-index"},
		{racket + "(require rackunit srfi/13)\n(‸", "check-equal? string-index", ""},
		{"#lang racket/base\n(‸", "car", "first match"},
		{"#lang sicp\n(‸", "set-car! cons-stream", "hash-ref"},
		{"#lang htdp/bsl\n(define-struct p [x])\n(‸", "check-expect explode make-posn p-x sqrt", "map local set! hash-ref"},
		{"#lang htdp/isl\n(require 2htdp/batch-io)\n(‸", "map local read-lines", "set!"},
		{"(check‸", "checkSudoku", ""},
		{"(car \"c‸\") ", "", "car"},
		{"(car 1) ; c‸", "", "car"},
	} {
		e := newEditor(t, "lib.rkt", racket+"(provide shown) (define shown 1) (define secret 2)").open("a.rkt", c.text)
		items := ask[[]completion](e, "completion")
		for name := range strings.FieldsSeq(c.has + " " + c.lacks) {
			offered := slices.ContainsFunc(items, func(item completion) bool { return item.Label == name })
			expect(t, fmt.Sprintf("%q offers %s", c.text, name), offered, fmt.Sprint(slices.Contains(strings.Fields(c.has), name)))
		}
	}
	first := ask[[]completion](newEditor(t).open("a.rkt", "(define (f my-list) (car my-l‸))"), "completion")[0]
	expect(t, "the first edit", first.TextEdit, "{0:25-29 my-list}")
}

func TestNavigationAcrossFiles(t *testing.T) {
	e := newEditor(t,
		"lib.rkt", racket+"(provide f)\n(define (f) (let ([f 1]) f))",
		"user.rkt", racket+"(require (only-in \"lib.rkt\" f))\n(f) 'f",
		"stranger.rkt", racket+"(define (f) 1)",
		"main.scm", "(load \"part.scm\")\n(define (g) 1)",
	).open("a.rkt", racket+"(require \"lib.rkt\")\n(list (f‸) (f")
	expect(t, "definition", ask[[]location](e, "definition"), "[lib.rkt:2:9-10]")
	expect(t, "references", ask[[]location](e, "references"), "[a.rkt:2:7-8 a.rkt:2:11-12 lib.rkt:1:9-10 user.rkt:1:28-29 user.rkt:2:1-2]")
	expect(t, "a file", ask[[]location](e, "definition", "position", position{1, 12}), "[lib.rkt:0:0-0]")
	expect(t, "from a loaded file", ask[[]location](e.open("part.scm", "(define (h) (g‸))"), "definition"), "[main.scm:1:9-10]")
	expect(t, "highlights", ask[[]highlight](e.open("b.scm", "(λ (x) (set! x (λ (x) x)) x‸)"), "documentHighlight"), "[{0:4-5 3} {0:13-14 3} {0:26-27 2}]")
	expect(t, "defined later", ask[[]location](e.open("c.scm", "(define (k) (p-x‸ 1))\n(struct p (x))"), "definition"), "[c.scm:1:8-9]")
}

func (s symbol) String() string { return fmt.Sprintf("%s:%d%v", s.Name, s.Kind, s.Children) }

func TestSymbols(t *testing.T) {
	e := newEditor(t).open("a.rkt", sample+"(define-values (a b) '((define no 1)))\n(module+ test (define (open) (define inner 1)\n#;(define gone 1)")
	expect(t, "symbols", ask[[]symbol](e, "documentSymbol"), "[box:23[] twice:25[] area:12[] a:13[] b:13[] test:2[open:12[inner:13[]]]]")
	e.send(1, "workspace/symbol", object{"query": "ARE"})
	expect(t, "in the workspace", strings.Count(string(e.result), `"name"`), "1")
}

func TestFormatting(t *testing.T) {
	const flat = "(define (f)\r\n(g 1\r\n2))\r\n(h\r\n3)"
	e := newEditor(t).open("a.rkt", flat)
	expect(t, "all", edited(flat, ask[[]textEdit](e, "formatting", "position", nil)), "(define (f)\r\n  (g 1\r\n     2))\r\n(h\r\n 3)")
	oneLine := textRange{position{2, 1}, position{3, 0}}
	expect(t, "a range", edited(flat, ask[[]textEdit](e, "rangeFormatting", "range", oneLine)), "(define (f)\r\n(g 1\r\n   2))\r\n(h\r\n3)")
	e.open("a.rkt", "(define (f x)\n  (if x\n  ‸\n(define y 1)")
	expect(t, "while typing", ask[[]textEdit](e, "onTypeFormatting"), "[{2:0-2       }]")
	if ask[[]textEdit](e, "formatting"); e.failed == nil || !strings.HasPrefix(e.failed.Message, "not indented: a.rkt:") {
		t.Error("an open form gave", e.failed)
	}
	expect(t, "in a string", ask[[]textEdit](e.open("a.rkt", "(f \"a\n‸b\")"), "onTypeFormatting"), "[]")
}

func TestSemanticTokens(t *testing.T) {
	e := newEditor(t).open("a.rkt", "(define (f if) #;(a\n b) (if \"😀\" 'f car (f 1")
	data := ask[struct{ Data []int }](e, "semanticTokens/full").Data
	var got []string
	for at := (position{}); len(data) > 0; data = data[5:] {
		if at.Line += data[0]; data[0] > 0 {
			at.Character = 0
		}
		at.Character += data[1]
		span := spanOf(e.server.documents[folder+"a.rkt"].file, textRange{at, position{at.Line, at.Character + data[2]}})
		got = append(got, fmt.Sprint(span.Text(), "=", tokenTypes[data[3]], data[4]))
	}
	expect(t, "tokens", got, `[define=keyword0 f=function1 if=parameter1 #;(a=comment0  b)=comment0 if=parameter0 "😀"=string0 car=function2 f=function0 1=number0]`)
}
