package expand

import (
	"maps"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// newParameter makes a macro that passes each use on to what syntax-parameterize has put in its place.
func (x *expansion) newParameter(name *syntax.Node, initial binding) binding {
	parameter := &transformer{Macro: &Macro{Name: name.Name(), Alone: true}, rules: &ruleSet{home: x.here()}, isParameter: true}
	parameter.Expand = func(u *Use) (*syntax.Node, error) {
		now, isReplaced := u.x.parameters[parameter]
		if !isReplaced {
			now = initial
		}
		if now.syntax != nil && now.syntax.core == nil && (now.syntax.Alone || !u.Form.IsIdentifier()) {
			return now.syntax.Expand(u)
		}
		// It stands for a variable or a core form, which an identifier in a closed frame of its own can name.
		alias := u.Name(name.Name())
		alias.Mark = &mark{macro: name.Name(), phase: u.x.phase, home: environment{u.x.scope, &frame{
			newest: &local{binding: now, id: syntax.Identity{Name: alias.Value.Symbol()}},
		}}}
		if u.Form.IsIdentifier() {
			return alias, nil
		}
		call := *u.Form
		call.Items = append(syntax.Nodes{alias}, u.Args...)
		return &call, nil
	}
	return binding{syntax: parameter}
}

func (x *expansion) syntaxParameterize(u *Use) (core.Node, error) {
	clauses, err := u.letClauses(u.Args, false)
	if err != nil {
		return nil, err
	}
	outer, inner := x.parameters, maps.Clone(x.parameters)
	for _, clause := range clauses {
		name := clause.names[0]
		parameter := x.resolve(name).syntax
		if parameter == nil || !parameter.isParameter {
			return nil, u.Expected(name, "a name from define-syntax-parameter")
		}
		macro, err := x.macroOf(u, name, clause.init, x.here())
		if err != nil {
			return nil, err
		}
		put(&inner, parameter, macro)
	}
	x.parameters = inner
	defer func() { x.parameters = outer }()
	return x.body(u.Args[1:]), x.charge(len(inner))
}
