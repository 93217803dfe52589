package program

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Path leads from a top-level form down to one node inside it.
type Path []core.Node

// Node gives the node that the path leads to, or nil.
func (path Path) Node() core.Node {
	if len(path) == 0 {
		return nil
	}
	return path[len(path)-1]
}

// Outer gives the path to the node around the last.
func (path Path) Outer() Path { return path[:max(len(path)-1, 0)] }

// Walk calls visit with the path to each node of a form, and goes inside the
// node if it gives true. The path is valid only during the call.
func Walk(form core.Node, visit func(Path) bool) {
	var path Path
	var enter func(core.Node)
	enter = func(node core.Node) {
		if path = append(path, node); visit(path) {
			core.EachChild(node, enter)
		}
		path = path.Outer()
	}
	enter(form)
}

// PathTo finds the node that the user wrote at a place. It gives nil if there is none.
func (p *Program) PathTo(at source.Span) (found Path) {
	for _, form := range p.Forms {
		if !form.Node.Place().Span.Contains(at) {
			continue
		}
		Walk(form.Node, func(path Path) bool {
			if place := path.Node().Place(); found == nil && place.Span == at && !place.Generated {
				found = slices.Clone(path)
			}
			return found == nil
		})
	}
	return found
}

// FormAt gives the text of the top-level form around a place, or nowhere.
func (p *Program) FormAt(at source.Span) source.Span {
	for _, form := range p.Forms {
		if span := form.Node.Place().Span; span.Contains(at) {
			return span
		}
	}
	return source.Span{}
}

// Locals lists the user's local variables that the last node can see, innermost first.
func (path Path) Locals() (visible []*core.Var) {
	for i := len(path) - 2; i >= 0; i-- {
		switch n := path[i].(type) {
		case *core.Let:
			for _, binding := range n.Bindings[:visibleBindings(n, path[i+1])] {
				visible = append(visible, binding.Variables()...)
			}
		case *core.NamedLet:
			if path[i+1] == core.Node(n.Lambda) {
				visible = append(visible, n.Name)
			}
		default:
			visible = append(visible, core.Binds(n)...)
		}
	}
	return slices.DeleteFunc(visible, func(v *core.Var) bool { return v.Generated })
}

// visibleBindings counts the bindings of a let that one of its parts can see.
func visibleBindings(let *core.Let, part core.Node) int {
	switch {
	case part == let.Body || let.Kind == core.Recursive || let.Kind == core.Defines:
		return len(let.Bindings)
	case let.Kind == core.Sequential:
		return slices.IndexFunc(let.Bindings, func(b core.Binding) bool { return b.Init == part })
	}
	return 0
}

// Binder gives the node on the path that binds a variable, or nil.
func (path Path) Binder(v *core.Var) core.Node {
	for _, node := range slices.Backward(path) {
		if slices.Contains(core.Binds(node), v) {
			return node
		}
	}
	return nil
}

// InProcedure reports whether the last node is inside a lambda, and so runs later, if at all.
func (path Path) InProcedure() bool {
	return slices.ContainsFunc(path.Outer(), func(node core.Node) bool {
		_, ok := node.(*core.Lambda)
		return ok
	})
}

// NameOf gives the name that an expression consists of, or "".
func NameOf(node core.Node) string {
	switch n := node.(type) {
	case *core.LocalRef:
		return n.Var.Name.String()
	case *core.GlobalRef:
		return n.Global.Name.String()
	}
	return ""
}

// RefersTo gives a test for a node that is just this variable.
func RefersTo(v *core.Var) func(core.Node) bool {
	return func(node core.Node) bool {
		ref, ok := node.(*core.LocalRef)
		return ok && ref.Var == v
	}
}

// Any reports whether a node, or one inside it, passes a test.
func Any(node core.Node, test func(core.Node) bool) (found bool) {
	core.Walk(node, func(inner core.Node) bool {
		found = found || test(inner)
		return !found
	})
	return found
}

// Conditions gives the parts of a node that are tested for being true.
func Conditions(node core.Node) (conditions []core.Node) {
	switch n := node.(type) {
	case *core.If:
		return []core.Node{n.Test}
	case *core.When:
		return []core.Node{n.Test}
	case *core.And:
		return n.Terms[:max(len(n.Terms)-1, 0)]
	case *core.Or:
		return n.Terms[:max(len(n.Terms)-1, 0)]
	case *core.Cond:
		for _, clause := range n.Clauses {
			conditions = append(conditions, clause.Test)
		}
	}
	return conditions
}

// IsCheck reports whether a node is what a rackunit check, a check-expect or one of their kin has become.
func IsCheck(node core.Node) bool {
	call, ok := node.(*core.Call)
	if !ok {
		return false
	}
	ref, ok := call.Procedure.(*core.GlobalRef)
	return ok && ref.Global.Space.IsLibrary() && (NameOf(ref) == "%run-check" || NameOf(ref) == "%add-test!")
}
