package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func levelBinders() []expand.Macro {
	macros := []expand.Macro{
		{
			Name: "%lambda", Usage: "(lambda (parameter ...) expression)", Expand: expandLevelLambda,
			Help: "A function. Before Intermediate Student with Lambda, it stands only in a definition.", Example: "((lambda (n) (* 2 n)) 4) => 8",
		},
		{
			Name: "%local", Usage: "(local [definition ...] expression)", Expand: expandLevelLocal,
			Help: "The expression's value, with definitions that only it can see.", Example: "(local [(define n 2)] (* n n)) => 4",
		},
		{
			Name: "%recur", Usage: "(recur name ([parameter expression] ...) expression)", Expand: expandRecur,
			Help: "Defines a function and calls it at once.", Example: "(recur sum ([n 3]) (if (= n 0) 0 (+ n (sum (- n 1))))) => 6",
		},
		{
			Name: "%set!", Usage: "(set! name expression)", Expand: expandLevelSet,
			Help: "Gives a variable a new value.", Example: "(let ([n 1]) (begin (set! n 2) n)) => 2",
		},
	}
	for _, let := range [][2]string{{"let", "all at once"}, {"let*", "one by one"}, {"letrec", "which may use each other"}} {
		macros = append(macros, expand.Macro{
			Name: "%" + let[0], Usage: "(" + let[0] + " ([name expression] ...) expression)", Expand: expandLevelLet,
			Help: "The last expression's value, with names for values, " + let[1] + ".", Example: "(" + let[0] + " ([n 2]) (* n n)) => 4",
		})
	}
	return macros
}

// needsOneExpression checks a body.
func needsOneExpression(u *expand.Use, body syntax.Nodes) error {
	if len(body) <= 1 {
		return nil // the standard form says what is missing
	}
	problem := u.Errorf(body[1], "a body is one expression, but this comes after it")
	if isLevels(u, body[0], "define", "define-struct") {
		return u.Errorf(body[0], "a definition belongs at the top level or in a local").
			WithHint("move it out of the function or, from Intermediate Student on, write (local [(define ...)] ...)")
	}
	return problem.WithHint("check the brackets of the expression before it")
}

// needsFunction checks a function's parameters, which are written in header, and its body.
func needsFunction(u *expand.Use, header *syntax.Node, parameters, body syntax.Nodes) error {
	if !header.IsList() {
		return u.Expected(header, "the parameters' names in brackets")
	}
	if len(parameters) == 0 {
		if err := forbidden(u, language.Parameters, header, "a function with no parameters"); err != nil {
			return err
		}
	}
	if err := needsVariables(u, parameters...); err != nil {
		return err
	}
	return needsOneExpression(u, body)
}

// namedLambda checks a lambda that may stand where it does, and makes it the standard one.
func namedLambda(u *expand.Use, form *syntax.Node) (*syntax.Node, error) {
	standard := *form
	standard.Items = append(syntax.Nodes{u.Name("lambda")}, form.Items[1:]...)
	if len(form.Items) < 2 {
		return &standard, nil
	}
	return &standard, needsFunction(u, form.Items[1], form.Items[1].Items, form.Items[2:])
}

func expandLevelLambda(u *expand.Use) (*syntax.Node, error) {
	if err := forbidden(u, language.NamedFunctions, u.Form, "a lambda outside a definition"); err != nil {
		return nil, err
	}
	return namedLambda(u, u.Form)
}

func expandLevelLocal(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 || !u.Args[0].IsList() {
		return u.As("local", u.Args...), nil
	}
	definitions := *u.Args[0]
	definitions.Items = signaturesLast(u, definitions.Items)
	return u.As("local", &definitions, u.Args[1]), needsOneExpression(u, u.Args[1:])
}

func expandLevelLet(u *expand.Use) (*syntax.Node, error) {
	name := u.Remembered().Macro
	if len(u.Args) < 2 {
		return u.As(name, u.Args...), nil
	}
	if u.Args[0].IsIdentifier() && len(u.Args) > 2 && name == "let" {
		if err := forbidden(u, language.Unchanging, u.Args[0], "a let with a name"); err != nil {
			return nil, err
		}
		return expandRecur(u)
	}
	bindings := *u.Args[0]
	bindings.Items = slices.Clone(bindings.Items)
	for i, written := range bindings.Items {
		if isListOf(written, 2) && isLevels(u, written.Items[1], "lambda", "λ") {
			function, err := namedLambda(u, written.Items[1])
			if err != nil {
				return nil, err
			}
			binding := *written
			binding.Items, bindings.Items[i] = syntax.Nodes{written.Items[0], function}, &binding
		}
	}
	return u.As(name, &bindings, u.Args[1]), needsOneExpression(u, u.Args[1:])
}

func expandRecur(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 3 || !u.Args[0].IsIdentifier() {
		return nil, u.Malformed()
	}
	return u.As("let", u.Args...), needsOneExpression(u, u.Args[2:])
}

// assigned is the result of a level's set!. Unlike the standard one, it is shown.
type assigned struct{ value.Header }

func (*assigned) TypeName() string            { return "void" }
func (*assigned) Weigh(*value.Census)         {}
func (*assigned) Printed(printer.Mode) string { return "(void)" }

func expandLevelSet(u *expand.Use) (*syntax.Node, error) {
	return call(u, "begin", u.As("set!", u.Args...), u.Literal(value.Of(new(assigned)))), nil
}
