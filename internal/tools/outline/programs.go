package outline

import (
	"cmp"
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// OfFile outlines a file. It expands the file in the session, and runs none of it.
func OfFile(session *engine.Session, file *source.File) (*Outline, error) {
	text, err := session.Parse(file)
	switch {
	case err != nil:
		return nil, err
	case len(text.Errors) > 0:
		return nil, text.Errors[0]
	case text.IsModule():
		return ofModule(session, text)
	}
	g := newGatherer(session, core.TopLevel)
	scope := session.Expander().TopLevel()
	scope.Declare(text.Forms)
	for _, form := range text.Forms {
		expanded, err := session.Expander().Form(scope, form)
		if err == nil {
			err = firstObstacle(expanded.Errors)
		}
		if err != nil {
			return nil, err
		}
		g.form(expanded.Node)
	}
	return g.outline(), nil
}

// firstObstacle passes over names that are not defined yet, so that a program can be outlined while it is written.
func firstObstacle(problems []*source.Diagnostic) error {
	for _, problem := range problems {
		if !errors.As(problem, new(*expand.UnboundError)) {
			return problem
		}
	}
	return nil
}

func ofModule(session *engine.Session, text *engine.Text) (*Outline, error) {
	module, err := session.Expander().Module(text.Source)
	if err == nil {
		err = firstObstacle(module.Errors)
	}
	if err != nil {
		return nil, err
	}
	g := newGatherer(session, module.Space)
	for _, form := range module.Forms {
		g.form(form)
	}
	for _, global := range module.Provided() {
		g.use(&g.program, g.globals[global])
	}
	g.submodules(module)
	return g.outline(), nil
}

// submodules counts what main, test and their kin use as used.
func (g *gatherer) submodules(module *expand.Module) {
	for _, submodule := range module.Submodules {
		for _, form := range submodule.Forms {
			core.Walk(form, func(node core.Node) bool {
				if ref, ok := node.(*core.GlobalRef); ok {
					g.use(&g.program, g.globals[ref.Global])
				}
				return true
			})
		}
		g.submodules(submodule)
	}
}

// OfLesson outlines the sudoku prelude.
func OfLesson(session *engine.Session) *Outline {
	g := newGatherer(session, core.TopLevel)
	for _, d := range engine.Library().Prelude.All() {
		if d.IsSudoku() {
			g.borrow(value.Intern(d.Name))
		}
	}
	o := g.outline()
	o.Unused = nil // its sample grids are there for the student to use
	return o
}

// OfSession outlines the functions that are defined where the session evaluates,
// and the one with a name even if it is the lesson's.
// With no functions it outlines the lesson.
func OfSession(session *engine.Session, name string) *Outline {
	type function struct {
		name   value.Symbol
		source core.Node
	}
	var functions []function
	space := session.Scope().Space()
	for name, v := range session.Machine().Defined(space) {
		if written, ok := v.Procedure().(inspect.Written); ok && written.Source().Place().Span.InProgram() {
			functions = append(functions, function{name, written.Source()})
		}
	}
	if len(functions) == 0 && !session.Config().NoSudoku {
		return OfLesson(session)
	}
	slices.SortFunc(functions, func(a, b function) int { return cmp.Compare(a.name.String(), b.name.String()) })
	g := newGatherer(session, space)
	for _, f := range functions {
		g.define(core.Global{Space: space, Name: f.name}, f.source.Place().Span, f.source)
	}
	g.find(core.Global{Space: space, Name: value.Intern(name)})
	o := g.outline()
	// Any function may be the next that is typed.
	o.Roots = append(o.Roots, slices.DeleteFunc(o.Unused, func(d *Definition) bool { return d.Outer != nil || d.hasParts() })...)
	o.Unused = nil
	return o
}
