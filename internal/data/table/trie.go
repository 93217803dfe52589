package table

import (
	"math"
	"math/bits"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A node is part of an immutable table: a hash array mapped trie that branches
// on four bits of the code at a time, lowest first. Nodes never change, so a new
// version copies one path and shares the rest. A nil node is empty.
//
// A node below the last bits of the code is a plain list of colliding entries.
type node struct {
	entryBits, childBits uint16 // which of the 16 branches hold an entry, and which a child
	earliest             int    // the least arrival in or below this node
	entries              []*Entry
	children             []*node
}

const (
	branchBits = 4
	branches   = 1 << branchBits
	codeBits   = 64
	nodeSize   = 64
)

func branch(code uint64, shift int) uint16 { return 1 << (code >> shift % branches) }

// position gives the index of a branch among those that are present.
func position(present, branch uint16) int { return bits.OnesCount16(present & (branch - 1)) }

// chargePath pays for copying a typical path. The real one depends on addresses.
func (t *Table) chargePath(m *meter.Meter) error {
	levels := 1 + bits.Len(uint(t.count))/branchBits
	return m.AllocateEach(int64(levels), 3*nodeSize)
}

// withCode gives the entries that have a hash code.
func (n *node) withCode(code uint64) []*Entry {
	for shift := 0; n != nil; shift += branchBits {
		bit := branch(code, shift)
		switch {
		case shift == codeBits:
			return n.entries
		case n.childBits&bit != 0:
			n = n.children[position(n.childBits, bit)]
			continue
		case n.entryBits&bit != 0:
			if i := position(n.entryBits, bit); n.entries[i].code == code {
				return n.entries[i : i+1]
			}
		}
		break
	}
	return nil
}

// with adds an entry, or replaces the one with the same arrival.
func (n *node) with(entry *Entry, shift int) *node {
	if n != nil && len(n.children) == branches {
		return n.fullWith(entry, shift)
	}
	next := node{earliest: entry.arrival}
	if n != nil {
		next = *n
		next.earliest = min(n.earliest, entry.arrival)
	}
	bit := branch(entry.code, shift)
	i, j := position(next.entryBits, bit), position(next.childBits, bit)
	switch {
	case shift == codeBits:
		if i = next.indexOf(entry.arrival); i >= 0 {
			next.entries = replaced(next.entries, i, entry)
		} else {
			next.entries = inserted(next.entries, len(next.entries), entry)
		}
	case next.childBits&bit != 0:
		next.children = replaced(next.children, j, next.children[j].with(entry, shift+branchBits))
	case next.entryBits&bit == 0:
		next.entryBits |= bit
		next.entries = inserted(next.entries, i, entry)
	case next.entries[i].arrival == entry.arrival:
		next.entries = replaced(next.entries, i, entry)
	default:
		var child *node
		child = child.with(next.entries[i], shift+branchBits).with(entry, shift+branchBits)
		next.entryBits, next.entries = next.entryBits&^bit, removed(next.entries, i)
		next.childBits, next.children = next.childBits|bit, inserted(next.children, j, child)
	}
	return &next
}

// fullWith is with for a node that has only children, as those near the root of
// a large table do. One allocation holds the copy and its children.
func (n *node) fullWith(entry *Entry, shift int) *node {
	next := &struct {
		node
		room [branches]*node
	}{room: [branches]*node(n.children)}
	next.childBits, next.earliest, next.children = n.childBits, min(n.earliest, entry.arrival), next.room[:]
	i := entry.code >> shift % branches
	next.room[i] = n.children[i].with(entry, shift+branchBits)
	return &next.node
}

// without removes an entry that is in or below n.
func (n *node) without(entry *Entry, shift int) *node {
	next := *n
	bit := branch(entry.code, shift)
	if n.childBits&bit == 0 {
		next.entryBits, next.entries = n.entryBits&^bit, removed(n.entries, n.indexOf(entry.arrival))
	} else {
		j := position(n.childBits, bit)
		if child := n.children[j].without(entry, shift+branchBits); len(child.entries) > 1 || child.childBits != 0 {
			next.children = replaced(n.children, j, child)
		} else {
			// A lone entry moves up, so that the shape depends only on the keys.
			next.childBits, next.children = n.childBits&^bit, removed(n.children, j)
			next.entryBits, next.entries = n.entryBits|bit, inserted(n.entries, position(n.entryBits, bit), child.entries[0])
		}
	}
	next.earliest = math.MaxInt
	for _, other := range next.entries {
		next.earliest = min(next.earliest, other.arrival)
	}
	for _, child := range next.children {
		next.earliest = min(next.earliest, child.earliest)
	}
	return &next
}

func (n *node) indexOf(arrival int) int {
	return slices.IndexFunc(n.entries, func(e *Entry) bool { return e.arrival == arrival })
}

// oldest gives the entry that arrived first. There must be one.
func (n *node) oldest() Entry {
	for _, child := range n.children {
		if child.earliest == n.earliest {
			return child.oldest()
		}
	}
	return *n.entries[n.indexOf(n.earliest)]
}

// leftmost gives the entry that each visits first. There must be one.
func (n *node) leftmost() Entry {
	for len(n.entries) == 0 {
		n = n.children[0]
	}
	return *n.entries[0]
}

func (n *node) each(visit func(*Entry), childrenFirst bool) {
	if n == nil {
		return
	}
	if !childrenFirst {
		n.eachOwn(visit)
	}
	for _, child := range n.children {
		child.each(visit, childrenFirst)
	}
	if childrenFirst {
		n.eachOwn(visit)
	}
}

func (n *node) eachOwn(visit func(*Entry)) {
	for _, entry := range n.entries {
		visit(entry)
	}
}

func (n *node) weigh(c *value.Census) {
	if n == nil || !value.FirstSight(c, n) {
		return
	}
	c.Add(nodeSize + 8*(len(n.entries)+len(n.children)))
	for _, entry := range n.entries {
		if value.FirstSight(c, entry) {
			c.Add(entrySize)
			entry.weigh(c)
		}
	}
	for _, child := range n.children {
		child.weigh(c)
	}
}

// The next three leave their argument alone, since other versions share it.

func inserted[T any](items []T, i int, item T) []T {
	longer := make([]T, len(items)+1)
	copy(longer, items[:i])
	copy(longer[i+1:], items[i:])
	longer[i] = item
	return longer
}

func removed[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

func replaced[T any](items []T, i int, item T) []T {
	changed := make([]T, len(items))
	copy(changed, items)
	changed[i] = item
	return changed
}
