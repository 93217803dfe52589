package outline

import (
	"path/filepath"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// A gatherer reads definitions and their uses from expanded forms.
type gatherer struct {
	space  core.Space // the program's own
	lesson bool       // its names may be borrowed

	definitions []*Definition
	globals     map[core.Global]*Definition
	locals      map[*core.Var]*Definition
	unread      []body
	program     Definition // uses what the top-level expressions use
	uses        map[[2]*Definition]bool
}

// A body is an expression whose uses belong to a definition.
type body struct {
	of   *Definition
	node core.Node
}

func newGatherer(session *engine.Session, space core.Space) *gatherer {
	return &gatherer{
		space: space, lesson: !session.Config().NoSudoku,
		globals: map[core.Global]*Definition{}, locals: map[*core.Var]*Definition{}, uses: map[[2]*Definition]bool{},
	}
}

// form takes in a top-level form. Its uses are read later, once every name is known.
func (g *gatherer) form(node core.Node) {
	switch n := node.(type) {
	case *core.Begin:
		for _, inner := range n.Forms {
			g.form(inner)
		}
	case *core.Define:
		for _, name := range n.Names {
			d := g.define(name.Global, n.Span, n.Value)
			d.hidden = name.Generated || !isDefinition(n.Span)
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
	case d != nil || global.Space == core.Library:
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

func (g *gatherer) read(user *Definition, root core.Node) {
	core.Walk(root, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.GlobalRef:
			g.use(user, g.find(n.Global))
		case *core.SetGlobal:
			g.use(user, g.find(n.Global))
		case *core.LocalRef:
			g.use(user, g.locals[n.Var])
		case *core.Let:
			g.readLet(user, n)
			return false
		}
		return true
	})
}

// readLet gives each inner function a definition of its own.
func (g *gatherer) readLet(user *Definition, let *core.Let) {
	var wrapped *core.Var
	bodies := make([]body, len(let.Bindings))
	for i, b := range let.Bindings {
		bodies[i] = body{user, b.Init}
		if _, isLambda := b.Init.(*core.Lambda); isLambda && len(b.Vars) == 1 && !b.Vars[0].Generated && user != &g.program {
			inner := describe(b.Vars[0].Name, b.Span, b.Init)
			if inner.Name == user.Name && !user.IsFunction { // as define/contract wraps it
				user.IsFunction, user.Parameters, g.locals[b.Vars[0]] = true, inner.Parameters, user
				wrapped = b.Vars[0]
				continue
			}
			inner.Outer = user
			bodies[i].of, g.locals[b.Vars[0]], g.definitions = &inner, &inner, append(g.definitions, &inner)
		}
	}
	for _, b := range bodies {
		g.read(b.of, b.node)
	}
	delete(g.locals, wrapped) // wrapping it is no recursion
	g.read(user, let.Body)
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
