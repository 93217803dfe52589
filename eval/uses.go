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
func (s *scopes) countUses(node core.Node, tailOf *candidate) {
	s.tick()
	switch n := node.(type) {
	case *core.LocalRef:
		s.of(n.Var).uses++
	case *core.SetLocal:
		s.of(n.Var).assigned = true
	case *core.SetGlobal:
		s.assigned |= topLevelPrimitive(n.Global)
		s.redefined.done |= s.assigned
	case *core.Define:
		for _, name := range n.Names {
			s.redefined.done |= topLevelPrimitive(name.Global)
		}
	case *core.Call:
		if ref, ok := n.Procedure.(*core.LocalRef); ok && tailOf != nil && n.Keywords == nil {
			if called := s.of(ref.Var).candidate; called != nil && len(n.Args) == len(called.let.Inits) {
				called.calls = append(called.calls, tailOf)
			}
		}
	case *core.NamedLet:
		s.findLoop(n, tailOf)
		return
	}
	var tails []core.Node
	if tailOf != nil {
		tails = core.Tails(node)
	}
	core.EachChild(node, func(child core.Node) {
		if len(tails) == 0 || child != tails[0] {
			s.countUses(child, nil)
			return
		}
		tails = tails[1:]
		s.countUses(child, tailOf)
	})
}

// findLoop decides whether a named let is a loop: whether every use of its name
// is a call that is the last thing it does.
func (s *scopes) findLoop(let *core.NamedLet, tailOf *candidate) {
	for _, init := range let.Inits {
		s.countUses(init, nil)
	}
	name, this := s.of(let.Name), &candidate{let: let}
	name.candidate = this
	s.countUses(let.Lambda.Body, this)
	name.isLoop = !name.assigned && len(this.calls) == name.uses &&
		!slices.ContainsFunc(this.calls, func(around *candidate) bool { return around.outermost() != this })
	if name.isLoop {
		this.partOf = tailOf
	}
}
