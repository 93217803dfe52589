package parser_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

func newParser(text string, options parser.Options) *parser.Parser {
	_, _, body, _ := parser.Header(&source.File{Name: "f", Text: text})
	return parser.New(body, options)
}

// parseAll gives each form as write prints it, and each error's first line.
func parseAll(text string, options parser.Options) (results []string) {
	for p := newParser(text, options); ; {
		switch form, err := p.Next(); {
		case errors.Is(err, io.EOF):
			return results
		case err != nil:
			results = append(results, err.Error())
			p.Recover()
		default:
			results = append(results, written(form.Datum()))
		}
	}
}

func TestPrograms(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"#!/usr/bin/env shido\n1", "1"},
		{"a ; b\rc", "a c"},
		{"#u8(1 255) #!eof", `#"\1\377" #<eof>`},
		{`#\x41 #\alarm #\delete #\escape #\null`, `#\A #\u0007 #\rubout #\u001B #\nul`},
		{"#!fold-case A #!no-fold-case B", "a B"},
		{`"\x3bb;\|" "a\  ` + "\n" + `   b"`, `"λ|" "ab"`},
		{"#lang racket\n" + `"\x41;" "a\` + "\n" + ` b"`, `"A;" "a b"`},
		{"#<<END\none \\ \"\n\n END\nEND\n#<<E\nE\n#<<E\r\na\r\nE\r\n", `"one \\ \"\n\n END" "" "a"`},
		{"(a\u00a0b\ufeff)", "(a b)"},
		{"#u8(256)", "f:1:5: error: a bytevector holds whole numbers from 0 to 255"},
		{"'#0=(a)", "f:1:2: error: labels such as #0= and #0# are for data given to read, not for programs"},
		{"#s(a)", "f:1:1: error: shido does not have prefab structs, written #s(...)"},
		{"#99999999999(1)", "f:1:1: error: a form can repeat at most 1,000,000 items by stating a vector's length"},
		{`(f "c:\docs")`, `f:1:7: error: \d means nothing in a string`},
		{"\x1b[32m(f)\x1b[0m", "f:1:1: error: this is a terminal's colour code, which was saved with the text"},
		{"(f 1/0)", "f:1:4: error: 1/0 is not a number: division by zero"},
		{"1\n#lang racket", "1 f:2:1: error: a #lang line must come first in a file, and only once"},
		{"(a (b . c) . d e)", "f:1:12: error: a dot needs something before it and exactly one thing after it, as in (1 . 2)"},
	} {
		if got := strings.Join(parseAll(test.text, parser.Options{}), " "); got != test.want {
			t.Errorf("%q\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestPastedCharacters(t *testing.T) {
	for _, test := range []struct{ text, want, note string }{
		{"(f ‘(1) ’a)", "(f (quote (1)) (quote a))", "f:1:4: note: read the curly quote ‘ as ', which Racket does not"},
		{`(f “a b” „c“ “d")`, `(f "a b" "c" "d")`, `f:1:4: note: read the curly quote “ as ", which Racket does not`},
		{"(− −1 –2 a−b)", "(- -1 -2 a-b)", "f:1:2: note: read the dash − (U+2212) as -, which Racket does not"},
		{"(ab\u200bc \u200b 1\u2060)", "(abc 1)", "f:1:4: note: skipped the invisible character U+200B, which Racket does not"},
		{"\u200b(a)", "(a)", "f:1:1: note: skipped the invisible character U+200B, which Racket does not"},
		{`("“a” − ’" #\’ |’| x’ a–b) ; ’`, `("“a” − ’" #\’ ’ x’ a–b)`, ""},
	} {
		var notes []string
		got := parseAll(test.text, parser.Options{Note: func(note *source.Diagnostic) { notes = append(notes, note.Error()) }})
		if !slices.Equal(got, []string{test.want}) || strings.Join(notes, "\n") != test.note {
			t.Errorf("%q gave %q, with notes %q", test.text, got, notes)
		}
		if _, err := newParser(test.text, parser.Options{Strict: true}).Next(); (err != nil) != (test.note != "") {
			t.Errorf("%q under Strict gave error %v", test.text, err)
		}
	}
}

func TestFoldCase(t *testing.T) {
	got := parseAll(`(Ab |Cd| "Ef" #\G #csHi)`, parser.Options{FoldCase: true})
	if want := `(ab Cd "Ef" #\G Hi)`; got[0] != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpans(t *testing.T) {
	form, err := newParser(" (a  'é ; c\n #(1) . \"s\" ) next", parser.Options{}).Next()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, node := range []*syntax.Node{form, form.Items[1], form.Items[1].Items[0], form.Items[2], form.Tail} {
		got = append(got, node.Span.Text())
	}
	if want := []string{"(a  'é ; c\n #(1) . \"s\" )", "'é", "'", "#(1)", `"s"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHeader(t *testing.T) {
	for _, test := range []struct{ text, name, body string }{
		{"#lang racket\n1", "racket", "\n1"},
		{"#!/bin/shido\n; a\n#| b |# #;(c (d)) #lang  racket/base 1", "racket/base", " 1"},
		{"#!r7rs\n1", "r7rs", "\n1"},
		{"#lang planet neil/sicp\n1", "planet neil/sicp", "\n1"},
		{";; DrRacket\n#reader(lib \"htdp-beginner-reader.ss\" \"lang\")((modname a))", "htdp/bsl", "((modname a))"},
		{"1\n#lang racket", "", "1\n#lang racket"},
		{"#lang\nracket", "", "#lang\nracket"},
		{"", "", ""},
	} {
		name, _, body, found := parser.Header(&source.File{Text: test.text})
		if name != test.name || body.Text() != test.body || found != (name != "") {
			t.Errorf("%q gave %q, %q, %v", test.text, name, body.Text(), found)
		}
	}
}

func TestOnlyTextThatCouldGoOnIsIncomplete(t *testing.T) {
	for text, want := range map[string]bool{
		"(a": true, "(define (f x)\n(g x)": true, `("a`: true, "#| a": true, "'": true, "#;": true, "|a": true,
		"#<<E\na": true, "(a . ": true, "(f \"a\nb\" \"c": true, "(a ([b": true,
		")": false, "(a))": false, "(a]": false, "([a)": false, `(#\foo`: false, "(')": false,
	} {
		if _, err := newParser(text, parser.Options{}).Next(); err == nil || errors.Is(err, parser.ErrIncomplete) != want {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestRecoverFindsEachFaultOnce(t *testing.T) {
	const text = "(a))\n(b)\n(c (d)\n\n(e]\n(f #\\foo\n  (g))\n(h \"i)\n(j \"k\")\n#;(l\n\n(m)"
	var got []string
	for _, result := range parseAll(text, parser.Options{}) {
		place, _, _ := strings.Cut(result, ": ")
		got = append(got, place)
	}
	want := []string{"f:1:4", "(b)", "f:3:7", "f:5:3", "f:6:4", "f:8:4", `(j "k")`, "f:10:5", "(m)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNestingLimit(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }
	if _, err := newParser(nested(meter.MaxNesting), parser.Options{}).Next(); err != nil {
		t.Error(err)
	}
	for _, text := range []string{nested(1_000_000), strings.Repeat("'", 1_000_000) + "a", strings.Repeat("#;", 1_000_000)} {
		if _, err := newParser(text, parser.Options{}).Next(); err == nil || !strings.Contains(err.Error(), "10,000 deep") {
			t.Errorf("%.9s... gave %v", text, err)
		}
	}
}

// Long forms are parsed in batches, which must not show.
func TestLongLists(t *testing.T) {
	for item, count := range map[string]int{"7": 1_000_001, "(a (quote b) . #(c))": 5000, "(quote (quote a))": 5000, "((a . 1) () (b c . d))": 5000} {
		want := "(" + strings.Repeat(item+" ", count) + ". end)"
		text := strings.NewReplacer("(quote (quote a))", "''a", "(quote b)", "'b").Replace(want)
		if got := parseAll(text, parser.Options{}); len(got) != 1 || got[0] != want {
			t.Errorf("a long list of %s gave %.80q", item, got)
		}
	}
}

func TestLimitsStopTheParser(t *testing.T) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	var interrupted, small meter.Meter
	interrupted.Start(cancelled, meter.Limits{})
	small.Start(context.Background(), meter.Limits{Memory: 1 << 16})
	for m, want := range map[*meter.Meter]error{&interrupted: context.Canceled, &small: meter.ErrMemory} {
		p := newParser("("+strings.Repeat("a ", 10_000)+")\n(b)", parser.Options{Meter: m})
		if _, err := p.Next(); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		p.Recover()
		if _, err := p.Next(); !errors.Is(err, io.EOF) {
			t.Errorf("after %v, got %v", want, err)
		}
	}
}

// outlineOf gives every node's kind and place, and each error. The library is read in a hurry.
func outlineOf(text string, isLibrary bool) string {
	var outline strings.Builder
	var add func(*syntax.Node)
	add = func(node *syntax.Node) {
		fmt.Fprint(&outline, node.Kind, node.Span.Start, node.Span.End, len(node.Items), node.Tail == nil, ";")
		for _, item := range node.Items {
			add(item)
		}
	}
	file := &source.File{Name: "f", Text: text, Library: isLibrary}
	for p := parser.New(source.Span{File: file, End: len(text)}, parser.Options{}); ; {
		switch form, err := p.Next(); {
		case errors.Is(err, io.EOF):
			return outline.String()
		case err != nil:
			outline.WriteString(err.Error())
			p.Recover()
		default:
			add(form)
		}
	}
}

func FuzzHurryChangesNothing(f *testing.F) {
	for _, seed := range []string{"(a (b (c)) '() '(d (e)) ''f `[,(g) ,@h])", "(a (b) (c (d) . e f) (g", "((a) #u8((b)) (c]", "((a) . '(b (c)))"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := outlineOf(text, true), outlineOf(text, false); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func FuzzParser(f *testing.F) {
	for _, seed := range []string{
		"(define (f x)\n  (if (= x 0))\n      '()\n      [g x]))\n", "#lang racket\n(a . b . c) #;x `(,a ,@b)",
		`#hash((a . #&1)) #u8(1) #3(a) #rx#"a" "\x41;\u12" #\x41 |a|\b #:k #0=(#0#)`, "#<<E\na\nE\n‘(“a” −1\u200b) #|a|# #ci A",
		"(let ([a 1)\n\t(f \"a)\n(g \"b\")", "#reader(lib \"htdp-advanced-reader.ss\")",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		readAll(text)
		p := newParser(text, parser.Options{})
		for range len(text) + 1 {
			form, err := p.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err == nil {
				if problem := brackets.Misplaced(form.Span); problem != nil && !form.Span.Contains(problem.Span) {
					t.Fatalf("%v lies outside its form", problem)
				}
				continue
			}
			problem, _ := errors.AsType[*source.Diagnostic](err)
			if problem == nil || !problem.Span.Known() || problem.Span.Start > problem.Span.End || problem.Span.End > len(text) {
				t.Fatalf("an error has no place: %#v", err)
			}
			p.Recover()
		}
		t.Fatal("the parser does not get to the end")
	})
}

func BenchmarkParser(b *testing.B) {
	const definition = "(define (different lst)\n  (cond [(null? lst) #t]\n        [(member (car lst) (cdr lst)) #f]\n        [else (different (cdr lst))]))\n"
	for _, input := range []struct{ name, text string }{
		{"definition", definition},
		{"million numbers", fmt.Sprintf("(%s)", strings.Repeat("123456 ", 1_000_000))},
		{"million pairs", fmt.Sprintf("(%s)", strings.Repeat("(a . 1) ", 1_000_000))},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := newParser(input.text, parser.Options{}).Next(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
