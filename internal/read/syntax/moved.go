package syntax

import "github.com/shido-scheme/shido/internal/base/source"

// Moved gives a copy of a node that was read from text, with every span put somewhere else.
func (n *Node) Moved(move func(source.Span) source.Span) *Node {
	moved := new(Node)
	moved.copy(n, move)
	return moved
}

func (n *Node) copy(from *Node, move func(source.Span) source.Span) {
	*n = *from
	n.Span = move(from.Span)
	if from.Tail != nil {
		n.Tail = from.Tail.Moved(move)
	}
	if len(from.Items) == 0 {
		return
	}
	items := make([]Node, len(from.Items))
	n.Items = make([]*Node, len(items))
	for i := range items {
		n.Items[i] = &items[i]
		items[i].copy(from.Items[i], move)
	}
}
