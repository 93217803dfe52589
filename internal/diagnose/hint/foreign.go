package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for what comes from other programming languages.

// foreignComment: // or /* at the start of a line.
func foreignComment(m *Mistake) *advice {
	if !m.at.Known() || !strings.HasPrefix(m.Name, "//") && !strings.HasPrefix(m.Name, "/*") {
		return nil
	}
	before := strings.TrimSpace(m.at.File.Text[m.at.File.Line(m.at.Line()).Start:m.at.Start])
	if before != "" && len(m.path) > 1 {
		return nil
	}
	return say("a comment starts with ; and runs to the end of its line")
}

// otherLanguage: a word of Python, Java, C or Lisp.
func otherLanguage(m *Mistake) *advice {
	switch m.Name {
	case "return":
		return say("Scheme has no return: a procedure gives the value of its last expression")
	case "==":
		return say("compare numbers with =, and anything else with equal?")
	case "!=", "/=", "<>":
		return say("write (not (= a b)) for numbers, or (not (equal? a b))")
	case "=<", "=>":
		return say("the = comes last: <= and >=")
	case "elif", "elseif", "elsif":
		return say("for more than two branches, use cond")
	case "then":
		return say("if has no then keyword: write (if test one other)")
	case "lang":
		if m.at.Known() && m.at.Start == m.at.File.Line(m.at.Line()).Start {
			return say("the line that chooses a language starts with #, as in #lang racket")
		}
	case "check-expect", "check-within", "check-error":
		return say("%s belongs to the teaching languages. Elsewhere, add (require test-engine/racket-tests), and end the file with (test)", m.Name)
	case "while":
		return say("Scheme has no while: repeat by recursion, or with a named let")
	}
	if m.Name == "//" && !m.isOperator() {
		return nil // it may be meant to divide, between two numbers
	}
	if ours := translation(m.Name); ours != "" {
		found := say("in Scheme this is written %s", ours)
		if !strings.HasPrefix(ours, "(") {
			found.fixing(m.at.Replace(ours)).orWords()
		}
		return found
	}
	return nil
}

func translation(word string) string {
	switch word {
	case "&&":
		return "and"
	case "!":
		return "not"
	case "%", "mod":
		return "modulo"
	case "^", "**", "pow":
		return "expt"
	case "//":
		return "quotient"
	case "def", "defun":
		return "(define (name parameter ...) body)"
	case "setq", "setf":
		return "set!"
	case "progn":
		return "begin"
	case "mapcar":
		return "map"
	case "True", "TRUE":
		return "#t"
	case "False", "FALSE":
		return "#f"
	}
	return ""
}

// A way is how Scheme does something for one kind of data.
type way struct {
	noun, name string
	kinds      program.Kinds
	dataLast   bool
}

func waysFor(name string) []way {
	switch strings.TrimSuffix(name, "?") {
	case "len", "size":
		return []way{{"list", "length", program.List, false}, {"string", "string-length", program.String, false}, {"vector", "vector-length", program.Other, false}}
	case "nth", "elt":
		return []way{{"list", "list-ref", program.List, false}, {"vector", "vector-ref", program.Other, false}}
	case "contains", "includes", "list-contains", "elem", "in":
		return []way{{"list", "member", program.List, true}, {"string", "string-contains?", program.String, false}}
	}
	return nil
}

// otherLibrary: len, nth or contains?, for which Scheme has a name for each kind of data.
func otherLibrary(m *Mistake) *advice {
	ways := waysFor(m.Name)
	if ways == nil || !m.needsProcedure() {
		return nil
	}
	found := say("for a list, Scheme's name for this is %s", ways[0].name)
	call, _ := m.path.Outer().Node().(*core.Call)
	if !m.isOperator() || len(call.Args) == 0 || len(call.Args) > 2 {
		return found
	}
	// Languages differ in where the data comes, so both orders are tried.
	for _, w := range slices.Backward(ways) {
		for i, data := range slices.Backward(call.Args) {
			args := slices.Concat([]core.Node{data}, call.Args[:i], call.Args[i+1:])
			if w.dataLast {
				slices.Reverse(args)
			}
			if m.Likely(data).Has(w.kinds) {
				found = instead(call.Span, "for a "+w.noun+", Scheme has %s", "(%s %s)", w.name, args).before(found)
			}
		}
	}
	return found
}
