package macros

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var contractMacros = []expand.Macro{
	{
		Name: "define/contract", Usage: "(define/contract (name parameter ...) contract body ...)",
		Help:    "Like define, but checks the value against a contract, and a procedure at each call from outside its body.",
		Example: "(let () (define/contract (half n) (-> even? integer?) (/ n 2)) (half 8)) => 4",
		Expand:  expandDefineContract,
	},
	{
		Name: "->", Usage: "(-> argument-contract ... result-contract)",
		Help:    "The contract of a procedure. The result's contract may be any, or (values contract ...).",
		Example: "(contract? (-> number? number? boolean?)) => #t",
		Expand:  expandArrow,
	},
	{
		Name: "->*", Usage: "(->* (required ...) [(optional ...)] [#:rest list-contract] result-contract)",
		Help:    "The contract of a procedure with optional arguments.",
		Example: "(contract? (->* (number?) (string?) any)) => #t",
		Expand:  expandArrowWithOptions,
	},
	{
		Name: "struct/c", Usage: "(struct/c name field-contract ...)",
		Help:    "The contract of a struct whose fields meet the contracts.",
		Example: "(let () (struct point (x y)) ((struct/c point odd? even?) (point 1 2))) => #t",
		Expand:  expandStructContract,
	},
}

func expandDefineContract(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 3 {
		return nil, u.Malformed()
	}
	header, name := u.Args[0], u.Args[0].InnermostHead()
	if !name.IsIdentifier() {
		return nil, u.Expected(name, "a name")
	}
	u.Remembered().Wraps = true
	return u.Build("(define $1 (%attach-contract '$1 $2 (let () (define $3 $4 ...) $1)))",
		name, u.Args[1], header, syntax.Nodes(u.Args[2:])), nil
}

// An arrow is the parts of a procedure's contract.
type arrow struct {
	*expand.Use
	required, optional syntax.Nodes
	keywords           syntax.Nodes // each gives a keyword paired with its contract
	rest               *syntax.Node
}

// readArguments keeps the contracts of keyword arguments, and gives the others.
func (a *arrow) readArguments(nodes syntax.Nodes) (syntax.Nodes, error) {
	var positional syntax.Nodes
	for i := 0; i < len(nodes); i++ {
		switch {
		case !nodes[i].IsKeyword():
			positional = append(positional, nodes[i])
		case i+1 == len(nodes):
			return nil, a.Errorf(nodes[i], "#:%s needs a contract after it", keyword(nodes[i]))
		default:
			a.keywords = append(a.keywords, call(a.Use, "cons", call(a.Use, "quote", nodes[i]), nodes[i+1]))
			i++
		}
	}
	return positional, nil
}

func expandArrow(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	a := &arrow{Use: u, rest: u.Literal(value.False)}
	arguments, result := u.Args[:len(u.Args)-1], u.Args[len(u.Args)-1]
	if n := len(arguments); n >= 2 && arguments[n-1].Name() == "..." {
		arguments, a.rest = arguments[:n-2], call(u, "listof", arguments[n-2])
	}
	var err error
	a.required, err = a.readArguments(arguments)
	return a.contract(result), err
}

func expandArrowWithOptions(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.Malformed()
	}
	a := &arrow{Use: u, rest: u.Literal(value.False)}
	lists, result := u.Args[:len(u.Args)-1], u.Args[len(u.Args)-1]
	if n := len(lists); n > 2 && keyword(lists[n-2]) == "rest" {
		lists, a.rest = lists[:n-2], lists[n-1]
	}
	targets := []*syntax.Nodes{&a.required, &a.optional}
	for i, list := range lists {
		if i >= len(targets) {
			return nil, u.Expected(list, "#:rest or the result's contract")
		}
		if !list.IsList() {
			return nil, u.Expected(list, "the arguments' contracts, in brackets")
		}
		var err error
		if *targets[i], err = a.readArguments(list.Items); err != nil {
			return nil, err
		}
	}
	return a.contract(result), nil
}

func (a *arrow) contract(result *syntax.Node) *syntax.Node {
	results := call(a.Use, "list", result)
	if a.Is(result, "any") {
		results = a.Literal(value.False)
	} else if result.Head() != nil && a.Is(result.Head(), "values") {
		results = call(a.Use, "list", result.Items[1:]...)
	}
	return a.Build("(%arrow '$1 (list $2 ...) (list $3 ...) $4 (list $5 ...) $6)",
		a.Form, a.required, a.optional, a.rest, a.keywords, results)
}

func expandStructContract(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	info := structNamed(u, u.Args[0])
	if info == nil {
		return nil, u.Expected(u.Args[0], "the name of a struct")
	}
	if len(u.Args)-1 != len(info.fields) {
		return nil, u.Errorf(u.Form, "struct/c needs one contract for each field of %s (%s)", info.name, info.fieldNames())
	}
	var accessors syntax.Nodes
	for _, field := range info.fields {
		accessors = append(accessors, field.accessor)
	}
	return u.Build("(%parts-contract '(struct/c $1) $2 (lambda (v) (list ($3 v) ...)) (list $4 ...))",
		u.Args[0], info.predicate, accessors, syntax.Nodes(u.Args[1:])), nil
}
