package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// variable expands an identifier that is not syntax.
func (x *expansion) variable(name *syntax.Node, means meaning) (core.Node, error) {
	x.mention(name, Reads, means.binding)
	if means.local != nil {
		return &core.LocalRef{At: placeOf(name), Var: means.local}, x.chargeCapture(means.local)
	}
	if means.guard != nil && !x.Options.NoContracts {
		return x.guarded(name, means), nil
	}
	global, err := x.globalOf(name, means)
	if err != nil {
		return nil, err
	}
	if x.Options.Substitute != nil && !fromLibrary(name) {
		global = x.Options.Substitute(global)
	}
	return &core.GlobalRef{At: placeOf(name), Global: global}, nil
}

// globalOf decides which space's variable a name that is not local stands for.
func (x *expansion) globalOf(name *syntax.Node, means meaning) (core.Global, error) {
	global, scope := means.global, means.scope
	if global.Space != core.Library {
		return global, nil
	}
	spelling := global.Name.String()
	if scope.language.Read.FoldCase && means.origin != imported && !x.library.has(spelling) {
		// The reader has made checkSudoku into checksudoku.
		if lesson := x.library.Index.SudokuFolded(spelling); x.offers(scope, lesson) {
			spelling, global.Name = lesson, value.Intern(lesson)
		}
	}
	own, offered := core.Global{Space: scope.space, Name: global.Name}, x.offers(scope, spelling)
	switch {
	case scope.isLibrary() && x.library.isSudoku(spelling):
		return core.Global{Space: core.Borrower, Name: global.Name}, nil
	case scope.isLibrary():
		return global, nil
	case means.origin == imported && !x.library.has(spelling):
		return global, refused(name, spelling)
	case means.origin == imported:
		return global, x.checkImported(name, means)
	case !offered && scope.interactive:
		return own, nil
	case !offered && x.Options.Assume != nil:
		return x.Options.Assume.expect(global.Name), nil
	case !offered && scope.isLate():
		return own, nil
	case !offered:
		return global, x.unbound(name, scope)
	case x.library.isSudoku(spelling):
		return own, x.checkBorrowing(name, spelling, scope)
	case scope.space == core.TopLevel:
		return own, nil
	}
	return global, x.checkImported(name, means)
}

// offers reports whether the library has a name that this interpreter's programs may use.
func (x *expansion) offers(scope *Scope, name string) bool {
	if entry := x.library.Index.Find(name); entry != nil && entry.IsLesson() && x.Options.NoSudoku {
		return false
	}
	return scope.sees(name) && x.library.has(name)
}

func (x *expansion) unbound(name *syntax.Node, scope *Scope) error {
	problem := source.Errorf(name.Span, "%s is not defined", show(name))
	if word := scope.language.Undefined; word != nil {
		problem.Message = word(show(name))
	} else if append(catalog.Set{scope.language.Listed()}, scope.imports...).Promises(name.Name()) {
		return refused(name, name.Name())
	}
	problem.Cause = &UnboundError{Name: name, Within: x.within, scope: scope, newest: x.newest}
	if scope.incomplete {
		return consequence{problem}
	}
	if path := x.library.Offering(name.Name()); path != "" {
		problem.Hint = scope.howToRequire(path, name.Name())
	}
	return problem
}

// setForm expands set!.
func (x *expansion) setForm(u *Use) (core.Node, error) {
	if len(u.Args) != 2 {
		return nil, u.wrongCount("a name and its new value")
	}
	if !u.Args[0].IsIdentifier() {
		return nil, x.badAssignment(u)
	}
	if head := x.resolve(u.Args[0]); head.syntax != nil && head.syntax.procedure != nil && head.syntax.procedure.sets {
		return x.assignByMacro(u.Form, head)
	}
	return x.assignment(placeOf(u.Form), u.Args[0], x.named(u.Args[0], x.expression(u.Args[1])))
}

func (x *expansion) assignment(at core.At, name *syntax.Node, newValue core.Node) (core.Node, error) {
	means := x.resolve(name)
	x.mention(name, Sets, means.binding)
	switch {
	case means.syntax != nil:
		return nil, source.Errorf(name.Span, "set! changes variables, but %s is a form", show(name))
	case means.local != nil:
		return &core.SetLocal{At: at, Var: means.local, Value: newValue}, x.chargeCapture(means.local)
	}
	global, err := x.globalOf(name, means)
	switch {
	case err != nil:
		return nil, err
	case global.Space.IsLibrary() && global.Space != x.scope.space:
		return nil, source.Errorf(name.Span, "set! can't change %s, which belongs to the library", show(name)).
			WithHint("to have a %s of your own, define it", show(name))
	case means.origin == imported:
		return nil, source.Errorf(name.Span, "set! can't change %s, which belongs to another module", show(name))
	}
	return &core.SetGlobal{At: at, Global: global, Value: newValue}, nil
}

// setValuesForm expands set!-values.
func (x *expansion) setValuesForm(u *Use) (core.Node, error) {
	if len(u.Args) != 2 {
		return nil, u.wrongCount("a list of names and an expression")
	}
	if !u.Args[0].IsList() {
		return nil, u.Expected(u.Args[0], "a list of names")
	}
	at := madeUp(u.Form)
	results := core.Binding{At: at, Init: x.expression(u.Args[1]), Multiple: true}
	body := &core.Begin{At: at}
	for _, name := range u.Args[0].Items {
		if !name.IsIdentifier() {
			return nil, u.Expected(name, "a name")
		}
		result := temporary(at, name.Name())
		set, err := x.assignment(at, name, &core.LocalRef{At: at, Var: result})
		if err != nil {
			return nil, err
		}
		results.Vars, body.Forms = append(results.Vars, result), append(body.Forms, set)
	}
	return &core.Let{At: at, Bindings: []core.Binding{results}, Body: body}, nil
}
