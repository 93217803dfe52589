package expand

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// This file explains forms whose parts are wrong. A hint shows the user's own
// text put right, and only where that text leaves no doubt.

// shownBindings is as many bindings as a hint rewrites.
const shownBindings = 6

func badBindingList(u *Use, found *syntax.Node) error {
	problem := u.Expected(found, "a list of bindings")
	if name := u.Args[0]; name.IsIdentifier() && len(u.Args) > 1 && !u.Args[1].IsList() {
		init := u.Args[1]
		if init.Name() == "=" && len(u.Args) > 2 {
			init = u.Args[2]
		}
		problem = problem.WithHint("write (%s ([%s %s]) ...)", u.macro.Name, show(name), show(init))
	}
	return problem
}

// badBinding explains item i of the list of bindings, args[0].
func badBinding(u *Use, args []*syntax.Node, i int, multiple bool) error {
	bindings := args[0].Items
	binding := bindings[i]
	opening := showAll(u.Form.Items[:len(u.Form.Items)-len(args)])
	switch {
	case multiple && len(bindings) == 2 && isNameList(bindings[0]):
		return unbracketedBindings(u, args[0]).WithHint("write (%s ([%s]) ...)", opening, showAll(bindings))
	case multiple:
		return u.Expected(binding, "a binding such as [(name ...) expression]")
	case binding.IsIdentifier() && i == 0 && areOnlyNames(u, args):
		return u.Errorf(args[0], "each name that %s binds needs a value", u.macro.Name).
			WithHint("give each its value at once: (%s ([%s value] ...) ...)", opening, show(binding))
	case binding.IsIdentifier() && i == 0 && isAlternating(bindings):
		pairs := slices.Concat(bindings, strayBindings(u, args[1:]))
		var fix source.Fix
		for pair := range slices.Chunk(bindings, 2) {
			if len(pairs) == len(bindings) {
				fix = append(fix, bracket(pair, "[", "]")...)
			}
		}
		return unbracketedBindings(u, args[0]).WithHint("write (%s (%s) ...)", opening, bracketPairs(pairs)).WithFix(fix...)
	case len(args) == 1 && i == len(bindings)-1 && i > 0:
		return u.Errorf(binding, "%s is not a binding, and this %s has no body", show(binding), u.macro.Name).
			WithHint("close the list of bindings before it")
	case binding.Head() == nil || binding.Tail != nil:
		return u.Expected(binding, "a binding such as [name value]")
	case len(binding.Items) == 1:
		return u.withUsage(u.Errorf(binding, "this binding gives %s no value", show(binding.Head())))
	}
	problem := u.Errorf(binding, "a binding has a name and one value, but %s has %d values", show(binding.Head()), len(binding.Items)-1)
	if len(binding.Items) == 3 && binding.Items[1].Name() == "=" {
		problem = problem.WithHint("leave out the =, as in [%s %s]", show(binding.Items[0]), show(binding.Items[2]))
	}
	return u.withUsage(problem)
}

// areOnlyNames tells (let (low high) ...), which declares two names, from (let (low start) ...).
func areOnlyNames(u *Use, args []*syntax.Node) bool {
	names := args[0].Items
	if !isNameList(args[0]) || len(names)%2 == 1 {
		return isNameList(args[0])
	}
	second := names[1]
	isBound := u.x.resolve(second).origin != free || u.Has(second.Name())
	return !isBound || strings.Contains(u.Form.Span.Text(), "(set! "+second.Name()+" ")
}

// bracket gives the edits that put brackets round some forms.
func bracket(forms []*syntax.Node, before, after string) source.Fix {
	return forms[0].Span.To(forms[len(forms)-1].Span).Wrap(before, after)
}

