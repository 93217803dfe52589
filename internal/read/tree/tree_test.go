package tree

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

var mended = map[string]string{
	"(a [b] #;c 'd) ; e":             "(a [b] #;c 'd) ; e",
	"(a\n(b))":                       "(a\n(b))",
	"(a (b ; c\n\n(d)":               "(a (b)) ; c\n\n(d)",
	"(a\n#|\n(b)|#\n(c)":             "(a)\n#|\n(b)|#\n(c)",
	"(a))\n(b]":                      "(a) \n(b)",
	"(cond [(f x] y\n(b)":            "(cond [(f x)] y)\n(b)",
	"(a \"b)\n(c \"d\")":             "(a 0  )\n(c \"d\")",
	"(a ')":                          "(a 0)",
	"(a #| b":                        "(a)     ",
	strings.Repeat("(a\n", 20) + "b": strings.Repeat("(a)\n", 19) + "(a\nb)",
}

func repaired(text *Tree) *source.File {
	if len(text.Repairs) == 0 {
		return text.Root.File
	}
	return text.Repairs.Apply()
}

func TestRepairs(t *testing.T) {
	for text, want := range mended {
		if got := repaired(Read(&source.File{Text: text})).Text; got != want {
			t.Errorf("%q is mended to %q, want %q", text, got, want)
		}
	}
}

func TestAt(t *testing.T) {
	for text, want := range map[string]string{
		"(a ^bc)": "bc", "(a bc^)": "bc", "(a ^ b)": "(a  b)", "(a)^": "(a)", "((a)^ b)": "((a) b)",
		"(a (b  ^\n(c)": "(b", "x '(a^)": "a", "(a ; b^\n)": "; b",
	} {
		file := &source.File{Text: strings.Replace(text, "^", "", 1)}
		if got := Read(file).At(strings.Index(text, "^")).Text(); got != want {
			t.Errorf("%q: at %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range mended {
		f.Add(text)
	}
	f.Add(strings.Repeat("('", 6000))
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		for _, whole := range []*Tree{Read(file), ReadStart(file)} {
			done := 0
			take := func(start, end int) {
				if start < done || token.NewScanner(source.Span{File: file, Start: done, End: start}).Next().Kind != token.End {
					t.Fatalf("the text from %d to %d is lost or repeated", done, start)
				}
				done = end
			}
			var visit func(*Node)
			visit = func(node *Node) {
				take(node.Start, node.First().End)
				for _, item := range node.Items {
					if visit(item); item.Parent != node || !node.Contains(item.Span) {
						t.Fatalf("%q is not inside %q", item.Text(), node.Text())
					}
				}
				if node.Closed {
					take(node.End-1, node.End)
				}
			}
			visit(whole.Root)
			take(len(text), len(text))
			repaired(whole)
		}
	})
}
