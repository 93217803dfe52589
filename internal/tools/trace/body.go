package trace

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A body is what the text of one function says of its loops and local variables.
type body struct {
	variables map[*core.Var]variable
	loopAt    map[core.Node]*loop // the innermost around each node, or nil
}

type variable struct {
	loop       *loop
	column     int // in that loop's table, or -1
	isAssigned bool
}

// A loop is a named let, a do, or all the levels of one for.
type loop struct {
	name    string
	span    source.Span
	outer   *loop
	use     *core.MacroUse // of the library's macro that made it, if one did
	columns []string
	last    *core.Var // a turn starts when it is bound
}

func (l *loop) encloses(inner *loop) bool {
	for inner != nil && inner != l {
		inner = inner.outer
	}
	return inner != nil
}

func readBody(root core.Node) *body {
	b := &body{variables: map[*core.Var]variable{}, loopAt: map[core.Node]*loop{}}
	b.read(root, nil)
	return b
}

func (b *body) read(node core.Node, in *loop) {
	b.loopAt[node] = in
	switch n := node.(type) {
	case *core.SetLocal:
		if assigned, isOwn := b.variables[n.Var]; isOwn {
			assigned.isAssigned = true
			b.variables[n.Var] = assigned
		}
	case *core.Let:
		for _, binding := range n.Bindings {
			if _, isFunction := binding.Init.(*core.Lambda); !isFunction {
				b.bind(binding.Variables(), in, in != nil && in.use != nil && n.From == in.use)
			}
		}
	case *core.NamedLet:
		for _, init := range n.Inits {
			b.read(init, in)
		}
		if in == nil || in.use == nil || in.use != n.From {
			in = newLoop(n, in)
		}
		b.bind(core.Binds(n.Lambda), in, true)
		b.read(n.Lambda, in)
		return
	}
	core.EachChild(node, func(child core.Node) { b.read(child, in) })
}

// newLoop gives the loop of a named let. One that only chooses a clause of a match is none.
func newLoop(n *core.NamedLet, outer *loop) *loop {
	l := &loop{name: "let " + term.Safe(n.Name.Name.String()), span: n.Span, outer: outer}
	switch {
	case n.From.IsLibrarys() && n.From.Clauses != nil:
		return outer
	case n.From.IsLibrarys():
		l.name, l.use = n.From.Macro, n.From
	case n.Name.Generated && n.Name.Span == n.Span:
		l.name = "do"
	}
	return l
}

func (b *body) bind(variables []*core.Var, in *loop, areColumns bool) {
	for _, v := range variables {
		name, about := term.Safe(v.Name.String()), variable{loop: in, column: -1}
		if v.From.IsLibrarys() || v.Generated && v.From == nil {
			continue
		}
		if areColumns {
			if about.column = slices.Index(in.columns, name); about.column < 0 {
				about.column, in.columns = len(in.columns), append(in.columns, name)
			}
			in.last = v
		}
		b.variables[v] = about
	}
}
