package layout

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
)

// The memory charged for each atom and each node.
const (
	atomSize = 16
	nodeSize = 112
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
func (f *flatText) parse() (*tree, error) {
	text, atoms := f.text.String(), f.atoms
	t := &tree{text: text, open: []*Node{{End: len(text)}}}
	for at := 0; at < len(text); {
		if len(atoms) > 0 && atoms[0].start <= at {
			at, atoms = min(atoms[0].end, len(text)), atoms[1:]
			t.add(&Node{Start: t.next, End: at})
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
	return t, nil
}

// A tree is the text's nodes, each with its quote marks.
type tree struct {
	text  string
	open  []*Node // the whole text, then the brackets that are not yet closed
	next  int     // where the next node starts
	added int64   // nodes not yet charged for
}

func (t *tree) add(n *Node) {
	parent := t.open[len(t.open)-1]
	parent.Items = append(parent.Items, n)
	t.added++
}

func (t *tree) endWord(at int) {
	if t.next < at {
		t.add(&Node{Start: t.next, End: at})
	}
	t.next = at + 1
}

// punctuation takes in the character at an offset outside the atoms, and gives the offset after it.
func (t *tree) punctuation(at int) int {
	innermost := t.open[len(t.open)-1]
	switch char := t.text[at]; {
	case char == '(' || char == '{' || char == '<' && strings.HasSuffix(t.text[:at], "#"):
		group := &Node{Start: t.next, End: len(t.text)}
		t.add(group)
		t.open, t.next = append(t.open, group), at+1
	case len(t.open) > 1 && (char == ')' || char == '}' || char == '>' && t.isAngled(innermost)):
		t.endWord(at)
		innermost.End = at + 1
		t.open = t.open[:len(t.open)-1]
	case char == ' ' && !strings.HasSuffix(t.text[t.next:at], ","):
		t.endWord(at)
	}
	return at + 1
}

// isAngled reports whether a group was opened by #<.
func (t *tree) isAngled(group *Node) bool {
	rest := t.text[group.Start:]
	return rest[strings.IndexAny(rest, "({<")] == '<'
}
