package step

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// matching is a match form whose subject has been worked on.
type matching struct {
	core.At
	use     *macroUse
	subject core.Node
}

// evaluateMatch takes one step to choose a clause, and goes on in its body.
func (s *stepper) evaluateMatch(use *macroUse, node core.Node, env *environment) (value.Value, error) {
	shown, rest, inner := node, node, env
	if let, isLet := node.(*core.Let); isLet && use.Subject != nil && len(let.Bindings) == 1 {
		n := &matching{use: use, subject: let.Bindings[0].Init}
		subject, err := s.evaluatePart(n, &n.subject, env)
		if err != nil {
			return subject, err
		}
		shown, rest, inner = n, let.Body, env.with(let.Bindings[0].Vars[0], subject)
	}
	if body, inner := s.chooseClause(use.MacroUse, rest, inner); body != nil {
		return s.enter(frame{shown, env}, use.Macro+s.patternVariables(inner, env), frame{body, inner})
	}
	return s.evaluateAtOnce(frame{shown, env}, use.Macro+", in one step", frame{rest, inner})
}

// unfoldMatch is unfold for a function made by define/match or match-lambda.
// It gives nil if the call must be taken in one step.
func (s *stepper) unfoldMatch(a application) (body core.Node, inner *environment, rule string) {
	code, env := s.source(a.procedure)
	if code == nil {
		return nil, nil, ""
	}
	use := code.Place().From
	if !use.IsLibrarys() || use.Clauses == nil || !s.bindsAll(code, env) {
		return nil, nil, ""
	}
	lambda, body, inner := matchClause(a, code, env)
	if lambda == nil || assignmentTo(lambda, inner.bindsValue) != nil {
		return nil, nil, ""
	}
	if body, inner = s.chooseClause(use, body, inner); body == nil {
		return nil, nil, ""
	}
	return body, inner, use.Macro + s.patternVariables(inner, env)
}

// patternVariables is substitutions without the variables that the macro made up.
func (s *stepper) patternVariables(inner, outer *environment) string {
	var users []*environment
	for e := inner; e != outer; e = e.outer {
		if !e.variable.From.IsLibrarys() {
			users = append(users, e)
		}
	}
	shown := outer
	for i := range users {
		e := users[len(users)-1-i]
		shown = shown.with(e.variable, e.value)
	}
	if shown == outer {
		return ": the first clause that fits"
	}
	return s.substitutions(shown, outer)
}

// chooseClause follows the code that a match expanded to, until it comes to the
// user's own. It gives nil if it cannot.
func (s *stepper) chooseClause(use *core.MacroUse, node core.Node, env *environment) (core.Node, *environment) {
	search := clauseSearch{stepper: s, labels: map[*core.Var]frame{}}
	for node != nil && node.Place().From == use && s.session.Context().Step(1) == nil {
		node, env = search.advance(node, env)
	}
	if node == nil || node.Place().From == use || !s.canShow(node, env) {
		return nil, nil
	}
	return node, env
}

type clauseSearch struct {
	*stepper
	labels map[*core.Var]frame // the named lets that a failed pattern jumps to
}

// run evaluates a test or a part of the subject, if that is pure and succeeds.
func (c clauseSearch) run(node core.Node, env *environment) (value.Value, bool) {
	if c.newEffectSearch().inNode(node, env) != nil {
		return value.Void, false
	}
	v, err := c.runNode(node, env)
	return v, err == nil
}

func (c clauseSearch) advance(node core.Node, env *environment) (core.Node, *environment) {
	switch n := node.(type) {
	case *core.If:
		if test, ok := c.run(n.Test, env); ok && test.IsTrue() {
			return n.Then, env
		} else if ok {
			return n.Else, env
		}
	case *core.Let:
		if n.Kind == core.Parallel || n.Kind == core.Sequential {
			return c.bindAll(n, env)
		}
	case *core.NamedLet:
		inner := env.withPending(n.Name)
		if function, err := c.makeClosure(n.Lambda, inner); err == nil {
			inner.settle(n.Name, function)
			c.labels[n.Name] = frame{n.Lambda, inner}
			return c.jump(n.Name, n.Inits, env)
		}
	case *core.Call:
		if label, isLocal := n.Procedure.(*core.LocalRef); isLocal && c.labels[label.Var].node != nil {
			return c.jump(label.Var, n.Args, env)
		}
	}
	return nil, nil
}

func (c clauseSearch) bindAll(n *core.Let, env *environment) (core.Node, *environment) {
	for _, binding := range n.Bindings {
		v, ok := c.run(binding.Init, env)
		values, err := spread(binding, v)
		if !ok || err != nil {
			return nil, nil
		}
		env = env.withAll(binding.Variables(), values)
	}
	return n.Body, env
}

func (c clauseSearch) jump(label *core.Var, args []core.Node, env *environment) (core.Node, *environment) {
	lambda, inner := c.labels[label].node.(*core.Lambda), c.labels[label].env
	for i, arg := range args {
		v, ok := c.run(arg, env)
		if !ok {
			return nil, nil
		}
		inner = inner.with(lambda.Params[i].Var, v)
	}
	return lambda.Body, inner
}
