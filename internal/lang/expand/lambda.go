package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func (x *expansion) lambdaForm(u *Use) (core.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.wrongCount("a list of parameters and a body")
	}
	return x.procedure(u, u.Form, u.Args[0], func() (core.Node, error) { return x.body(u.Args[1:]), nil })
}

func (x *expansion) caseLambdaForm(u *Use) (core.Node, error) {
	result := &core.CaseLambda{At: placeOf(u.Form)}
	for _, clause := range u.Args {
		if !clause.IsList() || len(clause.Items) < 2 {
			return nil, u.Expected(clause, "a clause with parameters and a body")
		}
		if _, _, err := u.formals(clause.Items[0]); err != nil {
			return nil, err
		}
		lambda, err := x.procedure(u, clause, clause.Items[0], func() (core.Node, error) { return x.body(clause.Items[1:]), nil })
		if err != nil {
			return nil, err
		}
		result.Clauses = append(result.Clauses, lambda)
	}
	return result, nil
}

// procedure makes a lambda whose body sees the parameters.
func (x *expansion) procedure(u *Use, form, parameters *syntax.Node, body func() (core.Node, error)) (*core.Lambda, error) {
	x.openFrame()
	defer x.closeFrame()
	x.openProcedure()
	defer x.closeProcedure()
	list := parameterList{expansion: x, u: u, lambda: &core.Lambda{At: placeOf(form)}}
	err := list.addAll(parameters)
	if err == nil {
		list.lambda.Body, err = body()
	}
	return list.lambda, err
}

// A parameterList binds parameters one by one, since a default sees those before it.
type parameterList struct {
	*expansion
	u           *Use
	lambda      *core.Lambda
	keywords    map[value.Symbol]bool
	hasOptional bool
}

func (p *parameterList) addAll(parameters *syntax.Node) (err error) {
	if parameters.Kind != syntax.List {
		if !parameters.IsIdentifier() {
			return p.u.Expected(parameters, "a list of parameters")
		}
		p.lambda.Rest, err = p.bindOnce(parameters)
		return err
	}
	for items := parameters.Items; len(items) > 0; items = items[1:] {
		var keyword value.Symbol
		if first := items[0]; first.IsKeyword() {
			if err := p.u.checkPlainParameter(first); err != nil {
				return err
			}
			if keyword, items = first.Value.Symbol(), items[1:]; len(items) == 0 {
				return p.u.Errorf(first, "the keyword %s needs a parameter's name after it", show(first))
			}
			if p.keywords[keyword] {
				return p.u.Errorf(first, "two parameters have the keyword %s", show(first))
			}
			put(&p.keywords, keyword, true)
		}
		if err := p.add(core.Param{Keyword: keyword}, items[0]); err != nil {
			return err
		}
	}
	if parameters.Tail != nil {
		return p.addAll(parameters.Tail)
	}
	return nil
}

func (p *parameterList) add(param core.Param, written *syntax.Node) (err error) {
	name := written
	switch {
	case written.IsIdentifier():
		if p.hasOptional && !param.IsKeyword() {
			return p.u.Errorf(name, "%s has no default value, so it must come before the parameters that have one", show(name))
		}
	case written.IsList() && len(written.Items) == 2 && written.Head() != nil && written.QuoteMark() == "":
		if err := p.u.checkPlainParameter(written); err != nil {
			return err
		}
		name, param.Default = written.Items[0], p.named(written.Items[0], p.expression(written.Items[1]))
		p.hasOptional = p.hasOptional || !param.IsKeyword()
	default:
		return badParameter(p.u, written)
	}
	param.Var, err = p.bindOnce(name)
	p.lambda.Params = append(p.lambda.Params, param)
	return err
}

// bindOnce binds a variable that must differ from the others in its frame.
func (x *expansion) bindOnce(name *syntax.Node) (*core.Var, error) {
	if first := x.inFrame(name); first != nil {
		return nil, definedTwice(name, first.at)
	}
	return x.bindVariable(name), x.charge(nodeCost)
}

// formals reads (name ...), (name ... . rest) or a lone rest name.
func (u *Use) formals(list *syntax.Node) (names []*syntax.Node, hasRest bool, err error) {
	switch {
	case list.IsIdentifier():
		return []*syntax.Node{list}, true, nil
	case list.Kind != syntax.List:
		return nil, false, u.Expected(list, "a list of names")
	}
	names = list.Items
	if list.Tail != nil {
		names = append(names[:len(names):len(names)], list.Tail)
	}
	for _, name := range names {
		if !name.IsIdentifier() {
			return nil, false, u.Expected(name, "a name")
		}
	}
	return names, list.Tail != nil, u.Charge(len(names))
}

// named gives a name to the procedures that an expression may result in, as
// Racket does. A library macro's own variables don't name the user's procedures.
func (x *expansion) named(name *syntax.Node, node core.Node) core.Node {
	mayName := node.Place().Generated || !fromLibrary(name)
	switch procedure := node.(type) {
	case *core.Lambda:
		if mayName {
			procedure.Name = name.Value.Symbol()
		}
	case *core.CaseLambda:
		if mayName {
			procedure.Name = name.Value.Symbol()
			for _, clause := range procedure.Clauses {
				clause.Name = procedure.Name
			}
		}
	default:
		for _, tail := range core.Tails(node) {
			x.named(name, tail)
		}
	}
	return node
}
