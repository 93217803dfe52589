package core

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// nodeSize is about what a node weighs, with its place in its parent.
const nodeSize = 80

// Weigh adds a tree to a memory census, with its constants and its file's text.
// The library's trees belong to the whole process, and weigh nothing.
func Weigh(c *value.Census, tree Node) {
	span := tree.Place().Span
	if span.InLibrary() {
		return
	}
	if span.Known() && value.FirstSight(c, span.File) {
		c.Add(len(span.File.Text))
	}
	Walk(tree, func(node Node) bool {
		c.Add(nodeSize)
		if use := node.Place().From; use != nil && value.FirstSight(c, use) {
			weighSyntax(c, use.Form, use.Result)
		}
		switch n := node.(type) {
		case *Const:
			c.Add(0, value.Span(&n.Value, 1)...)
		case *LocalRef:
			c.Add(0, n.Var.Name.Value())
		case *Lambda:
			c.Add(nodeSize * len(n.Params))
		}
		return true
	})
}

func weighSyntax(c *value.Census, nodes ...*syntax.Node) {
	for len(nodes) > 0 {
		node := nodes[len(nodes)-1]
		if nodes = nodes[:len(nodes)-1]; node != nil && value.FirstSight(c, node) {
			c.Add(nodeSize + 8*len(node.Items))
			nodes = append(nodes, node.Items...)
		}
	}
}
