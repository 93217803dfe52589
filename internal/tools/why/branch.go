package why

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// branchOf gives the expression that gave a call its result, or nowhere if its function has only one.
// It makes the call again, with a copy of the function in which each branch tells that it was reached.
func (q *Inquiry) branchOf(c *call) source.Span {
	if c.lambda == nil || !c.lambda.Span.InProgram() || usesOuterVariable(c.lambda) {
		return source.Span{}
	}
	var p prober
	probed := q.evaluate(p.lambda(c.lambda))
	if probed.err == nil && p.branches > 1 {
		q.apply(probed.result, c)
	}
	return p.reached
}

type prober struct {
	branches int
	reached  source.Span
}

func (p *prober) lambda(original *core.Lambda) *core.Lambda {
	changed := *original
	changed.Body = p.tail(original.Body)
	return &changed
}

// tail copies an expression whose value is the function's, as far as its branches.
func (p *prober) tail(node core.Node) core.Node {
	switch n := node.(type) {
	case nil:
		return nil
	case *core.If:
		return &core.If{At: n.At, Test: n.Test, Then: p.tail(n.Then), Else: p.tail(n.Else)}
	case *core.When:
		p.branches++
		return &core.When{At: n.At, Unless: n.Unless, Test: n.Test, Body: p.tail(n.Body)}
	case *core.Cond:
		clauses := slices.Clone(n.Clauses)
		for i := range clauses {
			clauses[i].Body = p.tail(clauses[i].Body)
		}
		return &core.Cond{At: n.At, Clauses: clauses, Else: p.tail(n.Else)}
	case *core.Case:
		clauses := slices.Clone(n.Clauses)
		for i := range clauses {
			clauses[i].Body = p.tail(clauses[i].Body)
		}
		return &core.Case{At: n.At, Key: n.Key, Clauses: clauses, Else: p.tail(n.Else)}
	case *core.And:
		return &core.And{At: n.At, Terms: p.tails(n.Terms, 0)}
	case *core.Or:
		return &core.Or{At: n.At, Terms: p.tails(n.Terms, 0)}
	case *core.Begin:
		return &core.Begin{At: n.At, Forms: p.tails(n.Forms, max(len(n.Forms)-1, 0))}
	case *core.Let:
		bindings := slices.Clone(n.Bindings)
		for i, binding := range bindings {
			if rest, ok := binding.Init.(*core.Lambda); ok && rest.Generated && len(rest.Params) == 0 { // the later clauses of a match
				bindings[i].Init = p.lambda(rest)
			}
		}
		return &core.Let{At: n.At, Kind: n.Kind, Bindings: bindings, Body: p.tail(n.Body)}
	case *core.NamedLet:
		if !n.Generated {
			return &core.NamedLet{At: n.At, Name: n.Name, Lambda: p.lambda(n.Lambda), Inits: n.Inits}
		}
	}
	return p.branch(node)
}

func (p *prober) tails(nodes []core.Node, from int) []core.Node {
	changed := slices.Clone(nodes)
	for i := from; i < len(changed); i++ {
		changed[i] = p.tail(changed[i])
	}
	return changed
}

func (p *prober) branch(node core.Node) core.Node {
	at := node.Place()
	if guard := core.AsGuard(node); guard != nil && len(guard.Args) > 0 {
		at = guard.Args[len(guard.Args)-1].Place()
	}
	if at.Generated && !at.Whole {
		return node
	}
	p.branches++
	tell := native.NewProcedure("reached", value.Arity{}, nil, func(*native.Context, native.Args) (value.Value, error) {
		p.reached = at.Span
		return value.Void, nil
	})
	return &core.Begin{Forms: []core.Node{&core.Call{Procedure: &core.Const{Value: tell.Value()}}, node}}
}
