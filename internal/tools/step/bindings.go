package step

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// An environment is a chain of local variables. Each has been replaced by a
// value or, while a step is being written, goes by a binder's name.
type environment struct {
	variable *core.Var
	value    value.Value
	binder   *binder
	outer    *environment
	borrower core.Space // where the sudoku prelude finds its own names
}

func (e *environment) with(variable *core.Var, v value.Value) *environment {
	return &environment{variable: variable, value: v, outer: e, borrower: e.borrower}
}

func (e *environment) withAll(variables []*core.Var, values []value.Value) *environment {
	for i, variable := range variables {
		e = e.with(variable, values[i])
	}
	return e
}

func (e *environment) find(variable *core.Var) *environment {
	for e != nil && e.variable != variable {
		e = e.outer
	}
	return e
}

func (e *environment) bindsValue(variable *core.Var) bool { return e.find(variable) != nil }

// maxRuleLength keeps a rule on one line.
const maxRuleLength = 44

// substitutions words what inner binds beyond outer, as in ": n = 3".
func (s *stepper) substitutions(inner, outer *environment) string {
	if inner == outer || s.isPastLimit() {
		return ""
	}
	var names, pairs []string
	for e := inner; e != outer; e = e.outer {
		name := e.variable.Name.String()
		names, pairs = append(names, name), append(pairs, name+" = "+s.brief(e.value))
	}
	slices.Reverse(names)
	slices.Reverse(pairs)
	if text := strings.Join(pairs, ", "); len(text) <= maxRuleLength {
		return ": " + text
	}
	return ": substitute " + strings.Join(names, ", ")
}

// spread gives one value for each of a binding's variables.
func spread(binding core.Binding, v value.Value) ([]value.Value, error) {
	if !binding.Multiple {
		return []value.Value{v}[:len(binding.Vars)], nil
	}
	results, count := v.Results(), len(binding.Vars)
	switch {
	case len(results) < count || len(results) > count && binding.Rest == nil:
		return nil, errNoValue
	case binding.Rest == nil:
		return results, nil
	}
	return append(results[:count:count], value.List(results[count:]...)), nil
}

func (s *stepper) evaluateLet(written *core.Let, env *environment) (value.Value, error) {
	isBound := func(variable *core.Var) bool {
		return slices.ContainsFunc(written.Bindings, func(b core.Binding) bool { return slices.Contains(b.Variables(), variable) })
	}
	if set := assignmentTo(written, isBound); set != nil {
		return value.Void, s.stopAt(written, env, assignment(set))
	}
	n := &core.Let{Kind: written.Kind, Bindings: slices.Clone(written.Bindings), Body: written.Body}
	if n.Kind == core.Recursive || n.Kind == core.Defines {
		return s.evaluateBlock(n, env)
	}
	for {
		count := len(n.Bindings)
		if n.Kind == core.Sequential {
			count = min(count, 1)
		}
		inner, err := s.substitute(n, count, env)
		if err != nil {
			return value.Void, err
		}
		if n.Bindings, env = n.Bindings[count:], inner; len(n.Bindings) == 0 {
			return s.evaluate(n.Body, env)
		}
	}
}

// substitute evaluates the first bindings of a let, and binds their variables.
func (s *stepper) substitute(n *core.Let, count int, env *environment) (*environment, error) {
	inner := env
	for i := range count {
		v, err := s.evaluatePart(n, &n.Bindings[i].Init, env)
		if err != nil {
			return nil, err
		}
		values, err := spread(n.Bindings[i], v)
		if err != nil {
			return nil, s.fail(n, env)
		}
		inner = inner.withAll(n.Bindings[i].Variables(), values)
	}
	if count == 0 {
		return inner, s.reduceTentatively(n, env, "let: no variables")
	}
	err := s.reduce(n, env, letKeyword(n)+s.substitutions(inner, env))
	s.noteCopies(inner, env)
	return inner, err
}

func letKeyword(n *core.Let) string {
	keyword := [...]string{core.Parallel: "let", core.Sequential: "let*", core.Recursive: "letrec", core.Defines: "define"}[n.Kind]
	if n.Kind != core.Defines && hasMultiple(n) {
		return keyword + "-values"
	}
	return keyword
}

func hasMultiple(n *core.Let) bool {
	return slices.ContainsFunc(n.Bindings, func(b core.Binding) bool { return b.Multiple })
}

// A block is a letrec, or a body with definitions, whose bindings are being
// evaluated. Its functions stay in place meanwhile, and other values are
// substituted. Afterwards the functions stand at the top of each step that needs them.
type block struct {
	core.At
	*core.Let
	outer *block
}

