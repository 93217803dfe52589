// Package tree reads text as an editor needs it. Every token is in the tree,
// comments too, and only white space lies between them. Reading never fails: a
// form that is left open ends where the next one starts at the margin.
package tree

import (
	"iter"
	"sort"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// A Tree is a whole text.
type Tree struct {
	Root *Node // holds the top-level forms and comments
	// Repairs would make every bracket and quote pair up. A sound text has none.
	// Each keeps the length of what it replaces, or inserts one closing bracket.
	Repairs source.Fix
}

// A Node is an atom, a comment, a list, or a mark such as ' or #; with the datum that it applies to.
type Node struct {
	Kind token.Kind // of its first token; End for the root, and Close for a bracket that closes nothing
	source.Span
	Parent *Node
	Items  []*Node
	Closed bool // a list that ends with a closing bracket

	firstEnd int
}

// First gives the span of the node's first token: its opening bracket, its mark, or all of an atom.
func (n *Node) First() source.Span { return source.Span{File: n.File, Start: n.Start, End: n.firstEnd} }

// IsList reports whether the node is in brackets.
func (n *Node) IsList() bool { return n.Kind == token.Open }

// IsComment reports whether the node is a comment of any of the three kinds.
func (n *Node) IsComment() bool { return n.Kind == token.Comment || n.Kind == token.DatumComment }

// Part gives an item by its index among those that are not comments, or nil.
func (n *Node) Part(index int) *Node {
	for i, part := range n.Parts() {
		if i == index {
			return part
		}
	}
	return nil
}

// Parts gives the items that are not comments. A nil node has none.
func (n *Node) Parts() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		if n == nil {
			return
		}
		index := 0
		for _, item := range n.Items {
			if item.IsComment() {
				continue
			}
			if !yield(index, item) {
				return
			}
			index++
		}
	}
}

// Word gives the spelling of a name or a number, and "" for any other node or for nil.
func (n *Node) Word() string {
	if n == nil || n.Kind != token.Word {
		return ""
	}
	return n.Text()
}

// Head gives the word that a list starts with, or "".
func (n *Node) Head() string {
	if n == nil || !n.IsList() {
		return ""
	}
	return n.Part(0).Word()
}

// Walk calls visit on the node and, wherever visit gives true, on its items, in the order of the text.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, item := range n.Items {
			item.Walk(visit)
		}
	}
}

// At gives the innermost node that holds a cursor. An atom holds one at either
// of its ends, and a list that is left open holds the white space after it.
func (t *Tree) At(offset int) *Node {
	for node := t.Root; ; {
		after := sort.Search(len(node.Items), func(i int) bool { return node.Items[i].Start >= offset })
		switch {
		case after < len(node.Items) && node.Items[after].Start == offset && node.Items[after].Kind == token.Word:
			return node.Items[after]
		case after == 0 || !node.Items[after-1].reaches(offset):
			return node
		}
		node = node.Items[after-1]
	}
}

// reaches reports whether the node holds a cursor that is after its start, and before the next node's.
func (n *Node) reaches(offset int) bool {
	switch {
	case n.IsList():
		return offset < n.End || !n.Closed
	case len(n.Items) > 0:
		return n.Items[len(n.Items)-1].reaches(offset)
	}
	return offset <= n.End
}
