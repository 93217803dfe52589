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
		Name: "->*", Usage: "(->* (required ...) [(optional ...)] [#:rest list-contract] [#:pre test] result-contract [#:post test])",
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
	{Name: "%contract-clause", Expand: expandContractClause},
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
	kind := u.Name("function")
	if header == name {
		kind = u.Name("definition")
	}
	return u.Build("(define $1 (%attach-contract '$1 '($5 $1) $6 $7 $2 (let () (define $3 $4 ...) $1)))",
		name, u.Args[1], header, syntax.Nodes(u.Args[2:]), kind, u.Party(), u.Location(name)), nil
}

// expandContractClause reads a clause of contract-out, whose parts are the use's Args.
// For each name to provide it lists the name, what others call it and, if it has a contract, its guard.
func expandContractClause(u *expand.Use) (*syntax.Node, error) {
	switch parts := u.Args; {
	case len(parts) == 2:
		return u.List(guardedName(u, parts[0], parts[0], parts[0], parts[1])), nil
	case len(parts) == 4 && parts[0].Name() == "rename" && parts[1].IsIdentifier() && parts[2].IsIdentifier():
		return u.List(guardedName(u, parts[1], parts[2], parts[1], parts[3])), nil
	case len(parts) >= 3 && parts[0].Name() == "struct" && parts[2].IsList():
		return guardedStruct(u, parts[1].InnermostHead(), parts[2])
	}
	return nil, u.Errorf(u.Form, "contract-out needs [name contract], [rename old new contract] or [struct name ([field contract] ...)] here")
}

func guardedName(u *expand.Use, name, outside, place, contract *syntax.Node) *syntax.Node {
	return u.Build("($1 $2 (%guard '$2 $3 $4 $5 $1))", name, outside, u.Party(), u.Location(place), contract)
}

func guardedStruct(u *expand.Use, name, fields *syntax.Node) (*syntax.Node, error) {
	info := structNamed(u, name)
	if info == nil {
		return nil, u.Errorf(name, "contract-out needs the name of a struct here")
	}
	if len(fields.Items) != len(info.fields) {
		return nil, u.Errorf(fields, "contract-out needs one contract for each field of %s (%s)", info.name, info.fieldNames())
	}
	contracts := map[string]*syntax.Node{}
	var given syntax.Nodes
	for i, field := range info.fields {
		clause := fields.Items[i]
		if !clause.IsList() || len(clause.Items) != 2 || clause.Items[0].Name() != field.name {
			return nil, u.Errorf(clause, "contract-out needs [%s contract] here", field.name)
		}
		if !field.auto {
			given = append(given, clause.Items[1])
		}
		contracts[field.accessor.Name()] = u.Build("(-> $1 $2)", info.predicate, clause.Items[1])
		if field.mutator != nil {
			contracts[field.mutator.Name()] = u.Build("(-> $1 $2 void?)", info.predicate, clause.Items[1])
		}
	}
	if info.constructor != nil {
		contracts[info.constructor.Name()] = u.Build("(-> $1 ... $2)", given, info.predicate)
	}
	var entries syntax.Nodes
	for _, provided := range append(syntax.Nodes{name}, info.exports...) {
		if contract := contracts[provided.Name()]; contract != nil {
			entries = append(entries, guardedName(u, provided, provided, info.predicate, contract))
		} else {
			entries = append(entries, u.List(provided, provided))
		}
	}
	return u.List(entries...), nil
}

// An arrow is the parts of a procedure's contract. Each contract in it is evaluated once, into a variable.
type arrow struct {
	*expand.Use
	variables, contracts syntax.Nodes
	name                 syntax.Nodes // expressions for the parts of the contract's own name

	required, optional        syntax.Nodes
	keywords                  syntax.Nodes // each gives a keyword paired with its contract
	rest, repeated, pre, post *syntax.Node
}

func newArrow(u *expand.Use, name string) *arrow {
	none := u.Literal(value.False)
	return &arrow{Use: u, name: syntax.Nodes{quotedName(u, name)}, rest: none, repeated: none, pre: none, post: none}
}

// hold gives the variable of a contract, and adds its name to a list.
func (a *arrow) hold(contract *syntax.Node, names *syntax.Nodes) *syntax.Node {
	variable := a.Fresh("contract")
	a.variables, a.contracts = append(a.variables, variable), append(a.contracts, contract)
	*names = append(*names, call(a.Use, "%contract-name", variable))
	return variable
}

