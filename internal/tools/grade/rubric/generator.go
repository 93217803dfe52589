package rubric

import (
	"cmp"
	"math"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An Input is a name for generated values.
type Input struct {
	At   source.Span
	Name *syntax.Node
	*Generator
}

// Shape is what a Generator makes.
type Shape uint8

// The shapes.
const (
	Integer  Shape = iota // from Min to Max
	Real                  // from Min to Max, counted in RealUnits
	OneOf                 // the value of Choices[i], for i from Min to Max
	ListOf                // Min to Max items from Parts[0]
	StringOf              // Min to Max characters from Alphabet
	List                  // an item from each of Parts
	Call                  // the procedure Choices[0], called with an item from each of Parts
	Either                // an item from Parts[i], for i from Min to Max
)

// RealUnits is how many generated reals there are from 0 up to 1.
const RealUnits = 1000

// A Generator describes a set of values.
type Generator struct {
	Shape    Shape
	Min, Max int64
	Parts    []*Generator
	Choices  []*syntax.Node
	Alphabet []rune
	Tree     *syntax.Node // the tree-of that an Either is one level of; may be nil

	largest int64 // the parts of the largest value, an empty list being one
}

var generatorClauses = []shape{
	{`(integer LEAST MOST)`, 2, 2, true},
	{`(real LEAST MOST)`, 2, 2, true},
	{`(one-of EXPRESSION ...)`, 1, many, true},
	{`(list-of GENERATOR SHORTEST LONGEST)`, 3, 3, true},
	{`(string-of "CHARACTERS" SHORTEST LONGEST)`, 3, 3, true},
	{`(list GENERATOR ...)`, 0, many, true},
	{`(call PROCEDURE GENERATOR ...)`, 1, many, true},
	{`(either GENERATOR ...)`, 1, many, true},
	{`(tree-of LEAF NODE DEPTH)`, 3, 3, true},
	{`subtree`, 0, 0, true},
}

// maxParts bounds one generated value.
const maxParts = 10_000

func (r *reader) inputs(node *syntax.Node) []Input {
	if !node.IsList() {
		r.fail(node, "the inputs are written ([NAME GENERATOR] ...)")
	}
	var inputs []Input
	for _, item := range node.Items {
		if !item.IsList() || len(item.Items) != 2 || item.Head() == nil {
			r.fail(item, "an input is written [NAME GENERATOR]")
			continue
		}
		inputs = append(inputs, Input{item.Span, item.Items[0], r.generator(item.Items[1])})
	}
	return inputs
}

func (r *reader) generator(node *syntax.Node) *Generator {
	g := new(Generator)
	for _, c := range r.clauses([]*syntax.Node{node}, "an input", generatorClauses) {
		switch c.name {
		case "integer":
			g.Min = r.whole(c.parts[0], -maxCount, maxCount)
			g.Max = r.whole(c.parts[1], g.Min, maxCount)
		case "real":
			least := r.real(c.parts[0], -maxCount, maxCount)
			most := r.real(c.parts[1], least, maxCount)
			g.Shape, g.Min, g.Max = Real, int64(math.Round(least*RealUnits)), int64(math.Round(most*RealUnits))
		case "one-of":
			g.Shape, g.Choices, g.Max = OneOf, c.parts, int64(len(c.parts)-1)
		case "list-of":
			g.Shape, g.Parts = ListOf, []*Generator{r.generator(c.parts[0])}
			g.Min, g.Max = r.lengths(c.parts[1], c.parts[2])
		case "string-of":
			g.Shape, g.Alphabet = StringOf, []rune(r.text(c.parts[0]))
			g.Parts = []*Generator{{Max: int64(len(g.Alphabet) - 1)}}
			g.Min, g.Max = r.lengths(c.parts[1], c.parts[2])
		case "list":
			g.Shape, g.Parts = List, r.generators(c.parts)
		case "call":
			g.Shape, g.Choices, g.Parts = Call, c.parts[:1], r.generators(c.parts[1:])
		case "either":
			g.Shape, g.Parts, g.Max = Either, r.generators(c.parts), int64(len(c.parts)-1)
		case "tree-of":
			g = r.tree(c)
		case "subtree":
			if r.subtree == nil {
				r.fail(node, "subtree belongs in the node of a (tree-of LEAF NODE DEPTH)")
			}
			return cmp.Or(r.subtree, g)
		}
	}
	if g.measure(); g.largest > maxParts {
		r.fail(node, "this could make a value of more than %d parts", maxParts)
	}
	return g
}

func (r *reader) generators(nodes []*syntax.Node) (all []*Generator) {
	for _, node := range nodes {
		all = append(all, r.generator(node))
	}
	return all
}

// tree reads the node once for each level, with subtree standing for the level below.
func (r *reader) tree(c clause) *Generator {
	const maxDepth = 20
	outer := r.subtree
	defer func() { r.subtree = outer }()
	leaf := r.generator(c.parts[0])
	r.subtree = &Generator{Shape: Either, Parts: []*Generator{leaf}, Tree: c.node, largest: leaf.largest}
	for depth := r.whole(c.parts[2], 1, maxDepth); depth > 0 && r.mistake == nil; depth-- {
		node := r.generator(c.parts[1])
		// Three in four are nodes, or most trees would be tiny.
		r.subtree = &Generator{Shape: Either, Parts: []*Generator{leaf, node, node, node}, Max: 3, Tree: c.node}
		r.subtree.measure()
	}
	return r.subtree
}

func (r *reader) lengths(shortest, longest *syntax.Node) (least, most int64) {
	least = r.whole(shortest, 0, maxParts)
	return least, r.whole(longest, least, maxParts)
}

func (g *Generator) measure() {
	var sum, most int64
	for _, part := range g.Parts {
		sum, most = sum+part.largest, max(most, part.largest)
	}
	switch g.Shape {
	case List:
		g.largest = max(sum, 1)
	case Call:
		g.largest = sum + 1
	case Either:
		g.largest = most
	default:
		g.largest = max(sum*g.Max, 1)
	}
}
