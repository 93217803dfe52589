package printer

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A survey learns what must be known of a value before any of it is printed.
// Most values are shallow trees, which a glance settles with no table.
type survey struct {
	meter   *meter.Meter
	limited bool // only the start will be printed, so look at no more than room parts
	room    int
	fields  bool // as in Options

	allQuotable bool
	nodes       map[value.Value]*node // nil if a glance was enough
	circular    bool                  // or is to be labelled as if it were
	labels      int
}

// A node is what the survey knows of one container.
type node struct {
	label      int
	shared     bool
	open       bool // the survey is inside it
	unquotable bool
	printed    bool
}

func (s *survey) take(v value.Value) error {
	g := s.newGlance()
	if !s.circular && g.look(v, 0) {
		s.allQuotable = !g.unquotable
		return nil
	}
	if g.err != nil {
		return g.err
	}
	return s.chart(v)
}

// labelled gives v's node if v prints with a #0= label. As in Racket, once a
// value has a cycle, all its shared parts get one.
func (s *survey) labelled(v value.Value) *node {
	if s.circular {
		if n := s.nodes[v]; n != nil && n.shared {
			return n
		}
	}
	return nil
}

// quotable reports whether a container can be printed after a quote mark.
func (s *survey) quotable(v value.Value) (bool, error) {
	switch {
	case s.allQuotable:
		return true, nil
	case s.lacksLiteral(v):
		return false, nil
	case s.nodes != nil:
		n := s.nodes[v]
		return n == nil || !n.unquotable, nil
	}
	g := s.newGlance()
	g.untilUnquotable = true
	g.look(v, 0)
	return !g.unquotable, g.err
}

// A glance walks a value as if it were a tree, and gives up if it is deep or huge.
type glance struct {
	survey          *survey
	room            int
	untilUnquotable bool
	unquotable      bool
	err             error
}

const (
	glanceDepth = 64
	glanceRoom  = 1 << 22
)

func (s *survey) newGlance() glance {
	if s.limited {
		return glance{survey: s, room: s.room}
	}
	return glance{survey: s, room: glanceRoom}
}

// look reports whether it saw all of a container.
func (g *glance) look(v value.Value, depth int) bool {
	// The last part is a turn of the loop, not a call, so a list may be long.
	// A circular one comes back to the mark, which moves on at each power of two.
	mark := v
	for turns := 1; depth < glanceDepth; turns++ {
		if g.unquotable = g.unquotable || g.survey.lacksLiteral(v); g.unquotable && g.untilUnquotable {
			return false
		}
		var parts []value.Value
		if parts, g.err = g.survey.partsOf(v); len(parts) == 0 {
			return g.err == nil
		}
		if g.room -= len(parts); g.room < 0 || g.err != nil {
			return false
		}
		if g.err = g.survey.meter.Step(1 + int64(len(parts)/8)); g.err != nil {
			return false
		}
		if g.unquotable = g.unquotable || slices.ContainsFunc(parts, value.IsA[Unquotable]); g.unquotable && g.untilUnquotable {
			return false
		}
		for _, part := range parts[:len(parts)-1] {
			if g.survey.isContainer(part) && !g.look(part, depth+1) {
				return false
			}
		}
		if v = parts[len(parts)-1]; v == mark || !g.survey.isContainer(v) {
			return v != mark
		}
		if turns&(turns-1) == 0 {
			mark = v
		}
	}
	return false
}

// A visit is a container that chart is inside, and its parts still to be seen.
type visit struct {
	node  *node
	parts []value.Value
}

// chart visits each container once, depth first.
func (s *survey) chart(root value.Value) error {
	s.nodes = map[value.Value]*node{}
	path := []visit{{new(node), []value.Value{root}}}
	for {
		top := &path[len(path)-1]
		if len(top.parts) == 0 || s.limited && s.room < 0 {
			if path = path[:len(path)-1]; len(path) == 0 {
				return nil
			}
			top.node.open = false
			path[len(path)-1].node.contains(top.node)
			continue
		}
		v := top.parts[0]
		top.parts = top.parts[1:]
		s.room--
		if err := s.meter.Step(1); err != nil {
			return err
		}
		if !s.isContainer(v) {
			top.node.unquotable = top.node.unquotable || value.IsA[Unquotable](v)
			continue
		}
		if known := s.nodes[v]; known != nil {
			s.meetAgain(known)
			top.node.contains(known)
			continue
		}
		next, err := s.enter(v)
		if err != nil {
			return err
		}
		path = append(path, next)
	}
}

func (s *survey) enter(v value.Value) (visit, error) {
	const bytesPerNode = 96
	if err := s.meter.Allocate(bytesPerNode); err != nil {
		return visit{}, err
	}
	n := &node{open: true, unquotable: s.lacksLiteral(v)}
	s.nodes[v] = n
	parts, err := s.partsOf(v)
	return visit{n, parts}, err
}

func (s *survey) meetAgain(n *node) {
	s.circular = s.circular || n.open
	if !n.shared {
		n.shared, n.label = true, s.labels
		s.labels++
	}
}

// contains notes that part is inside n. A way back to an open container is
// printed as a label, which can always be quoted.
func (n *node) contains(part *node) {
	n.unquotable = n.unquotable || part.unquotable && !part.open
}
