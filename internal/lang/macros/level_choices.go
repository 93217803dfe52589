package macros

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func levelChoices() []expand.Macro {
	return []expand.Macro{
		{
			Name: "%cond", Usage: "(cond [question answer] ... [else answer])", Expand: expandLevelCond,
			Help: "The answer of the first question that is true. It is an error if none is.", Example: "(cond [(> 1 2) 'a] [else 'b]) => b",
		},
		{
			Name: "%if", Usage: "(if question answer other-answer)", Expand: choice("if", 3, "a question and two answers"),
			Help: "The first answer if the question is true, and the other if it is false.", Example: "(if (> 1 2) 'a 'b) => b",
		},
		{
			Name: "%when", Usage: "(when question answer)", Expand: choice("when", 2, "a question and an answer"),
			Help: "The answer if the question is true, and otherwise (void).", Example: "(when (< 1 2) 'a) => a",
		},
		{
			Name: "%unless", Usage: "(unless question answer)", Expand: choice("unless", 2, "a question and an answer"),
			Help: "The answer if the question is false, and otherwise (void).", Example: "(unless (> 1 2) 'a) => a",
		},
		{
			Name: "%and", Usage: "(and question question ...)", Expand: connective("and"),
			Help: "Whether all of two or more questions are true. It stops at a false one.", Example: "(and (< 1 2) (< 2 1)) => #f",
		},
		{
			Name: "%or", Usage: "(or question question ...)", Expand: connective("or"),
			Help: "Whether any of two or more questions is true. It stops at a true one.", Example: "(or (< 1 2) (< 2 1)) => #t",
		},
		{
			Name: "%case", Usage: "(case expression [(choice ...) answer] ... [else answer])", Expand: expandLevelCase,
			Help: "The answer of the first clause that lists the value. It is an error if none does.", Example: "(case 2 [(1 2) 'low] [else 'high]) => low",
		},
		{
			Name: "%match", Usage: "(match expression [pattern answer] ...)", Expand: expandLevelMatch,
			Help: "The answer of the first pattern that fits. In a pattern, true, false and empty stand for their values.", Example: "(match '(1) [empty 0] [(cons n _) n]) => 1",
		},
	}
}

// question guards a test, unless it can only be true or false.
func question(u *expand.Use, who string, test *syntax.Node) *syntax.Node {
	if head := test.Head(); head != nil && u.Meaning(head).Provenance == expand.InLanguage {
		if name := head.Name(); strings.HasSuffix(name, "?") || slices.Contains([]string{"=", "<", ">", "<=", ">=", "and", "or", "not"}, name) {
			return test
		}
	}
	guard := call(u, "%guard-question", quotedName(u, who), test)
	guard.Span = test.Span
	return guard
}

func choice(name string, count int, parts string) func(*expand.Use) (*syntax.Node, error) {
	return func(u *expand.Use) (*syntax.Node, error) {
		if err := needsParts(u, count, parts); err != nil {
			return nil, err
		}
		return u.As(name, append(syntax.Nodes{question(u, name, u.Args[0])}, u.Args[1:]...)...), nil
	}
}

func connective(name string) func(*expand.Use) (*syntax.Node, error) {
	return func(u *expand.Use) (*syntax.Node, error) {
		if len(u.Args) < 2 {
			return nil, needsParts(u, 2, "at least two questions")
		}
		tests := make(syntax.Nodes, len(u.Args))
		for i, test := range u.Args {
			tests[i] = question(u, name, test)
		}
		return u.As(name, tests...), nil
	}
}

// answered checks clauses, and ends them with an else that fails if they have none.
func answered(u *expand.Use, clauses syntax.Nodes, first, otherwise string) (syntax.Nodes, error) {
	if len(clauses) == 0 {
		return nil, u.Malformed()
	}
	for i, clause := range clauses {
		if !clause.IsList() {
			return nil, u.Expected(clause, "a clause, with "+first+" and an answer in brackets,")
		}
		if len(clause.Items) != 2 {
			problem := u.Errorf(clause, "a clause has %s and an answer, but this one has %s", first, english.CountOrNo(len(clause.Items), "part"))
			if len(clause.Items) > 2 && isFunction(u, clause.Items[0]) {
				problem.Hint = "the question has brackets of its own, inside the clause's: [(" + clause.Items[0].Name() + " ...) answer]"
			}
			return nil, problem
		}
		if i > 0 && u.Is(clauses[i-1].Items[0], "else") {
			return nil, u.Errorf(clause, "else must be the last clause, but this one comes after it")
		}
	}
	if u.Is(clauses[len(clauses)-1].Items[0], "else") {
		return slices.Clone(clauses), nil
	}
	return append(slices.Clone(clauses), call(u, "else", call(u, otherwise))), nil
}

func expandLevelCond(u *expand.Use) (*syntax.Node, error) {
	clauses, err := answered(u, u.Args, "a question", "%guard-cond")
	for i, written := range clauses {
		if test := written.Items[0]; !u.Is(test, "else") {
			clause := *written
			clause.Items, clauses[i] = syntax.Nodes{question(u, "cond", test), written.Items[1]}, &clause
		}
	}
	return u.As("cond", clauses...), err
}

func expandLevelCase(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	clauses, err := answered(u, u.Args[1:], "its choices", "%guard-case")
	return u.As("case", append(syntax.Nodes{u.Args[0]}, clauses...)...), err
}

func expandLevelMatch(u *expand.Use) (*syntax.Node, error) {
	parts := slices.Clone(u.Args)
	for i, written := range parts {
		if i > 0 && written.IsList() && len(written.Items) > 0 {
			pattern, err := withConstants(u, written.Items[0], 0)
			if err != nil {
				return nil, err
			}
			clause := *written
			clause.Items, parts[i] = append(syntax.Nodes{pattern}, written.Items[1:]...), &clause
		}
	}
	return u.As("match", parts...), nil
}

// withConstants gives a pattern with values in the place of true, false and empty.
func withConstants(u *expand.Use, pattern *syntax.Node, depth int) (*syntax.Node, error) {
	const deepest = 100
	switch pattern.Name() {
	case "true", "false":
		return u.Literal(value.Bool(pattern.Name() == "true")), nil
	case "empty":
		return call(u, "list"), nil
	}
	if pattern.Head() == nil || pattern.QuoteMark() != "" || depth == deepest {
		return pattern, nil
	}
	changed, err := *pattern, u.Charge(len(pattern.Items))
	changed.Items = slices.Clone(pattern.Items)
	for i := 1; i < len(changed.Items) && err == nil; i++ {
		changed.Items[i], err = withConstants(u, changed.Items[i], depth+1)
	}
	return &changed, err
}
