package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// OfFile outlines a file. It expands the file in the session, and runs none of it.
func OfFile(session *engine.Session, file *source.File) (*Outline, error) {
	session.Expander().Options.NoContracts, session.Expander().Options.OnOutput = true, nil
	loaded, err := session.Load(file, engine.Policy{KeepGoing: true})
	if err != nil {
		return nil, err
	}
	if mistake := loaded.FirstMistake(); mistake != nil {
		return nil, mistake
	}
	g := newGatherer(session, loaded.Scope.Space(), loaded.Scope.Language())
	for _, form := range loaded.Forms {
		if form.Space == g.space {
			g.form(form.Node)
		}
	}
	g.wish(loaded)
	for _, form := range loaded.Forms {
		if strings.HasPrefix(string(form.Space), string(g.space)+" ") { // what main, test and their kin use is used
			for use := range program.Uses(form.Node) {
				g.use(&g.program, cmp.Or(g.globals[use.Global], g.wishedAs(use.Global)))
			}
		}
	}
	if loaded.Module != nil {
		for _, global := range loaded.Module.Provided() {
			g.use(&g.program, g.globals[global])
		}
	}
	o := g.outline()
	o.findTests(loaded)
	o.findDatatypes(loaded, g.space)
	return o, nil
}

// OfLesson outlines the sudoku prelude.
func OfLesson(session *engine.Session) *Outline {
	g := newGatherer(session, core.TopLevel, session.Language())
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
	code := program.New(engine.Library(), session.Config().NoSudoku)
	for name, v := range session.Machine().Defined(space) {
		code.Assume(core.Global{Space: space, Name: name}, nil)
		if written, ok := v.Procedure().(inspect.Written); ok && written.Source().Place().Span.InProgram() {
			functions = append(functions, function{name, written.Source()})
		}
	}
	if len(functions) == 0 && !session.Config().NoSudoku {
		return OfLesson(session)
	}
	slices.SortFunc(functions, func(a, b function) int { return cmp.Compare(a.name.String(), b.name.String()) })
	g := newGatherer(session, space, session.Language())
	for _, f := range functions {
		g.define(core.Global{Space: space, Name: f.name}, f.source.Place().Span, f.source)
		code.Add(space, false, f.source)
	}
	g.wish(code)
	g.find(core.Global{Space: space, Name: value.Intern(name)})
	o := g.outline()
	// Any function may be the next that is typed.
	o.Roots = append(o.Roots, slices.DeleteFunc(o.Unused, func(d *Definition) bool { return d.Outer != nil || d.hasParts() })...)
	o.Unused = nil
	return o
}

func (g *gatherer) wishedAs(global core.Global) *Definition {
	if global.Space != program.Nowhere {
		return nil
	}
	return g.wished[global.Name]
}
