package hint

import (
	"iter"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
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
			return say("%s is bound by this same let, whose names are seen only in its body. Use let*", m.Name).
				marking(at, "bound here").fixing(renameLet(let, "let*")...).orWords()
		case inLambda:
			return say("%s is bound by this same let. For procedures that call themselves or each other, use letrec", m.Name).
				marking(at, "bound here").fixing(renameLet(let, "letrec")...).orWords()
		case binder > user:
			return say("%s is bound further down this same let. Put its binding first, and use let*", m.Name).marking(at, "bound here")
		}
	}
	return nil
}

// renameLet gives the edit that makes a plain let another kind, or nothing.
func renameLet(let *core.Let, kind string) source.Fix {
	if text := let.Span.Text(); !strings.HasPrefix(text, "(let ") {
		return nil
	}
	return source.Fix{source.Span{File: let.Span.File, Start: let.Span.Start + 1, End: let.Span.Start + len("(let")}.Replace(kind)}
}

// notProvided: a required file defines the name, and keeps it to itself.
func notProvided(m *Mistake) *advice {
	for _, form := range m.Forms {
		define, ok := form.Node.(*core.Define)
		if !ok || !define.Span.InProgram() || !m.at.Known() || define.Span.File.Name == m.at.File.Name || form.Space == core.TopLevel {
			continue
		}
		for _, name := range define.Names {
			if name.Global.Name.String() != m.Name {
				continue
			}
			provide := "(provide " + m.Name + ")"
			if kind, _ := m.TypeOf(name); kind != nil && strings.Contains(define.Span.Text(), "struct") {
				provide = "(provide (struct-out " + kind.Name + "))"
			}
			return say("%s defines %s but does not provide it. Add %s there", define.Span.File.Name, m.Name, provide).
				marking(name.Span, "defined here").fixing(define.Span.Before(provide + "\n"))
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
			return say("put a space between %c and %s", operator, right).fixing(m.at.Replace(string(operator) + " " + right)).orWords()
		case left == "" && operator == '-':
			return instead(m.at, m.Name+" is read as one name. To negate "+right+", write %s", "(- %s)", right).orWords()
		case isOperand(left) && !isWordPair(left, operator, right):
			return instead(m.withBrackets(), "with no spaces, "+m.Name+" is read as one name. Write %s", "(%s %s %s)", string(operator), left, right).orWords()
		}
	}
	return nil
}

// withBrackets gives the place of the mistake, with the brackets round it if it is alone in them.
func (m *Mistake) withBrackets() source.Span {
	if call, ok := m.path.Outer().Node().(*core.Call); ok && len(call.Args) == 0 {
		return call.Span
	}
	return m.at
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
	return instead(list.Span, "none of these names is defined. For a list of symbols, write %s", "'%s", list)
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

// structName: make-point, get-x or set-point-x!, for a struct that has no such name.
func structName(m *Mistake) *advice {
	for kind, use := range m.types() {
		has := func(name string) bool { _, found := kind.Procedures[value.Intern(name)]; return found }
		for _, constructor := range []string{kind.Name, "make-" + kind.Name} {
			if has(constructor) && slices.Contains([]string{kind.Name, "make-" + kind.Name, "new-" + kind.Name}, m.Name) {
				return instead(m.at, use.Macro+" names its constructor %s", "%s", constructor).orWords()
			}
		}
		for _, field := range kind.Fields {
			accessor := kind.Name + "-" + field
			switch {
			case !has(accessor):
			case m.Name == "set-"+accessor+"!":
				end := source.Span{File: use.Form.Span.File, Start: use.Form.Span.End - 1, End: use.Form.Span.End}
				return say("a struct has setters only if it is #:mutable. Add that after its fields").
					marking(use.Form.Span, "not mutable").fixing(end.Before(" #:mutable")).orWords()
			case m.isOperator() && slices.Contains([]string{field, "get-" + field, kind.Name + "." + field, kind.Name + "_" + field}, m.Name):
				return instead(m.at, "the procedure that reads this field is named %s", "%s", accessor)
			}
		}
	}
	return nil
}

// types gives the program's structs, in the order of the text.
func (m *Mistake) types() iter.Seq2[*core.Type, *core.MacroUse] {
	return func(yield func(*core.Type, *core.MacroUse) bool) {
		for _, form := range m.Forms {
			if define, ok := form.Node.(*core.Define); ok && len(define.Names) > 1 {
				if kind, use := m.TypeOf(define.Names[0]); kind != nil && use.Form.Span.InProgram() && !yield(kind, use) {
					return
				}
			}
		}
	}
}

// dottedName: p.x, or lst.length.
func dottedName(m *Mistake) (found *advice) {
	owner, field, _ := strings.Cut(m.Name, ".")
	if field == "" || !slices.Contains(m.ownNames(), owner) {
		return nil
	}
	const words = "a dot is part of a name. The procedure comes first, in brackets: %s"
	if program.Accepts(m.LibraryArities(field), 1) {
		found = instead(m.withBrackets(), words, "(%s %s)", field, owner)
	}
	if slices.Contains(m.LibraryNames(), "posn-"+field) {
		found = instead(m.withBrackets(), words, "(posn-%s %s)", field, owner)
	}
	for kind := range m.types() {
		if slices.Contains(kind.Fields, field) {
			found = instead(m.withBrackets(), words, "(%s-%s %s)", kind.Name, field, owner).before(found)
		}
	}
	return found
}
