package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/lang/core"
)

// A candidate is a named let that may be a loop.
type candidate struct {
	let *core.NamedLet
	// calls has, for each call of its name in a tail position, the innermost candidate around that.
	calls []*candidate
	// partOf is set once it is known to be a loop in a tail position of another candidate.
	partOf *candidate
}

func (c *candidate) outermost() *candidate {
	if c.partOf == nil {
		return c
	}
	c.partOf = c.partOf.outermost()
	return c.partOf
}

// countUses finds the assignments and, innermost first, the loops. Node is in a
// tail position of tailOf, unless that is nil.
func (l *lowerer) countUses(node core.Node, tailOf *candidate) {
	l.tick()
	switch n := node.(type) {
	case *core.LocalRef:
		l.of(n.Var).uses++
	case *core.SetLocal:
		l.of(n.Var).assigned = true
	case *core.SetGlobal:
		l.code.assigns |= topLevelPrimitive(n.Global)
		l.redefined.done |= l.code.assigns
	case *core.Define:
		for _, name := range n.Names {
			l.redefined.done |= topLevelPrimitive(name.Global)
		}
	case *core.Call:
		if ref, ok := n.Procedure.(*core.LocalRef); ok && tailOf != nil && n.Keywords == nil {
			if called := l.of(ref.Var).candidate; called != nil && len(n.Args) == len(called.let.Inits) {
				called.calls = append(called.calls, tailOf)
			}
		}
	case *core.NamedLet:
		l.findLoop(n, tailOf)
		return
	}
	var tails []core.Node
	if tailOf != nil {
		tails = core.Tails(node)
	}
	core.EachChild(node, func(child core.Node) {
		if len(tails) == 0 || child != tails[0] {
			l.countUses(child, nil)
			return
		}
		tails = tails[1:]
		l.countUses(child, tailOf)
	})
}

// findLoop decides whether a named let is a loop: whether every use of its name
// is a call that is the last thing it does.
func (l *lowerer) findLoop(let *core.NamedLet, tailOf *candidate) {
	for _, init := range let.Inits {
		l.countUses(init, nil)
	}
	name, this := l.of(let.Name), &candidate{let: let}
	name.candidate = this
	l.countUses(let.Lambda.Body, this)
	name.isLoop = !name.assigned && len(this.calls) == name.uses &&
		!slices.ContainsFunc(this.calls, func(around *candidate) bool { return around.outermost() != this })
	if name.isLoop {
		this.partOf = tailOf
	}
}
