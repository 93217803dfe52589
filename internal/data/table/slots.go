package table

import (
	"math/bits"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// slots is the body of a mutable table: the entries in the order of their
// arrival, and an index to them with linear probing. A search mostly waits for
// memory, so the index is kept small.
type slots struct {
	entries []Entry // a removed entry keeps its place for a while, with an Absent key
	index   []slot  // at most half full
	recent  *Entry  // the one found last, or nil
	oldest  int     // all entries before this one are removed
}

// A slot is 0 if it is free. Its low bits hold 1 + a position in entries, and
// those that this leaves over hold a mark: enough of the entry's code that a
// search seldom reads the wrong entry.
type slot uint32

const (
	slotSize       = 4
	displaced slot = 1 << 31 // set in a slot that is not its entry's home
)

// positionBits relies on the capacity being a power of two.
func (s *slots) positionBits() slot { return slot(2*cap(s.entries) - 1) }

func (s *slots) markBits() slot { return ^displaced &^ s.positionBits() }

// start gives the slot where the search for a code starts, and the mark that it looks for.
func (s *slots) start(code uint64) (home int, mark slot) {
	spread := scramble(code)
	return int(spread) & (len(s.index) - 1), slot(spread>>32) & s.markBits()
}

func (s *slots) after(i int) int { return (i + 1) & (len(s.index) - 1) }

func (s *slots) isTaken(i int) bool { return uint(i) < uint(len(s.index)) && s.index[i] != 0 }

func (s *slots) entryAt(i int) *Entry { return &s.entries[s.index[i]&s.positionBits()-1] }

// locate gives a key's entry, or nil, and its code. A program often reads a key
// and then sets it, so the entry that was found last is tried first.
func (s *slots) locate(m *meter.Meter, by Comparison, key value.Value) (found *Entry, code uint64, err error) {
	if s.recent != nil && s.recent.Key == key {
		return s.recent, s.recent.code, nil
	}
	if code, err = by.code(m, key); err != nil {
		return nil, 0, err
	}
	for i, mark := s.start(code); s.isTaken(i); i = s.after(i) {
		if s.index[i]&s.markBits() != mark || s.entryAt(i).code != code {
			continue
		}
		same := s.entryAt(i).Key == key
		if !same {
			if same, err = s.hasKeyAt(m, by, key, i); err != nil {
				return nil, 0, err
			}
		}
		if same {
			found = s.entryAt(i)
			break
		}
	}
	s.recent = found
	return found, code, nil
}

// hasKeyAt compares key with that of slot i, which may run a struct's own method.
func (s *slots) hasKeyAt(m *meter.Meter, by Comparison, key value.Value, i int) (bool, error) {
	other := s.entryAt(i).Key
	same, err := by.Same(m, key, other)
	if err == nil && (!s.isTaken(i) || s.entryAt(i).Key != other) {
		return false, fault.Violation("a key's own equality changed the table that it is in")
	}
	return same, err
}

func (s *slots) withCode(code uint64, found []*Entry) []*Entry {
	for i, _ := s.start(code); s.isTaken(i); i = s.after(i) {
		if entry := s.entryAt(i); entry.code == code {
			found = append(found, entry)
		}
	}
	return found
}

// add puts in an entry, which joins so many live ones.
func (s *slots) add(m *meter.Meter, entry Entry, live int) error {
	if len(s.entries) == cap(s.entries) {
		if room := roomFor(live + live/2 + 1); room == cap(s.entries) {
			s.compact()
		} else if err := s.rebuild(m, room); err != nil {
			return err
		}
	}
	s.entries = append(s.entries, entry)
	if 2*live < len(s.index) {
		s.place(len(s.entries) - 1)
	} else {
		s.reindex(live + 1)
	}
	return nil
}

// place gives a slot to the entry at a position.
func (s *slots) place(position int) {
	i, mark := s.start(s.entries[position].code)
	for ; s.isTaken(i); i = s.after(i) {
		mark |= displaced
	}
	s.index[i] = mark | slot(position+1)
}

// remove takes out an entry, which leaves so many live ones.
func (s *slots) remove(m *meter.Meter, entry *Entry, live int) error {
	i, mark := s.start(entry.code)
	for s.index[i]&s.markBits() != mark || s.entryAt(i) != entry {
		i = s.after(i)
	}
	s.vacate(i)
	*entry = Entry{Key: value.Absent}
	for s.oldest < len(s.entries) && s.entries[s.oldest].isRemoved() {
		s.oldest++
	}
	if len(s.entries) > 8*live+32 {
		return s.rebuild(m, roomFor(2*live))
	}
	return nil
}

// vacate frees a slot. A later one moves into the gap if its search would otherwise end there.
func (s *slots) vacate(gap int) {
	mask := len(s.index) - 1
	for i := s.after(gap); s.isTaken(i); i = s.after(i) {
		if s.index[i]&displaced == 0 {
			continue
		}
		if home, _ := s.start(s.entryAt(i).code); home == gap {
			s.index[gap], gap = s.index[i]&^displaced, i
		} else if (i-home)&mask > (i-gap)&mask {
			s.index[gap], gap = s.index[i], i
		}
	}
	s.index[gap] = 0
}

// roomFor rounds up to a power of two.
func roomFor(entries int) int { return 1 << bits.Len(uint(max(entries, 4)-1)) }

// rebuild moves the live entries to a new array. It pays for the largest index that this can need.
func (s *slots) rebuild(m *meter.Meter, room int) error {
	if err := m.AllocateEach(int64(room), entrySize+2*slotSize); err != nil {
		return err
	}
	live := make([]Entry, 0, room)
	s.each(func(entry *Entry) { live = append(live, *entry) })
	*s = slots{entries: live}
	s.reindex(len(live))
	return nil
}

// compact closes the gaps that removed entries have left.
func (s *slots) compact() {
	*s = slots{entries: slices.DeleteFunc(s.entries, Entry.isRemoved), index: s.index}
	s.reindex(len(s.entries))
}

// reindex makes an index with room for so many live entries.
func (s *slots) reindex(live int) {
	if size := 2 * roomFor(live); size == len(s.index) {
		clear(s.index)
	} else {
		s.index = make([]slot, size)
	}
	for i := s.oldest; i < len(s.entries); i++ {
		if !s.entries[i].isRemoved() {
			s.place(i)
		}
	}
}

func (e Entry) isRemoved() bool { return e.Key.IsAbsent() }

func (s *slots) each(visit func(*Entry)) {
	for i := s.oldest; i < len(s.entries); i++ {
		if entry := &s.entries[i]; !entry.isRemoved() {
			visit(entry)
		}
	}
}

func (s *slots) weigh(c *value.Census) {
	c.Add(64 + cap(s.entries)*entrySize + len(s.index)*slotSize)
	s.each(func(entry *Entry) { entry.weigh(c) })
}
