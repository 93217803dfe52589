package macros

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// planBindings plans the bindings of one match-let. It gives a function that
// puts a body in the scope of the patterns' variables.
func planBindings(u *expand.Use, patterns, inits syntax.Nodes) (*plan, func(body *syntax.Node) *syntax.Node, error) {
	p := newPlan(u)
	var subjects, bindings syntax.Nodes
	for i, pattern := range patterns {
		group := syntax.Nodes{pattern}
		if strings.HasSuffix(formName(u), "-values") {
			if !pattern.IsList() {
				return nil, nil, u.Expected(pattern, "a list of patterns")
			}
			group = pattern.Items
		}
		names := freshNames(u, "value", len(group))
		if err := p.matchEach(group, names); err != nil {
			return nil, nil, err
		}
		subjects, bindings = append(subjects, names...), append(bindings, u.List(u.List(names...), inits[i]))
	}
	return p, func(body *syntax.Node) *syntax.Node {
		return call(u, "let-values", u.List(bindings...), p.emit(body, noMatch(u, subjects)))
	}, nil
}

func expandMatchDefine(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) != 2 {
		return nil, u.Malformed()
	}
	return matchDefinition(u, u.Args[0], u.Args[1])
}

func matchDefinition(u *expand.Use, pattern, init *syntax.Node) (*syntax.Node, error) {
	p, around, err := planBindings(u, syntax.Nodes{pattern}, syntax.Nodes{init})
	if err != nil {
		return nil, err
	}
	return call(u, "define-values", u.List(p.variables...), around(call(u, "values", p.variables...))), nil
}

func expandMatchLet(u *expand.Use) (*syntax.Node, error) {
	patterns, inits, body, err := bindingsAndBody(u, "[pattern value]")
	if err != nil {
		return nil, err
	}
	_, around, err := planBindings(u, patterns, inits)
	if err != nil {
		return nil, err
	}
	rememberClauses(u, u.Args[:1])
	return around(bodyOf(u, body)), nil
}

func expandMatchLetSequential(u *expand.Use) (*syntax.Node, error) {
	patterns, inits, forms, err := bindingsAndBody(u, "[pattern value]")
	if err != nil {
		return nil, err
	}
	rememberClauses(u, u.Args[:1])
	body := bodyOf(u, forms)
	for i := range slices.Backward(patterns) {
		_, around, err := planBindings(u, patterns[i:i+1], inits[i:i+1])
		if err != nil {
			return nil, err
		}
		body = around(body)
	}
	return body, nil
}

func expandMatchLetrec(u *expand.Use) (*syntax.Node, error) {
	patterns, inits, body, err := bindingsAndBody(u, "[pattern value]")
	if err != nil {
		return nil, err
	}
	definitions := make(syntax.Nodes, len(patterns))
	for i, pattern := range patterns {
		if definitions[i], err = matchDefinition(u, pattern, inits[i]); err != nil {
			return nil, err
		}
	}
	return bodyThen(u, definitions, bodyOf(u, body)), nil
}
