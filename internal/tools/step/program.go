package step

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// errNoValue is an error that the stepper finds itself. A plain run then gives the report.
var errNoValue = errors.New("this step has no value")

// A program is what the stepper has learned of the session's names and values.
type program struct {
	session *engine.Session
	gallery *page.Gallery // on a page a picture is its own written form; nil otherwise
	own     []string      // the names that the scope defines or imports, sorted

	meanings map[string]value.Value      // of names in the scope
	globals  map[value.Value]core.Global // where each procedure was first found
	locals   map[value.Value]localFunction
	origins  map[value.Value]frame // of values that have no other written form
	free     map[core.Node][]*core.Var
	uses     map[core.Node]*macroUse
	compiled map[linked]value.Value
}

// A localFunction is one that a step has to define for itself.
type localFunction struct {
	name   string
	within *block
	kind   core.LetKind
}

type linked struct {
	node     core.Node
	borrower core.Space
}

func newProgram(session *engine.Session) *program {
	return &program{
		session: session, own: session.Scope().Names(),
		meanings: map[string]value.Value{}, globals: map[value.Value]core.Global{},
		locals: map[value.Value]localFunction{}, origins: map[value.Value]frame{},
		free: map[core.Node][]*core.Var{}, uses: map[core.Node]*macroUse{},
		compiled: map[linked]value.Value{},
	}
}

func (p *program) lookUp(global core.Global, env *environment) (value.Value, error) {
	if global.Space == core.Borrower {
		global.Space = env.borrower
	}
	v, err := p.session.Machine().Lookup(global)
	if _, known := p.globals[v]; err == nil && !known && v.IsProcedure() {
		p.globals[v] = global
	}
	return v, err
}

func libraryName(name string) *core.GlobalRef {
	return &core.GlobalRef{Global: core.Global{Space: core.Library, Name: value.Intern(name)}}
}

// library gives the library's value for a name, or Absent.
func (p *program) library(name string) value.Value {
	v, err := p.session.Machine().Lookup(libraryName(name).Global)
	if err != nil {
		return value.Absent
	}
	return v
}

// meaning gives the value that a name has when it is typed in the scope, or Absent.
func (p *program) meaning(name string) value.Value {
	if v, known := p.meanings[name]; known {
		return v
	}
	expander := p.session.Expander()
	note := expander.Options.Note
	expander.Options.Note = nil // the program itself may never use this name
	expanded, err := expander.Form(p.session.Scope(), &syntax.Node{Value: value.Intern(name).Value()})
	expander.Options.Note = note
	p.meanings[name] = value.Absent
	if ref, isVariable := withoutContract(expanded.Node).(*core.GlobalRef); err == nil && isVariable {
		if v, err := p.session.Machine().Lookup(ref.Global); err == nil {
			p.meanings[name] = v
		}
	}
	return p.meanings[name]
}

// withoutContract gives the plain variable for a name from contract-out, since substitution leaves contracts out.
func withoutContract(node core.Node) core.Node {
	if call, isCall := node.(*core.Call); isCall && call.Whole && call.From.Guarded != nil {
		return call.From.Guarded
	}
	return node
}

// hides reports whether the program has given one of the library's forms a meaning of its own.
func (p *program) hides(keyword string) bool {
	_, found := slices.BinarySearch(p.own, keyword)
	return found
}

// globalName gives a name in the scope for a procedure, or "".
func (p *program) globalName(procedure value.Value) string {
	for _, name := range []string{nameOf(procedure), p.globals[procedure].Name.String()} {
		if name != "" && p.meaning(name) == procedure {
			return name
		}
	}
	return ""
}

func (p *program) goesByName(procedure value.Value) bool {
	_, isLocal := p.locals[procedure]
	return isLocal || p.globalName(procedure) != ""
}

// open gives the source of a function that can be unfolded, with the values
// that it captured. For any other value it gives nil.
func (p *program) open(function value.Value) (core.Node, *environment) {
	code, env := p.source(function)
	if code == nil || code.Place().From.IsLibrarys() || !p.bindsAll(code, env) {
		return nil, nil
	}
	return code, env
}

