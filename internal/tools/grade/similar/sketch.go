// Package similar finds programs that match in structure, whatever their names, layout and order.
//
// A program is boiled down to the shapes of its expressions, each a few levels deep.
// Two programs are alike if they share many shapes that are rare in the class.
package similar

import (
	"cmp"
	"hash/fnv"
	"reflect"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Sketch is what is kept of a program.
type Sketch struct {
	shapes []shape // sorted by hash, each once
	forms  []source.Span
}

type shape struct {
	hash uint64
	form int // the first that has it
}

const (
	levels       = 5 // of the deepest shape
	smallestTree = 4 // nodes; anything less is in every program
)

// Swapping one of these for the other is the cheapest disguise.
var synonyms = map[string]string{
	"first": "car", "rest": "cdr", "second": "cadr", "third": "caddr", "fourth": "cadddr", "empty?": "null?", "empty": "null",
	"eq?": "equal?", "eqv?": "equal?", "=": "equal?", "memq": "member", "memv": "member",
}

var commutative = []string{"+", "*", "equal?", "max", "min"}

// SketchOf sketches a program's top-level forms.
func SketchOf(forms []core.Node) Sketch {
	s := sketcher{own: map[core.Global]bool{}}
	for _, form := range forms {
		if define, ok := form.(*core.Define); ok {
			for _, name := range define.Names {
				s.own[name.Global] = true
			}
		}
	}
	for _, form := range forms {
		if at := form.Place().Span; at.Known() {
			s.forms = append(s.forms, at)
			s.visit(form)
		}
	}
	slices.SortFunc(s.shapes, func(a, b shape) int { return cmp.Or(cmp.Compare(a.hash, b.hash), a.form-b.form) })
	s.shapes = slices.Clone(slices.CompactFunc(s.shapes, func(a, b shape) bool { return a.hash == b.hash }))
	return s.Sketch
}

type sketcher struct {
	Sketch
	own map[core.Global]bool
}

// visit gives a node's hash down to each depth, and its size.
func (s *sketcher) visit(node core.Node) (hashes [levels]uint64, size int) {
	label := fnv.New64a()
	label.Write([]byte(s.label(node)))
	for depth := range hashes {
		hashes[depth] = label.Sum64()
	}
	call, isCall := node.(*core.Call)
	isOrdered := isCall && !slices.Contains(commutative, s.label(call.Procedure))
	eachWritten(node, func(child core.Node) {
		below, nodes := s.visit(child)
		size += nodes
		for depth := 1; depth < levels; depth++ {
			if isOrdered {
				hashes[depth] = scramble(hashes[depth])
			}
			hashes[depth] += scramble(below[depth-1])
		}
	})
	if size++; size >= smallestTree {
		for _, hash := range hashes[2:] {
			s.shapes = append(s.shapes, shape{hash, len(s.forms) - 1})
		}
	}
	return hashes, size
}

// eachWritten is core.EachChild, but looks through what the library's macros made up.
func eachWritten(node core.Node, f func(core.Node)) {
	core.EachChild(node, func(child core.Node) {
		if at := child.Place(); at.Generated && at.From.IsLibrarys() && !at.Whole {
			eachWritten(child, f)
		} else {
			f(child)
		}
	})
}

func (s *sketcher) label(node core.Node) string {
	if at := node.Place(); at.Whole && at.From.IsLibrarys() {
		return at.From.Macro
	}
	switch n := node.(type) {
	case *core.GlobalRef:
		if s.own[n.Global] {
			return "own name"
		}
		return cmp.Or(synonyms[n.Global.Name.String()], n.Global.Name.String())
	case *core.Const:
		if n.Value.IsNull() {
			return "null"
		}
		if n.Value.Is(value.KindString) || n.Value.Is(value.KindSymbol) {
			return "some text"
		}
		return printer.Sprint(n.Value, printer.Options{MaxLength: 200})
	case *core.If, *core.Cond:
		return "a choice"
	}
	return reflect.TypeOf(node).Elem().Name()
}

// scramble spreads the bits of a hash, so that sums of hashes seldom meet.
func scramble(x uint64) uint64 {
	x = (x ^ x>>31) * 0x9E3779B97F4A7C15
	return x ^ x>>29
}
