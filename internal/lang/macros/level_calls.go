package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func levelCalls() []expand.Macro {
	return []expand.Macro{
		{Name: "%app", Expand: expandLevelCall},
		{Name: "%reference", Expand: expandLevelReference},
		{
			Name: "%quote", Usage: "(quote datum)", Expand: expandLevelQuote,
			Help: "The datum itself, also written 'datum. In Beginning Student it is a name or ().", Example: "(quote a) => a",
		},
	}
}

// A definition is what a first-order level knows of a name that the program defined.
type definition struct {
	isFunction bool
	parameters int
}

// Exports implements expand.Info.
func (definition) Exports() []*syntax.Node { return nil }

// The language's names that are not functions, and its functions that start with two arguments.
var (
	levelConstants = []string{"empty", "null", "true", "false", "pi", "e", "eof"}
	operators      = []string{
		"+", "*", "/", "=", "string-append", "string=?", "string<?", "string>?", "string<=?", "string>=?",
		"string-ci=?", "string-ci<?", "string-ci>?", "string-ci<=?", "string-ci>=?",
	}
)

// definitionOf tells whether a name is a function, if that is known.
func definitionOf(u *expand.Use, name *syntax.Node) (known definition, found bool) {
	switch means := u.Meaning(name); means.Provenance {
	case expand.Local:
		return definition{}, true
	case expand.InLanguage:
		isConstant := slices.Contains(levelConstants, name.Name()) || isSignatureName(name.Name())
		return definition{isFunction: !isConstant, parameters: -1}, true
	default:
		known, found = means.Info.(definition)
		return known, found
	}
}

func isFunction(u *expand.Use, name *syntax.Node) bool {
	if !name.IsIdentifier() {
		return false
	}
	known, _ := definitionOf(u, name)
	return known.isFunction
}

// laterName makes the error for a name that only a later level has, or gives nil.
func laterName(u *expand.Use, name *syntax.Node) *source.Diagnostic {
	if u.Meaning(name).Provenance != expand.Nowhere {
		return nil
	}
	what := name.Name()
	if what == "quasiquote" {
		what = "a backquote"
	}
	return laterLevel(u, name, what, func(later *language.Language) bool { return u.LanguageHas(later, name.Name()) })
}

func expandLevelCall(u *expand.Use) (*syntax.Node, error) {
	if u.Wrapped() == nil || u.Wrapped().Span != u.Form.Span {
		return nil, u.Malformed() // it was written by hand
	}
	operator, given := u.Args[0], len(u.Args)-1
	if !operator.IsIdentifier() {
		if operator.Kind == syntax.List {
			return u.Wrapped(), forbidden(u, language.NamedFunctions, operator, "a call that starts with an expression")
		}
		if given > 0 && u.Language().Forbids(language.FirstOrder) {
			return nil, notFunction(u, "a value")
		}
		return u.Wrapped(), nil // which fails, with the usual advice
	}
	if problem := laterName(u, operator); problem != nil {
		return nil, problem
	}
	known, found := definitionOf(u, operator)
	switch name := operator.Name(); {
	case !found || !u.Language().Forbids(language.FirstOrder):
	case !known.isFunction:
		return nil, notFunction(u, "a variable")
	case known.parameters >= 0 && known.parameters != given:
		// In (size rest l) and (f n - 1), the count is wrong because a call lacks its brackets.
		if i := slices.IndexFunc(u.Args[1:], func(arg *syntax.Node) bool { return isFunction(u, arg) }); i >= 0 && given > known.parameters {
			return nil, notCalled(u, u.Args[1+i])
		}
		return nil, u.Errorf(u.Form, "%s takes %s, but this call has %s", name, english.Count(known.parameters, "argument"), english.CountOrNo(given, "argument"))
	case known.parameters < 0 && given < 2 && u.Language().Forbids(language.TwoOperands) && slices.Contains(operators, name):
		return call(u, "%too-few", append(syntax.Nodes{quotedName(u, name)}, u.Args[1:]...)...), nil
	}
	return u.Wrapped(), nil
}

// notFunction makes the error for a call that starts with a value or a variable.
func notFunction(u *expand.Use, what string) *source.Diagnostic {
	operator, rest := u.Args[0], u.Args[1:]
	text := operator.Span.Text()
	problem := u.Errorf(operator, "a function must follow the opening bracket, but %s is %s", text, what)
	switch {
	case len(rest) == 0:
		return problem.WithHint("for its value, write %s with no brackets", text).WithFix(u.Form.Span.Replace(text))
	case isFunction(u, rest[0]):
		return problem.WithHint("the function comes first: (%s %s ...)", rest[0].Name(), text)
	case !operator.IsIdentifier():
		return problem.WithHint("for a list, write (list %s ...)", text).WithFix(operator.Span.Before("list "))
	case len(rest) == 1 && isFunction(u, u.NameLike(operator, text+"?")):
		return problem.WithHint("the function that asks is %s?, with a question mark", text).WithFix(operator.Span.After("?"))
	case u.LanguageHas(u.Language(), text) && u.Meaning(operator).Provenance == expand.Local:
		return problem.WithHint("the parameter %s hides the built-in. Give it another name", text)
	case u.Meaning(operator).Provenance == expand.Local:
		return problem.WithHint("a parameter that is a function comes with Intermediate Student")
	}
	return problem
}

func notCalled(u *expand.Use, name *syntax.Node) *source.Diagnostic {
	return u.Errorf(name, "%s is a function, so it needs an opening bracket before it", name.Name()).
		WithHint("call it, as (%s ...); a function as a value comes with Intermediate Student", name.Name())
}

func expandLevelReference(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) != 1 || !u.Args[0].IsIdentifier() {
		return nil, u.Malformed()
	}
	name := u.Args[0]
	if problem := laterName(u, name); problem != nil {
		return nil, problem
	}
	if !isFunction(u, name) || !u.Language().Forbids(language.FirstOrder) || mayTakeFunction(u, name) {
		return name, nil
	}
	return nil, notCalled(u, name)
}

// mayTakeFunction reports whether a name is being called, or is given to a teachpack, or was not written at all.
func mayTakeFunction(u *expand.Use, name *syntax.Node) bool {
	form, isLibrarys := u.Around()
	switch {
	case isLibrarys || !name.Span.Known():
		return true
	case form == nil || form.Head() == nil:
		return false
	}
	operator := u.Meaning(form.Head())
	return form.Head() == name || operator.Provenance == expand.Required && !operator.IsForm && operator.Info == nil
}

func expandLevelQuote(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 1 && !u.Args[0].IsIdentifier() && !isListOf(u.Args[0], 0) {
		if err := forbidden(u, language.NoQuotedLists, u.Form, "a quote of anything but a name or ()"); err != nil {
			return nil, err
		}
	}
	return u.As("quote", u.Args...), nil
}
