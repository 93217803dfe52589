package format

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/lexer"
	"github.com/shido-scheme/shido/parser"
)

func findsNothing(*source.File) []*source.Diagnostic { return nil }

func TestWhatStaysAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		"(f \"a  \n\t b\"  \nc) ; d \t\n \n": "(f \"a  \n\t b\"\n   c) ; d\n\n",
		"(f\n#| a  \n    b |#\nc)":           "(f\n #| a  \n    b |#\n c)",
		"(f #<<E\n  a \nE\nb)":               "(f #<<E\n  a \nE\n   b)",
		"(f #\\ \nb\\ \n|c \n d|)":           "(f #\\ \n   b\\ \n   |c \n d|)",
		"a\\\n b":                            "a\\\n b",
		"#! /bin/x \\ \n (f)":                "#! /bin/x \\ \n(f)",
		"(f\r\na\rb\r\r\nc)\r\n\x1A":         "(f\r\n a\r b\r\r\n c)\r\n\x1A",
		"(f\n\u00A0\u00A0a)\n\f\n":           "(f\n a)\n\f\n",
	} {
		if got, err := File("a.rkt", []byte(text), findsNothing); string(got) != want {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestEncodingsAreKept(t *testing.T) {
	for name, codec := range map[string]encoding.Encoding{
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE, no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE":          utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		encoder := encoding.ReplaceUnsupported(codec.NewEncoder())
		text, _ := encoder.String("(é😀 1 \r\n\t\u00A02)\r\n")
		want, _ := encoder.String("(é😀 1\r\n    2)\r\n")
		if got, err := File("a.rkt", []byte(text), findsNothing); string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestHugeIndentationIsRefused(t *testing.T) {
	text := "(" + strings.Repeat("f", 100_000) + " (g" + strings.Repeat("\nx", 100_000) + "))"
	if _, err := File("a.rkt", []byte(text), findsNothing); !errors.Is(err, meter.ErrText) {
		t.Error("got", err)
	}
}

func TestColumnInsideOpenForms(t *testing.T) {
	for text, want := range map[string]int{
		"(define (f x)\n|":                       2,
		"(define (f x)\n|\n\n(define y 1)":       2,
		"(define (f x)\n  (if a\n|\n(g)":         6,
		"(let* ([a 1]\n|)":                       7,
		"(cond [a 1]\n   |[b 2])":                6,
		"(f (g x))\n|":                           0,
		"(+ 'a (f b) ; (\n|":                     3,
		"(f #\\( \"(\"\n|":                       3,
		"(when a\n\t(display \n|":                9,
		"(f \"open\n(g 1)\n(define (h) \"s\"\n|": 2,
	} {
		before, _, _ := strings.Cut(text, "|")
		cursor := strings.LastIndex(before, "\n") + 1
		if got, _ := Column(tree.Read(&source.File{Text: strings.Replace(text, "|", "", 1)}), cursor); got != want {
			t.Errorf("%q: column %d, want %d", text, got, want)
		}
	}
}

func TestFormattingKeepsWhatATextReadsAs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	awkward := []string{" ", "\t", "\n", "\r\n", "\r", " \n ", "\\", "\\ \n", "#\\ \n", "|a \n b|", "\u00A0", "\u200B", ";", "#<<E\n x \nE\n", "“ \n ”"}
	accepted := 0
	for range 1500 {
		text := generate(random)
		for range random.IntN(4) {
			at := random.IntN(len(text))
			text = text[:at] + awkward[random.IntN(len(awkward))] + text[at:]
		}
		if holdsProperties(t, []byte(text)) {
			accepted++
		}
	}
	if accepted < 750 {
		t.Errorf("only %d texts were accepted", accepted)
	}
}

func FuzzFile(f *testing.F) {
	for _, seed := range []string{"(define (f x)\nx) \n", "#lang racket\n '\n(a #;\nb #\\ \n)", "(a\r\n\"b \n\" #|\n|#]", "\xFF\xFE(\x00\n\x00)\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { holdsProperties(t, data) })
}

// holdsProperties reports whether a text was accepted.
func holdsProperties(t *testing.T, data []byte) bool {
	t.Helper()
	once, err := File("a.rkt", data, findsNothing)
	if err != nil {
		return false
	}
	if twice, err := File("a.rkt", once, findsNothing); string(twice) != string(once) {
		t.Fatalf("%q gave %q, and then %q, %v", data, once, twice, err)
	}
	if before, after := reading(data), reading(once); !slices.Equal(before, after) {
		t.Fatalf("%q reads as %q, but %q as %q", data, before, once, after)
	}
	return true
}

// reading gives the shape and the atoms of each form, up to the first error.
func reading(data []byte) (parts []string) {
	file, _ := lexer.Decode("a.rkt", data)
	var add func(*syntax.Node)
	add = func(node *syntax.Node) {
		if node.Kind == syntax.Atom && !strings.HasSuffix(node.Span.Text(), ")") {
			parts = append(parts, node.Span.Text())
		}
		parts = append(parts, "(")
		for _, item := range node.Items {
			add(item)
		}
		if parts = append(parts, ")"); node.Tail != nil {
			add(node.Tail)
		}
	}
	_, _, body, _ := parser.Header(file)
	for forms := parser.New(body, parser.Options{}); ; {
		form, err := forms.Next()
		if errors.Is(err, io.EOF) {
			return parts
		} else if err != nil {
			return append(parts, "error")
		}
		add(form)
	}
}
