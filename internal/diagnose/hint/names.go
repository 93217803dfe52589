package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for a name that is not defined.

func named(vars []*core.Var, name string) *core.Var {
	for _, v := range vars {
		if !v.Generated && v.Name.String() == name {
			return v
		}
	}
	return nil
}

// boundBySameLet: (let ([a 1] [b a]) ...).
func boundBySameLet(m *Mistake) *advice {
	for path := m.path; len(path) > 1; path = path.Outer() {
		let, ok := path.Outer().Node().(*core.Let)
		if !ok || let.Generated {
			continue
		}
		user := slices.IndexFunc(let.Bindings, func(b core.Binding) bool { return b.Init == path.Node() })
		binder := slices.IndexFunc(let.Bindings, func(b core.Binding) bool { return named(b.Vars, m.Name) != nil })
		if user < 0 || binder < 0 {
			continue
		}
		at := named(let.Bindings[binder].Vars, m.Name).Span
		_, inLambda := path.Node().(*core.Lambda)
		switch {
		case binder < user:
			return say("%s is bound by this same let, whose names are seen only in its body. Use let*", m.Name).marking(at, "bound here")
		case inLambda:
			return say("%s is bound by this same let. For procedures that call themselves or each other, use letrec", m.Name).marking(at, "bound here")
		case binder > user:
			return say("%s is bound further down this same let. Put its binding first, and use let*", m.Name).marking(at, "bound here")
		}
	}
	return nil
}

// outOfScope: the name is a local variable of a part of the program that has ended.
func outOfScope(m *Mistake) *advice {
	if len(m.path) == 0 {
		return nil
	}
	found := localsNamed(m.Name, []program.Form{{Node: m.path[0]}})
	// Elsewhere in the program, only an inner definition is likely to be the one that was meant.
	elsewhere := len(found) == 0
	if elsewhere {
		found = localsNamed(m.Name, m.Forms)
	}
	if len(found) != 1 {
		return nil
	}
	binder := found[0].Node()
	let, isLet := binder.(*core.Let)
	if slices.Contains(m.path, binder) || elsewhere && (!isLet || let.Kind != core.Defines) {
		return nil
	}
	at := named(core.Binds(binder), m.Name).Span
	return say("the %s on %s exists only inside %s", m.Name, phrase.Line(at, m.at.File), scopeName(found[0])).marking(at, "bound here")
}

// localsNamed gives the paths to the first two nodes that bind a name.
func localsNamed(name string, forms []program.Form) (binders []program.Path) {
	for _, form := range forms {
		program.Walk(form.Node, func(path program.Path) bool {
			if named(core.Binds(path.Node()), name) != nil {
				binders = append(binders, slices.Clone(path))
			}
			return len(binders) < 2
		})
	}
	return binders
}

func scopeName(binder program.Path) string {
	switch n := binder.Node().(type) {
	case *core.Lambda:
		return nameOf(n)
	case *core.Let:
		if lambda, ok := binder.Outer().Node().(*core.Lambda); ok && n.Kind == core.Defines {
			return nameOf(lambda)
		}
		if n.Kind == core.Defines || n.Generated {
			return "the form that binds it"
		}
	}
	return "its let"
}

func nameOf(lambda *core.Lambda) string {
	if name := lambda.Name.String(); name != "" {
		return name
	}
	return "the lambda"
}

// missingSpace: n-1, or (*n 2).
func missingSpace(m *Mistake) *advice {
	isOperand := func(text string) bool {
		return text != "" && (strings.Trim(text, "0123456789") == "" || named(m.path.Locals(), text) != nil)
	}
	for i, operator := range m.Name {
		if !strings.ContainsRune("+-*/<>=", operator) || !isOperand(m.Name[i+1:]) {
			continue
		}
		left, right := m.Name[:i], m.Name[i+1:]
		switch {
		case left == "" && m.isOperator():
			return say("put a space between %c and %s", operator, right)
		case left == "" && operator == '-':
			return say("%s is read as one name. To negate %s, write (- %s)", m.Name, right, right)
		case isOperand(left) && !isWordPair(left, operator, right):
			return say("with no spaces, %s is read as one name. Write (%c %s %s)", m.Name, operator, left, right)
		}
	}
	return nil
}

// isWordPair reports whether a hyphen joins two words, as in row-count, which is a likely name.
func isWordPair(left string, operator rune, right string) bool {
	return operator == '-' && len(left) > 1 && len(right) > 1 && (right[0] < '0' || right[0] > '9')
}

// isOperator reports whether the node at fault comes first in a call.
func (m *Mistake) isOperator() bool {
	call, ok := m.path.Outer().Node().(*core.Call)
	return ok && call.Procedure == m.path.Node()
}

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
	case "while":
		return say("Scheme has no while: repeat by recursion, or with a named let")
	}
	if m.Name == "//" && !m.isOperator() {
		return nil // it may be meant to divide, between two numbers
	}
	if ours := translation(m.Name); ours != "" {
		return say("in Scheme this is written %s", ours)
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

// unquotedNames: (a b c), given to a procedure, where none of the names is defined.
func unquotedNames(m *Mistake) *advice {
	list, ok := m.path.Outer().Node().(*core.Call)
	_, isArgument := m.path.Outer().Outer().Node().(*core.Call)
	_, isDefined := m.path.Outer().Outer().Node().(*core.Define)
	if !ok || !m.isOperator() || len(list.Args) < 2 || !isArgument && !isDefined {
		return nil
	}
	for _, item := range list.Args {
		if !m.IsUnbound(item) {
			return nil
		}
	}
	return say("none of these names is defined. For a list of symbols, write '%s", phrase.Code(list))
}

// setBeforeDefine: (set! total 0), to make a variable.
func setBeforeDefine(m *Mistake) *advice {
	if !m.at.Known() {
		return nil
	}
	_, assigns := m.path.Node().(*core.SetGlobal)
	if !assigns && !strings.HasSuffix(m.at.File.Text[:m.at.Start], "(set! ") {
		return nil
	}
	return say("set! only changes a variable that exists. Make it first, with (define %s ...)", m.Name)
}
