package brackets_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/brackets"
	"github.com/shido-scheme/shido/internal/source"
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
		"missing-close": "",
		"extra-close":   "",
		"wrong-bracket": "",
		"open-string":   "",
	} {
		text, err := os.ReadFile("../../testdata/mistakes/" + name + ".scm")
		if got := summary(firstError(string(text))); err != nil || got != want {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, want)
		}
	}
}

func TestDiagnoses(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"missing in a test", "(define (f x)\n  (if (null? x\n      0\n      1))", ""},
		{"two missing", "(define (f x)\n  (g (h x)\n\n(f 1)", ""},
		{"missing before a square one", "(let ([a (f 1]\n      [b 2])\n  a)", ""},
		{"on one line, in no certain place", "(f (g 1 2)", ""},
		{"opener missing", "(define (f x)\n  if (null? x)\n      0\n      1))", ""},
		{"first opener missing", "define (f x)\n  x)", ""},
		{"opener doubled", "(define (f x)\n  ((cons x\n         x))", ""},
		{"extra at the end", "(define (f x)\n  (* x x)))\n", ""},
		{"nothing before", "))", ""},
		{"tabs", "(define (f x)\n\t(cond\n\t\t((null? x) 0\n\t\t(else 1)))\n", ""},
		{"closers on their own lines", "(define (f x)\n  (if (null? x)\n    (g x\n    1\n  )\n)\n", ""},
		{"no indentation", "(define (f x)\n(if (null? x)\n(cons (car x) (cdr x)\n(g x)))\n\n(f 1)", ""},
		{"brackets in comments and strings", "(define (f x) ; :)\n  (g \"(\" #\\( #;(a) x\n  x)", ""},
		{"swapped, so no hint", "(let ([a (f 1])) a)", ""},
		{"a string of two lines is innocent", "(f \"a\nb\")\n(g \"c)\n(h \"d\")", ""},
		{"a curly quote", "(f \"a”)\n(g \"b\")", ""},
		{"a backslash", "(f \"c:\\\")\n", ""},
		{"inside out, with a # in a string", "(f \"a)\n(g \"#b\")", ""},
	} {
		if got := summary(firstError(test.text)); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestMisplaced(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"closed early", "(define (f n)\n  (if (= n 0))\n      1\n      (g n))", ""},
		{"closed late", "(define (f n)\n  (if (= n 0\n      1\n      (g n))))", ""},
		{"a clause swallows the next", "(define (f n)\n  (cond ((= n 0) 1\n        (else 2))))", ""},
		{"correct, with no indentation", "(define (f n)\n(if (= n 0)\n1\n(g n)))", ""},
		{"correct, with too much", "(define (f n)\n  (display n)\n           (newline))", ""},
		{"wrong, but indented as it is", "(define (f n)\n  (if (= n 0))\n  1\n  (g n))", ""},
	} {
		if got := summary(brackets.Misplaced(whole(test.text))); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}
