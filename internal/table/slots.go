package table

import (
	"math/bits"

	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/value"
)

// slots is the body of a mutable table: the entries in the order of their
// arrival, and an index to them with linear probing.
type slots struct {
	entries []Entry  // a removed entry keeps its place until the next rebuild, with an Absent key
	index   []uint32 // 0 for a free slot, or 1 + a position in entries; at most half full
	oldest  int      // all entries before this one are removed
}

// home gives the slot where the search for a code starts.
func (s *slots) home(code uint64) int { return int(scramble(code) & uint64(len(s.index)-1)) }

func (s *slots) after(slot int) int { return (slot + 1) & (len(s.index) - 1) }

func (s *slots) find(m *meter.Meter, by Comparison, key value.Value, code uint64) (*Entry, error) {
	if len(s.index) > 0 {
		for slot := s.home(code); s.index[slot] != 0; slot = s.after(slot) {
			entry := &s.entries[s.index[slot]-1]
			if entry.Key == key {
				return entry, nil
			}
			if entry.code != code {
				continue
			}
			if same, err := by.Same(m, key, entry.Key); same || err != nil {
				return entry, err
			}
		}
	}
	return nil, nil //nolint:nilnil // no such entry is an answer, not an error
}

func (s *slots) withCode(code uint64, found []*Entry) []*Entry {
	for slot := s.home(code); s.index[slot] != 0; slot = s.after(slot) {
		if entry := &s.entries[s.index[slot]-1]; entry.code == code {
			found = append(found, entry)
		}
	}
	return found
}

func (s *slots) add(m *meter.Meter, entry Entry) error {
	if len(s.entries) == cap(s.entries) {
		live := 0
		s.each(func(*Entry) { live++ })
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
	slot := s.home(entry.code)
	for s.index[slot] != 0 {
		slot = s.after(slot)
	}
	s.index[slot] = uint32(len(s.entries))
}

// remove takes out an entry, which leaves so many live ones.
func (s *slots) remove(m *meter.Meter, entry *Entry, live int) error {
	gap := s.home(entry.code)
	for &s.entries[s.index[gap]-1] != entry {
		gap = s.after(gap)
	}
	// A later slot moves into the gap if its search would otherwise end there.
	mask := len(s.index) - 1
	for slot := s.after(gap); s.index[slot] != 0; slot = s.after(slot) {
		home := s.home(s.entries[s.index[slot]-1].code)
		if (slot-home)&mask >= (slot-gap)&mask {
			s.index[gap], gap = s.index[slot], slot
		}
	}
	s.index[gap] = 0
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
	if err := m.AllocateEach(int64(room), entrySize+8); err != nil {
		return err
	}
	old := *s
	*s = slots{entries: make([]Entry, 0, room), index: make([]uint32, 2*room)}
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
	c.Add(64 + cap(s.entries)*entrySize + len(s.index)*4)
	s.each(func(entry *Entry) { entry.weigh(c) })
}