// Place implements core.Node.
func (b *block) Place() core.At { return b.At }

// A pending stands for a block's variable that has no value yet.
type pending struct {
	value.Header
	slots []*value.Value // that hold it, and will get the value
}

func (*pending) TypeName() string    { return "undefined" }
func (*pending) Weigh(*value.Census) {}

func (e *environment) withPending(variable *core.Var) *environment {
	placeholder := new(pending)
	inner := e.with(variable, value.Of(placeholder))
	placeholder.slots = append(placeholder.slots, &inner.value)
	return inner
}

func (e *environment) settle(variable *core.Var, v value.Value) {
	placeholder, _ := value.As[*pending](e.find(variable).value)
	for _, slot := range placeholder.slots {
		*slot = v
	}
}

func (s *stepper) definesFunction(binding core.Binding) bool {
	switch binding.Init.(type) {
	case *core.Lambda, *core.CaseLambda:
		return len(binding.Vars) == 1 && !binding.Multiple && s.macroUse(binding.Init) == nil
	}
	return false
}

func (s *stepper) evaluateBlock(n *core.Let, env *environment) (value.Value, error) {
	if s.looksAhead(n) {
		return s.evaluateAtOnce(frame{n, env}, letKeyword(n)+", in one step", frame{n, env})
	}
	for _, binding := range n.Bindings {
		for _, variable := range binding.Variables() {
			env = env.withPending(variable)
		}
	}
	b := &block{Let: n, outer: s.block}
	s.block = b
	err := s.defineAll(b, env)
	s.block = b.outer
	if err == nil && len(n.Bindings) > 0 {
		err = s.reduceTentatively(b, env, letKeyword(n)+": lift the functions out")
	}
	if err != nil {
		return value.Void, err
	}
	return s.evaluate(n.Body, env)
}

// looksAhead reports whether something other than a function uses its own
// variable or a later one, as a stream may.
func (s *stepper) looksAhead(n *core.Let) bool {
	later := map[*core.Var]bool{}
	for _, binding := range slices.Backward(n.Bindings) {
		for _, variable := range binding.Variables() {
			later[variable] = true
		}
		if !s.definesFunction(binding) && slices.ContainsFunc(s.freeVariables(binding.Init), func(v *core.Var) bool { return later[v] }) {
			return true
		}
	}
	return false
}

// defineAll gives a block's variables their values, and leaves only the functions in it.
func (s *stepper) defineAll(b *block, env *environment) error {
	for i := 0; i < len(b.Bindings); {
		binding := &b.Bindings[i]
		if s.definesFunction(*binding) {
			if err := s.defineFunction(binding.Vars[0], binding.Init, env, b.Kind); err != nil {
				return err
			}
			i++
			continue
		}
		v, err := s.evaluatePart(b, &binding.Init, env)
		if err != nil {
			return err
		}
		values, err := spread(*binding, v)
		if err != nil {
			return s.fail(b, env)
		}
		rule := letKeyword(b.Let) + s.substitutions(env.withAll(binding.Variables(), values), env)
		if binding.IsExpression() {
			rule = "drop a value"
		}
		if err := s.reduce(b, env, rule); err != nil {
			return err
		}
		s.noteCopy(values...)
		for j, variable := range binding.Variables() {
			env.settle(variable, values[j])
		}
		b.Bindings = slices.Delete(b.Bindings, i, i+1)
	}
	return nil
}

func (s *stepper) defineFunction(variable *core.Var, code core.Node, env *environment, kind core.LetKind) error {
	function, err := s.makeClosure(code, env)
	if err == nil {
		env.settle(variable, function)
		s.locals[function] = localFunction{name: variable.Name.String(), within: s.block, kind: kind}
	}
	return err
}

func (s *stepper) evaluateNamedLet(n core.NamedLet, env *environment) (value.Value, error) {
	n.At, n.Inits = core.At{}, slices.Clone(n.Inits)
	if set := assignmentTo(n.Lambda, func(v *core.Var) bool { return v == n.Name }); set != nil {
		return value.Void, s.stopAt(&n, env, assignment(set))
	}
	for i := range n.Inits {
		if _, err := s.evaluatePart(&n, &n.Inits[i], env); err != nil {
			return value.Void, err
		}
	}
	inner := env.withPending(n.Name)
	if err := s.reduce(&n, env, "named let: define "+n.Name.Name.String()+", and call it"); err != nil {
		return value.Void, err
	}
	if err := s.defineFunction(n.Name, n.Lambda, inner, core.Recursive); err != nil {
		return value.Void, err
	}
	return s.call(callOf(&core.LocalRef{Var: n.Name}, n.Inits...), inner)
}
