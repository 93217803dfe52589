package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func TestAMemoChangesNoReading(t *testing.T) {
	t.Parallel()
	const program = "#lang racket\n(define (f x)\n  (g 'x \"s\"))\n; c\n(f 1) (f 2)\n  (h . y)\n\n#;\n(a)\n(b #(1))\nname\n(c)\n"
	typed := []string{"", "(", ")", "]", "\"", "\n", "\n(", " ", "x", ";", "#|", "|#", "#;", "'", "“", "\u200B", "#!fold-case X", "\n(new)\n"}
	random, memo, text := rand.New(rand.NewPCG(7, 8)), Memo{}, program
	for range 3000 {
		if random.IntN(3) == 0 {
			text = program
		}
		start := random.IntN(len(text) + 1)
		text = strings.ToValidUTF8(text[:start]+typed[random.IntN(len(typed))]+text[min(start+random.IntN(3), len(text)):], "")
		if with, without := describeReading(t, memo, text), describeReading(t, nil, text); with != without {
			t.Fatalf("%q reads as\n%s\nbut with a memo as\n%s", text, without, with)
		}
	}
	if memo["a.rkt"] == nil {
		t.Error("nothing was kept")
	}
}

func describeReading(t *testing.T, memo Memo, text string) string {
	t.Helper()
	var out strings.Builder
	file := &source.File{Name: "a.rkt", Text: text}
	var describe func(*syntax.Node)
	describe = func(node *syntax.Node) {
		fmt.Fprintln(&out, node.Span.File == file, node.Span.Start, node.Span.End, node.Name(), len(node.Items))
		for _, item := range node.Items {
			describe(item)
		}
		if node.Tail != nil {
			describe(node.Tail)
		}
	}
	session := New(Config{Memo: memo, Note: func(note *source.Diagnostic) { fmt.Fprintln(&out, note) }})
	err := session.Do(t.Context(), func() error {
		read, err := session.Parse(file)
		if err == nil {
			describe(&syntax.Node{Items: read.Forms})
			fmt.Fprintln(&out, read.Errors)
		}
		return err
	})
	return fmt.Sprint(&out, err)
}
