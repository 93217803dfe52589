package table

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// assumptions records which containers a comparison already takes to be equal,
// so that it need not go round a cycle or into shared parts again.
//
// Recording is slow, so it comes in short spells between long carefree ones, and
// a spell lasts for as long as it pays. The idea is from Adams and Dybvig,
// "Efficient nondestructive equality checking for trees and graphs" (2008).
type assumptions struct {
	clock   int
	leaders map[value.Value]value.Value // a union-find forest
}

const (
	carefreeSpell = 1000
	carefulSpell  = 40
)

// meet reports whether a and b are assumed equal, and may assume so from now on.
func (s *assumptions) meet(m *meter.Meter, a, b value.Value) (bool, error) {
	if s.clock++; s.clock <= carefreeSpell {
		return false, nil
	}
	return s.record(m, a, b)
}

func (s *assumptions) record(m *meter.Meter, a, b value.Value) (bool, error) {
	if a, b = s.leader(a), s.leader(b); a == b {
		s.clock = carefreeSpell
		return true, nil
	}
	if s.leaders == nil {
		s.leaders = map[value.Value]value.Value{}
	}
	s.leaders[a] = b
	if s.clock >= carefreeSpell+carefulSpell {
		s.clock = 0
	}
	return false, m.Allocate(4 * value.Size)
}

// leader finds the container that stands for v's group, and shortens the way there.
func (s *assumptions) leader(v value.Value) value.Value {
	for {
		parent, ok := s.leaders[v]
		if !ok {
			return v
		}
		grandparent, ok := s.leaders[parent]
		if !ok {
			return parent
		}
		s.leaders[v], v = grandparent, grandparent
	}
}
