package builtins

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	hashType = &native.Type{Contract: "hash?", Noun: "a hash table", Test: func(v value.Value) bool {
		_, ok := table.AsHash(v)
		return ok
	}}
	hashMutableType = &native.Type{
		Contract: "(and/c hash? (not/c immutable?))", Noun: "a mutable hash table, as make-hash makes",
		Test: func(v value.Value) bool {
			t, ok := table.AsHash(v)
			return ok && t.Mutable
		},
	}
	hashImmutableType = &native.Type{
		Contract: "(and/c hash? immutable?)", Noun: "an immutable hash table, as hash makes",
		Test: func(v value.Value) bool { return hashType.Has(v) && !tableIn(v).Mutable },
	}
)

var hashPrimitives = []native.Primitive{
	{
		Signature: "(hash key-and-value ...)", Compares: true,
		Help:    "An immutable hash table, from keys and values in turn.",
		Example: "(hash 'a 1 'b 2) => #hash((a . 1) (b . 2))",
		Fn:      hashOfArguments(table.ByEqual),
	},
	{
		Signature: "(hasheqv key-and-value ...)",
		Help:      "Like hash, comparing keys with eqv?.",
		Example:   "(hasheqv 1 'a) => #hasheqv((1 . a))",
		Fn:        hashOfArguments(table.ByEqv),
	},
	{
		Signature: "(hasheq key-and-value ...)",
		Help:      "Like hash, comparing keys with eq?.",
		Example:   "(hasheq 'a 1) => #hasheq((a . 1))",
		Fn:        hashOfArguments(table.ByEq),
	},
	{
		Signature: "(make-hash [pairs])", Compares: true,
		Help:    "A mutable hash table, empty or filled from a list of pairs.",
		Example: "(make-hash '((a . 1))) => #hash((a . 1))",
		Fn:      hashOfPairs(table.Flavor{Mutable: true}),
	},
	{
		Signature: "(make-hasheqv [pairs])",
		Help:      "Like make-hash, comparing keys with eqv?.",
		Example:   "(make-hasheqv) => #hasheqv()",
		Fn:        hashOfPairs(table.Flavor{By: table.ByEqv, Mutable: true}),
	},
	{
		Signature: "(make-hasheq [pairs])",
		Help:      "Like make-hash, comparing keys with eq?.",
		Example:   "(make-hasheq) => #hasheq()",
		Fn:        hashOfPairs(table.Flavor{By: table.ByEq, Mutable: true}),
	},
	{
		Signature: "(make-weak-hash [pairs])", Compares: true,
		Help:    "Like make-hash. In shido it keeps its keys alive.",
		Example: "(make-weak-hash) => #hash()",
		Fn:      hashOfPairs(table.Flavor{Mutable: true}),
	},
	{
		Signature: "(make-weak-hasheq [pairs])",
		Help:      "Like make-hasheq. In shido it keeps its keys alive.",
		Example:   "(make-weak-hasheq) => #hasheq()",
		Fn:        hashOfPairs(table.Flavor{By: table.ByEq, Mutable: true}),
	},
	{
		Signature: "(make-immutable-hash [pairs])", Compares: true,
		Help:    "An immutable hash table, from a list of pairs.",
		Example: "(make-immutable-hash '((a . 1))) => #hash((a . 1))",
		Fn:      hashOfPairs(table.Flavor{}),
	},
	{
		Signature: "(make-immutable-hasheqv [pairs])",
		Help:      "Like make-immutable-hash, comparing keys with eqv?.",
		Example:   "(make-immutable-hasheqv) => #hasheqv()",
		Fn:        hashOfPairs(table.Flavor{By: table.ByEqv}),
	},
	{
		Signature: "(make-immutable-hasheq [pairs])",
		Help:      "Like make-immutable-hash, comparing keys with eq?.",
		Example:   "(make-immutable-hasheq) => #hasheq()",
		Fn:        hashOfPairs(table.Flavor{By: table.ByEq}),
	},
	{
		Signature: "(hash? v)",
		Help:      "Whether v is a hash table.",
		Example:   "(hash? (make-hash)) => #t",
		Fn:        dataTest(hashType.Has),
	},
	{
		Signature: "(hash-equal? table)", Types: native.Types{hashType},
		Help:    "Whether the table compares keys with equal?.",
		Example: "(hash-equal? (hash)) => #t",
		Fn:      tableComparesBy(table.ByEqual),
	},
	{
		Signature: "(hash-eqv? table)", Types: native.Types{hashType},
		Help:    "Whether the table compares keys with eqv?.",
		Example: "(hash-eqv? (hash)) => #f",
		Fn:      tableComparesBy(table.ByEqv),
	},
	{
		Signature: "(hash-eq? table)", Types: native.Types{hashType},
		Help:    "Whether the table compares keys with eq?.",
		Example: "(hash-eq? (hasheq)) => #t",
		Fn:      tableComparesBy(table.ByEq),
	},
	{
		Signature: "(hash-count table)", Types: native.Types{hashType},
		Help:    "The number of keys in the table.",
		Example: "(hash-count (hash 'a 1)) => 1",
		Fn:      tableCount,
	},
	{
		Signature: "(hash-empty? table)", Types: native.Types{hashType},
		Help:    "Whether the table has no keys.",
		Example: "(hash-empty? (hash)) => #t",
		Fn:      dataTest(func(v value.Value) bool { return tableIn(v).Len() == 0 }),
	},
	{
		Signature: "(hash-ref table key [otherwise])", Effects: native.Calls, Types: native.Types{hashType}, Compares: true,
		Help:    "The value of key. If there is none, otherwise, which is called if it is a procedure.",
		Example: "(hash-ref (hash 'a 1) 'b 0) => 0",
		Fn:      hashRef,
	},
	{
		Signature: "(hash-has-key? table key)", Types: native.Types{hashType}, Compares: true,
		Help:    "Whether the table has a value for key.",
		Example: "(hash-has-key? (hash 'a 1) 'a) => #t",
		Fn:      tableHas,
	},
	{
		Signature: "(hash-set! table key v)", Effects: native.Mutation, Types: native.Types{hashMutableType}, Compares: true,
		Help:    "Makes v the value of key.",
		Example: "(let ([h (make-hash)]) (hash-set! h 'a 1) h) => #hash((a . 1))",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Void, tableIn(args[0]).Put(&c.Meter, args[1], args[2])
		},
	},
	{
		Signature: "(hash-set*! table key-and-value ...)", Effects: native.Mutation, Types: native.Types{hashMutableType}, Compares: true,
		Help:    "Like hash-set!, for several keys.",
		Example: "(let ([h (make-hash)]) (hash-set*! h 1 2 3 4) h) => #hash((1 . 2) (3 . 4))",
		Fn:      hashPutAll,
	},
	{
		Signature: "(hash-remove! table key)", Effects: native.Mutation, Types: native.Types{hashMutableType}, Compares: true,
		Help:    "Removes key and its value.",
		Example: "(let ([h (make-hash '((a . 1)))]) (hash-remove! h 'a) h) => #hash()",
		Fn:      tableDelete,
	},
	{
		Signature: "(hash-clear! table)", Effects: native.Mutation, Types: native.Types{hashMutableType},
		Help:    "Removes every key.",
		Example: "(let ([h (make-hash '((a . 1)))]) (hash-clear! h) h) => #hash()",
		Fn:      tableClear,
	},
	{
		Signature: "(hash-set table key v)", Types: native.Types{hashImmutableType}, Compares: true,
		Help:    "A table like this one, in which v is the value of key.",
		Example: "(hash-set (hash) 'a 1) => #hash((a . 1))",
		Fn:      tableOnCopy(hashPutAll),
	},
	{
		Signature: "(hash-set* table key-and-value ...)", Types: native.Types{hashImmutableType}, Compares: true,
		Help:    "Like hash-set, for several keys.",
		Example: "(hash-set* (hash) 1 2 3 4) => #hash((1 . 2) (3 . 4))",
		Fn:      tableOnCopy(hashPutAll),
	},
	{
		Signature: "(hash-remove table key)", Types: native.Types{hashImmutableType}, Compares: true,
		Help:    "A table like this one, without key.",
		Example: "(hash-remove (hash 'a 1) 'a) => #hash()",
		Fn:      tableOnCopy(tableDelete),
	},
	{
		Signature: "(hash-clear table)", Types: native.Types{hashImmutableType},
		Help:    "An empty table of the same kind.",
		Example: "(hash-clear (hasheq 'a 1)) => #hasheq()",
		Fn:      tableEmptyTwin,
	},
	{
		Signature: "(hash-copy-clear table)", Types: native.Types{hashType},
		Help:    "An empty table of the same kind, mutable or not.",
		Example: "(hash-copy-clear (make-hash '((a . 1)))) => #hash()",
		Fn:      tableEmptyTwin,
	},
	{
		Signature: "(hash-copy table)", Types: native.Types{hashType}, Compares: true,
		Help:    "A mutable table with the same keys and values.",
		Example: "(immutable? (hash-copy (hash 'a 1))) => #f",
		Fn:      hashCopy,
	},
	{
		Signature: "(hash-keys table [sorted?])", Types: native.Types{hashType},
		Help:    "A list of the table's keys.",
		Example: "(hash-keys (hash 'b 1 'a 2) #t) => (a b)",
		Fn:      hashListing((*table.Table).Entries, hashEntryKey),
	},
	{
		Signature: "(hash-values table [sorted?])", Types: native.Types{hashType},
		Help:    "A list of the table's values.",
		Example: "(hash-values (hash 'a 1)) => (1)",
		Fn:      hashListing((*table.Table).MapOrder, hashEntryValue),
	},
	{
		Signature: "(hash->list table [sorted?])", Types: native.Types{hashType},
		Help:    "A list with a pair of each key and its value.",
		Example: "(hash->list (hash 'a 1)) => ((a . 1))",
		Fn:      hashListing((*table.Table).MapOrder, hashEntryPair),
	},
	{
		Signature: "(%hash-pairs table)", Types: native.Types{hashType},
		Help: "Like hash->list, in the order of a for loop.",
		Fn:   hashListing((*table.Table).Entries, hashEntryPair),
	},
	{
		Signature: "(%hash-entries table)", Types: native.Types{hashType},
		Help: "Like %hash-pairs, with each entry as two values.",
		Fn:   hashListing((*table.Table).Entries, hashEntryBoth),
	},
	{
		Signature: "(%hash-values table)", Types: native.Types{hashType},
		Help: "Like hash-values, in the order of a for loop.",
		Fn:   hashListing((*table.Table).Entries, hashEntryValue),
	},
	{
		Signature: "(%no-value who key)", Types: native.Types{native.Symbol},
		Help: "Raises the error for a key that a table lacks.",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Void, hashNoValue("", args[1]).By(args[0].Symbol().String())
		},
	},
}

