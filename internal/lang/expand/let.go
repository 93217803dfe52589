package expand

import (
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A letClause is one [name init], or one [(name ...) init].
type letClause struct {
	form, init *syntax.Node
	names      []*syntax.Node
	hasRest    bool
}

// letClauses reads the bindings in args[0], and checks that a body follows.
func (u *Use) letClauses(args []*syntax.Node, multiple bool) ([]letClause, error) {
	if len(args) == 0 {
		return nil, u.wrongCount("a list of bindings and a body")
	}
	if !args[0].IsList() {
		return nil, badBindingList(u, args[0])
	}
	clauses := make([]letClause, len(args[0].Items))
	for i, form := range args[0].Items {
		if !form.IsList() || len(form.Items) != 2 || (!multiple && form.Head() == nil) {
			return nil, badBinding(u, args, i, multiple)
		}
		clauses[i] = letClause{form: form, names: form.Items[:1], init: form.Items[1]}
		if multiple {
			var err error
			if clauses[i].names, clauses[i].hasRest, err = u.formals(form.Items[0]); err != nil {
				return nil, err
			}
		}
	}
	if len(args) == 1 {
		return nil, u.withUsage(u.Errorf(u.Form, "this %s has no body after its bindings", u.macro.Name))
	}
	return clauses, u.Charge(len(clauses))
}

func (x *expansion) letForm(u *Use) (core.Node, error) {
	if len(u.Args) > 0 && u.Args[0].IsIdentifier() {
		return x.namedLet(u)
	}
	return x.let(u, core.Parallel, false)
}

func (x *expansion) letStarForm(u *Use) (core.Node, error)   { return x.let(u, core.Sequential, false) }
func (x *expansion) letrecForm(u *Use) (core.Node, error)    { return x.let(u, core.Recursive, false) }
func (x *expansion) letValuesForm(u *Use) (core.Node, error) { return x.let(u, core.Parallel, true) }

func (x *expansion) letStarValuesForm(u *Use) (core.Node, error) {
	return x.let(u, core.Sequential, true)
}

func (x *expansion) letrecValuesForm(u *Use) (core.Node, error) {
	return x.let(u, core.Recursive, true)
}

// let expands the whole family, whose members differ in when the names come into scope.
func (x *expansion) let(u *Use, kind core.LetKind, multiple bool) (core.Node, error) {
	clauses, err := u.letClauses(u.Args, multiple)
	if err != nil {
		return nil, err
	}
	x.openFrame()
	defer x.closeFrame()
	bindings := make([]core.Binding, len(clauses))
	if kind == core.Parallel {
		x.initialize(bindings, clauses)
	}
	for i, clause := range clauses {
		bindings[i].At, bindings[i].Multiple = placeOf(clause.form), multiple
		if kind == core.Sequential {
			x.initialize(bindings[i:], clauses[i:i+1])
		}
		if err := x.bindClause(&bindings[i], clause, kind); err != nil {
			return nil, err
		}
	}
	if kind == core.Recursive {
		x.initialize(bindings, clauses)
	}
	if u.macro.Name == "letrec" {
		if problem := earlyUse(bindings, u.rules()); problem != nil {
			return nil, problem
		}
	}
	return &core.Let{At: placeOf(u.Form), Kind: kind, Bindings: bindings, Body: x.body(u.Args[1:])}, nil
}

func (x *expansion) initialize(bindings []core.Binding, clauses []letClause) {
	for i, clause := range clauses {
		bindings[i].Init = x.expression(clause.init)
		if len(clause.names) == 1 {
			x.named(clause.names[0], bindings[i].Init)
		}
	}
}

func (x *expansion) bindClause(bound *core.Binding, clause letClause, kind core.LetKind) error {
	for _, name := range clause.names {
		if first := x.inFrame(name); first != nil && kind != core.Sequential {
			return definedTwice(name, first.at)
		}
		bound.Vars = append(bound.Vars, x.bindVariable(name))
	}
	if last := len(bound.Vars) - 1; clause.hasRest {
		bound.Vars, bound.Rest = bound.Vars[:last], bound.Vars[last]
	}
	return nil
}

func (x *expansion) namedLet(u *Use) (core.Node, error) {
	clauses, err := u.letClauses(u.Args[1:], false)
	if err != nil {
		return nil, err
	}
	loop := x.startLoop(placeOf(u.Form), clauses)
	x.openFrame()
	defer x.closeFrame()
	loop.Name = x.bindVariable(u.Args[0])
	return loop, x.finishLoop(loop, clauses, func() core.Node { return x.body(u.Args[2:]) })
}

func (x *expansion) startLoop(at core.At, clauses []letClause) *core.NamedLet {
	loop := &core.NamedLet{At: at, Lambda: &core.Lambda{At: at}}
	for _, clause := range clauses {
		loop.Inits = append(loop.Inits, x.expression(clause.init))
	}
	return loop
}

func (x *expansion) finishLoop(loop *core.NamedLet, clauses []letClause, body func() core.Node) error {
	x.openFrame()
	defer x.closeFrame()
	x.openProcedure()
	defer x.closeProcedure()
	for _, clause := range clauses {
		variable, err := x.bindOnce(clause.names[0])
		if err != nil {
			return err
		}
		loop.Lambda.Params = append(loop.Lambda.Params, core.Param{Var: variable})
	}
	loop.Lambda.Name, loop.Lambda.Body = loop.Name.Name, body()
	return nil
}

func (x *expansion) doForm(u *Use) (core.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.wrongCount("a list of variables, a test with its results, and a body")
	}
	variables, exit := u.Args[0], u.Args[1]
	if !variables.IsList() {
		return nil, u.Expected(variables, "a list of variables")
	}
	if !exit.IsList() || len(exit.Items) == 0 {
		return nil, u.Expected(exit, "a test and its results in brackets")
	}
	var clauses []letClause
	var steps []*syntax.Node
	for _, form := range variables.Items {
		if form.Head() == nil || form.Tail != nil || len(form.Items) < 2 || len(form.Items) > 3 {
			return nil, badDoVariable(u, form)
		}
		clauses = append(clauses, letClause{form: form, names: form.Items[:1], init: form.Items[1]})
		if len(form.Items) == 3 {
			steps = append(steps, form.Items[2])
		} else {
			steps = append(steps, form.Items[0])
		}
	}
	at := madeUp(u.Form)
	loop := x.startLoop(placeOf(u.Form), clauses)
	loop.Name = temporary(at, "do")
	return loop, x.finishLoop(loop, clauses, func() core.Node {
		again := &core.Call{At: at, Procedure: &core.LocalRef{At: at, Var: loop.Name}, Args: x.expressions(steps)}
		test, results := x.expression(exit.Items[0]), x.expressions(exit.Items[1:])
		return &core.If{At: at, Test: test, Then: sequence(at, results), Else: sequence(at, append(x.expressions(u.Args[2:]), again))}
	})
}
