package expand

import (
	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func (x *expansion) ifForm(u *Use) (core.Node, error) {
	if len(u.Args) < 2 || len(u.Args) > 3 {
		return nil, badIf(u)
	}
	if len(u.Args) == 2 {
		if err := x.checkOneArmedIf(u); err != nil {
			return nil, err
		}
	}
	result := &core.If{At: placeOf(u.Form), Test: x.expression(u.Args[0]), Then: x.expression(u.Args[1])}
	if len(u.Args) == 3 {
		result.Else = x.expression(u.Args[2])
	}
	return result, nil
}

// whenForm expands when and unless.
func (x *expansion) whenForm(u *Use) (core.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.wrongCount("a test and a body")
	}
	unless := u.macro.Name == "unless"
	return &core.When{At: placeOf(u.Form), Unless: unless, Test: x.expression(u.Args[0]), Body: x.body(u.Args[1:])}, nil
}

func (x *expansion) andForm(u *Use) (core.Node, error) {
	return &core.And{At: placeOf(u.Form), Terms: x.expressions(u.Args)}, nil
}

func (x *expansion) orForm(u *Use) (core.Node, error) {
	return &core.Or{At: placeOf(u.Form), Terms: x.expressions(u.Args)}, nil
}

func (x *expansion) condForm(u *Use) (core.Node, error) {
	for i, clause := range u.Args {
		if !x.isCondClause(clause) {
			return nil, x.badCondClause(u, i)
		}
	}
	result := &core.Cond{At: placeOf(u.Form)}
	for i, clause := range u.Args {
		test, body := clause.Items[0], clause.Items[1:]
		if x.is(test, "else") {
			if err := checkElse(u, u.Args[i:]); err != nil {
				return nil, err
			}
			result.Else = x.body(body)
			break
		}
		receiver, err := x.receiver(u, clause)
		if err != nil {
			return nil, err
		}
		expanded := core.CondClause{At: placeOf(clause), Test: x.expression(test), Arrow: receiver != nil}
		if receiver != nil {
			expanded.Body = x.expression(receiver)
		} else if len(body) > 0 {
			expanded.Body = x.body(body)
		}
		result.Clauses = append(result.Clauses, expanded)
	}
	return result, nil
}

// isCondClause tells a clause from a bare test or result, such as 0 or '().
func (x *expansion) isCondClause(clause *syntax.Node) bool {
	if !clause.IsList() || len(clause.Items) == 0 {
		return false
	}
	if clause.Head() == nil {
		return true
	}
	test := x.resolve(clause.Head()).syntax
	return test == nil || test.Alone || test.Name == "else"
}

// checkElse checks the else clause that the remaining clauses start with.
func checkElse(u *Use, remaining []*syntax.Node) error {
	switch clause := remaining[0]; {
	case len(clause.Items) == 1:
		return u.Errorf(clause, "this else clause has no result")
	case len(remaining) > 1:
		return u.Errorf(clause, "else must be the last clause of %s, but %s comes after it", u.macro.Name, show(remaining[1]))
	}
	return nil
}

// receiver gives the procedure in [test => procedure], or nil for another kind of clause.
func (x *expansion) receiver(u *Use, clause *syntax.Node) (*syntax.Node, error) {
	if len(clause.Items) < 2 || !x.is(clause.Items[1], "=>") {
		return nil, nil
	}
	if len(clause.Items) != 3 {
		return nil, u.Errorf(clause, "=> needs exactly one procedure after it, but has %s", english.CountOrNo(len(clause.Items)-2, "part"))
	}
	return clause.Items[2], nil
}

func (x *expansion) caseForm(u *Use) (core.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.wrongCount("a key and clauses")
	}
	at := madeUp(u.Form)
	result := &core.Case{At: placeOf(u.Form), Key: x.expression(u.Args[0])}
	var key *core.Var // only if a clause passes the key on with =>
	for i, clause := range u.Args[1:] {
		data, isElse, err := x.caseData(u, u.Args[1+i:])
		if err != nil {
			return nil, err
		}
		receiver, err := x.receiver(u, clause)
		if err != nil {
			return nil, err
		}
		var body core.Node
		if receiver == nil {
			body = x.body(clause.Items[1:])
		} else {
			if key == nil {
				key = temporary(at, "key")
			}
			body = &core.Call{At: madeUp(clause), Procedure: x.expression(receiver), Args: []core.Node{&core.LocalRef{At: at, Var: key}}}
		}
		if isElse {
			result.Else = body
		} else {
			result.Clauses = append(result.Clauses, core.CaseClause{At: placeOf(clause), Data: data, Body: body})
		}
	}
	if key == nil {
		return result, nil
	}
	keyValue := result.Key
	result.Key = &core.LocalRef{At: at, Var: key}
	return letOne(at, key, keyValue, result), nil
}

// caseData reads the data of the first of the remaining clauses.
func (x *expansion) caseData(u *Use, remaining []*syntax.Node) (data []value.Value, isElse bool, err error) {
	clause := remaining[0]
	if !clause.IsList() || len(clause.Items) < 2 {
		return nil, false, u.Expected(clause, "a clause with a list of values and a result")
	}
	written := clause.Items[0]
	if x.is(written, "else") {
		return nil, true, checkElse(u, remaining)
	}
	if written.IsIdentifier() && x.resolve(written).origin != free {
		return nil, false, u.Errorf(written, "case needs a list of values here, and does not evaluate the variable %s", show(written)).
			WithHint("use cond, with a test such as (member %s %s)", show(u.Args[0]), show(written))
	}
	if !written.IsList() {
		return nil, false, u.Expected(written, "a list of values").WithHint("write [(%s) %s]", show(written), showAll(clause.Items[1:])).
			WithFix(written.Span.Wrap("(", ")")...)
	}
	if err := x.chargeDatum(written); err != nil {
		return nil, false, err
	}
	for _, datum := range written.Items {
		data = append(data, datum.Datum())
	}
	return data, false, nil
}
