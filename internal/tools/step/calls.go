package step

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// An application is a call whose parts are all values.
type application struct {
	*core.Call
	env       *environment
	site      core.At
	procedure value.Value
	args      []value.Value
}

func callOf(procedure core.Node, args ...core.Node) *core.Call {
	return &core.Call{Procedure: procedure, Args: args}
}

func (s *stepper) call(written *core.Call, env *environment) (result value.Value, err error) {
	n := &core.Call{Procedure: written.Procedure, Args: slices.Clone(written.Args), Keywords: written.Keywords}
	a := application{Call: n, env: env, site: written.At, args: make([]value.Value, len(n.Args))}
	if a.procedure, err = s.evaluatePart(n, &n.Procedure, env); err != nil {
		return result, err
	}
	for i := range n.Args {
		if a.args[i], err = s.evaluatePart(n, &n.Args[i], env); err != nil {
			return result, err
		}
	}
	return s.apply(a)
}

// name gives what the call's procedure is called, or "".
func (a application) name() string {
	if global, isName := a.Procedure.(*core.GlobalRef); isName {
		return global.Global.Name.String()
	}
	return nameOf(a.procedure)
}

func nameOf(v value.Value) string {
	if procedure := v.Procedure(); procedure != nil {
		return procedure.Name()
	}
	return ""
}

func (s *stepper) apply(a application) (value.Value, error) {
	for _, name := range s.Over {
		if name == a.name() || name == nameOf(a.procedure) {
			s.steppedOver[name] = true
			return s.applyAtOnce(a, name+", in one step")
		}
	}
	if code, env := s.open(a.procedure); code != nil {
		return s.unfold(a, code, env)
	}
	if body, env, rule := s.unfoldMatch(a); body != nil {
		return s.enter(frame{a.Call, a.env}, rule, frame{body, env})
	}
	if blocked := s.obstacleTo(a); blocked != nil {
		return value.Void, s.stopAt(a.Call, a.env, blocked)
	}
	if rewritten := s.rewrite(a); rewritten != nil && s.canShow(rewritten, a.env) {
		err := s.reduce(a.Call, a.env, "meaning of "+a.name())
		s.noteCopy(a.args...)
		if err != nil {
			return value.Void, err
		}
		return s.evaluate(rewritten, a.env)
	}
	if _, isMade := s.origins[a.procedure]; isMade && !s.goesByName(a.procedure) {
		return s.applyIfPure(a, "apply the function")
	}
	return s.applyIfPure(a, "apply "+cmp.Or(a.name(), "the function"))
}

// unfold replaces a call with the function's body.
func (s *stepper) unfold(a application, code core.Node, env *environment) (value.Value, error) {
	lambda, body, inner := matchClause(a, code, env)
	if lambda == nil {
		return s.applyAtOnce(a, "error")
	}
	name := "lambda"
	if _, isName := a.Procedure.(*core.GlobalRef); isName || s.goesByName(a.procedure) {
		name = a.name()
	}
	if set := assignmentTo(lambda, inner.bindsValue); set != nil {
		blocked := assignment(set)
		blocked.objects = []value.Value{a.procedure}
		return value.Void, s.stopAt(a.Call, a.env, blocked)
	}
	if !s.canShow(body, inner) {
		return s.applyIfPure(a, name+", in one step")
	}
	return s.enter(frame{a.Call, a.env}, "body of "+name+s.substitutions(inner, env), frame{body, inner})
}

// enter reduces a node to a body, with values in the place of its variables.
func (s *stepper) enter(from frame, rule string, body frame) (value.Value, error) {
	if err := s.reduce(from.node, from.env, rule); err != nil {
		return value.Void, err
	}
	s.noteCopies(body.env, from.env)
	return s.evaluate(body.node, body.env)
}

// matchClause finds the lambda that takes a call's arguments, and binds them.
func matchClause(a application, code core.Node, env *environment) (*core.Lambda, core.Node, *environment) {
	var clauses []*core.Lambda
	switch n := code.(type) {
	case *core.Lambda:
		clauses = append(clauses, n)
	case *core.CaseLambda:
		clauses = n.Clauses
	}
	for _, lambda := range clauses {
		if body, inner := bindArguments(a, lambda, env); body != nil {
			return lambda, body, inner
		}
	}
	return nil, nil, nil
}

// bindArguments gives a nil body if the arguments don't fit. Defaults that take
// work become a let* around the body.
func bindArguments(a application, lambda *core.Lambda, env *environment) (core.Node, *environment) {
	var positional []value.Value
	byKeyword := map[value.Symbol]value.Value{}
	for i, arg := range a.args {
		if a.IsKeyword(i) {
			byKeyword[a.Keywords[i]] = arg
		} else {
			positional = append(positional, arg)
		}
	}
	defaults := &core.Let{Kind: core.Sequential, Body: lambda.Body}
	for _, param := range lambda.Params {
		arg, given := byKeyword[param.Keyword]
		delete(byKeyword, param.Keyword)
		if !param.IsKeyword() && len(positional) > 0 {
			arg, given, positional = positional[0], true, positional[1:]
		}
		switch literal, isLiteral := param.Default.(*core.Const); {
		case given:
			env = env.with(param.Var, arg)
		case isLiteral:
			env = env.with(param.Var, literal.Value)
		case param.Default == nil:
			return nil, nil
		default:
			defaults.Bindings = append(defaults.Bindings, core.Binding{Vars: []*core.Var{param.Var}, Init: param.Default})
		}
	}
	if lambda.Rest != nil {
		env, positional = env.with(lambda.Rest, value.List(positional...)), nil
	}
	switch {
	case len(positional)+len(byKeyword) > 0:
		return nil, nil
	case len(defaults.Bindings) > 0:
		return defaults, env
	}
	return lambda.Body, env
}

// applyIfPure takes a call in one step, unless that would hide an effect.
func (s *stepper) applyIfPure(a application, rule string) (value.Value, error) {
	if blocked := s.newEffectSearch().inCall(a); blocked != nil {
		return value.Void, s.stopAt(a.Call, a.env, blocked)
	}
	return s.applyAtOnce(a, rule)
}

func (s *stepper) applyAtOnce(a application, rule string) (value.Value, error) {
	return s.atOnce(a.Call, a.env, rule, func() (value.Value, error) { return s.runCall(a) })
}

// atOnce lets the machine take a node in one step. A result that has no written
// form of its own, such as a promise, is written as that node from then on.
func (s *stepper) atOnce(node core.Node, env *environment, rule string, run func() (value.Value, error)) (value.Value, error) {
	if err := s.reduceTentatively(node, env, rule); err != nil {
		return value.Void, err
	}
	result, err := run()
	switch {
	case err != nil && s.unshown == 0:
		s.steps[len(s.steps)-1].Rule = "error"
	case err == nil && !s.canShow(constant(result), env):
		s.origins[result] = frame{node, env}
	case result.Is(value.KindString) || result.Is(value.KindBytes):
		s.noteCopy(result) // it is written as a literal, which cannot be changed
	}
	return result, err
}
