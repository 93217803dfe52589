package refactor

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/internal/tools/format"
)

func open(t *testing.T, text string) *Draft {
	t.Helper()
	draft, err := Open(t.Context(), engine.Config{}, &source.File{Name: "a.rkt", Text: text})
	if err != nil {
		t.Fatal(err, "\n", text)
	}
	return draft
}

func TestExtract(t *testing.T) {
	for text, want := range map[string]string{
		"(define (f a b) (list «(for/sum ([i a]) i)» (for/sum ([j b]) j) (for/sum ([j b]) b)))": "(list (new a) (new b) (for/sum ([j b]) b))",
		"(define (f a) (list «(car a)» '(car a) (let ([car cdr]) (car a)) (car #|why|# a)))":    "(list (new a) '(car a) (let ([car cdr]) (car a)) (car #|why|# a))",
		"(struct p (x)) (define (f a) (p «(p-x a)»))":                                           "(p (new a))",
		"(module+ test (define k 1) «(+ k 1)»)":                                                 "(define k 1) (define (new)",

		"#lang htdp/bsl\n(define k 2) (define (f a b) (list «(* a a)» (* b b) (* k k) (* a b)))": "(list (new a) (new b) (new k) (* a b))",
		"#lang htdp/isl+\n(define (f g a) (local [(define b 1)] «(map (λ (c) (g b c)) a)»))":     "(new g b a)",
		"#lang htdp/asl\n(define k 1) (define (f a) (list «(+ a k)» (let ([k 2]) (+ a k))))":     "(list (new a) (let ([k 2]) (+ a k)))",

		"(define (f a) (set! a 1) «(+ a 1)»)":                            "a is changed by set!",
		"(define (f) (define a «(list (λ () b))») (define b 1) a)":       "b may have no value yet",
		"(define-syntax-rule (m e) (list 'e e)) (m «(+ 1 2)»)":           "given to the macro m",
		"(define (f) (struct p (x)) «(match 1 [(p x) x])»)":              "can't be extracted",
		"(define (f) (define-syntax-rule (m) 1) «(list (m))»)":           "only this function has",
		"(define (f) «(begin (define a 1) 2)» a)":                        "can't be extracted",
		"(let («[a 1]») a)":                                              "not an expression",
		"(define «(f a)» a)":                                             "not an expression",
		"(cond «[1 2]»)":                                                 "not an expression",
		"(+ «1 2»)":                                                      "only one whole expression",
		"(define (f new) «(+ 1 2)»)":                                     "has the name new already",
		"#lang htdp/bsl\n(define a «(+ 1 2)»)":                           "can't be extracted, since then",
		"#lang htdp/bsl\n(define (f a) a) (check-expect (f «(f 1)») 1) ": "can't be extracted, since then",
	} {
		if !strings.HasPrefix(text, "#lang") {
			text = "#lang racket\n" + text
		}
		draft := open(t, strings.NewReplacer("«", "", "»", "").Replace(text))
		at := source.Span{File: draft.Code.Files[0], Start: strings.Index(text, "«"), End: strings.Index(text, "»") - len("«")}
		made, err := draft.Extract(t.Context(), at, "new")
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && !strings.Contains(made.Fix.Apply().Text, want) {
			t.Errorf("%s\ngave %v, %v\nwant %s", text, made, err, want)
		}
	}
}

func TestExtractingFromDeepCodeTakesLittleMemory(t *testing.T) {
	const depth = 2000
	draft := open(t, "(define (f x) "+strings.Repeat("(+ 1 ", depth)+"(* x x)"+strings.Repeat(")", depth+1))
	at, _ := draft.Find("(* x x)", 0)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := draft.Extract(t.Context(), at, "new")
	if runtime.ReadMemStats(&after); err != nil || after.TotalAlloc-before.TotalAlloc > depth*10_000 {
		t.Errorf("it took %d bytes, and gave %v", after.TotalAlloc-before.TotalAlloc, err)
	}
}

func TestStubHeadings(t *testing.T) {
	for body, want := range map[string]string{
		`(g a (rest a) 1 "s" #:by 2)`: "(g a1 a2 n text #:by by)",
		"(map g a a)":                 "(g item1 item2)",
		"(foldl g 0 a)":               "(g item result)",
		"(sort a g)":                  "(g a b)",
		"(+ g 1)":                     "",
	} {
		got := ""
		for _, stub := range Stubs(open(t, "#lang racket\n(define (f a) "+body+")").Code) {
			got += stub.Heading
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", body, got, want)
		}
	}
}

