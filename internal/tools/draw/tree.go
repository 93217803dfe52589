package draw

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A node is a struct, a vector or a list, seen as a tree. The plain values
// that it starts with are its label, and its other parts are its branches.
type node struct {
	label    string
	branches []*node
}

// A grower turns a value into nodes.
type grower struct {
	lists  bool                 // a list is a node, where it would otherwise only hold a struct's branches
	seen   map[value.Value]bool // the nodes that have branches
	size   int
	isTree bool // nothing with branches is shared, and all of it fits
}

// growTree gives nil for a value that is not a tree, or is too large to draw as one.
func growTree(v value.Value, lists bool) *node {
	g := grower{lists: lists, seen: map[value.Value]bool{}, isTree: true}
	if !g.isNode(v) {
		return nil
	}
	if root := g.grow(v, value.Void, 0); g.isTree && (lists || len(root.branches) > 0) {
		return root
	}
	return nil
}

func (g *grower) isNode(v value.Value) bool {
	return isRecord(v) && (g.lists || v.Is(value.KindStruct)) || g.lists && isList(v)
}

func isList(v value.Value) bool {
	length, proper := v.Length()
	return proper && length > 0
}

// partsOf spreads a struct's list of structs among its fields.
func (g *grower) partsOf(v value.Value) (parts []value.Value) {
	if v.IsPair() {
		return slices.Collect(v.Items())
	}
	for _, part := range partsOf(v) {
		if isList(part) && v.Is(value.KindStruct) && part.Pair().Car.Is(value.KindStruct) {
			parts = slices.AppendSeq(parts, part.Items())
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func isFull(v value.Value) bool { return !v.IsNull() && v != value.False }

func (g *grower) firstBranch(v value.Value, parts []value.Value) int {
	first := slices.IndexFunc(parts, g.isNode)
	switch {
	case v.IsPair() && first != 0:
		return 1
	case first < 0:
		return len(parts)
	}
	// An empty branch beside a full one tells left from right.
	for first > 0 && !isFull(parts[first-1]) {
		first--
	}
	return first
}

func areAlike(a, b value.Value) bool {
	return a.Kind() == b.Kind() && (!a.Is(value.KindStruct) || a.StructType() == b.StructType())
}

// grow makes the node of a branch. Its parent has so many values in its label.
func (g *grower) grow(v, parent value.Value, labelled int) *node {
	if g.size++; g.size > maxBoxes || g.seen[v] {
		g.isTree = false
	}
	if !g.isTree || !g.isNode(v) {
		return &node{label: atom(v)}
	}
	var words []string
	if !v.IsPair() {
		words = append(words, kindOf(v))
	}
	parts := g.partsOf(v)
	if areAlike(v, parent) && 0 < labelled && labelled < len(parts) && !slices.ContainsFunc(parts[labelled:], isFull) {
		parts = parts[:labelled] // a leaf
	}
	first := g.firstBranch(v, parts)
	for _, part := range parts[:min(first, maxBoxes)] {
		words = append(words, atom(part))
	}
	n := &node{label: term.Cut(strings.Join(words, " "), 3*maxAtom)}
	if n.label == "" {
		n.label = "●"
	}
	g.seen[v] = slices.ContainsFunc(parts, g.isNode)
	for i := first; i < len(parts) && g.isTree; i++ {
		n.branches = append(n.branches, g.grow(parts[i], v, first))
	}
	return n
}

// text draws a tree from the top down or, if that is too wide, from the left.
func (n *node) text(style term.Style) string {
	var f figure
	if n.place(&f, 0, 0); f.right <= style.Room() {
		return f.String()
	}
	return n.sideways("", "")
}

// place draws a tree from a column on. It gives the column of its root, and the first that is free.
func (n *node) place(f *figure, x, y int) (root, end int) {
	width := term.Width(n.label)
	if len(n.branches) == 0 {
		f.put(x, y, n.label)
		return x + (width-1)/2, x + width
	}
	var below figure
	var roots []int
	end = x - 2
	for _, branch := range n.branches {
		root, end = branch.place(&below, end+2, y+2)
		roots = append(roots, root)
	}
	root = (roots[0] + root) / 2
	shift := max(x-(root-(width-1)/2), 0) // so that a long label stays right of x
	for _, m := range below.marks {
		f.put(m.x+shift, m.y, m.text)
	}
	f.put(roots[0]+shift, y+1, fork(roots, root))
	start := root + shift - (width-1)/2
	f.put(start, y, n.label)
	return root + shift, max(end+shift, start+width)
}

// fork draws the line from a root's column to those of its branches.
func fork(branches []int, root int) string {
	if len(branches) == 1 {
		return "│"
	}
	left := branches[0]
	line := []rune(edge(branches[len(branches)-1] - left + 1))
	line[root-left] = '┴'
	for _, branch := range branches {
		if line[branch-left] = '┬'; branch == root {
			line[branch-left] = '┼'
		}
	}
	line[0], line[len(line)-1] = '┌', '┐'
	return string(line)
}

func (n *node) sideways(lead, under string) string {
	var text strings.Builder
	text.WriteString(lead + n.label + "\n")
	for i, branch := range n.branches {
		twig, below := term.Branch(i == len(n.branches)-1)
		text.WriteString(branch.sideways(under+twig, under+below))
	}
	return text.String()
}
