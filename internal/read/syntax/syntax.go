// Package syntax is the AST: data as they were written, each with its span.
package syntax

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Kind is the shape of a Node.
type Kind uint8

// The shapes. A quote mark is read as the list that it stands for.
const (
	Atom   Kind = iota // a symbol, or a literal that holds no code, such as 1, "a" or #hash()
	List               // Items, and Tail if there is a dot
	Vector             // Items
)

// A Node is one datum.
type Node struct {
	Kind  Kind
	Span  source.Span
	Value value.Value // of an Atom
	Items []*Node
	Tail  *Node // what follows the dot; never a List, since (a . (b)) is read as (a b)
	Mark  Mark  // nil unless a macro made the node
}

// Datum gives the node as plain data, as read and quote do.
func (n *Node) Datum() value.Value {
	if n.Kind == Atom {
		return n.Value
	}
	items := make([]value.Value, len(n.Items))
	for i, item := range n.Items {
		items[i] = item.Datum()
	}
	switch {
	case n.Kind == Vector:
		return (&value.Vector{Items: items, Immutable: true}).Value()
	case n.Tail != nil:
		return value.ListWithTail(items, n.Tail.Datum())
	}
	return value.List(items...)
}
