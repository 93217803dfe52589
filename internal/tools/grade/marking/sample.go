package marking

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// A sample is the choices that make one generated value. The value itself is
// built anew for each call, so that no program can change another's input.
type sample struct {
	from  *rubric.Generator
	n     int64 // for a number or a choice
	items []sample
}

func isLeaf(g *rubric.Generator) bool {
	return g.Shape == rubric.Integer || g.Shape == rubric.Real || g.Shape == rubric.OneOf
}

// leastOf gives the number, choice or length that is nearest to zero.
func leastOf(g *rubric.Generator) int64 { return min(max(0, g.Min), g.Max) }

func simplest(g *rubric.Generator) sample { return makeSample(g, leastOf) }

// drawSample uses only the generator's raw bits, which no release of Go will change.
func drawSample(g *rubric.Generator, dice *rand.PCG) sample {
	return makeSample(g, func(g *rubric.Generator) int64 { return g.Min + int64(dice.Uint64()%uint64(g.Max-g.Min+1)) })
}

func makeSample(g *rubric.Generator, choose func(*rubric.Generator) int64) sample {
	s := sample{from: g}
	switch {
	case isLeaf(g):
		s.n = choose(g)
	case g.Shape == rubric.Either:
		s.n = choose(g)
		s.items = []sample{makeSample(g.Parts[s.n], choose)}
	case g.Shape == rubric.List || g.Shape == rubric.Call:
		for _, part := range g.Parts {
			s.items = append(s.items, makeSample(part, choose))
		}
	default:
		for range choose(g) {
			s.items = append(s.items, makeSample(g.Parts[0], choose))
		}
	}
	return s
}

// A builder makes the values of samples. It keeps the first error of a procedure.
type builder struct {
	constants map[*syntax.Node]value.Value
	call      func(procedure *syntax.Node, args []value.Value) (value.Value, error)
	err       error
}

// values builds a sample's items.
func (b *builder) values(s sample) []value.Value {
	values := make([]value.Value, len(s.items))
	for i, item := range s.items {
		values[i] = b.value(item)
	}
	return values
}

func (b *builder) value(s sample) value.Value {
	switch g := s.from; g.Shape {
	case rubric.Integer:
		return value.Int(s.n)
	case rubric.Real:
		return value.Float(float64(s.n) / rubric.RealUnits)
	case rubric.OneOf:
		return copyData(b.constants[g.Choices[s.n]])
	case rubric.StringOf:
		var text []rune
		for _, char := range s.items {
			text = append(text, g.Alphabet[char.n])
		}
		return value.NewString(string(text))
	case rubric.Either:
		return b.value(s.items[0])
	case rubric.Call:
		made := value.Void
		if args := b.values(s); b.err == nil {
			made, b.err = b.call(g.Choices[0], args)
		}
		return made
	default:
		return value.List(b.values(s)...)
	}
}

// simpler yields samples that are one move simpler: shorter ones first, then
// those with a number made smaller wherever it occurs, then in just one place.
func (s sample) simpler() iter.Seq[sample] {
	return func(yield func(sample) bool) {
		everywhere := func(leaf sample, _ func(sample) bool) bool {
			return leaf.smaller(func(small sample) bool { return yield(s.replacing(leaf, small)) })
		}
		_ = s.vary(sample.shorter, yield) && s.vary(everywhere, yield) && s.vary(sample.smaller, yield)
	}
}

// vary yields s with each change that move makes to each of its parts in turn.
func (s sample) vary(move func(sample, func(sample) bool) bool, yield func(sample) bool) bool {
	if !move(s, yield) {
		return false
	}
	for i, item := range s.items {
		putBack := func(changed sample) bool {
			return yield(s.with(slices.Concat(s.items[:i], []sample{changed}, s.items[i+1:])))
		}
		if !item.vary(move, putBack) {
			return false
		}
	}
	return true
}

func (s sample) with(items []sample) sample {
	s.items = items
	return s
}

func (s sample) shorter(yield func(sample) bool) bool {
	switch shape := s.from.Shape; {
	case shape == rubric.Either:
		return s.n == 0 || yield(simplest(s.from)) && (s.from.Tree == nil || s.subtrees(s.from.Tree, yield))
	case shape != rubric.ListOf && shape != rubric.StringOf:
		return true
	}
	for cut := len(s.items) - int(s.from.Min); cut > 0; cut /= 2 {
		for start := 0; start+cut <= len(s.items); start += cut {
			if !yield(s.with(slices.Concat(s.items[:start], s.items[start+cut:]))) {
				return false
			}
		}
	}
	return true
}

// subtrees yields the nearest trees inside s that come from one tree-of.
func (s sample) subtrees(tree *syntax.Node, yield func(sample) bool) bool {
	for _, item := range s.items {
		if isTree := item.from.Tree == tree; isTree && !yield(item) || !isTree && !item.subtrees(tree, yield) {
			return false
		}
	}
	return true
}

func (s sample) smaller(yield func(sample) bool) bool {
	if !isLeaf(s.from) {
		return true
	}
	least := leastOf(s.from)
	distance := s.n - least
	var nearer []int64
	for stride := distance; stride != 0; stride /= 2 {
		nearer = append(nearer, s.n-stride)
	}
	if len(nearer) > 1 {
		// Halving can keep missing an odd number, so the least one's neighbour comes second.
		nearer = slices.Insert(nearer, 1, least+int64(cmp.Compare(distance, 0)))
	}
	for _, n := range slices.Compact(nearer) {
		if !yield(sample{from: s.from, n: n}) {
			return false
		}
	}
	return true
}

func (s sample) replacing(old, replacement sample) sample {
	if s.from == old.from && s.n == old.n {
		return replacement
	}
	items := make([]sample, len(s.items))
	for i, item := range s.items {
		items[i] = item.replacing(old, replacement)
	}
	return s.with(items)
}

// maxCopied bounds the parts of a one-of choice, and so the recursion on them.
const maxCopied = 10_000

// isPlainData reports whether copyData can copy v, in the room that is left.
func isPlainData(v value.Value, room *int) bool {
	switch *room--; v.Kind() {
	case value.KindPair, value.KindVector:
		return *room > 0 && !slices.ContainsFunc(v.Slots(), func(part value.Value) bool { return !isPlainData(part, room) })
	case value.KindString, value.KindKeyword:
		return true
	default:
		return v.HasIdentityOnly() || v.IsNumber()
	}
}

func copyData(v value.Value) value.Value {
	switch v.Kind() {
	case value.KindPair:
		return value.Cons(copyData(v.Pair().Car), copyData(v.Pair().Cdr))
	case value.KindVector:
		items := slices.Clone(v.Slots())
		for i, item := range items {
			items[i] = copyData(item)
		}
		return value.NewVector(items)
	case value.KindString:
		return value.NewString(v.Text())
	default:
		return v
	}
}