// asClause advises to put brackets round some parts of a cond. If the else
// has none either, the edit does so for all the clauses that follow.
func asClause(u *Use, at *syntax.Node, from, to int) *source.Diagnostic {
	fix, rest := bracket(u.Args[from:to], "[", "]"), u.Args[to:]
	if len(rest) > 0 && len(rest)%2 == 0 && u.Is(rest[len(rest)-2], "else") {
		for pair := range slices.Chunk(rest, 2) {
			fix = append(fix, bracket(pair, "[", "]")...)
		}
	}
	return u.Errorf(at, "each clause of cond needs brackets round its test and its result").
		WithHint("write [%s]", showAll(u.Args[from:to])).WithFix(fix...)
}

func unbracketedBindings(u *Use, list *syntax.Node) *source.Diagnostic {
	return u.Errorf(list, "each binding of %s needs its own brackets, inside those of the list", u.macro.Name)
}

// strayBindings gives the names and values in the (b 2) of (let (a 1) (b 2) ...).
func strayBindings(u *Use, body []*syntax.Node) (pairs []*syntax.Node) {
	for ; len(body) > 1 && body[0].Head() != nil && len(body[0].Items) == 2; body = body[1:] {
		if name := u.LibraryName(body[0].Head()); name == "" || u.Has(name) {
			break
		}
		pairs = append(pairs, body[0].Items...)
	}
	return pairs
}

// isAlternating reports whether forms go name, value, name, value.
func isAlternating(forms []*syntax.Node) bool {
	for i := 0; i < len(forms); i += 2 {
		if !forms[i].IsIdentifier() {
			return false
		}
	}
	return len(forms)%2 == 0
}

func isNameList(form *syntax.Node) bool {
	return form.IsList() && !slices.ContainsFunc(form.Items, func(item *syntax.Node) bool { return !item.IsIdentifier() })
}

func bracketPairs(forms []*syntax.Node) string {
	var pairs []string
	for pair := range slices.Chunk(forms, 2) {
		if len(pairs) == shownBindings {
			pairs = append(pairs, "...")
			break
		}
		pairs = append(pairs, "["+showAll(pair)+"]")
	}
	return strings.Join(pairs, " ")
}

func badDoVariable(u *Use, found *syntax.Node) error {
	problem := u.Expected(found, "a variable such as [name start step]")
	if parts := u.Args[0].Items; found == parts[0] && found.IsIdentifier() && (len(parts) == 2 || len(parts) == 3) {
		problem = problem.WithHint("each variable needs its own brackets: (do ([%s]) ...)", showAll(parts)).WithFix(bracket(parts, "[", "]")...)
	}
	return problem
}

// badCondClause explains the first of cond's parts that can't be a clause.
func (x *expansion) badCondClause(u *Use, i int) error {
	part, isLast := u.Args[i], i == len(u.Args)-1
	if x.is(part, "else") && !isLast {
		if i >= 2 && x.isCall(u.Args[i-2]) {
			return asClause(u, u.Args[i-2], i-2, i)
		}
		return asClause(u, part, i, len(u.Args))
	}
	if i == 0 {
		if !isLast && (!x.isCondClause(u.Args[1]) || x.isCall(u.Args[1])) {
			return asClause(u, part, 0, 2)
		}
		return u.Expected(part, "a clause such as [test result]")
	}
	switch previous := u.Args[i-1]; {
	case len(previous.Items) == 1:
		return u.Errorf(previous, "this clause of cond closes before its result").
			WithHint("write [%s %s]", show(previous.Items[0]), show(part))
	case x.isCall(previous):
		return asClause(u, previous, i-1, i+1)
	case isLast && !x.is(previous.Items[0], "else") && !x.is(part, "else"):
		return u.Expected(part, "a clause such as [test result]").WithHint("if it is the result in all other cases, write [else %s]", show(part)).
			WithFix(part.Span.Wrap("[else ", "]")...)
	}
	return u.Expected(part, "a clause such as [test result]")
}

// isCall tells a bare test such as (null? lst) from a clause such as [done 0].
func (x *expansion) isCall(form *syntax.Node) bool {
	head := form.Head()
	if head == nil || x.is(head, "else") {
		return false
	}
	return strings.HasSuffix(head.Name(), "?") || x.library.has(x.libraryName(head))
}