// tableIn gives the table in a value that is known to be a hash table or a set.
func tableIn(v value.Value) *table.Table {
	t, _ := v.Object().(*table.Table)
	return t
}

func tableNew(c *native.Context, flavor table.Flavor) (*table.Table, error) {
	const emptySize = 128
	return table.New(flavor), c.Allocate(emptySize)
}

// tableOnCopy makes a functional update from the primitive that changes a table in place.
func tableOnCopy(change native.Func) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		twin, err := tableIn(args[0]).Copy(&c.Meter)
		if err != nil {
			return value.Void, err
		}
		onTwin := slices.Clone(args)
		onTwin[0] = value.Of(twin)
		_, err = change(c, onTwin)
		return onTwin[0], err
	}
}

func tableComparesBy(by table.Comparison) native.Func {
	return dataTest(func(v value.Value) bool { return tableIn(v).By == by })
}

func tableCount(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Int(tableIn(args[0]).Len()), nil
}

func tableHas(c *native.Context, args native.Args) (value.Value, error) {
	found, err := tableIn(args[0]).Get(&c.Meter, args[1])
	return value.Bool(!found.IsAbsent()), err
}

func tableDelete(c *native.Context, args native.Args) (value.Value, error) {
	return value.Void, tableIn(args[0]).Delete(&c.Meter, args[1])
}

