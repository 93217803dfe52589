package step

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A writer turns frames into the form of one step.
type writer struct {
	*program
	frames []frame // those not yet written, outermost first
	room   int
	failed bool // something in it cannot be written so that it would evaluate

	names       map[value.Value]*binder // of local functions and pending variables
	definitions map[*block]*definitions // for each block that is being written, and nil for the top
	inProgress  map[value.Value]bool
	metCycle    bool
}

func (p *program) write(frames []frame) (*form, *writer) {
	for {
		w := &writer{
			program: p, frames: frames, room: maxParts, names: map[value.Value]*binder{},
			definitions: map[*block]*definitions{nil: {kind: core.Recursive}}, inProgress: map[value.Value]bool{},
		}
		whole := w.code(&hole{}, nil)
		if top := w.definitions[nil]; len(top.list) > 0 {
			whole = w.recursive(top, []*form{whole})
		}
		// A function that turned out to use itself has a name now.
		if !w.metCycle {
			chooseNames(whole, w.spell)
			return whole, w
		}
	}
}

// canWrite reports whether a node can be written so that it means the same, if there is room.
func (s *stepper) canWrite(node core.Node, env *environment) bool {
	_, w := s.write([]frame{{node, env}})
	return !w.failed
}

// canShow is canWrite, as long as steps are being shown.
func (s *stepper) canShow(node core.Node, env *environment) bool {
	if literal, isValue := node.(*core.Const); s.isPastLimit() || isValue && !hasIdentity(literal.Value) {
		return true
	}
	return s.canWrite(node, env)
}

// isSmall reports whether a value is worth writing out in place of its name.
func (s *stepper) isSmall(v value.Value) bool {
	_, w := s.write([]frame{{node: constant(v)}})
	return !w.failed && w.room > maxParts*9/10
}

// brief gives a value for a rule's name.
func (s *stepper) brief(v value.Value) string {
	if s.isPastLimit() {
		return ""
	}
	if local, isLocal := s.locals[v]; isLocal {
		return local.name
	}
	whole, _ := s.write([]frame{{node: constant(v)}})
	var flat flatText
	flat.add(whole)
	return flat.String()
}

func (w *writer) isFull() bool { return w.room < 0 }

func (w *writer) spend(parts int) bool {
	w.room -= parts
	return !w.isFull()
}

func (w *writer) fail() *form {
	w.failed = true
	return word("?")
}

// special starts one of the language's forms. The first header parts stay on its first line.
func (w *writer) special(keyword string, header int, parts ...*form) *form {
	f := list(w.keyword(keyword)).add(parts...)
	f.header = header
	return f
}

func (w *writer) keyword(name string) *form {
	w.failed = w.failed || w.hides(name)
	return w.name(name)
}

func (w *writer) each(nodes []core.Node, env *environment) []*form {
	var forms []*form
	for _, node := range nodes {
		if node != nil && !w.isFull() {
			forms = append(forms, w.code(node, env))
		}
	}
	return forms
}

func (w *writer) code(node core.Node, env *environment) *form {
	if !w.spend(1) {
		return list()
	}
	if use := w.macroUse(node); use != nil {
		return w.macro(use, nil, env)
	}
	if guard := core.AsGuard(node); guard != nil && len(guard.Args) > 0 {
		return w.code(guard.Args[len(guard.Args)-1], env)
	}
	switch n := node.(type) {
	case *hole:
		next := w.frames[0]
		w.frames = w.frames[1:]
		return w.code(next.node, next.env)
	case *marked:
		f := w.code(n.node, n.env)
		f.marked = true
		return f
	case *core.Const:
		return w.value(n.Value)
	case *core.LocalRef:
		return w.local(n.Var, env)
	case *core.GlobalRef:
		return w.global(n.Global, env)
	case *core.SetLocal:
		return w.special("set!", 0, w.target(n.Var, env), w.code(n.Value, env))
	case *core.SetGlobal:
		return w.special("set!", 0, w.name(n.Global.Name.String()), w.code(n.Value, env))
	case *core.Call:
		return w.call(n, env)
	case *core.Lambda:
		parameters, body := w.lambda(n, env)
		return w.special("lambda", 1, parameters).add(body...)
	case *core.CaseLambda:
		f := w.special("case-lambda", 0)
		for _, lambda := range n.Clauses {
			parameters, body := w.lambda(lambda, env)
			f.add(clause(parameters).add(body...))
		}
		return f
	case *core.Let:
		return w.let(n, env)
	case *matching:
		return w.macro(n.use, n.subject, env)
	case *block:
		return w.block(n, env)
	case *core.NamedLet:
		return w.namedLet(n, env)
	}
	return w.conditional(node, env)
}