func badIf(u *Use) error {
	problem := u.wrongCount("a test and two branches")
	if len(u.Args) < 4 {
		return problem
	}
	parts := slices.DeleteFunc(slices.Clone(u.Args), func(part *syntax.Node) bool { return u.Is(part, "then") || u.Is(part, "else") })
	if len(parts) == 3 {
		return problem.WithHint("if has no words between its parts: (if %s)", showAll(parts))
	}
	if len(u.Args) == 5 && isComparison(u.LibraryName(u.Args[1])) {
		return problem.WithHint("the test needs its own brackets, with the operator first: (%s %s %s)", show(u.Args[1]), show(u.Args[0]), show(u.Args[2]))
	}
	if test := u.Args[:len(u.Args)-2]; isComparison(u.LibraryName(test[0])) || strings.HasSuffix(u.LibraryName(test[0]), "?") && u.Has(test[0].Name()) {
		return problem.WithHint("the test needs its own brackets: (%s)", showAll(test)).WithFix(bracket(test, "(", ")")...)
	}
	problem.Related = []source.Label{{Span: u.Args[3].Span, Text: "this comes after both branches"}}
	return problem
}

func isComparison(name string) bool {
	return slices.Contains([]string{"=", "<", ">", "<=", ">=", "eq?", "equal?"}, name)
}

// badDefinition explains (define name) and (define name a b ...).
func badDefinition(u *Use) error {
	name := show(u.Args[0])
	if len(u.Args) == 1 {
		return u.withUsage(u.Errorf(u.Form, "this define gives %s no value", name))
	}
	problem := u.Errorf(u.Form, "define gives %s one value, but %d expressions follow the name", name, len(u.Args)-1)
	switch second := u.Args[1]; {
	case second.Name() == "=" && len(u.Args) == 3:
		return problem.WithHint("leave out the =, as in (define %s %s)", name, show(u.Args[2])).WithFix(second.Span.To(u.Args[2].Span.Before("").Span).Replace(""))
	case u.Is(second, "lambda") || u.Is(second, "λ"):
		return problem.WithHint("lambda needs its own brackets: (define %s (%s ...))", name, showAll(u.Args[1:3])).WithFix(bracket(u.Args[1:], "(", ")")...)
	case isNameList(second) && second.QuoteMark() == "" && !u.x.isCall(second):
		header := slices.Concat(u.Args[:1], second.Items)
		return problem.WithHint("a procedure's name goes inside the brackets: (define (%s) ...)", showAll(header))
	}
	return u.withUsage(problem)
}

func badParameter(u *Use, found *syntax.Node) error {
	problem := u.Expected(found, "a parameter's name")
	switch prefix := found.QuoteMark(); {
	case u.Form.Mark != nil: // the user wrote no list of parameters
	case prefix == ",":
		problem.Hint = "separate parameters with spaces, not commas"
	case prefix == "'" && found.Items[1].IsIdentifier():
		problem = problem.WithHint("write %s without the quote", show(found.Items[1]))
	case isNameList(found) && len(found.Items) > 0:
		problem = problem.WithHint("write %s without the inner brackets", showAll(found.Items))
	case found.Kind == syntax.Atom || prefix == "'":
		problem.Hint = "parameters are names, not patterns; test for " + show(found) + " in the body"
	}
	return problem
}

func (x *expansion) badAssignment(u *Use) error {
	problem := u.Expected(u.Args[0], "a variable's name")
	if place := u.Args[0]; place.Head() != nil {
		setter := ""
		switch name := x.libraryName(place.Head()); name {
		case "car", "cdr", "mcar", "mcdr":
			setter = "set-" + name + "!"
		case "vector-ref", "string-ref", "hash-ref":
			setter = strings.TrimSuffix(name, "ref") + "set!"
		default:
			return problem
		}
		problem = problem.WithHint("write (%s %s %s)", setter, showAll(place.Items[1:]), show(u.Args[1]))
	}
	return problem
}
