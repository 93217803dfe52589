package macros

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A check is one of rackunit's. It is a macro so that an error in its arguments
// fails the one test, and not the whole program. Its judge is in the prelude.
type check struct {
	suffix, parameters, judge string
	help, passing             string // passing is arguments for the example
	hasShortcut               bool   // test-equal? is check-equal? in a test case of its own
}

var checks = []check{
	{"-equal?", "actual expected", "%judge-equal", "Checks that two values are equal?.", "(list 1) '(1)", true},
	{"-eqv?", "actual expected", "%judge-eqv", "Checks that two values are eqv?.", "(+ 1 1) 2", true},
	{"-eq?", "actual expected", "%judge-eq", "Checks that two values are eq?.", "'a 'a", true},
	{"-not-equal?", "actual other", "%judge-not-equal", "Checks that two values are not equal?.", "1 2", false},
	{"-not-eqv?", "actual other", "%judge-not-eqv", "Checks that two values are not eqv?.", "1 1.0", false},
	{"-not-eq?", "actual other", "%judge-not-eq", "Checks that two values are not eq?.", "(list 1) (list 1)", false},
	{"-true", "actual", "%judge-true", "Checks that a value is #t.", "(odd? 1)", true},
	{"-false", "actual", "%judge-false", "Checks that a value is #f.", "(odd? 2)", true},
	{"-not-false", "actual", "%judge-not-false", "Checks that a value is not #f.", "(memv 1 '(1))", true},
	{"-pred", "predicate actual", "%judge-predicate", "Checks that a value satisfies a predicate.", "odd? 1", true},
	{"-=", "actual expected tolerance", "%judge-near", "Checks that two numbers differ by at most the tolerance.", "3.14 pi 0.01", true},
	{"-within", "actual expected tolerance", "%judge-within", "Like check-equal?, but numbers inside may differ by the tolerance.",
		"'(1.01) '(1) 0.1", true},
	{"-exn", "predicate-or-regexp thunk", "%judge-raises", "Checks that calling thunk raises what is described.",
		"exn:fail? (lambda () (car '()))", true},
	{"-not-exn", "thunk", "%judge-raises-nothing", "Checks that calling thunk raises nothing.", "(lambda () 1)", true},
	{"-regexp-match", "pattern string", "%judge-regexp", "Checks that a string matches a regular expression.", `#rx"b+" "abba"`, false},
	{"", "compare actual expected", "%judge-by", "Checks that (compare actual expected) is true.", "< 1 2", false},
}

func checkMacros() []expand.Macro {
	macros := slices.Grow(slices.Clone(testMacros), 2*len(checks))
	for _, c := range checks {
		name := "check" + c.suffix
		macros = append(macros, expand.Macro{
			Name: name, Usage: "(" + name + " " + c.parameters + " [message])", Help: c.help,
			Example: "(" + name + " " + c.passing + ") => #<void>", Expand: c.expand, Alone: true,
		})
		if shortcut := "test" + c.suffix; c.hasShortcut {
			macros = append(macros, expand.Macro{
				Name: shortcut, Usage: "(" + shortcut + " name " + c.parameters + ")", Help: "A test case with one " + name + ".",
				Example: "(" + shortcut + ` "works" ` + c.passing + ") => #<void>", Expand: c.expandShortcut,
			})
		}
	}
	return macros
}

func (c check) count() int { return strings.Count(c.parameters, " ") + 1 }

func (c check) expand(u *expand.Use) (*syntax.Node, error) {
	if u.Form.IsIdentifier() {
		return call(u, "%callable-check", quotedName(u, "check"+c.suffix), u.Name(c.judge), integer(u, c.count())), nil
	}
	return c.run(u, u.Args)
}

func (c check) expandShortcut(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	run, err := c.run(u, u.Args[1:])
	if err != nil {
		return nil, err
	}
	return call(u, "test-case", u.Args[0], run), nil
}

func (c check) run(u *expand.Use, args syntax.Nodes) (*syntax.Node, error) {
	if len(args) != c.count() && len(args) != c.count()+1 {
		return nil, u.Malformed()
	}
	return call(u, "%run-check", quotedName(u, "check"+c.suffix), call(u, "%call-site"), u.Name(c.judge), integer(u, c.count()),
		thunkOf(u, syntax.Nodes{call(u, "list", args...)})), nil
}

var testMacros = []expand.Macro{
	{
		Name: "test-suite", Usage: "(test-suite name [#:before thunk] [#:after thunk] test ...)",
		Help:    "Groups checks, test cases and other suites, to be run later by run-tests.",
		Example: `(run-tests (test-suite "sums" (check-equal? (+ 1 1) 2)) 'quiet) => 0`,
		Expand:  expandTestSuite,
	},
}

func expandTestSuite(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	before, after, forms := u.Name("void"), u.Name("void"), u.Args[1:]
	for ; len(forms) > 0 && forms[0].IsKeyword(); forms = forms[2:] {
		switch {
		case len(forms) > 1 && keyword(forms[0]) == "before":
			before = forms[1]
		case len(forms) > 1 && keyword(forms[0]) == "after":
			after = forms[1]
		default:
			return nil, u.Expected(forms[0], "#:before or #:after, and then a procedure")
		}
	}
	body := append(callEach(u, "%run-if-suite", forms), call(u, "void"))
	return call(u, "%make-suite", u.Args[0], call(u, "%call-site"), thunkOf(u, body), before, after), nil
}
