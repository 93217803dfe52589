package step

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// evaluate reduces a node to its value, recording each step on the way.
func (s *stepper) evaluate(node core.Node, env *environment) (value.Value, error) {
	node = withoutContract(node)
	if s.nesting >= maxNesting {
		return value.Void, errUnfinished
	}
	s.nesting++
	defer func() { s.nesting-- }()
	if use := s.macroUse(node); use != nil {
		return s.evaluateMacro(use, node, env)
	}
	if guard := core.AsGuard(node); guard != nil {
		return s.evaluateGuard(guard, env)
	}
	switch n := node.(type) {
	case *core.Const:
		return n.Value, nil
	case *core.LocalRef:
		return s.local(n, env)
	case *core.GlobalRef:
		return s.global(n, env)
	case *core.Lambda, *core.CaseLambda:
		return s.makeClosure(n, env)
	case *core.Call:
		return s.call(n, env)
	case *core.If:
		return s.evaluateIf(*n, env)
	case *core.When:
		return s.evaluateWhen(*n, env)
	case *core.Cond:
		return s.evaluateCond(n, env)
	case *core.Case:
		return s.evaluateCase(*n, env)
	case *core.And:
		return s.evaluateAnd(n.Terms, env)
	case *core.Or:
		return s.evaluateOr(n.Terms, env)
	case *core.Begin:
		return s.evaluateBegin(n.Forms, env)
	case *core.Let:
		return s.evaluateLet(n, env)
	case *core.NamedLet:
		return s.evaluateNamedLet(*n, env)
	case *core.SetLocal, *core.SetGlobal:
		return value.Void, s.stopAt(n, env, assignment(n))
	}
	return s.runNode(node, env)
}

// evaluatePart evaluates one part of whole, and leaves its value in that place.
// So whole must be a copy, since the program's own tree never changes.
func (s *stepper) evaluatePart(whole core.Node, part *core.Node, env *environment) (value.Value, error) {
	written := *part
	*part = &hole{}
	s.frames = append(s.frames, frame{whole, env})
	v, err := s.evaluate(written, env)
	s.frames = s.frames[:len(s.frames)-1]
	*part = constant(v)
	if _, isName := written.(*core.GlobalRef); isName && v.IsProcedure() {
		*part = written
	}
	return v, err
}

// become reduces a node to another, and evaluates that. A nil result is void.
func (s *stepper) become(node core.Node, env *environment, rule string, result core.Node) (value.Value, error) {
	if err := s.reduce(node, env, rule); err != nil || result == nil {
		return value.Void, err
	}
	return s.evaluate(result, env)
}

func (s *stepper) local(n *core.LocalRef, env *environment) (value.Value, error) {
	v := env.find(n.Var).value
	if value.IsA[*pending](v) {
		return v, s.fail(n, env)
	}
	return v, nil
}

// global gives a global's value. A procedure goes on by its name, as does
// anything that would be hard to write.
func (s *stepper) global(n *core.GlobalRef, env *environment) (value.Value, error) {
	v, err := s.lookUp(n.Global, env)
	switch {
	case err != nil:
		return v, err
	case v.IsAbsent():
		return v, s.fail(n, env)
	case v.IsProcedure():
		return v, nil
	case !s.isPastLimit() && !s.isSmall(v):
		s.origins[v] = frame{n, env}
	}
	err = s.reduceTentatively(n, env, "value of "+n.Global.Name.String())
	s.noteCopy(v)
	return v, err
}

// fail shows the step at which a name turns out to have no value.
func (s *stepper) fail(name core.Node, env *environment) error {
	if err := s.reduce(name, env, "error"); err != nil {
		return err
	}
	return errNoValue
}

func (s *stepper) evaluateIf(n core.If, env *environment) (value.Value, error) {
	n.At = core.At{}
	test, err := s.evaluatePart(&n, &n.Test, env)
	switch {
	case err != nil:
		return test, err
	case test.IsTrue():
		return s.become(&n, env, "if: "+truth(test), n.Then)
	}
	return s.become(&n, env, "if: false", n.Else)
}

// truth words a test's result for a rule.
func truth(test value.Value) string {
	switch test {
	case value.True:
		return "true"
	case value.False:
		return "false"
	}
	return "not #f, so true"
}