func tableClear(_ *native.Context, args native.Args) (value.Value, error) {
	tableIn(args[0]).Clear()
	return value.Void, nil
}

func tableEmptyTwin(c *native.Context, args native.Args) (value.Value, error) {
	t, err := tableNew(c, tableIn(args[0]).Flavor)
	return value.Of(t), err
}

func hashOfArguments(by table.Comparison) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		t, err := tableNew(c, table.Flavor{By: by})
		if err != nil {
			return value.Void, err
		}
		return value.Of(t), hashFill(c, t, args)
	}
}

func hashPutAll(c *native.Context, args native.Args) (value.Value, error) {
	return value.Void, hashFill(c, tableIn(args[0]), args[1:])
}

func hashFill(c *native.Context, t *table.Table, keysAndValues []value.Value) error {
	if len(keysAndValues)%2 != 0 {
		key := keysAndValues[len(keysAndValues)-1]
		return fault.Violation("key does not have a value (i.e., an odd number of arguments were provided)").
			With("key", key).Plainly("keys and values must come in turn, but the key ~v has no value after it").Showing(key)
	}
	for i := 0; i < len(keysAndValues); i += 2 {
		if err := t.Put(&c.Meter, keysAndValues[i], keysAndValues[i+1]); err != nil {
			return err
		}
	}
	return nil
}

