package pretty

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
)

// A node is a stretch of the one-line text: an atom, a word of the notation
// such as "list" or ".", or brackets around items. It includes its quote marks.
type node struct {
	start, end int
	isAtom     bool
	isClause   bool // part of a form around it, so never laid out as a form itself
	items      []*node
}

// The memory charged for each atom and each node.
const (
	atomSize = 16
	nodeSize = 64
)

// flatText collects what the printer writes, and where its atoms are. Brackets
// and spaces outside the atoms are the value's structure.
type flatText struct {
	meter   *meter.Meter
	text    strings.Builder
	atoms   []atom
	charged int // atoms
}

type atom struct{ start, end int }

func (f *flatText) markAtom(start, end int) { f.atoms = append(f.atoms, atom{start, end}) }

func (f *flatText) Write(data []byte) (int, error) {
	if err := f.meter.Allocate(int64(len(data) + atomSize*(len(f.atoms)-f.charged))); err != nil {
		return 0, err
	}
	f.charged = len(f.atoms)
	return f.text.Write(data)
}

// parse finds the brackets. If they don't match, as in text that was cut short,
// those still open end with the text.
func (f *flatText) parse() (*node, error) {
	text, atoms := f.text.String(), f.atoms
	t := tree{text: text, open: []*node{{end: len(text)}}}
	for at := 0; at < len(text); {
		if len(atoms) > 0 && atoms[0].start <= at {
			at, atoms = min(atoms[0].end, len(text)), atoms[1:]
			t.add(&node{start: t.next, end: at, isAtom: true})
			t.next = at
		} else {
			at = t.punctuation(at)
		}
		if err := f.meter.AllocateEach(t.added, nodeSize); err != nil {
			return nil, err
		}
		t.added = 0
	}
	t.endWord(len(text))
	return t.open[0], nil
}

// A tree is a parse in progress.
type tree struct {
	text  string
	open  []*node // the whole text, then the brackets that are not yet closed
	next  int     // where the next node starts
	added int64   // nodes not yet charged for
}

func (t *tree) add(n *node) {
	parent := t.open[len(t.open)-1]
	parent.items = append(parent.items, n)
	t.added++
}

func (t *tree) endWord(at int) {
	if t.next < at {
		t.add(&node{start: t.next, end: at})
	}
	t.next = at + 1
}

// punctuation takes in the character at an offset outside the atoms, and gives the offset after it.
func (t *tree) punctuation(at int) int {
	innermost := t.open[len(t.open)-1]
	switch char := t.text[at]; {
	case char == '(' || char == '{' || char == '<' && strings.HasSuffix(t.text[:at], "#"):
		group := &node{start: t.next, end: len(t.text)}
		t.add(group)
		t.open, t.next = append(t.open, group), at+1
	case len(t.open) > 1 && (char == ')' || char == '}' || char == '>' && t.isAngled(innermost)):
		t.endWord(at)
		innermost.end = at + 1
		t.open = t.open[:len(t.open)-1]
	case char == ' ' && !strings.HasSuffix(t.text[t.next:at], ","):
		t.endWord(at)
	}
	return at + 1
}

// isAngled reports whether a group was opened by #<.
func (t *tree) isAngled(group *node) bool {
	rest := t.text[group.start:]
	return rest[strings.IndexAny(rest, "({<")] == '<'
}
