package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// Kinds is a set of the sorts of value that an expression may give.
type Kinds uint16

// The kinds.
const (
	Number Kinds = 1 << iota
	True
	False
	Null
	Pair
	String
	Symbol
	Void
	Procedure
	Other

	List     = Null | Pair
	Anything = Other<<1 - 1
)

// Has reports whether k has any of some kinds.
func (k Kinds) Has(some Kinds) bool { return k&some != 0 }

// Within reports whether k is not empty, and has no others than some.
func (k Kinds) Within(some Kinds) bool { return k != 0 && k&^some == 0 }

// KindOf gives the one kind of a value.
func KindOf(v value.Value) Kinds {
	switch {
	case v.IsNumber():
		return Number
	case v == value.True:
		return True
	case v == value.False:
		return False
	case v.IsNull():
		return Null
	case v.IsPair():
		return Pair
	case v.Is(value.KindString):
		return String
	case v.Is(value.KindSymbol):
		return Symbol
	case v == value.Void:
		return Void
	case v.IsProcedure():
		return Procedure
	}
	return Other
}

// libraryGives is what shido knows of the results of the procedures that beginners use.
func libraryGives(name string, args int) Kinds {
	switch name {
	case "+", "-", "*", "/", "add1", "sub1", "abs", "min", "max", "modulo", "remainder", "quotient", "expt", "sqr", "sqrt", "gcd",
		"floor", "round", "exact->inexact", "length", "string-length", "vector-length", "hash-count", "count", "char->integer":
		return Number
	case "=", "<", ">", "<=", ">=", "not":
		return True | False
	case "member", "memq", "memv", "memf", "assoc", "assq", "assv", "assf", "regexp-match":
		return Pair | False
	case "index-of", "index-where", "string->number":
		return Number | False
	case "map", "filter", "filter-not", "append", "append-map", "reverse", "rest", "remove", "remove*", "remove-duplicates", "sort",
		"take", "range", "build-list", "flatten", "list-set", "string->list", "vector->list", "string-split":
		return List
	case "list":
		if args == 0 {
			return Null
		}
		return Pair
	case "cons":
		return Pair
	case "string-append", "substring", "string-upcase", "string-downcase", "string-trim", "string-replace", "string-join",
		"number->string", "symbol->string", "list->string":
		return String
	case "hash", "make-hash", "hash-set", "hash-remove", "hash-update", "set", "set-add", "set-remove", "vector", "make-vector":
		return Other
	case "void", "display", "displayln", "write", "writeln", "print", "println", "printf", "newline", "for-each":
		return Void
	case "error", "raise":
		return 0
	}
	switch {
	case strings.HasSuffix(name, "?"):
		return True | False
	case strings.HasSuffix(name, "-set!"):
		return Void
	}
	return Anything
}

// MakesValue reports whether a library procedure is of no use but for the new value that it gives.
func MakesValue(name string) bool {
	return !libraryGives(name, 1).Has(Void) && libraryGives(name, 1) != 0 || name == "car" || name == "cdr" || name == "first"
}

// maxLooks bounds the nodes that one question looks at.
const maxLooks = 300

// Gives tells what an expression may give. It sees through the program's own names and procedures.
func (p *Program) Gives(node core.Node) (kinds Kinds) {
	seen := map[core.Node]bool{}
	for pending := []core.Node{node}; len(pending) > 0 && kinds != Anything; pending = pending[1:] {
		if len(seen) > maxLooks {
			return Anything
		}
		if !seen[pending[0]] {
			seen[pending[0]] = true
			own, handedOn := p.results(pending[0])
			kinds, pending = kinds|own, append(pending, handedOn...)
		}
	}
	return kinds
}

// results gives the kinds that a node makes itself, and the expressions whose values it may hand on.
func (p *Program) results(node core.Node) (own Kinds, handedOn []core.Node) {
	switch n := node.(type) {
	case *core.Const:
		return KindOf(n.Value), nil
	case *core.Lambda, *core.CaseLambda:
		return Procedure, nil
	case *core.LocalRef, *core.GlobalRef:
		if name := p.LibraryName(n); name == "null" || name == "empty" {
			return Null, nil
		} else if meaning := p.ValueOf(n); meaning != nil {
			return 0, []core.Node{meaning}
		} else if given := p.loopValues(n); given != nil {
			return 0, given
		}
		return Anything, nil
	case *core.Call:
		if lambda, ok := cmp.Or(p.ValueOf(n.Procedure), n.Procedure).(*core.Lambda); ok {
			return 0, []core.Node{lambda.Body}
		}
		return libraryGives(p.LibraryName(n.Procedure), len(n.Args)), nil
	case *core.NamedLet:
		return 0, []core.Node{n.Lambda.Body}
	case *core.And:
		if len(n.Terms) != 1 {
			own = False
		}
	case *core.Or:
		return 0, n.Terms
	case *core.Cond:
		for _, clause := range n.Clauses {
			if clause.Arrow || clause.Body == nil {
				return Anything, nil
			}
		}
	case *core.Bad:
		return Anything, nil
	}
	if handedOn = core.Tails(node); IsGap(node) || handedOn == nil {
		own |= Void
	}
	return own, handedOn
}

// loopValues gives all that a variable of a named let is given, or nil if that is not known.
func (p *Program) loopValues(node core.Node) (given []core.Node) {
	ref, ok := node.(*core.LocalRef)
	if !ok || p.loops[ref.Var] == nil || p.assigned[ref.Var] {
		return nil
	}
	loop, mentions := p.loops[ref.Var], 0
	i := slices.IndexFunc(loop.Lambda.Params, func(param core.Param) bool { return param.Var == ref.Var })
	core.Walk(loop.Lambda, func(inner core.Node) bool {
		if call, ok := inner.(*core.Call); ok && RefersTo(loop.Name)(call.Procedure) && i < len(call.Args) {
			given = append(given, call.Args[i])
		} else if RefersTo(loop.Name)(inner) {
			mentions++
		}
		return true
	})
	if mentions != len(given) || p.assigned[loop.Name] {
		return nil
	}
	return append(given, loop.Inits[i])
}

// IsGap reports whether a choice may take none of its branches, and so give no value.
func IsGap(node core.Node) bool {
	switch n := node.(type) {
	case *core.Cond:
		if len(n.Clauses) > 0 {
			if _, always := n.Clauses[len(n.Clauses)-1].Test.(*core.Const); always {
				return false
			}
		}
		return n.Else == nil
	case *core.Case:
		return n.Else == nil
	case *core.If:
		return n.Else == nil
	case *core.When:
		return true
	}
	return false
}