func hashOfPairs(flavor table.Flavor) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		t, err := tableNew(c, flavor)
		if err != nil || !args.Has(0) {
			return value.Of(t), err
		}
		if _, err := listLength(c, args, 0); err != nil {
			return value.Void, err
		}
		for item := range args[0].Items() {
			if !item.IsPair() {
				return value.Void, fault.WrongType(0, args[0], "(listof pair?)", "a list of pairs")
			}
			if err := t.Put(&c.Meter, item.Pair().Car, item.Pair().Cdr); err != nil {
				return value.Void, err
			}
		}
		return value.Of(t), nil
	}
}

func hashRef(c *native.Context, args native.Args) (value.Value, error) {
	found, err := tableIn(args[0]).Get(&c.Meter, args[1])
	switch {
	case err != nil || !found.IsAbsent():
		return found, err
	case !args.Has(2):
		return value.Void, hashNoValue("key", args[1])
	case args[2].IsProcedure():
		return c.TailCall(args[2])
	}
	return args[2], nil
}

func hashNoValue(field string, key value.Value) *fault.Error {
	return fault.Violation("no value found for key").With(field, key).Plainly("the table has no value for the key ~v").Showing(key)
}

func hashCopy(c *native.Context, args native.Args) (value.Value, error) {
	original := tableIn(args[0])
	entries, err := original.Entries(&c.Meter)
	if err != nil {
		return value.Void, err
	}
	twin, err := table.Of(&c.Meter, table.Flavor{By: original.By, Mutable: true, IsSet: original.IsSet}, entries)
	if err != nil {
		return value.Void, err
	}
	return value.Of(twin), nil
}

// A tableOrder is one of a table's ways to list its entries.
type tableOrder func(*table.Table, *meter.Meter) ([]table.Entry, error)

// hashListing makes a primitive that lists one part of each entry.
func hashListing(usual tableOrder, part func(table.Entry) value.Value) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		inOrder := usual
		if args.Or(1, value.False).IsTrue() {
			inOrder = (*table.Table).Sorted
		}
		entries, err := inOrder(tableIn(args[0]), &c.Meter)
		if err := cmp.Or(err, c.AllocateEach(int64(len(entries)), 2*value.PairSize)); err != nil {
			return value.Void, err
		}
		var list value.ListBuilder
		for _, entry := range entries {
			list.Add(part(entry))
		}
		return list.List(), nil
	}
}

func hashEntryKey(entry table.Entry) value.Value   { return entry.Key }
func hashEntryValue(entry table.Entry) value.Value { return entry.Value }
func hashEntryPair(entry table.Entry) value.Value  { return value.Cons(entry.Key, entry.Value) }
func hashEntryBoth(entry table.Entry) value.Value  { return value.Values(entry.Key, entry.Value) }