func (s *stepper) evaluateWhen(n core.When, env *environment) (value.Value, error) {
	n.At = core.At{}
	test, err := s.evaluatePart(&n, &n.Test, env)
	if err != nil {
		return test, err
	}
	rule := whenKeyword(&n) + ": " + truth(test)
	if test.IsTrue() == n.Unless {
		return s.become(&n, env, rule, nil)
	}
	return s.become(&n, env, rule, n.Body)
}

func whenKeyword(n *core.When) string {
	if n.Unless {
		return "unless"
	}
	return "when"
}

func (s *stepper) evaluateCond(written *core.Cond, env *environment) (value.Value, error) {
	n := &core.Cond{Clauses: slices.Clone(written.Clauses), Else: written.Else}
	for ; len(n.Clauses) > 0; n.Clauses = n.Clauses[1:] {
		clause := &n.Clauses[0]
		test, err := s.evaluatePart(n, &clause.Test, env)
		rule := "cond: " + truth(test)
		switch {
		case err != nil:
			return test, err
		case test.IsTrue() && clause.Arrow:
			return s.become(n, env, rule, callOf(clause.Body, clause.Test))
		case test.IsTrue() && clause.Body == nil:
			return s.become(n, env, rule, clause.Test)
		case test.IsTrue():
			return s.become(n, env, rule, clause.Body)
		case len(n.Clauses) == 1 && n.Else != nil && core.AsGuard(n.Else) == nil:
			return s.become(n, env, rule+", so else", n.Else)
		case len(n.Clauses) == 1:
			return s.become(n, env, rule+", and no clause is left", n.Else)
		}
		if err := s.reduce(n, env, rule+", so the next clause"); err != nil {
			return test, err
		}
	}
	return s.become(n, env, "cond: else", n.Else)
}

func (s *stepper) evaluateCase(n core.Case, env *environment) (value.Value, error) {
	n.At = core.At{}
	key, err := s.evaluatePart(&n, &n.Key, env)
	if err != nil {
		return key, err
	}
	for _, clause := range n.Clauses {
		for _, datum := range clause.Data {
			switch same, err := table.Equal(&s.session.Context().Meter, key, datum); {
			case err != nil:
				return key, err
			case same:
				return s.become(&n, env, "case: the clause that has "+s.brief(key), clause.Body)
			}
		}
	}
	return s.become(&n, env, "case: no clause has "+s.brief(key), n.Else)
}

func (s *stepper) evaluateAnd(terms []core.Node, env *environment) (value.Value, error) {
	n := &core.And{Terms: slices.Clone(terms)}
	return s.evaluateTerms(n, &n.Terms, env, series{"and", value.True, func(v value.Value) bool { return !v.IsTrue() }})
}

func (s *stepper) evaluateOr(terms []core.Node, env *environment) (value.Value, error) {
	n := &core.Or{Terms: slices.Clone(terms)}
	return s.evaluateTerms(n, &n.Terms, env, series{"or", value.False, value.Value.IsTrue})
}

func (s *stepper) evaluateBegin(forms []core.Node, env *environment) (value.Value, error) {
	n := &core.Begin{Forms: slices.Clone(forms)}
	return s.evaluateTerms(n, &n.Forms, env, series{"begin", value.Void, nil})
}

// A series is a form that evaluates its terms in order, until one decides it.
type series struct {
	keyword string
	ifEmpty value.Value
	decides func(value.Value) bool // nil if none does
}

func (s *stepper) evaluateTerms(n core.Node, terms *[]core.Node, env *environment, kind series) (value.Value, error) {
	if len(*terms) == 0 {
		return kind.ifEmpty, s.reduceTentatively(n, env, kind.keyword+": no terms")
	}
	if len(*terms) == 1 {
		return s.become(n, env, kind.keyword+": the last term", (*terms)[0])
	}
	for ; len(*terms) > 1; *terms = (*terms)[1:] {
		v, err := s.evaluatePart(n, &(*terms)[0], env)
		rule := kind.keyword + ": " + truth(v) + ", so go on"
		switch {
		case err != nil:
			return v, err
		case kind.decides == nil:
			rule = kind.keyword + ": drop a value"
		case kind.decides(v):
			return v, s.reduce(n, env, kind.keyword+": "+truth(v)+", so stop")
		}
		if err := s.reduce(n, env, rule); err != nil {
			return v, err
		}
	}
	return s.evaluate((*terms)[0], env)
}
