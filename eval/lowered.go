package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A term is an expression in the lowered form. The core tree says what was
// written, and this says what to do: every variable knows where it lives, every
// call whether it is an instruction, a jump or a real call, and all the ways to
// choose and to bind have become one of each.
type term interface{ origin() core.Node }

// from is the node that a term stands for, which reports show. It may be nil.
type from struct{ node core.Node }

func (f from) origin() core.Node { return f.node }

type literal struct {
	from
	value value.Value
}

type local struct {
	from
	variable *variable
}

type global struct {
	from
	name core.Global
}

// An assignment is a set! of a local or a global.
type assignment struct {
	from
	target, value term
}

type definition struct {
	from
	names []*core.GlobalRef
	value term
}

// A procedure is a lambda, a case-lambda, or the top-level form itself.
type procedure struct {
	from
	name    value.Symbol
	clauses []procedureClause
	scope
}

type procedureClause struct {
	lambda     *core.Lambda
	parameters []*variable // as core.Binds lists them
	defaults   []term      // for each of lambda.Params; nil where there is none
	body       term
}

// A call is one that needs a frame, unless it repeats the running procedure.
type call struct {
	from
	procedure term
	arguments
	keywords bool
	steady   bool // the procedure is a global that the arguments cannot assign
	own      bool // it seems to call the procedure that it is in
	refunded bool // it would be an operation, were there no set! of its primitive somewhere
}

// arguments may take the place of parameters, in a loop or a procedure's call of itself.
type arguments struct {
	args   []term
	reread []bool // for each parameter, whether an argument after its own reads it
}

// An operation is a call of a primitive that has an instruction.
type operation struct {
	from
	primitive *inlined
	operands  []term
}

// A choice is an if, a when, a cond or a case.
type choice struct {
	from
	arms      []arm
	otherwise term
}

type arm struct {
	test   term
	result *variable // holds the test's value for then; may be nil
	then   term      // nil if the test's value is the choice's
}

// A chain is an and, whose terms go on while they are true, or an or. It has two or more.
type chain struct {
	from
	terms     []term
	goOnWhile bool
}

// A block is a begin or any kind of let. A step that is a *bindings makes
// variables for the rest of the block, and the others run for their effects.
type block struct {
	from
	early  []*variable // that need their boxes from the start
	steps  []term
	result term
}

// bindings make their variables all at once.
type bindings struct {
	from
	each      []binding
	recursive bool // they are procedures, which may refer to each other
}

type binding struct {
	variables []*variable
	value     term
	several   bool // the variables take several values
	rest      bool // and the last takes a list of any further ones
}

// A loop is a named let that only ever calls itself last, so a turn is a jump.
type loop struct {
	from
	parameters []*variable
	inits      []term
	constants  []value.Value // that are worth loading before it starts
	body       term
	start      label
}

type turn struct {
	from
	loop *loop
	arguments
}

// A capture is (call/cc (lambda (k) body)), as a let of k: no closure and no call.
type capture struct {
	from
	receiver     *core.Lambda
	continuation *variable
	body         term
}

// A mistake is a form that the expander refused.
type mistake struct{ from }

var voidTerm, trueTerm, falseTerm = &literal{value: value.Void}, &literal{value: value.True}, &literal{value: value.False}

// isTrivial reports whether evaluating a term has no effect.
func isTrivial(t term) bool {
	switch t.(type) {
	case *literal, *local, *procedure:
		return true
	}
	return false
}

// lastEffect gives the index of the last term that is not trivial, or -1.
func lastEffect(terms []term) int {
	last := len(terms) - 1
	for last >= 0 && isTrivial(terms[last]) {
		last--
	}
	return last
}

func isTest(t term) bool {
	o, ok := t.(*operation)
	return ok && o.primitive.isTest()
}

func isFixnum(t term) bool {
	k, ok := t.(*literal)
	return ok && k.value.IsFixnum()
}

func isVariable(t term, v *variable) bool {
	l, ok := t.(*local)
	return ok && l.variable == v
}

// isStepOf reports whether a term adds a constant to a variable, as (+ v 1) and (add1 v) do.
func isStepOf(v *variable, t term) bool {
	o, ok := t.(*operation)
	if !ok || o.primitive.op != opAdd || len(o.operands) > 2 {
		return false
	}
	first, last := o.operands[0], o.operands[len(o.operands)-1]
	return isVariable(first, v) && (len(o.operands) == 1 || isFixnum(last)) || isFixnum(first) && isVariable(last, v)
}

func isAssigned(t term) bool {
	l, ok := t.(*local)
	return ok && l.variable.assigned
}
