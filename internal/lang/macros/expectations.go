package macros

import (
	"strings"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An expectation is one of the teaching languages' tests. It waits until the
// program has run, and then its judge gets each part as a procedure of no arguments.
type expectation struct {
	name, parts   string // a part in brackets may be left out, and one before ... repeated
	help, passing string
}

func expectationMacros() (macros []expand.Macro) {
	for _, e := range []expectation{
		{"check-expect", "actual expected", "Tests that two values are the same. They may hold no inexact number and no function.", "(+ 1 1) 2"},
		{"check-random", "actual expected", "Like check-expect, with the same random numbers for both.", "(random 9) (random 9)"},
		{"check-within", "actual expected tolerance", "Like check-expect, but numbers may differ by the tolerance.", "(sqrt 2) 1.41 0.01"},
		{"check-error", "expression [message]", "Tests that an expression fails, with DrRacket's message if one is given.", `(/ 1 0) "/: division by zero"`},
		{"check-member-of", "actual choice ...", "Tests that a value is one of the choices.", "(random 2) 0 1"},
		{"check-range", "actual low high", "Tests that a number is between two others, or is one of them.", "(random 9) 0 8"},
		{"check-satisfied", "actual predicate", "Tests that a function gives true for a value.", "3 odd?"},
	} {
		macros = append(macros, e.macro())
	}
	return macros
}

func (e expectation) macro() expand.Macro {
	return expand.Macro{
		Name: e.name, Title: "Tests", Usage: "(" + e.name + " " + e.parts + ")", Help: e.help,
		Example: "(" + e.name + " " + e.passing + ") => #<void>", Expand: e.expand,
	}
}

func (e expectation) expand(u *expand.Use) (*syntax.Node, error) {
	name, most := e.name, strings.Count(e.parts, " ")+1
	fewest := most - strings.Count(e.parts, "[") - strings.Count(e.parts, "...")
	if len(u.Args) < fewest || len(u.Args) > most && !strings.HasSuffix(e.parts, "...") {
		return nil, u.Malformed()
	}
	isLevel := u.Language().Forbids(language.TopLevelTests)
	if isLevel && !u.IsOutermost() {
		return nil, u.Errorf(u.Form, "a test belongs at the top level, but this %s is inside another form", name).
			WithHint("check the closing brackets before it")
	}
	parts := syntax.Nodes{quotedName(u, name), call(u, "%call-site"), u.Name("%judge-" + name)}
	for _, part := range u.Args {
		// Inside values, the part is no body: it can have no definition.
		parts = append(parts, thunkOf(u, syntax.Nodes{call(u, "values", part)}))
	}
	test := call(u, "%add-test!", parts...)
	if isLevel && u.IsInteractive() {
		return call(u, "begin", test, call(u, "%run-tests")), nil
	}
	return test, nil
}
