package outline

import (
	"path/filepath"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// A gatherer reads definitions and their uses from expanded forms.
type gatherer struct {
	space    core.Space            // the program's own
	lesson   bool                  // its names may be borrowed
	language *expand.LibraryModule // whose names are as plain as the standard ones; may be nil

	definitions []*Definition
	globals     map[core.Global]*Definition
	unread      []body
	program     Definition // uses what the top-level expressions use
	uses        map[[2]*Definition]bool
	wished      map[value.Symbol]*Definition
}

// A body is an expression whose uses belong to a definition.
type body struct {
	of   *Definition
	node core.Node
}

func newGatherer(session *engine.Session, space core.Space, in *language.Language) *gatherer {
	module, _ := engine.Library().Syntax.Module(in.Library) // the program has opened it already
	return &gatherer{
		space: space, lesson: !session.Config().NoSudoku, language: module,
		globals: map[core.Global]*Definition{}, uses: map[[2]*Definition]bool{}, wished: map[value.Symbol]*Definition{},
	}
}

// form takes in a top-level form. Its uses are read later, once every name is known.
func (g *gatherer) form(node core.Node) {
	switch n := node.(type) {
	case *core.Define:
		for _, name := range n.Names {
			d := g.define(name.Global, n.Span, n.Value)
			// A type's many procedures are no part of a decomposition.
			d.hidden = name.Generated || n.From != nil && n.From.Types != nil
		}
	default:
		g.unread = append(g.unread, body{&g.program, node})
	}
}

// define adds a global. A second definition takes the first one's place, but what either uses counts.
func (g *gatherer) define(global core.Global, at source.Span, init core.Node) *Definition {
	global = g.own(global)
	d := g.globals[global]
	if d == nil {
		d = &Definition{}
		g.globals[global], g.definitions = d, append(g.definitions, d)
	}
	*d = describe(global.Name, at, init)
	g.unread = append(g.unread, body{d, init})
	return d
}

// wish adds what the program's own module uses and does not define.
func (g *gatherer) wish(code *program.Program) {
	for _, wish := range code.Wishes() {
		at := wish.Uses[0].Node().Place().Span
		if code.Module != nil && at.File != code.Files[0] {
			continue
		}
		d := &Definition{Name: term.Safe(wish.Name.String()), Span: at, Lacks: Wished}
		d.Parameters, d.IsFunction = code.Parameters(wish)
		for i, parameter := range d.Parameters {
			d.Parameters[i] = term.Safe(parameter)
		}
		g.wished[wish.Name], g.definitions = d, append(g.definitions, d)
	}
}

// own gives the program's global for one of the lesson's.
func (g *gatherer) own(global core.Global) core.Global {
	if global.Space == core.Borrower || global.Space == core.Library && isSudoku(global.Name) {
		global.Space = g.space
	}
	return global
}

func isSudoku(name value.Symbol) bool {
	d := engine.Library().Prelude.Find(name.String())
	return d != nil && d.IsSudoku()
}

// borrow adds one of the lesson's definitions.
func (g *gatherer) borrow(name value.Symbol) *Definition {
	define, err := engine.Library().Syntax.Definition(name.String())
	if err != nil {
		return nil
	}
	return g.define(core.Global{Space: g.space, Name: name}, define.Span, define.Value)
}

// find gives the definition of a global, or nil if it is the library's.
func (g *gatherer) find(global core.Global) *Definition {
	global = g.own(global)
	d := g.globals[global]
	switch {
	case d != nil || global.Space == core.Library || global.IsHidden():
	case global.Space == program.Nowhere, global.Space == g.space && g.wished[global.Name] != nil:
		return g.wished[global.Name]
	case g.language != nil && g.language.Export(global.Name) == global:
	case global.Space != g.space:
		d = &Definition{Name: term.Safe(global.Name.String()), From: term.Safe(filepath.Base(string(global.Space)))}
		g.globals[global], g.definitions = d, append(g.definitions, d)
	case g.lesson && isSudoku(global.Name):
		if d = g.borrow(global.Name); d != nil {
			d.From = "prelude"
		}
	}
	return d
}

func (g *gatherer) use(user, used *Definition) {
	if link := [2]*Definition{user, used}; used != nil && !g.uses[link] {
		g.uses[link], user.Uses = true, append(user.Uses, used)
	}
}

// read gives each use in a body to the innermost function around it.
func (g *gatherer) read(user *Definition, root core.Node) {
	owners, lambdas := map[core.Node]*Definition{root: user}, map[*core.Var]core.Node{}
	ownerAt := func(path program.Path) *Definition {
		for owners[path.Node()] == nil {
			path = path.Outer()
		}
		return owners[path.Node()]
	}
	program.Walk(root, func(path program.Path) bool {
		if program.IsUnwritten(path.Node()) {
			ownerAt(path).Lacks = Unfinished
		}
		if let, ok := path.Node().(*core.Let); ok && user != &g.program {
			for _, b := range let.Bindings {
				if _, isLambda := b.Init.(*core.Lambda); isLambda && len(b.Vars) == 1 && !b.Vars[0].Generated {
					owners[b.Init], lambdas[b.Vars[0]] = g.inner(ownerAt(path), b), b.Init
				}
			}
		}
		return true
	})
	for use := range program.Uses(root) {
		owner, lambda := ownerAt(use.Path), lambdas[use.Local]
		if use.Local == nil {
			g.use(owner, g.find(use.Global))
		} else if owners[lambda] != owner || slices.Contains(use.Path, lambda) { // to wrap a function is no recursion
			g.use(owner, owners[lambda])
		}
	}
}

// inner gives a function that a let binds a definition of its own.
func (g *gatherer) inner(outer *Definition, b core.Binding) *Definition {
	d := describe(b.Vars[0].Name, b.Span, b.Init)
	if b.From != nil && b.From.Wraps && d.Name == outer.Name && !outer.IsFunction {
		outer.IsFunction, outer.Parameters = true, d.Parameters
		return outer
	}
	d.Outer, g.definitions = outer, append(g.definitions, &d)
	return &d
}

// outline reads every body, and arranges what it has found.
func (g *gatherer) outline() *Outline {
	for ; len(g.unread) > 0; g.unread = g.unread[1:] {
		g.read(g.unread[0].of, g.unread[0].node)
	}
	shown := slices.DeleteFunc(g.definitions, func(d *Definition) bool { return d.isHidden() })
	for _, d := range append(shown[:len(shown):len(shown)], &g.program) {
		d.Uses = visibleUses(d, map[*Definition]bool{})
	}
	return arrange(shown, g.program.Uses)
}

func (d *Definition) isHidden() bool {
	return d.hidden || d.From != "" && prelude.IsPrivate(d.Name) || d.Outer != nil && d.Outer.isHidden()
}

// visibleUses looks through the hidden definitions to what they use.
func visibleUses(d *Definition, seen map[*Definition]bool) (uses []*Definition) {
	for _, used := range d.Uses {
		if seen[used] {
			continue
		}
		if seen[used] = true; used.isHidden() {
			uses = append(uses, visibleUses(used, seen)...)
		} else {
			uses = append(uses, used)
		}
	}
	return uses
}
