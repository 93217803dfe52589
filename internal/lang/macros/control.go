package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var controlMacros = []expand.Macro{
	{
		Name: "with-handlers", Usage: "(with-handlers ([predicate handler] ...) body ...)",
		Help:    "Runs the body. If it raises a value, gives it to the first handler whose predicate accepts it.",
		Example: "(with-handlers ([number? add1]) (* 2 (raise 41))) => 42",
		Expand:  expandWithHandlers,
	},
	{
		Name: "with-handlers*", Usage: "(with-handlers* ([predicate handler] ...) body ...)",
		Help:    "The same as with-handlers.",
		Example: "(with-handlers* ([symbol? list]) (raise 'stop)) => (stop)",
		Expand:  expandWithHandlers,
	},
	{
		Name: "guard", Usage: "(guard (name cond-clause ...) body ...)",
		Help:    "Runs the body. If it raises a value, names it and tries the clauses as cond does.",
		Example: "(guard (e [(symbol? e) (list 'caught e)]) (raise 'stop)) => (caught stop)",
		Expand:  expandGuard,
	},
	{
		Name: "parameterize", Usage: "(parameterize ([parameter value] ...) body ...)",
		Help:    "Runs the body with new values for the parameters.",
		Example: "(let ([depth (make-parameter 0)]) (parameterize ([depth 1]) (depth))) => 1",
		Expand:  expandParameterize,
	},
	{
		Name: "fluid-let", Usage: "(fluid-let ([name value] ...) body ...)",
		Help:    "Assigns to the variables while the body runs, and then gives them back their old values.",
		Example: "(let* ([x 1] [get (lambda () x)] [inside (fluid-let ([x 2]) (get))]) (list inside x)) => (2 1)",
		Expand:  expandFluidLet,
	},
	{
		Name: "cond-expand", Usage: "(cond-expand [feature body ...] ... [else body ...])",
		Help:    "Stands for the body of the first clause whose feature shido has.",
		Example: "(cond-expand [(and r7rs (not chicken)) 'yes] [else 'no]) => yes",
		Expand:  expandCondExpand,
	},
	{
		Name: "features", Usage: "(features)",
		Help:    "The names that cond-expand counts as true.",
		Example: "(and (memq 'ratios (features)) #t) => #t",
		Expand: func(u *expand.Use) (*syntax.Node, error) {
			list := u.List(u.Name("list"))
			for _, feature := range features {
				list.Items = append(list.Items, quotedName(u, feature))
			}
			procedure := call(u, "lambda", u.List(), list)
			if u.Form.IsIdentifier() {
				return procedure, nil
			}
			return jump(u, procedure, u.Args), nil
		},
		Alone: true,
	},
}

func thunkOf(u *expand.Use, body []*syntax.Node) *syntax.Node {
	return call(u, "lambda", append(syntax.Nodes{u.List()}, body...)...)
}

// bindingsAndBody takes apart a form that has the shape of let.
func bindingsAndBody(u *expand.Use, what string) (lefts, rights, body syntax.Nodes, err error) {
	if len(u.Args) < 2 {
		return nil, nil, nil, u.Malformed()
	}
	lefts, rights, err = splitBindings(u, u.Args[0], what)
	return lefts, rights, u.Args[1:], err
}

func expandWithHandlers(u *expand.Use) (*syntax.Node, error) {
	predicates, handlers, body, err := bindingsAndBody(u, "[predicate handler]")
	if err != nil {
		return nil, err
	}
	raised, passOn := u.Fresh("raised"), u.Fresh("pass-on")
	tests, actions := freshNames(u, "predicate", len(predicates)), freshNames(u, "handler", len(handlers))
	var clauses syntax.Nodes
	for i, test := range tests {
		clauses = append(clauses, u.List(u.List(test, raised), u.List(actions[i], raised)))
	}
	clauses = append(clauses, call(u, "else", u.List(passOn)))
	onRaise := call(u, "lambda", u.List(raised, passOn), call(u, "cond", clauses...))
	bindings := bindingList(u, slices.Concat(tests, actions), slices.Concat(predicates, handlers))
	return call(u, "let", bindings, call(u, "%try", thunkOf(u, body), onRaise)), nil
}

func expandGuard(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.Malformed()
	}
	header := u.Args[0]
	if !header.IsList() || header.Head() == nil {
		return nil, u.Expected(header, "(name clause ...)")
	}
	passOn := u.Fresh("pass-on")
	clauses := slices.Clip(header.Items[1:])
	if last := header.Items[len(header.Items)-1].Head(); last == nil || !u.Is(last, "else") {
		clauses = append(clauses, call(u, "else", u.List(passOn)))
	}
	onRaise := call(u, "lambda", u.List(header.Head(), passOn), call(u, "cond", clauses...))
	return call(u, "%try", thunkOf(u, u.Args[1:]), onRaise), nil
}

func expandParameterize(u *expand.Use) (*syntax.Node, error) {
	parameters, values, body, err := bindingsAndBody(u, "[parameter value]")
	if err != nil {
		return nil, err
	}
	var parts syntax.Nodes
	for i, parameter := range parameters {
		parts = append(parts, parameter, values[i])
	}
	return call(u, "%parameterize", append(parts, thunkOf(u, body))...), nil
}

func expandFluidLet(u *expand.Use) (*syntax.Node, error) {
	names, values, body, err := bindingsAndBody(u, "[name value]")
	if err != nil {
		return nil, err
	}
	if err := checkNames(u, names); err != nil {
		return nil, err
	}
	return u.Build(`(let ([$1 $2] ...)
	                  (define (swap!) (let ([old $3]) (set! $3 $1) (set! $1 old)) ... (void))
	                  (dynamic-wind swap! $4 swap!))`,
		freshNames(u, "other", len(names)), values, names, thunkOf(u, body)), nil
}

var features = []string{"shido", "r7rs", "exact-closed", "exact-complex", "ieee-float", "full-unicode", "ratios"}

func expandCondExpand(u *expand.Use) (*syntax.Node, error) {
	for _, clause := range u.Args {
		if !clause.IsList() || len(clause.Items) == 0 {
			return nil, u.Expected(clause, "[feature body ...]")
		}
		has, err := hasFeature(u, clause.Items[0])
		if err != nil {
			return nil, err
		}
		if has && len(clause.Items) > 1 {
			return call(u, "begin", clause.Items[1:]...), nil
		}
		if has {
			break
		}
	}
	return call(u, "void"), nil
}

func hasFeature(u *expand.Use, requirement *syntax.Node) (bool, error) {
	if err := u.Charge(1); err != nil {
		return false, err
	}
	if requirement.IsIdentifier() {
		return requirement.Name() == "else" || slices.Contains(features, requirement.Name()), nil
	}
	operator := ""
	if requirement.Head() != nil {
		operator = requirement.Head().Name()
	}
	switch {
	case operator == "library" && isListOf(requirement, 2):
		return expand.IsStandardLibrary(requirement.Items[1]), nil
	case operator == "not" && isListOf(requirement, 2):
		has, err := hasFeature(u, requirement.Items[1])
		return !has, err
	case operator == "and" || operator == "or":
		decisive := operator == "or"
		for _, part := range requirement.Items[1:] {
			if has, err := hasFeature(u, part); err != nil || has == decisive {
				return decisive, err
			}
		}
		return !decisive, nil
	}
	return false, u.Expected(requirement, "a feature's name, or a form with and, or, not or library")
}
