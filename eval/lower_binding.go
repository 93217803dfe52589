package eval

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/lang/core"
)

func isProcedure(node core.Node) bool {
	switch node.(type) {
	case *core.Lambda, *core.CaseLambda:
		return true
	}
	return false
}

func isConstant(node core.Node) bool {
	_, ok := node.(*core.Const)
	return ok
}

// procedure lowers a lambda or case-lambda, in a scope that may know its name.
func (l *lowerer) procedure(node core.Node, known scope) *procedure {
	p := &procedure{from: from{node}, scope: known}
	p.outer, l.scope = l.scope, &p.scope
	switch n := node.(type) {
	case *core.Lambda:
		parameters := l.declare(core.Binds(n), true)
		if n.Rest == nil && !slices.ContainsFunc(n.Params, core.Param.IsKeyword) {
			p.repeatable = parameters
		}
		p.name, p.clauses = n.Name, []procedureClause{l.clause(n, parameters)}
	case *core.CaseLambda:
		p.name = n.Name
		for _, lambda := range n.Clauses {
			p.clauses = append(p.clauses, l.clause(lambda, l.declare(core.Binds(lambda), true)))
		}
	}
	l.scope = p.outer
	return p
}

func (l *lowerer) clause(lambda *core.Lambda, parameters []*variable) procedureClause {
	defaults := make([]term, len(lambda.Params))
	for i, param := range lambda.Params {
		if param.Default != nil {
			defaults[i] = l.lower(param.Default)
		}
	}
	body := l.lower(lambda.Body)
	if !slices.ContainsFunc(defaults, func(t term) bool { return t != nil }) {
		handOver(parameters, body)
	}
	return procedureClause{lambda, parameters, defaults, body}
}

// handOver finds the variables that belong to one closure alone, as the count in
// (let ([count 0]) (lambda () ...)) does. Nothing may run between their binding
// and the body, since a continuation could then make a second closure of them.
func handOver(variables []*variable, body term) {
	if _, ok := body.(*procedure); ok {
		for _, v := range variables {
			v.private = v.captors == 1 && !v.exposed
		}
	}
}

func (l *lowerer) let(n *core.Let) term {
	if call := l.withoutLet(n); call != nil {
		return l.call(call)
	}
	all := l.declare(core.Binds(n), false)
	b := &block{from: from{n}}
	for rest := n.Bindings; len(rest) > 0; {
		group := &bindings{}
		count := l.leadingProcedures(n.Kind, rest)
		switch group.recursive = count > 0; {
		case group.recursive:
			group.each = l.procedures(rest[:count])
		case n.Kind == core.Parallel:
			group.each = l.bindings(rest)
		default:
			group.each = l.bindings(rest[:1])
		}
		b.steps, rest = append(b.steps, group), rest[len(group.each):]
	}
	b.result = l.lower(n.Body)
	runsBetween := len(b.steps) > 1 && slices.ContainsFunc(n.Bindings, func(w core.Binding) bool { return !isConstant(w.Init) })
	if !runsBetween {
		handOver(all, b.result)
	}
	b.early = slices.DeleteFunc(all, func(v *variable) bool { return !v.early })
	return b
}

// withoutLet rewrites (let ([x e]) (loop x ...)), which for loops are made of,
// as (loop e ...), so that e goes straight to its register. Otherwise it gives nil.
func (l *lowerer) withoutLet(n *core.Let) *core.Call {
	call, ok := n.Body.(*core.Call)
	if !ok || l.code.watched || l.loopCalledBy(call) == nil || len(call.Args) == 0 || len(n.Bindings) != 1 || n.Kind > core.Sequential {
		return nil
	}
	binding := n.Bindings[0]
	first, ok := call.Args[0].(*core.LocalRef)
	if !ok || binding.Multiple || first.Var != binding.Vars[0] || l.of(first.Var).uses > 1 || l.of(first.Var).assigned {
		return nil
	}
	return &core.Call{At: call.At, Procedure: call.Procedure, Args: append([]core.Node{binding.Init}, call.Args[1:]...)}
}

func (l *lowerer) bindings(written []core.Binding) []binding {
	each := make([]binding, len(written))
	for i, w := range written {
		variables := l.declare(w.Variables(), false)
		if w.Multiple {
			each[i] = binding{variables, l.lower(w.Init), true, w.Rest != nil}
		} else {
			each[i] = l.binding(variables, w.Init)
		}
		for _, v := range variables {
			v.ready = true
		}
	}
	return each
}

// binding binds one variable or none. Another name for one that never changes shares its register.
func (l *lowerer) binding(variables []*variable, init core.Node) binding {
	b := binding{variables: variables, value: l.lower(init)}
	if other, ok := b.value.(*local); ok && len(variables) == 1 && !other.variable.assigned && !variables[0].assigned {
		variables[0].alias = cmp.Or(other.variable.alias, other.variable)
	}
	return b
}

// leadingProcedures counts the procedures at the front of a recursive let's
// bindings. Nothing runs while they are made, so they can refer to each other
// without boxes.
func (l *lowerer) leadingProcedures(kind core.LetKind, written []core.Binding) int {
	if kind != core.Recursive && kind != core.Defines {
		return 0
	}
	for i, w := range written {
		if w.Multiple || len(w.Vars) != 1 || l.of(w.Vars[0]).assigned || !isProcedure(w.Init) {
			return i
		}
	}
	return len(written)
}

func (l *lowerer) procedures(written []core.Binding) []binding {
	each := make([]binding, len(written))
	for i, w := range written {
		each[i].variables = l.declare(w.Vars, true)
	}
	for i, w := range written {
		each[i].value = l.procedure(w.Init, scope{self: each[i].variables[0]})
	}
	return each
}

func (l *lowerer) namedLet(n *core.NamedLet) term {
	l.scope.effects++
	inits := l.lowerAll(n.Inits)
	name := l.declare([]*core.Var{n.Name}, true)[0]
	if !name.isLoop {
		return l.recursiveNamedLet(n, name, inits)
	}
	name.loop = &loop{from: from{n}, parameters: l.declare(core.Binds(n.Lambda), true), inits: inits}
	for i, parameter := range name.loop.parameters {
		parameter.strays = parameter.assigned || !isFixnum(inits[i])
	}
	outer := l.scope.innermost
	l.scope.innermost = name.loop
	name.loop.body = l.lower(n.Lambda.Body)
	l.scope.innermost = outer
	return name.loop
}

// recursiveNamedLet makes the procedure, and calls it.
func (l *lowerer) recursiveNamedLet(n *core.NamedLet, name *variable, inits []term) term {
	b, known := &block{from: from{n}}, scope{self: name}
	if name.assigned {
		name.early, b.early, known = true, []*variable{name}, scope{}
	}
	b.steps = []term{&bindings{recursive: true, each: []binding{{variables: []*variable{name}, value: l.procedure(n.Lambda, known)}}}}
	first := &core.Call{At: n.At, Procedure: &core.LocalRef{At: n.Name.At, Var: n.Name}, Args: n.Inits}
	b.result = &call{from: from{first}, procedure: l.lower(first.Procedure), arguments: arguments{args: inits}}
	l.scope.noteCall()
	return b
}
