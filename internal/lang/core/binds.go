package core

import "slices"

// Variables lists all that a binding binds, the rest list last.
func (b Binding) Variables() []*Var {
	if b.Rest == nil {
		return b.Vars
	}
	return append(slices.Clip(b.Vars), b.Rest)
}

// Binds lists the variables that a node itself binds.
func Binds(node Node) (vars []*Var) {
	switch n := node.(type) {
	case *Lambda:
		vars = make([]*Var, 0, len(n.Params)+1)
		for _, param := range n.Params {
			vars = append(vars, param.Var)
		}
		if n.Rest != nil {
			vars = append(vars, n.Rest)
		}
	case *Let:
		for _, binding := range n.Bindings {
			vars = append(vars, binding.Variables()...)
		}
	case *NamedLet:
		vars = append(vars, n.Name)
	}
	return vars
}
