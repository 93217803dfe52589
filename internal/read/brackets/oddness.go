package brackets

import "github.com/shido-scheme/shido/internal/read/shape"

// A role is what a list is to the list that holds it.
type role uint8

const (
	expression role = iota
	data            // quoted, or a pattern: anything goes
	parameters
	bindings
	binding
	clause
)

// roleOfNext gives the role of the next item in a list.
func (l *list) roleOfNext() role {
	index := l.items
	switch {
	case l.role == bindings:
		return binding
	case l.role == data, l.role == parameters, l.role == clause && l.matches && index == 0:
		return data
	case l.role != expression || index == 0:
		return expression
	}
	switch l.shape {
	case shape.Opaque:
		return data
	case shape.Definition, shape.Function:
		if index == 1 {
			return parameters
		}
	case shape.Binder:
		if index == 1 || index == 2 && (l.secondIsAtom || l.head == "for/fold") {
			return bindings
		}
	case shape.Clauses:
		return clause
	case shape.Dispatch:
		if index > 1 {
			return clause
		}
	default:
	}
	return expression
}

// oddItem weighs the next item of a list against what belongs there. first is
// the item's shape as the head of a list.
func (l *list) oddItem(first shape.Kind) int {
	role, isAtom := l.roleOfNext(), first != shape.Nested
	switch {
	case role == data:
		return 0
	case role == clause && isAtom, role == binding && isAtom && first != shape.Literal,
		role == bindings && isAtom && l.items > 1:
		return wrong
	case l.items > 0 && first.IsForm():
		return wrong
	case l.items > 0 && first > shape.Literal && (l.items > 1 || l.shape == shape.TakesOne || l.shape == shape.TakesTwo):
		return unusual // a well-known procedure is passed on, but not as map would take it
	case l.items > 0:
		return 0
	case l.role == clause && isAtom && first != shape.Else && first > shape.Literal, first == shape.Else && l.role != clause:
		return wrong
	case l.role == expression && (first == shape.Nested || first == shape.Literal):
		return odd
	case l.role == binding && first != shape.Call:
		return unusual
	}
	return 0
}

// oddList weighs a finished list against its shape and its role.
func (l *list) oddList() int {
	switch l.role {
	case data, parameters, bindings:
		return 0
	case binding:
		return unless(l.items == 2 || l.items == 3 && l.inLoop, wrong)
	case clause:
		return unless(l.items >= 2, odd)
	default:
	}
	switch arguments := l.items - 1; l.shape {
	case shape.TakesOne:
		return unless(arguments == 1, wrong)
	case shape.TakesTwo:
		return unless(arguments == 2, odd)
	case shape.TakesSome, shape.Connective, shape.Clauses, shape.Sequence:
		return unless(arguments >= 1, odd)
	case shape.Conditional:
		return unless(arguments >= 2, odd) + unless(arguments == 3, odd) + unless(arguments <= 3, odd)
	case shape.Definition:
		return unless(arguments == 2 || arguments > 2 && !l.secondIsAtom, wrong) + unless(l.inBody, wrong)
	case shape.TakesSeveral, shape.Function, shape.Guarded, shape.Dispatch:
		return unless(arguments >= 2, wrong)
	case shape.Binder:
		return unless(arguments >= 3 || arguments == 2 && !l.secondIsAtom, wrong)
	default:
		return unless(arguments >= 1, unusual)
	}
}

func unless(fine bool, cost int) int {
	if fine {
		return 0
	}
	return cost
}