func TestAnEditKeepsTheEncodingAndLineEnds(t *testing.T) {
	const text = "; é😀\n(define (f é) (g é))\n1\n"
	fix := source.Fix{Stubs(open(t, text).Code)[0].Edit}
	saved := func(text string) []byte {
		data, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", "\r\n")))
		return data
	}
	if got, err := format.Edit(saved(text), fix); string(got) != string(saved(fix.Apply().Text)) {
		t.Errorf("got %q, %v", got, err)
	}
}

// generate makes a program with so few names and shapes that they meet everywhere. In a pattern, N is a name and E an expression.
func generate(random *rand.Rand, more ...string) string {
	forms := append([]string{
		"(list N N)", "(list N 1)", "(list E 'N E)", "(let ([N E]) E)", "((λ (N) E) E)", "(let () (define (g N) E) (g E))", "(for/list ([N (list E)]) E)",
		"(match (list E) [(list N) E])", "`(N ,E)", "(show E)", "(with N E)", "(list (begin (set! N E) 0) N)", "(begin (write N) E)", "(if (pair? N) E E)",
		"(let () (define t (list (λ () u))) (define u E) ((car t)))", "(let ([list vector]) (list N N))", "(let/ec k (list (k E) E))", "(p-x (p E))",
	}, more...)
	var fill func(pattern string, depth int) string
	fill = func(pattern string, depth int) string {
		var text strings.Builder
		for _, char := range pattern {
			switch {
			case char == 'E' && depth > 0:
				text.WriteString(fill(forms[random.IntN(len(forms))], depth-1))
			case char == 'E' && random.IntN(2) == 0:
				text.WriteString(fill(forms[random.IntN(2)], 0))
			case char == 'E', char == 'N':
				text.WriteByte("abc"[random.IntN(3)])
			default:
				text.WriteRune(char)
			}
		}
		return text.String()
	}
	return []string{"", "#lang racket\n"}[random.IntN(2)] + fill(`(define a 1) (define b 2) (define c 3) (struct p (x))
(define-syntax-rule (show e) (list 'e e)) (define-syntax-rule (with v e) (let ([v 7]) e))
(define (f a b) E) ; a remark
(writeln (f 4 5))
(define (h b c) E)
(writeln (h 6 7)) (writeln E)`, 2)
}

// outcome gives what a program prints, and whether it then fails.
func outcome(t *testing.T, text string, unfinished bool) (printed string, fails bool) {
	t.Helper()
	var out strings.Builder
	session := engine.New(engine.Config{Host: native.Host{Stdout: &out}, Unfinished: unfinished})
	err := session.Do(t.Context(), func() error {
		_, err := session.RunFile(&source.File{Name: "a.rkt", Text: text})
		return err
	})
	return out.String(), err != nil
}

func TestExtractingKeepsWhatAProgramDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	extracted, shared := 0, 0
	for range 70 {
		text := generate(random)
		before, fails := outcome(t, text, false)
		if fails {
			t.Fatal("this fails:\n", text)
		}
		draft := open(t, text)
		draft.text.Root.Walk(func(node *tree.Node) bool {
			if !node.IsList() || random.IntN(4) > 0 {
				return true
			}
			made, err := draft.Extract(t.Context(), node.Span, "new")
			if err != nil {
				return true
			}
			extracted, shared = extracted+1, shared+min(made.Places-1, 1)
			if after, fails := outcome(t, made.Fix.Apply().Text, false); after != before || fails {
				t.Fatalf("%s\nprinted %s, but\n%s\nprints %s", text, before, made.Fix.Apply().Text, after)
			}
			return true
		})
	}
	if extracted < 200 || shared < 15 {
		t.Errorf("%d were extracted, %d of them from several places", extracted, shared)
	}
}

func TestStubsKeepWhatAProgramDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	stubbed := 0
	for range 150 {
		text := generate(random, "(wish N 1)", "(if (eq? N 4) (other N) E)", "(if (eq? N 0) (map third-wish N) E)")
		var fix source.Fix
		for _, stub := range Stubs(open(t, text).Code) {
			fix = append(fix, stub.Edit)
		}
		if fix == nil {
			continue
		}
		stubbed++
		if left := Stubs(open(t, fix.Apply().Text).Code); left != nil {
			t.Fatalf("%s\nstill wishes for %s", fix.Apply().Text, left[0].Name)
		}
		for _, unfinished := range []bool{false, true} {
			before, failed := outcome(t, text, unfinished)
			if after, fails := outcome(t, fix.Apply().Text, unfinished); after != before || fails != failed {
				t.Fatalf("%s\nprinted %s, but\n%s\nprints %s", text, before, fix.Apply().Text, after)
			}
		}
	}
	if stubbed < 40 {
		t.Errorf("only %d programs had a wish", stubbed)
	}
}
