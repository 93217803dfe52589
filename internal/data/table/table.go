package table

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Flavor says what sort of table a Table is. The zero Flavor is that of (hash).
type Flavor struct {
	By      Comparison
	Mutable bool
	IsSet   bool // only the keys matter
}

// A Table is a hash table or a set. Make it a Value with value.Of.
type Table struct {
	value.Header
	Flavor
	count    int
	unranked int // if immutable, the keys that have no rank

	slots *slots // if mutable

	root     *node // if immutable, and not empty
	arrivals int   // keys ever added, in this version and those before it
}

// An Entry is a key and its value.
type Entry struct {
	Key, Value value.Value
	code       uint64
	arrival    int // in an immutable table, how many keys were added before this one
}

const entrySize = 48

// New makes an empty table.
func New(flavor Flavor) *Table {
	t := &Table{Flavor: flavor}
	if flavor.Mutable {
		t.slots = new(slots)
	}
	return t
}

// Of makes a table from some entries. Of two with the same key, the later wins.
func Of(m *meter.Meter, flavor Flavor, entries []Entry) (*Table, error) {
	t := New(flavor)
	for _, entry := range entries {
		if err := t.Put(m, entry.Key, entry.Value); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// AsHash gives the hash table in v, if there is one.
func AsHash(v value.Value) (*Table, bool) {
	t, ok := value.As[*Table](v)
	return t, ok && !t.IsSet
}

// AsSet gives the set in v, if there is one.
func AsSet(v value.Value) (*Table, bool) {
	t, ok := value.As[*Table](v)
	return t, ok && t.IsSet
}

// Len gives the number of keys.
func (t *Table) Len() int { return t.count }

// Get gives the value of a key, or value.Absent.
func (t *Table) Get(m *meter.Meter, key value.Value) (value.Value, error) {
	entry, _, err := t.locate(m, key)
	if entry == nil {
		return value.Absent, err
	}
	return entry.Value, err
}

// locate gives a key's entry, or nil, and its code.
func (t *Table) locate(m *meter.Meter, key value.Value) (*Entry, uint64, error) {
	if t.Mutable {
		return t.slots.locate(m, t.By, key)
	}
	code, err := t.trieCode(m, key)
	if err != nil {
		return nil, 0, err
	}
	for _, entry := range t.root.withCode(code) {
		if same, err := t.By.Same(m, key, entry.Key); same || err != nil {
			return entry, code, err
		}
	}
	return nil, code, nil
}

// Put sets the value of a key. An immutable table may be changed only before a
// program sees it: when it is new, or fresh from Copy.
func (t *Table) Put(m *meter.Meter, key, v value.Value) error {
	old, code, err := t.locate(m, key)
	switch {
	case err != nil:
		return err
	case old == nil:
		return t.add(m, Entry{Key: key, Value: v, code: code, arrival: t.arrivals})
	case t.Mutable:
		old.Value = v
	case old.Value != v:
		t.root = t.root.with(&Entry{old.Key, v, code, old.arrival}, 0)
		return t.chargePath(m)
	}
	return nil
}

func (t *Table) add(m *meter.Meter, entry Entry) error {
	if t.Mutable {
		if err := t.slots.add(m, entry, t.count); err != nil {
			return err
		}
	} else {
		if err := t.chargePath(m); err != nil {
			return err
		}
		t.root = t.root.with(new(entry), 0)
		t.arrivals++
	}
	t.tally(&entry, +1)
	return nil
}

// Delete removes a key, if it is there. The rule of Put holds here too.
func (t *Table) Delete(m *meter.Meter, key value.Value) error {
	old, _, err := t.locate(m, key)
	if old == nil || err != nil {
		return err
	}
	t.tally(old, -1)
	if t.Mutable {
		return t.slots.remove(m, old, t.count)
	}
	t.root = t.root.without(old, 0)
	return t.chargePath(m)
}

// Clear removes every key from a mutable table.
func (t *Table) Clear() { t.count, *t.slots = 0, slots{} }

// Copy gives a table with the same entries, which can be changed without
// changing t. For an immutable table it takes constant time.
func (t *Table) Copy(m *meter.Meter) (*Table, error) {
	twin := *t
	twin.Header = value.Header{}
	if t.Mutable {
		twin.slots = &slots{entries: t.slots.entries}
		if err := twin.slots.rebuild(m, roomFor(t.count)); err != nil {
			return nil, err
		}
	}
	return &twin, m.Allocate(tableSize)
}

// Map makes a table of the same flavor from converted keys and values.
func (t *Table) Map(m *meter.Meter, convert func(value.Value) (value.Value, error)) (*Table, error) {
	entries, err := t.Entries(m)
	if err != nil {
		return nil, err
	}
	for i := range entries {
		entry := &entries[i]
		if entry.Key, err = convert(entry.Key); err != nil {
			return nil, err
		}
		if entry.Value, err = convert(entry.Value); err != nil {
			return nil, err
		}
	}
	return Of(m, t.Flavor, entries)
}

func (t *Table) tally(entry *Entry, change int) {
	t.count += change
	if !t.Mutable && entry.code&noRank != 0 && !entry.Key.IsFixnum() {
		t.unranked += change
	}
}

// noRank marks the code of an immutable table's key that has no rank.
const noRank = 1 << 63

// trieCode gives the code that an immutable table files a key under. It uses
// ranks where it can, so that the trie has the shape of Racket's.
func (t *Table) trieCode(m *meter.Meter, key value.Value) (uint64, error) {
	if rank, ok := t.By.rank(key); ok {
		return rank, nil
	}
	code, err := t.By.code(m, key)
	return code | noRank, err
}

// withCode appends the entries that have a hash code.
func (t *Table) withCode(code uint64, found []*Entry) []*Entry {
	if t.Mutable {
		return t.slots.withCode(code, found)
	}
	return append(found, t.root.withCode(code)...)
}

// each visits the entries, in an order that may differ from run to run.
func (t *Table) each(visit func(*Entry)) {
	if t.Mutable {
		t.slots.each(visit)
	} else {
		t.root.each(visit, false)
	}
}

// TypeName gives the name of the procedure that makes such a table in print's output.
func (t *Table) TypeName() string {
	switch {
	case !t.IsSet:
		return "hash" + t.By.Suffix()
	case t.Mutable:
		return "mutable-set" + t.By.Suffix()
	}
	return "set" + t.By.Suffix()
}

const tableSize = 64

// Weigh implements value.Object.
func (t *Table) Weigh(c *value.Census) {
	c.Add(tableSize)
	if t.Mutable {
		t.slots.weigh(c)
	} else {
		t.root.weigh(c)
	}
}

func (e *Entry) weigh(c *value.Census) { c.Add(0, value.Span(&e.Key, 2)...) }
