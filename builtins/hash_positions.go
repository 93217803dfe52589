package builtins

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var hashPositionPrimitives = []native.Primitive{
	{
		Signature: "(hash-iterate-first table)", Types: native.Types{hashType},
		Help:    "A position from which to visit a table, or #f if it is empty.",
		Example: "(map hash-iterate-first (list (hash 'a 1) (hash))) => (0 #f)",
		Fn:      firstPosition,
	},
	{
		Signature: "(hash-iterate-next table position)", Types: native.Types{hashType, native.Index}, Compares: true,
		Help:    "The position after this one, or #f.",
		Example: "(hash-iterate-next (hash 'a 1 'b 2) 0) => 1",
		Fn:      nextPosition,
	},
	{
		Signature: "(hash-iterate-key table position [fallback])", Types: native.Types{hashType, native.Index}, Compares: true,
		Help:    "The key at a position. If there is none, it gives fallback or fails.",
		Example: "(hash-iterate-key (hash 'a 1) 0) => a",
		Fn:      atPosition(hashEntryKey),
	},
	{
		Signature: "(hash-iterate-value table position [fallback])", Types: native.Types{hashType, native.Index}, Compares: true,
		Help:    "The value at a position.",
		Example: "(hash-iterate-value (hash 'a 1) 0) => 1",
		Fn:      atPosition(hashEntryValue),
	},
	{
		Signature: "(hash-iterate-pair table position [fallback])", Types: native.Types{hashType, native.Index}, Compares: true,
		Help:    "The key and the value at a position, as a pair.",
		Example: "(hash-iterate-pair (hash 'a 1) 0) => (a . 1)",
		Fn:      atPosition(hashEntryPair),
	},
	{
		Signature: "(hash-iterate-key+value table position [fallback])", Types: native.Types{hashType, native.Index}, Compares: true,
		Help:    "The key and the value at a position, as two values.",
		Example: "(call-with-values (lambda () (hash-iterate-key+value (hash 'a 1) 0)) list) => (a 1)",
		Fn:      atPosition(hashEntryBoth),
	},
}

// visits are the last few tables that were visited by position, the latest last.
// Finding a table's order for each position would make a visit take quadratic time.
type visits struct{ list []visit }

type visit struct {
	table value.Value
	keys  []value.Value
}

const maxVisits = 16

func (all *visits) Weigh(c *value.Census) {
	for _, v := range all.list {
		c.Add(0, v.table)
		c.Add(len(v.keys)*value.Size, v.keys...)
	}
}

// remove ends the visit of a table, and gives its keys, or nil if there was none.
func (all *visits) remove(hash value.Value) (keys []value.Value) {
	if i := slices.IndexFunc(all.list, func(v visit) bool { return v.table == hash }); i >= 0 {
		keys = all.list[i].keys
		all.list = slices.Delete(all.list, i, i+1)
	}
	return keys
}

// keysInOrder gives a table's keys as they were when its visit began.
func keysInOrder(c *native.Context, hash value.Value) ([]value.Value, error) {
	all := native.State[visits](c)
	keys := all.remove(hash)
	if keys == nil {
		entries, err := tableIn(hash).Entries(&c.Meter)
		if err := cmp.Or(err, c.AllocateEach(int64(len(entries)), value.Size)); err != nil {
			return nil, err
		}
		for _, entry := range entries {
			keys = append(keys, entry.Key)
		}
	}
	if all.list = append(all.list, visit{hash, keys}); len(all.list) > maxVisits {
		all.remove(all.list[0].table)
	}
	return keys, nil
}

func firstPosition(c *native.Context, args native.Args) (value.Value, error) {
	hash := tableIn(args[0])
	if hash.Mutable {
		native.State[visits](c).remove(args[0])
	}
	if hash.Len() == 0 {
		return value.False, nil
	}
	return value.Int(0), nil
}

func nextPosition(c *native.Context, args native.Args) (value.Value, error) {
	keys, err := keysInOrder(c, args[0])
	if err != nil {
		return value.Void, err
	}
	for next := min(args.Int(1), len(keys)) + 1; next < len(keys); next++ {
		item, err := tableIn(args[0]).Get(&c.Meter, keys[next])
		if err != nil || !item.IsAbsent() {
			return value.Int(next), err
		}
		if err := c.Step(1); err != nil {
			return value.Void, err
		}
	}
	native.State[visits](c).remove(args[0])
	return value.False, nil
}

func atPosition(part func(table.Entry) value.Value) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		keys, err := keysInOrder(c, args[0])
		if err := cmp.Or(err, c.Allocate(2*value.PairSize)); err != nil {
			return value.Void, err
		}
		if position := args.Int(1); position < len(keys) {
			item, err := tableIn(args[0]).Get(&c.Meter, keys[position])
			if err != nil || !item.IsAbsent() {
				return part(table.Entry{Key: keys[position], Value: item}), err
			}
		}
		if fallback := args.Or(2, value.Absent); !fallback.IsAbsent() {
			return part(table.Entry{Key: fallback, Value: fallback}), nil
		}
		return value.Void, fault.Violation("no element at index").With("index", args[1]).
			Plainly("the table has nothing at position %d", args.Int(1))
	}
}