// readArguments keeps the contracts of keyword arguments, and gives the others.
func (a *arrow) readArguments(nodes syntax.Nodes, names *syntax.Nodes) (positional syntax.Nodes, err error) {
	for i := 0; i < len(nodes); i++ {
		switch {
		case !nodes[i].IsKeyword():
			positional = append(positional, a.hold(nodes[i], names))
		case i+1 == len(nodes):
			return nil, a.Errorf(nodes[i], "#:%s needs a contract after it", keyword(nodes[i]))
		default:
			quoted := call(a.Use, "quote", nodes[i])
			*names = append(*names, quoted)
			a.keywords = append(a.keywords, call(a.Use, "cons", quoted, a.hold(nodes[i+1], names)))
			i++
		}
	}
	return positional, nil
}

func expandArrow(u *expand.Use) (_ *syntax.Node, err error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	a, arguments, result := newArrow(u, "->"), u.Args[:len(u.Args)-1], u.Args[len(u.Args)-1]
	var repeated syntax.Nodes
	if n := len(arguments); n >= 2 && arguments[n-1].Name() == "..." {
		arguments, repeated = arguments[:n-2], arguments[n-2:]
	}
	if a.required, err = a.readArguments(arguments, &a.name); repeated != nil {
		a.repeated = a.hold(repeated[0], &a.name)
		a.name = append(a.name, quotedName(u, "..."))
	}
	return a.contract(a.results(result)), err
}

func expandArrowWithOptions(u *expand.Use) (_ *syntax.Node, err error) {
	a, parts := newArrow(u, "->*"), u.Args
	for i, target := range []*syntax.Nodes{&a.required, &a.optional} {
		if i > 0 && (len(parts) < 2 || parts[0].IsKeyword() || keyword(parts[1]) == "post") {
			break
		}
		if len(parts) < 2 {
			return nil, u.Malformed()
		}
		if !parts[0].IsList() {
			return nil, u.Expected(parts[0], "the arguments' contracts, in brackets")
		}
		var names syntax.Nodes
		if *target, err = a.readArguments(parts[0].Items, &names); err != nil {
			return nil, err
		}
		if parts = parts[1:]; i == 0 || len(names) > 0 {
			a.name = append(a.name, call(u, "list", names...))
		}
	}
	parts = a.readOptions(parts)
	if len(parts) == 0 || parts[0].IsKeyword() {
		return nil, u.Malformed()
	}
	results := a.results(parts[0])
	if parts = a.readOptions(parts[1:]); len(parts) > 0 {
		return nil, u.Expected(parts[0], "nothing more")
	}
	return a.contract(results), nil
}

// readOptions takes #:rest, #:pre and #:post from the front of some parts.
func (a *arrow) readOptions(parts syntax.Nodes) syntax.Nodes {
	conditions := map[string]**syntax.Node{"pre": &a.pre, "post": &a.post}
	for ; len(parts) >= 2 && (keyword(parts[0]) == "rest" || conditions[keyword(parts[0])] != nil); parts = parts[2:] {
		a.name = append(a.name, call(a.Use, "quote", parts[0]))
		if condition := conditions[keyword(parts[0])]; condition != nil {
			*condition, a.name = a.Build("(lambda () $1)", parts[1]), append(a.name, quotedName(a.Use, "..."))
		} else {
			a.rest = a.hold(parts[1], &a.name)
		}
	}
	return parts
}

func (a *arrow) results(written *syntax.Node) *syntax.Node {
	switch {
	case a.Is(written, "any"):
		a.name = append(a.name, quotedName(a.Use, "any"))
		return a.Literal(value.False)
	case written.Head() == nil || !a.Is(written.Head(), "values"):
		return call(a.Use, "list", a.hold(written, &a.name))
	}
	var results syntax.Nodes
	names := syntax.Nodes{quotedName(a.Use, "values")}
	for _, result := range written.Items[1:] {
		results = append(results, a.hold(result, &names))
	}
	a.name = append(a.name, call(a.Use, "list", names...))
	return call(a.Use, "list", results...)
}

func (a *arrow) contract(results *syntax.Node) *syntax.Node {
	return a.Build("(let ([$1 (%as-contract $2)] ...) (%arrow (list $3 ...) (list $4 ...) (list $5 ...) $6 $7 (list $8 ...) $9 $10 $11))",
		a.variables, a.contracts, a.name, a.required, a.optional, a.rest, a.repeated, a.keywords, results, a.pre, a.post)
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
	return u.Build("(%struct-contract '$1 $2 (list $3 ...) $4 ...)",
		u.Args[0], info.predicate, accessors, syntax.Nodes(u.Args[1:])), nil
}
