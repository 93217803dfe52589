package main

import (
	"cmp"
	"math"
	"slices"
)

// components groups the segments that can all reach one another, by Tarjan's algorithm.
// It starts from the roots and keeps to the segments that are allowed. Every branch between
// two groups goes to a later one, and each group starts with the segment that was met first.
func components(roots []*segment, allowed func(*segment) bool) (groups [][]*segment) {
	const grouped = math.MaxInt
	var stack []*segment
	places := map[*segment]int{}
	var visit func(s *segment) int // gives the lowest place in the stack that s reaches
	visit = func(s *segment) int {
		if !allowed(s) {
			return grouped
		}
		if place, met := places[s]; met {
			return place
		}
		place := len(stack)
		places[s], stack = place, append(stack, s)
		lowest := place
		for _, next := range s.successors() {
			lowest = min(lowest, visit(next))
		}
		if lowest < place {
			return lowest
		}
		for _, member := range stack[place:] {
			places[member] = grouped
		}
		groups, stack = append(groups, slices.Clone(stack[place:])), stack[:place]
		return grouped
	}
	for _, root := range roots {
		visit(root)
	}
	slices.Reverse(groups)
	return groups
}

func isLoop(group []*segment) bool {
	return len(group) > 1 || slices.Contains(group[0].successors(), group[0])
}

func inOrderOfPC(segments []*segment) []*segment {
	return slices.SortedFunc(slices.Values(segments), func(a, b *segment) int { return cmp.Compare(a.lastPC, b.lastPC) })
}