func (p *program) bindsAll(code core.Node, env *environment) bool {
	return !slices.ContainsFunc(p.freeVariables(code), func(v *core.Var) bool { return !env.bindsValue(v) })
}

// source is open for any function of the user's or of the sudoku prelude, however it was made.
func (p *program) source(function value.Value) (core.Node, *environment) {
	written, ok := function.Procedure().(inspect.Written)
	if !ok || !function.Is(value.KindClosure) {
		return nil, nil
	}
	code := written.Source()
	env := &environment{borrower: p.session.Scope().Space()}
	if span := code.Place().Span; span.InLibrary() {
		if !isSudoku(span) {
			return nil, nil
		}
		if global, known := p.globals[function]; known {
			env.borrower = global.Space
		}
	}
	variables, _ := written.Captures()
	for i, slot := range capturedSlots(function) {
		if !slot.IsAbsent() {
			env = env.with(variables[i], *slot)
		}
	}
	// A closure need not capture itself.
	for _, variable := range p.freeVariables(code) {
		if env.find(variable) == nil && variable.Name.String() == written.Name() {
			env = env.with(variable, function)
		}
	}
	return code, env
}

func isSudoku(span source.Span) bool {
	definition := engine.Library().Prelude.Find("checkSudoku")
	return definition != nil && definition.Span().File == span.File
}

// capturedSlots gives the places where a closure keeps its variables.
func capturedSlots(closure value.Value) []*value.Value {
	_, boxed := closure.Procedure().(inspect.Written).Captures()
	slots := make([]*value.Value, len(boxed))
	for i := range slots {
		if slots[i] = &closure.Fields()[i]; boxed[i] {
			slots[i] = &slots[i].Box().Item
		}
	}
	return slots
}

// freeVariables lists the local variables that a node uses but does not bind.
func (p *program) freeVariables(node core.Node) []*core.Var {
	if free, known := p.free[node]; known {
		return free
	}
	var free []*core.Var
	seen := map[*core.Var]bool{}
	core.Walk(node, func(inner core.Node) bool {
		for _, variable := range core.Binds(inner) {
			seen[variable] = true
		}
		var used *core.Var
		switch n := inner.(type) {
		case *core.LocalRef:
			used = n.Var
		case *core.SetLocal:
			used = n.Var
		}
		if used != nil && !seen[used] {
			free, seen[used] = append(free, used), true
		}
		return true
	})
	p.free[node] = free
	return free
}

// runNode has the machine evaluate a node, as the body of a function of its free variables.
func (p *program) runNode(node core.Node, env *environment) (value.Value, error) {
	wrapper := &core.Lambda{At: node.Place(), Body: node}
	var args []value.Value
	for _, variable := range p.freeVariables(node) {
		wrapper.Params = append(wrapper.Params, core.Param{Var: variable})
		args = append(args, env.find(variable).value)
	}
	key := linked{node, env.borrower}
	if _, known := p.compiled[key]; !known {
		function, err := p.session.RunCode(eval.Compile(wrapper), env.borrower)
		if err != nil {
			return value.Void, err
		}
		p.compiled[key] = function
	}
	return p.session.Machine().Call(p.compiled[key], args...)
}

func (p *program) runCall(a application) (value.Value, error) {
	if a.Keywords == nil {
		return p.session.Machine().Call(a.procedure, a.args...)
	}
	env := a.env
	var operands []core.Node
	for _, v := range append([]value.Value{a.procedure}, a.args...) {
		variable := new(core.Var)
		env, operands = env.with(variable, v), append(operands, &core.LocalRef{Var: variable})
	}
	return p.runNode(&core.Call{Procedure: operands[0], Args: operands[1:], Keywords: a.Keywords}, env)
}

// makeClosure makes a real closure, which the library can call too.
func (p *program) makeClosure(code core.Node, env *environment) (value.Value, error) {
	closure, err := p.runNode(code, env)
	if err != nil {
		return closure, err
	}
	for _, slot := range capturedSlots(closure) {
		if placeholder, isPending := value.As[*pending](*slot); isPending {
			placeholder.slots = append(placeholder.slots, slot)
		}
	}
	return closure, nil
}
