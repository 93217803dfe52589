package brackets_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
)

// summary puts all that a diagnostic says on one line.
func summary(problem *source.Diagnostic) string {
	if problem == nil {
		return ""
	}
	line, column := problem.Span.Position()
	parts := []string{fmt.Sprintf("%d:%d %s", line, column, problem.Message)}
	for _, label := range problem.Related {
		line, column = label.Span.Position()
		parts = append(parts, fmt.Sprintf("%d:%d %s", line, column, label.Text))
	}
	if parts = append(parts, problem.Details...); problem.Hint != "" {
		parts = append(parts, "hint: "+problem.Hint)
	}
	return strings.Join(parts, " | ")
}

func TestSampleMistakes(t *testing.T) {
	for name, want := range map[string]string{
		"missing-close": "7:38 a ) is missing in column, which opens on line 6; the indentation says that it belongs on line 7 | 6:1 opens here",
		"extra-close":   "2:14 this ) closes the if early, though lines 3 and 4 are indented inside it | 2:3 opened here",
		"wrong-bracket": "2:20 this ) closes a [, which needs a ] | 2:9 opened here | hint: write ] here, or open with (",
		"open-string":   "2:18 the string that starts here is never closed",
	} {
		text, err := os.ReadFile("../../../testdata/mistakes/" + name + ".scm")
		if got := summary(firstError(string(text))); err != nil || got != want {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, want)
		}
	}
}

func TestDiagnoses(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"missing in a test", "(define (f x)\n  (if (null? x\n      0\n      1))",
			"2:15 a ) is missing in f, which opens on line 1; the indentation says that it belongs on line 2 | 1:1 opens here | hint: add a ) here, to close (null? ...)"},
		{"two missing", "(define (f x)\n  (g (h x)\n\n(f 1)",
			"2:11 2 closing brackets are missing in f, which opens on line 1; the indentation says that they belong on line 2 | 1:1 opens here"},
		{"missing before a square one", "(let ([a (f 1]\n      [b 2])\n  a)",
			"1:14 a ) is missing in the let, which opens on line 1; the indentation says that it belongs on line 1 | 1:1 opens here | hint: add a ) here, to close (f ...)"},
		{"on one line, in no certain place", "(f (g 1 2)",
			"1:11 a ) is missing in (f ...), which opens on line 1 | 1:1 opens here"},
		{"opener missing", "(define (f x)\n  if (null? x)\n      0\n      1))",
			"2:3 there is one closing bracket too many; a ( seems to be missing here | 4:8 it would close here | hint: add a ( here"},
		{"first opener missing", "define (f x)\n  x)",
			"1:1 there is one closing bracket too many; a ( seems to be missing here | 2:4 it would close here | hint: add a ( here"},
		{"opener doubled", "(define (f x)\n  ((cons x\n         x))",
			"2:3 a bracket is never closed; this ( seems to be one too many"},
		{"extra at the end", "(define (f x)\n  (* x x)))\n",
			"2:11 this ) has nothing to close"},
		{"nothing before", "))",
			"1:1 these 2 brackets have nothing to close"},
		{"tabs", "(define (f x)\n\t(cond\n\t\t((null? x) 0\n\t\t(else 1)))\n",
			"3:15 a ) is missing in f, which opens on line 1; the indentation says that it belongs on line 3 | 1:1 opens here | hint: add a ) here, to close the list"},
		{"closers on their own lines", "(define (f x)\n  (if (null? x)\n    (g x\n    1\n  )\n)\n",
			"3:9 a ) is missing in f, which opens on line 1; the indentation says that it belongs on line 3 | 1:1 opens here | hint: add a ) here, to close (g ...)"},
		{"no indentation", "(define (f x)\n(if (null? x)\n(cons (car x) (cdr x)\n(g x)))\n\n(f 1)",
			"3:22 a ) is missing in f, which opens on line 1; perhaps it belongs on line 3 | 1:1 opens here"},
		{"brackets in comments and strings", "(define (f x) ; :)\n  (g \"(\" #\\( #;(a) x\n  x)",
			"2:21 a ) is missing in f, which opens on line 1; the indentation says that it belongs on line 2 | 1:1 opens here"},
		{"swapped, so no hint", "(let ([a (f 1])) a)",
			"1:14 this ] closes a (, which needs a ) | 1:10 opened here"},
		{"a string of two lines is innocent", "(f \"a\nb\")\n(g \"c)\n(h \"d\")",
			"3:4 the string that starts here is never closed"},
		{"a curly quote", "(f \"a”)\n(g \"b\")",
			`1:4 the string that starts here is never closed | hint: a curly ” does not close a straight "`},
		{"a backslash", "(f \"c:\\\")\n",
			`1:4 the string that starts here is never closed | hint: \" is a quote inside the string; for a backslash, write \\`},
		{"inside out, with a # in a string", "(f \"a)\n(g \"#b\")",
			"1:4 the string that starts here is never closed"},
	} {
		if got := summary(firstError(test.text)); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestMisplaced(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"closed early", "(define (f n)\n  (if (= n 0))\n      1\n      (g n))",
			"2:14 this ) closes the if early, though lines 3 and 4 are indented inside it | 2:3 opened here | by the indentation, it belongs on line 4 | hint: move it to the end of line 4"},
		{"closed late", "(define (f n)\n  (if (= n 0\n      1\n      (g n))))",
			"2:13 the indentation says that (= ...) ends on line 2, but a ) is missing there | 2:7 opened here | line 4 has one too many | hint: move a ) from line 4 to here"},
		{"a clause swallows the next", "(define (f n)\n  (cond ((= n 0) 1\n        (else 2))))",
			"2:19 the indentation says that the list ends on line 2, but a ) is missing there | 2:9 opened here | line 3 has one too many | hint: move a ) from line 3 to here"},
		{"correct, with no indentation", "(define (f n)\n(if (= n 0)\n1\n(g n)))", ""},
		{"correct, with too much", "(define (f n)\n  (display n)\n           (newline))", ""},
		{"wrong, but indented as it is", "(define (f n)\n  (if (= n 0))\n  1\n  (g n))", ""},
	} {
		if got := summary(brackets.Misplaced(whole(test.text))); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}
