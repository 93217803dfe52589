package table

import (
	"math/bits"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// slots is the body of a mutable table: the entries in the order of their
// arrival, and an index to them with linear probing.
type slots struct {
	entries []Entry // a removed entry keeps its place until the next rebuild, with an Absent key
	index   []slot  // at most half full
	recent  *Entry  // the one found last, or nil
	oldest  int     // all entries before this one are removed
}

// A slot has enough of its entry's code that a search seldom reads the wrong entry.
type slot struct {
	mark     uint32
	position uint32 // 1 + an index into entries; 0 for a free slot
}

const slotSize = 8

func markOf(code uint64) uint32 { return uint32(scramble(code)) }

// home gives the slot where the search for a mark starts.
func (s *slots) home(mark uint32) int { return int(mark) & (len(s.index) - 1) }

func (s *slots) after(i int) int { return (i + 1) & (len(s.index) - 1) }

func (s *slots) entryAt(i int) *Entry { return &s.entries[s.index[i].position-1] }

func (s *slots) find(m *meter.Meter, by Comparison, key value.Value, code uint64) (*Entry, error) {
	mark := markOf(code)
	for i := s.home(mark); len(s.index) > 0 && s.index[i].position != 0; i = s.after(i) {
		if s.index[i].mark != mark {
			continue
		}
		entry := s.entryAt(i)
		if entry.Key == key {
			return entry, nil
		}
		if entry.code != code {
			continue
		}
		switch same, err := by.Same(m, key, entry.Key); {
		case err != nil:
			return nil, err
		case i >= len(s.index) || s.index[i].position == 0 || s.entryAt(i) != entry:
			return nil, fault.Violation("a key's own equality changed the table that it is in")
		case same:
			return entry, nil
		}
	}
	return nil, nil //nolint:nilnil // no such entry is an answer, not an error
}

func (s *slots) withCode(code uint64, found []*Entry) []*Entry {
	for i := s.home(markOf(code)); len(s.index) > 0 && s.index[i].position != 0; i = s.after(i) {
		if entry := s.entryAt(i); entry.code == code {
			found = append(found, entry)
		}
	}
	return found
}

// add puts in an entry, which joins so many live ones.
func (s *slots) add(m *meter.Meter, entry Entry, live int) error {
	if len(s.entries) == cap(s.entries) {
		if err := s.rebuild(m, live+live/2+1); err != nil {
			return err
		}
	}
	s.place(&entry)
	return nil
}

// place appends an entry for which there is room.
func (s *slots) place(entry *Entry) {
	s.entries = append(s.entries, *entry)
	mark := markOf(entry.code)
	i := s.home(mark)
	for s.index[i].position != 0 {
		i = s.after(i)
	}
	s.index[i] = slot{mark, uint32(len(s.entries))}
}

// remove takes out an entry, which leaves so many live ones.
func (s *slots) remove(m *meter.Meter, entry *Entry, live int) error {
	gap := s.home(markOf(entry.code))
	for s.entryAt(gap) != entry {
		gap = s.after(gap)
	}
	// A later slot moves into the gap if its search would otherwise end there.
	mask := len(s.index) - 1
	for i := s.after(gap); s.index[i].position != 0; i = s.after(i) {
		if home := s.home(s.index[i].mark); (i-home)&mask >= (i-gap)&mask {
			s.index[gap], gap = s.index[i], i
		}
	}
	s.index[gap] = slot{}
	*entry = Entry{Key: value.Absent}
	for s.oldest < len(s.entries) && s.entries[s.oldest].Key.IsAbsent() {
		s.oldest++
	}
	if len(s.entries) > 8*live+32 {
		return s.rebuild(m, 2*live)
	}
	return nil
}

// rebuild moves the live entries to new arrays, with room for at least so many.
func (s *slots) rebuild(m *meter.Meter, room int) error {
	room = 1 << bits.Len(uint(max(room, 4)-1))
	if err := m.AllocateEach(int64(room), entrySize+2*slotSize); err != nil {
		return err
	}
	old := *s
	*s = slots{entries: make([]Entry, 0, room), index: make([]slot, 2*room)}
	old.each(s.place)
	return nil
}

func (s *slots) each(visit func(*Entry)) {
	for i := s.oldest; i < len(s.entries); i++ {
		if entry := &s.entries[i]; !entry.Key.IsAbsent() {
			visit(entry)
		}
	}
}

func (s *slots) weigh(c *value.Census) {
	c.Add(64 + cap(s.entries)*entrySize + len(s.index)*slotSize)
	s.each(func(entry *Entry) { entry.weigh(c) })
}
