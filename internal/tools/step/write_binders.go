package step

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// bind gives names to variables.
func bind(variables []*core.Var, env *environment) ([]*binder, *environment) {
	binders := make([]*binder, len(variables))
	for i, variable := range variables {
		binders[i] = &binder{name: variable.Name.String()}
		env = env.with(variable, value.Void)
		env.binder = binders[i]
	}
	return binders, env
}

// scoped puts forms in the scope of some binders.
func scoped(forms []*form, binders []*binder) []*form {
	for _, f := range forms {
		f.within(binders)
	}
	return forms
}

func (w *writer) lambda(n *core.Lambda, env *environment) (parameters *form, body []*form) {
	binders, env := bind(core.Binds(n), env)
	parameters = list()
	parameters.fills = true
	for i, param := range n.Params {
		if param.IsKeyword() {
			parameters.add(w.atom(param.Keyword.Keyword()))
		}
		if name := w.local(param.Var, env); param.Default != nil {
			parameters.add(clause(name, w.code(param.Default, env).within(binders[:i])))
		} else {
			parameters.add(name)
		}
	}
	return w.withRest(parameters, n.Rest, env), scoped(w.body(n.Body, env), binders)
}

func (w *writer) withRest(names *form, rest *core.Var, env *environment) *form {
	switch {
	case rest == nil:
		return names
	case len(names.items) == 0:
		return w.local(rest, env)
	}
	return names.add(word("."), w.local(rest, env))
}

// pattern writes the left side of a binding.
func (w *writer) pattern(binding core.Binding, multiple bool, env *environment) *form {
	names := list()
	for _, variable := range binding.Vars {
		names.add(w.nameFor(variable, env))
	}
	if !multiple && len(names.items) == 1 {
		return names.items[0]
	}
	return w.withRest(names, binding.Rest, env)
}

// nameFor writes a variable where it is bound.
func (w *writer) nameFor(variable *core.Var, env *environment) *form {
	if bound := env.find(variable); bound.binder == nil {
		return &form{binder: w.names[bound.value]}
	}
	return w.local(variable, env)
}

func (w *writer) let(n *core.Let, env *environment) *form {
	binders, inner := bind(core.Binds(n), env)
	if n.Kind == core.Recursive || n.Kind == core.Defines {
		return w.recursive(w.define(n, &definitions{kind: n.Kind, binders: binders}, inner), w.sequence(n.Body, inner))
	}
	bindings, multiple, bound := list(), hasMultiple(n), 0
	for _, binding := range n.Bindings {
		init := w.code(binding.Init, inner)
		if n.Kind == core.Sequential {
			init.within(binders[:bound])
			bound += len(binding.Variables())
		}
		bindings.add(clause(w.pattern(binding, multiple, inner), init))
	}
	if n.Kind == core.Parallel {
		bindings.distinct = binders
	}
	return w.special(letKeyword(n), 1, bindings).add(scoped(w.body(n.Body, inner), binders)...)
}

func (w *writer) namedLet(n *core.NamedLet, env *environment) *form {
	binders, inner := bind(append(core.Binds(n), core.Binds(n.Lambda)...), env)
	bindings := list()
	for i, init := range w.each(n.Inits, env) {
		bindings.add(clause(&form{binder: binders[i+1]}, init))
	}
	bindings.distinct = binders[1:]
	return w.special("let", 2, &form{binder: binders[0]}, bindings).add(scoped(w.body(n.Lambda.Body, inner), binders)...)
}

// definitions are the bindings of a letrec, or of a body.
type definitions struct {
	kind    core.LetKind
	binders []*binder
	list    []definition
}

type definition struct {
	pattern, init *form // an expression between definitions has no pattern
	multiple      bool
	place         int // in the source
}

func (w *writer) define(n *core.Let, all *definitions, env *environment) *definitions {
	for _, binding := range n.Bindings {
		written := definition{init: w.code(binding.Init, env), multiple: binding.Multiple}
		if !binding.IsExpression() {
			written.pattern = w.pattern(binding, binding.Multiple, env)
		}
		all.list = append(all.list, written)
	}
	return all
}

func (w *writer) block(b *block, env *environment) *form {
	all := &definitions{kind: b.Kind}
	for _, variable := range core.Binds(b.Let) {
		v := env.find(variable).value
		outer, isNamed := w.names[v]
		w.names[v] = &binder{name: variable.Name.String()}
		all.binders = append(all.binders, w.names[v])
		if isNamed {
			defer func() { w.names[v] = outer }()
		} else {
			defer delete(w.names, v)
		}
	}
	w.definitions[b] = all
	defer delete(w.definitions, b)
	return w.recursive(w.define(b.Let, all, env), w.sequence(b.Body, env))
}

// recursive writes definitions that may use one another, and a body.
func (w *writer) recursive(all *definitions, body []*form) *form {
	var f *form
	switch {
	case all.kind == core.Defines && w.hasLocal():
		definitions := clause()
		for _, d := range all.list {
			definitions.add(w.definition(d))
		}
		f = w.special("local", 1, definitions)
	case all.kind == core.Defines || slices.ContainsFunc(all.list, func(d definition) bool { return d.multiple }):
		f = w.special("let", 1, list())
		for _, d := range all.list {
			f.add(w.definition(d))
		}
	default:
		bindings := list()
		for _, d := range all.list {
			bindings.add(clause(d.pattern, d.init))
		}
		f = w.special("letrec", 1, bindings)
	}
	f.distinct, f.tall = all.binders, len(all.list) > 0
	return f.add(body...).within(all.binders)
}

func (w *writer) definition(d definition) *form {
	switch parts := d.init.items; {
	case d.pattern == nil:
		return d.init
	case d.multiple:
		return w.special("define-values", 1, d.pattern, d.init)
	case d.init.header == 1 && parts[0].needs == "lambda" && parts[1].open == "(" && !d.init.marked:
		heading := list(d.pattern).add(parts[1].items...)
		return w.special("define", 1, heading).add(parts[2:]...)
	}
	return w.special("define", 1, d.pattern, d.init)
}
