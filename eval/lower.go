package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A lowerer turns one top-level form from the core tree into terms.
type lowerer struct {
	*progress
	code      *Code
	redefined redefinitions
	variables map[*core.Var]*variable
	scope     *scope
}

// lowerTopLevel gives a form as the one clause of a procedure.
func lowerTopLevel(code *Code, redefined redefinitions, progress *progress) *procedure {
	top := &procedure{from: from{code.node}}
	l := &lowerer{progress, code, redefined, map[*core.Var]*variable{}, &top.scope}
	l.countUses(code.node, nil)
	top.clauses = []procedureClause{{body: l.lower(code.node)}}
	return top
}

func (l *lowerer) lower(node core.Node) term {
	l.tick()
	here := from{node}
	switch n := node.(type) {
	case *core.Const:
		return &literal{here, n.Value}
	case *core.LocalRef:
		return l.use(l.of(n.Var), n)
	case *core.GlobalRef:
		return &global{here, n.Global}
	case *core.SetLocal:
		return &assignment{here, l.use(l.of(n.Var), n), l.lower(n.Value)}
	case *core.SetGlobal:
		l.scope.effects++
		return &assignment{here, &global{here, n.Global}, l.lower(n.Value)}
	case *core.Define:
		if len(n.Names) == 1 && isProcedure(n.Value) {
			return &definition{here, n.Names, l.procedure(n.Value, scope{defining: &n.Names[0].Global})}
		}
		return &definition{here, n.Names, l.lower(n.Value)}
	case *core.Lambda, *core.CaseLambda:
		return l.procedure(n, scope{})
	case *core.Call:
		return l.call(n)
	case *core.If:
		return &choice{here, []arm{{test: l.lower(n.Test), then: l.lower(n.Then)}}, l.lower(n.Else)}
	case *core.When:
		if n.Unless {
			return &choice{here, []arm{{test: l.lower(n.Test), then: voidTerm}}, l.lower(n.Body)}
		}
		return &choice{here, []arm{{test: l.lower(n.Test), then: l.lower(n.Body)}}, voidTerm}
	case *core.Cond:
		return l.cond(n)
	case *core.Case:
		return l.caseOf(n)
	case *core.And:
		return chainOf(n, l.lowerAll(n.Terms), true)
	case *core.Or:
		return chainOf(n, l.lowerAll(n.Terms), false)
	case *core.Begin:
		if forms := l.lowerAll(n.Forms); len(forms) > 0 {
			return &block{from: here, steps: forms[:len(forms)-1], result: forms[len(forms)-1]}
		}
		return &literal{here, value.Void}
	case *core.Let:
		return l.let(n)
	case *core.NamedLet:
		return l.namedLet(n)
	case *core.Bad:
		return &mistake{here}
	}
	return voidTerm
}

func (l *lowerer) lowerAll(nodes []core.Node) []term {
	terms := make([]term, len(nodes))
	for i, node := range nodes {
		terms[i] = l.lower(node)
	}
	return terms
}

func chainOf(node core.Node, terms []term, goOnWhile bool) term {
	switch len(terms) {
	case 0:
		return &literal{from{node}, value.Bool(goOnWhile)}
	case 1:
		return &block{from: from{node}, result: terms[0]}
	}
	return &chain{from{node}, terms, goOnWhile}
}

func (l *lowerer) cond(n *core.Cond) term {
	arms := make([]arm, len(n.Clauses))
	for i, clause := range n.Clauses {
		switch arms[i].test = l.lower(clause.Test); {
		case clause.Arrow:
			// [test => f] calls f on a variable that holds the test's value.
			result := &core.LocalRef{At: clause.Test.Place(), Var: &core.Var{}}
			result.Generated = true
			arms[i].result = l.declare([]*core.Var{result.Var}, true)[0]
			arms[i].then = l.call(&core.Call{At: clause.At, Procedure: clause.Body, Args: []core.Node{result}})
		case clause.Body != nil:
			arms[i].then = l.lower(clause.Body)
		}
	}
	return &choice{from{n}, arms, l.lower(n.Else)}
}

// caseOf binds the key, and compares it with each datum in turn.
func (l *lowerer) caseOf(n *core.Case) term {
	key := &variable{owner: l.scope, ready: true}
	bound := &bindings{each: []binding{l.binding([]*variable{key}, n.Key)}}
	arms := make([]arm, len(n.Clauses))
	for i, clause := range n.Clauses {
		tests := make([]term, len(clause.Data))
		for j, datum := range clause.Data {
			tests[j] = &operation{from{n}, primitiveNamed("equal?"), []term{l.use(key, n.Key), &literal{value: datum}}}
		}
		arms[i] = arm{test: chainOf(n, tests, false), then: l.lower(clause.Body)}
	}
	return &block{from: from{n}, steps: []term{bound}, result: &choice{from{n}, arms, l.lower(n.Else)}}
}
