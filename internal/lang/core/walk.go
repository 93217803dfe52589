package core

// Walk calls visit on node and, wherever visit gives true, on the nodes inside,
// in the order of the text.
func Walk(node Node, visit func(Node) bool) {
	if visit(node) {
		EachChild(node, func(child Node) { Walk(child, visit) })
	}
}

// EachChild calls f on the nodes directly inside node, in the order of the text.
func EachChild(node Node, f func(Node)) {
	each := func(nodes ...Node) {
		for _, child := range nodes {
			if child != nil {
				f(child)
			}
		}
	}
	switch n := node.(type) {
	case *SetLocal:
		each(n.Value)
	case *SetGlobal:
		each(n.Value)
	case *Define:
		each(n.Value)
	case *Lambda:
		for _, param := range n.Params {
			each(param.Default)
		}
		each(n.Body)
	case *CaseLambda:
		for _, clause := range n.Clauses {
			each(clause)
		}
	case *Call:
		each(n.Procedure)
		each(n.Args...)
	case *If:
		each(n.Test, n.Then, n.Else)
	case *When:
		each(n.Test, n.Body)
	case *Cond:
		for _, clause := range n.Clauses {
			each(clause.Test, clause.Body)
		}
		each(n.Else)
	case *Case:
		each(n.Key)
		for _, clause := range n.Clauses {
			each(clause.Body)
		}
		each(n.Else)
	case *And:
		each(n.Terms...)
	case *Or:
		each(n.Terms...)
	case *Begin:
		each(n.Forms...)
	case *Let:
		for _, binding := range n.Bindings {
			each(binding.Init)
		}
		each(n.Body)
	case *NamedLet:
		each(n.Inits...)
		each(n.Lambda)
	}
}

// Tails gives the nodes directly inside node whose value becomes node's own.
// It does not look into the body of a Lambda or a NamedLet.
func Tails(node Node) []Node {
	var tails []Node
	add := func(nodes ...Node) {
		for _, tail := range nodes {
			if tail != nil {
				tails = append(tails, tail)
			}
		}
	}
	last := func(nodes []Node) []Node { return nodes[max(len(nodes)-1, 0):] }
	switch n := node.(type) {
	case *If:
		add(n.Then, n.Else)
	case *When:
		add(n.Body)
	case *Cond:
		for _, clause := range n.Clauses {
			if !clause.Arrow {
				add(clause.Body)
			}
		}
		add(n.Else)
	case *Case:
		for _, clause := range n.Clauses {
			add(clause.Body)
		}
		add(n.Else)
	case *And:
		add(last(n.Terms)...)
	case *Or:
		add(last(n.Terms)...)
	case *Begin:
		add(last(n.Forms)...)
	case *Let:
		add(n.Body)
	}
	return tails
}
