package hint

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A gap is a way for an expression to give no value.
type gap struct {
	node  core.Node
	owner string // such as " in size"
}

// noValue: the argument is void, and there is just one way for that to happen.
func noValue(m *Mistake) *advice {
	if m.Value != value.Void || m.Operand == nil {
		return nil
	}
	search := gapSearch{Mistake: m, seen: map[core.Node]bool{}}
	search.look(m.Operand, "")
	if len(search.gaps) != 1 || search.gaps[0].node.Place().Generated {
		return nil
	}
	found := search.gaps[0].explain(m)
	if at := search.gaps[0].node.Place().Span; !m.at.Contains(at) && !at.Contains(m.at) {
		found.marking(at, "this can give no value")
	}
	return found
}

func (g gap) explain(m *Mistake) *advice {
	switch n := g.node.(type) {
	case *core.Cond:
		return say("the cond%s has no else, so it gives no value when none of its tests is true", g.owner)
	case *core.Case:
		return say("the case%s has no else, so it gives no value when none of its clauses fits", g.owner)
	case *core.If:
		return say("the if%s has no second branch, so it gives no value when its test is false", g.owner)
	case *core.When:
		return say("a when or unless%s gives no value when it skips its body. Use if, with two branches", g.owner)
	case *core.Call:
		if name := m.LibraryName(n.Procedure); name != "for-each" {
			return say("the %s%s only prints, and gives no value. End with the value itself", name, g.owner)
		}
		return say("the for-each%s gives no value. For a list of the results, use map", g.owner)
	}
	return say("the set!%s changes a variable, and gives no value. End with the value itself", g.owner)
}

type gapSearch struct {
	*Mistake
	gaps []gap
	seen map[core.Node]bool
}

// maxFollowed bounds the procedures that a search looks into.
const maxFollowed = 100

// look finds the gaps among the expressions whose value becomes node's.
func (s *gapSearch) look(node core.Node, owner string) {
	if s.isGap(node) {
		s.gaps = append(s.gaps, gap{node, owner})
	}
	switch n := node.(type) {
	case *core.NamedLet:
		s.look(n.Lambda.Body, owner)
	case *core.Call:
		if lambda, ok := s.valueOf(n.Procedure).(*core.Lambda); ok {
			s.follow(lambda.Body, " in "+nameOf(lambda))
		}
	case *core.GlobalRef, *core.LocalRef:
		s.follow(s.valueOf(n), owner)
	}
	for _, tail := range core.Tails(node) {
		s.look(tail, owner)
	}
}

func (s *gapSearch) follow(node core.Node, owner string) {
	if node != nil && !s.seen[node] && len(s.seen) < maxFollowed {
		s.seen[node] = true
		s.look(node, owner)
	}
}

// valueOf gives the expression that a global, or a local in scope, was bound to, or nil.
func (m *Mistake) valueOf(node core.Node) core.Node {
	if ref, ok := node.(*core.LocalRef); ok {
		return program.BoundTo(m.path.Binder(ref.Var), ref.Var)
	}
	return m.ValueOf(node)
}

func (m *Mistake) isGap(node core.Node) bool {
	switch n := node.(type) {
	case *core.Cond:
		return n.Else == nil && (len(n.Clauses) == 0 || !isConstant(n.Clauses[len(n.Clauses)-1].Test))
	case *core.Case:
		return n.Else == nil
	case *core.If:
		return n.Else == nil
	case *core.When, *core.SetLocal, *core.SetGlobal:
		return true
	}
	switch name, _ := m.LibraryCall(node); name {
	case "display", "displayln", "write", "writeln", "print", "println", "printf", "newline", "for-each":
		return true
	}
	return false
}
