package brackets

import (
	"strings"

	"github.com/shido-scheme/shido/internal/read/token"
)

// A shape is what the first item of a list says about the rest.
type shape uint8

const (
	call    shape = iota // a name of which nothing is known
	nested               // a list
	literal              // a number, a string and the like
	takesOne
	takesTwo
	takesSome
	takesSeveral // a procedure, and what to apply it to

	// The rest are forms, whose names are never arguments.
	definition
	function    // lambda
	binder      // let and its kin, for, do
	conditional // if
	guarded     // when and unless
	sequence    // begin
	clauses     // cond
	dispatch    // case and match
	elseClause
	connective // and, or
	opaque     // a form whose parts are not expressions
)

func (s shape) isForm() bool { return s >= definition }

// hasBody reports whether a list of this shape may hold definitions.
func (s shape) hasBody() bool {
	return s == definition || s == function || s == binder || s == guarded || s == sequence || s == opaque
}

func shapeOf(t token.Token) shape {
	name := t.Text()
	switch {
	case t.Kind == token.Open || t.Kind == token.Prefix:
		return nested
	case t.Kind != token.Word || '0' <= name[0] && name[0] <= '9':
		return literal
	case strings.HasPrefix(name, "for/"), strings.HasPrefix(name, "for*"):
		return binder
	}
	switch name {
	case "define", "define-values":
		return definition
	case "lambda", "λ":
		return function
	case "let", "let*", "letrec", "letrec*", "let-values", "let*-values", "for", "do", "parameterize", "with-handlers":
		return binder
	case "if":
		return conditional
	case "when", "unless":
		return guarded
	case "begin", "module+", "local", "let/ec", "let/cc", "test-case":
		return sequence
	case "cond", "case-lambda":
		return clauses
	case "case", "match":
		return dispatch
	case "else":
		return elseClause
	case "and", "or":
		return connective
	case "quote", "quasiquote", "define-syntax", "define-syntax-rule", "syntax-rules", "struct", "define-struct",
		"define-record-type", "require", "provide", "import", "guard", "module":
		return opaque
	}
	return procedureShape(name)
}

// procedureShape knows how many arguments the commonest procedures take.
func procedureShape(name string) shape {
	switch name {
	case "car", "cdr", "cadr", "cddr", "caar", "cdar", "caddr", "cdddr", "cadddr", "first", "second", "third", "rest",
		"null?", "empty?", "pair?", "list?", "number?", "symbol?", "string?", "zero?", "even?", "odd?",
		"not", "length", "reverse", "add1", "sub1", "abs", "sqrt", "vector-length", "string-length":
		return takesOne
	case "cons", "eq?", "eqv?", "equal?", "set!", "list-ref", "vector-ref", "string-ref", "filter",
		"quotient", "remainder", "modulo", "expt", "=", "<", ">", "<=", ">=":
		return takesTwo
	case "+", "-", "*", "/", "append", "display", "displayln", "string-append", "vector-set!":
		return takesSome
	case "map", "apply", "for-each", "andmap", "ormap", "foldl", "foldr":
		return takesSeveral
	}
	return call
}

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
	case opaque:
		return data
	case definition, function:
		if index == 1 {
			return parameters
		}
	case binder:
		if index == 1 || index == 2 && (l.secondIsAtom || l.head == "for/fold") {
			return bindings
		}
	case clauses:
		return clause
	case dispatch:
		if index > 1 {
			return clause
		}
	default:
	}
	return expression
}

// oddItem weighs the next item of a list against what belongs there. first is
// the item's shape as the head of a list.
func (l *list) oddItem(first shape) int {
	role, isAtom := l.roleOfNext(), first != nested
	switch {
	case role == data:
		return 0
	case role == clause && isAtom, role == binding && isAtom && first != literal,
		role == bindings && isAtom && l.items > 1:
		return wrong
	case l.items > 0 && first.isForm():
		return wrong
	case l.items > 0 && first > literal && (l.items > 1 || l.shape == takesOne || l.shape == takesTwo):
		return unusual // a well-known procedure is passed on, but not as map would take it
	case l.items > 0:
		return 0
	case l.role == clause && isAtom && first != elseClause && first > literal, first == elseClause && l.role != clause:
		return wrong
	case l.role == expression && (first == nested || first == literal):
		return odd
	case l.role == binding && first != call:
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
	case takesOne:
		return unless(arguments == 1, wrong)
	case takesTwo:
		return unless(arguments == 2, odd)
	case takesSome, connective, clauses, sequence:
		return unless(arguments >= 1, odd)
	case conditional:
		return unless(arguments >= 2, odd) + unless(arguments == 3, odd) + unless(arguments <= 3, odd)
	case definition:
		return unless(arguments == 2 || arguments > 2 && !l.secondIsAtom, wrong) + unless(l.inBody, wrong)
	case takesSeveral, function, guarded, dispatch:
		return unless(arguments >= 2, wrong)
	case binder:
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
