package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A plan is the steps that match some patterns. In the code that it emits, what
// follows a success appears once, and a failure is a jump to a named let. So the
// code grows in step with the patterns, and running it makes no closure.
type plan struct {
	*expand.Use
	steps     []step
	variables syntax.Nodes // the user's, in the order in which they are bound
	bound     map[syntax.Identity]bool
	outer     *plan // whose variables are in scope, so that repeating one compares
}

// A step is a test, a binding, or any other code around the steps after it.
type step struct {
	test       *syntax.Node
	name, init *syntax.Node
	wrap       func(success, failure *syntax.Node) *syntax.Node
	// retry is how later steps fail, if this one has other choices to try.
	retry *syntax.Node
}

// An attempt is a plan, and what to do if it fits.
type attempt struct {
	plan *plan
	body *syntax.Node
}

func newPlan(u *expand.Use) *plan { return &plan{Use: u, bound: map[syntax.Identity]bool{}} }

// inner makes a plan for a part whose variables this one binds in its own way, or not at all.
func (p *plan) inner() *plan {
	inner := newPlan(p.Use)
	inner.outer = p
	return inner
}

func (p *plan) test(test *syntax.Node) { p.steps = append(p.steps, step{test: test}) }

// testWith adds a test by a library procedure.
func (p *plan) testWith(name string, args ...*syntax.Node) { p.test(call(p.Use, name, args...)) }

func (p *plan) wrap(wrap func(success, failure *syntax.Node) *syntax.Node) {
	p.steps = append(p.steps, step{wrap: wrap})
}

// choose is wrap for a step that later failures come back to.
func (p *plan) choose(retry *syntax.Node, wrap func(success, failure *syntax.Node) *syntax.Node) {
	p.steps = append(p.steps, step{wrap: wrap, retry: retry})
}

// hold gives a variable for an expression that is needed more than once.
func (p *plan) hold(expression *syntax.Node) *syntax.Node {
	if expression.IsIdentifier() {
		return expression
	}
	name := p.Fresh("part")
	p.steps = append(p.steps, step{name: name, init: expression})
	return name
}

// variable binds a pattern's variable or, where it is repeated, compares it.
func (p *plan) variable(name, subject *syntax.Node) {
	for scope := p; scope != nil; scope = scope.outer {
		if scope.bound[name.Identity()] {
			p.testWith("equal?", name, subject)
			return
		}
	}
	p.bound[name.Identity()] = true
	p.variables = append(p.variables, name)
	p.steps = append(p.steps, step{name: name, init: subject})
}

// emit gives the plan's code. It repeats failure, which must be small and use none of the user's names.
func (p *plan) emit(success, failure *syntax.Node) *syntax.Node {
	failures := make(syntax.Nodes, len(p.steps))
	for i, s := range p.steps {
		failures[i] = failure
		if s.retry != nil {
			failure = s.retry
		}
	}
	code := success
	for end := len(p.steps); end > 0; {
		start, last := end-1, p.steps[end-1]
		for start > 0 && last.joins(p.steps[start-1]) {
			start--
		}
		code = p.emitRun(p.steps[start:end], code, failures[start])
		end = start
	}
	return code
}

// joins reports whether two steps can share one and, or one let*.
func (s step) joins(other step) bool {
	return s.test != nil && other.test != nil || s.name != nil && other.name != nil
}

func (p *plan) emitRun(run []step, success, failure *syntax.Node) *syntax.Node {
	if run[0].wrap != nil {
		return run[0].wrap(success, failure)
	}
	parts := make(syntax.Nodes, len(run))
	for i, s := range run {
		if parts[i] = s.test; s.test == nil {
			parts[i] = p.List(s.name, s.init)
		}
	}
	if run[0].test == nil {
		return call(p.Use, "let*", p.List(parts...), success)
	}
	return call(p.Use, "if", allOf(p.Use, parts), success, failure)
}

// asTest gives an expression that says whether the plan fits.
func (p *plan) asTest() *syntax.Node {
	if len(p.steps) == 1 && p.steps[0].test != nil {
		return p.steps[0].test
	}
	return p.emit(p.Literal(value.True), p.Literal(value.False))
}

// failsOnlyAtStart reports whether failure appears at most once in the code, outside all bindings.
func (p *plan) failsOnlyAtStart() bool {
	steps := p.steps
	for len(steps) > 0 && steps[0].test != nil {
		steps = steps[1:]
	}
	return !slices.ContainsFunc(steps, func(s step) bool { return s.name == nil })
}

// firstThatFits chains the attempts, and ends with failure.
func firstThatFits(attempts []attempt, failure *syntax.Node) *syntax.Node {
	rest := failure
	for _, a := range slices.Backward(attempts) {
		if rest == failure || a.plan.failsOnlyAtStart() {
			rest = a.plan.emit(a.body, rest)
			continue
		}
		u := a.plan.Use
		label, failed := u.Fresh("next-clause"), u.Fresh("failed?")
		try := a.plan.emit(a.body, u.List(label, u.Literal(value.True)))
		rest = namedLet(u, label, syntax.Nodes{failed}, syntax.Nodes{u.Literal(value.False)}, call(u, "if", failed, rest, try))
	}
	return rest
}