func (w *writer) conditional(node core.Node, env *environment) *form {
	switch n := node.(type) {
	case *core.If:
		return w.special("if", 0, w.each([]core.Node{n.Test, n.Then, n.Else}, env)...)
	case *core.When:
		return w.special(whenKeyword(n), 1, w.code(n.Test, env)).add(w.body(n.Body, env)...)
	case *core.And:
		return w.special("and", 0, w.each(n.Terms, env)...)
	case *core.Or:
		return w.special("or", 0, w.each(n.Terms, env)...)
	case *core.Begin:
		if len(n.Forms) == 0 {
			return w.value(value.Void)
		}
		return w.special("begin", 0, w.each(n.Forms, env)...)
	case *core.Cond:
		f := w.special("cond", 0)
		for _, c := range n.Clauses {
			if written := clause(w.code(c.Test, env)); c.Arrow {
				f.add(written.add(w.keyword("=>"), w.code(c.Body, env)))
			} else {
				f.add(written.add(w.body(c.Body, env)...))
			}
		}
		return w.withElse(f, n.Else, env)
	case *core.Case:
		f := w.special("case", 1, w.code(n.Key, env))
		for _, c := range n.Clauses {
			f.add(clause(w.datum(value.List(c.Data...))).add(w.body(c.Body, env)...))
		}
		return w.withElse(f, n.Else, env)
	}
	return w.fail()
}

func (w *writer) withElse(f *form, otherwise core.Node, env *environment) *form {
	if otherwise == nil || core.AsGuard(otherwise) != nil {
		return f
	}
	return f.add(clause(w.keyword("else")).add(w.body(otherwise, env)...))
}

func (w *writer) local(variable *core.Var, env *environment) *form {
	switch bound := env.find(variable); {
	case bound == nil:
		return w.fail()
	case bound.binder != nil:
		return &form{binder: bound.binder}
	default:
		return w.value(bound.value)
	}
}

// target writes the variable of a set!, which no value can stand in for.
func (w *writer) target(variable *core.Var, env *environment) *form {
	if bound := env.find(variable); bound != nil && bound.binder != nil {
		return &form{binder: bound.binder}
	}
	return w.fail()
}

// global writes a global's name, or its value if the name means something else here.
func (w *writer) global(global core.Global, env *environment) *form {
	v, err := w.lookUp(global, env)
	switch name := global.Name.String(); {
	case err != nil:
		return w.fail()
	case v == w.meaning(name), name == "cons" && w.libraryProcedure(w.meaning(name)) == name: // a level's cons makes the same lists
		return w.name(name)
	case v.IsAbsent():
		return w.fail()
	}
	return w.value(v)
}

func (w *writer) call(n *core.Call, env *environment) *form {
	f := list(w.code(n.Procedure, env))
	for i, arg := range w.each(n.Args, env) {
		if n.IsKeyword(i) {
			arg = &form{open: w.atom(n.Keywords[i].Keyword()).text + " ", items: []*form{arg}}
		}
		f.add(arg)
	}
	return f
}

// body writes a node where definitions and several forms may stand.
func (w *writer) body(node core.Node, env *environment) []*form {
	let, isLet := node.(*core.Let)
	if !isLet || let.Kind != core.Defines || w.hasLocal() {
		return w.sequence(node, env)
	}
	whole := w.code(let, env)
	if use := w.macroUse(let); w.isFull() || use != nil && !use.IsBody {
		return []*form{whole}
	}
	forms := scoped(whole.items[2:], whole.scope)
	forms[0].distinct = slices.Concat(forms[0].distinct, whole.distinct)
	forms[0].alone = true
	return forms
}

// hasLocal reports whether the language is a teaching one, which has local in the place of definitions in a body.
func (w *writer) hasLocal() bool { return w.session.Language().Title != "" }

// sequence writes a node where several expressions may stand.
func (w *writer) sequence(node core.Node, env *environment) []*form {
	if node == nil {
		return nil
	}
	if n, isBegin := node.(*core.Begin); isBegin && len(n.Forms) > 1 && w.macroUse(n) == nil {
		return w.each(n.Forms, env)
	}
	return []*form{w.code(node, env)}
}
