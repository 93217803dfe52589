package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	setType = &native.Type{Contract: "set?", Noun: "a set", Test: func(v value.Value) bool {
		_, ok := table.AsSet(v)
		return ok
	}}
	setMutableType = &native.Type{
		Contract: "set-mutable?", Noun: "a mutable set, as mutable-set makes",
		Test: func(v value.Value) bool { return setType.Has(v) && tableIn(v).Mutable },
	}
	setImmutableType = &native.Type{
		Contract: "set?", Noun: "an immutable set, as set makes",
		Test: func(v value.Value) bool { return setType.Has(v) && !tableIn(v).Mutable },
	}

	// As in Racket, a list can stand in for a set.
	setOrListType          = &native.Type{Contract: "generic-set?", Noun: "a set", Kinds: listStartType.Kinds, Test: setType.Test}
	setImmutableOrListType = &native.Type{Contract: "set?", Noun: setImmutableType.Noun, Kinds: listStartType.Kinds, Test: setImmutableType.Test}
)

var setPrimitives = []native.Primitive{
	{
		Signature: "(set v ...)", Compares: true,
		Help:    "An immutable set of the arguments.",
		Example: "(set-count (set 1 2 1)) => 2",
		Fn:      setMaker{}.ofArguments,
	},
	{
		Signature: "(seteqv v ...)",
		Help:      "Like set, comparing with eqv?.",
		Example:   "(set-count (seteqv 1 1.0)) => 2",
		Fn:        setMaker{By: table.ByEqv}.ofArguments,
	},
	{
		Signature: "(seteq v ...)",
		Help:      "Like set, comparing with eq?.",
		Example:   "(set-count (seteq 'a 'a)) => 1",
		Fn:        setMaker{By: table.ByEq}.ofArguments,
	},
	{
		Signature: "(mutable-set v ...)", Compares: true,
		Help:    "A mutable set of the arguments.",
		Example: "(mutable-set 1) => #<mutable-set: 1>",
		Fn:      setMaker{Mutable: true}.ofArguments,
	},
	{
		Signature: "(mutable-seteqv v ...)",
		Help:      "Like mutable-set, comparing with eqv?.",
		Example:   "(mutable-seteqv 1) => #<mutable-seteqv: 1>",
		Fn:        setMaker{By: table.ByEqv, Mutable: true}.ofArguments,
	},
	{
		Signature: "(mutable-seteq v ...)",
		Help:      "Like mutable-set, comparing with eq?.",
		Example:   "(mutable-seteq 'a) => #<mutable-seteq: a>",
		Fn:        setMaker{By: table.ByEq, Mutable: true}.ofArguments,
	},
	{
		Signature: "(list->set lst)", Types: native.Types{listStartType}, Compares: true,
		Help:    "An immutable set of the items of lst.",
		Example: "(list->set '(1 2 1)) => #<set: 1 2>",
		Fn:      setMaker{}.ofList,
	},
	{
		Signature: "(list->seteqv lst)", Types: native.Types{listStartType},
		Help:    "Like list->set, comparing with eqv?.",
		Example: "(list->seteqv '(1 1)) => #<seteqv: 1>",
		Fn:      setMaker{By: table.ByEqv}.ofList,
	},
	{
		Signature: "(list->seteq lst)", Types: native.Types{listStartType},
		Help:    "Like list->set, comparing with eq?.",
		Example: "(list->seteq '(a a)) => #<seteq: a>",
		Fn:      setMaker{By: table.ByEq}.ofList,
	},
	{
		Signature: "(list->mutable-set lst)", Types: native.Types{listStartType}, Compares: true,
		Help:    "A mutable set of the items of lst.",
		Example: "(list->mutable-set '(1 1)) => #<mutable-set: 1>",
		Fn:      setMaker{Mutable: true}.ofList,
	},
	{
		Signature: "(list->mutable-seteqv lst)", Types: native.Types{listStartType},
		Help:    "Like list->mutable-set, comparing with eqv?.",
		Example: "(list->mutable-seteqv '(1)) => #<mutable-seteqv: 1>",
		Fn:      setMaker{By: table.ByEqv, Mutable: true}.ofList,
	},
	{
		Signature: "(list->mutable-seteq lst)", Types: native.Types{listStartType},
		Help:    "Like list->mutable-set, comparing with eq?.",
		Example: "(list->mutable-seteq '(a)) => #<mutable-seteq: a>",
		Fn:      setMaker{By: table.ByEq, Mutable: true}.ofList,
	},
	{
		Signature: "(set? v)",
		Help:      "Whether v is an immutable set.",
		Example:   "(set? (set)) => #t",
		Fn:        dataTest(setImmutableType.Has),
	},
	{
		Signature: "(set-mutable? v)",
		Help:      "Whether v is a mutable set.",
		Example:   "(set-mutable? (set)) => #f",
		Fn:        dataTest(setMutableType.Has),
	},
	{
		Signature: "(set-equal? s)", Types: native.Types{setType},
		Help:    "Whether s compares its members with equal?.",
		Example: "(set-equal? (set)) => #t",
		Fn:      tableComparesBy(table.ByEqual),
	},
	{
		Signature: "(set-eqv? s)", Types: native.Types{setType},
		Help:    "Whether s compares its members with eqv?.",
		Example: "(set-eqv? (set)) => #f",
		Fn:      tableComparesBy(table.ByEqv),
	},
	{
		Signature: "(set-eq? s)", Types: native.Types{setType},
		Help:    "Whether s compares its members with eq?.",
		Example: "(set-eq? (seteq)) => #t",
		Fn:      tableComparesBy(table.ByEq),
	},
	{
		Signature: "(set-count s)", Types: native.Types{setOrListType},
		Help:    "The number of members of s.",
		Example: "(set-count (set 'a 'b)) => 2",
		Fn:      setOrList(tableCount, "length"),
	},
	{
		Signature: "(set-empty? s)", Types: native.Types{setOrListType},
		Help:    "Whether s has no members.",
		Example: "(set-empty? (set)) => #t",
		Fn:      dataTest(setIsEmpty),
	},
	{
		Signature: "(set-member? s v)", Types: native.Types{setOrListType}, Compares: true,
		Help:    "Whether v is a member of s.",
		Example: "(set-member? (set 1 2) 2) => #t",
		Fn:      setOrList(tableHas, "%list-has?"),
	},
	{
		Signature: "(set-add s v)", Types: native.Types{setImmutableOrListType}, Compares: true,
		Help:    "A set like s, with v as a member.",
		Example: "(set-add (set 1) 2) => #<set: 1 2>",
		Fn:      setOrList(tableOnCopy(setAdd), "%list-adjoin"),
	},
	{
		Signature: "(set-remove s v)", Types: native.Types{setImmutableOrListType}, Compares: true,
		Help:    "A set like s, without v.",
		Example: "(set-remove (set 1 2) 1) => #<set: 2>",
		Fn:      setOrList(tableOnCopy(tableDelete), "%list-without"),
	},
	{
		Signature: "(set-add! s v)", Effects: native.Mutation, Types: native.Types{setMutableType}, Compares: true,
		Help:    "Makes v a member of s.",
		Example: "(let ([s (mutable-set)]) (set-add! s 1) s) => #<mutable-set: 1>",
		Fn:      setAdd,
	},
	{
		Signature: "(set-remove! s v)", Effects: native.Mutation, Types: native.Types{setMutableType}, Compares: true,
		Help:    "Removes v from s.",
		Example: "(let ([s (mutable-set 1)]) (set-remove! s 1) s) => #<mutable-set:>",
		Fn:      tableDelete,
	},
	{
		Signature: "(set-clear! s)", Effects: native.Mutation, Types: native.Types{setMutableType},
		Help:    "Removes every member of s.",
		Example: "(let ([s (mutable-set 1)]) (set-clear! s) s) => #<mutable-set:>",
		Fn:      tableClear,
	},
	{
		Signature: "(set-clear s)", Types: native.Types{setImmutableOrListType},
		Help:    "An empty set of the same kind.",
		Example: "(set-clear (set 1)) => #<set:>",
		Fn:      setEmptyTwin,
	},
	{
		Signature: "(set-copy-clear s)", Types: native.Types{setOrListType},
		Help:    "An empty set of the same kind, mutable or not.",
		Example: "(set-copy-clear (mutable-set 1)) => #<mutable-set:>",
		Fn:      setEmptyTwin,
	},
	{
		Signature: "(set-copy s)", Types: native.Types{setType},
		Help:    "A set of the same kind, with the same members.",
		Example: "(set-copy (mutable-set 1)) => #<mutable-set: 1>",
		Fn:      tableOnCopy(dataConstant(value.Void)),
	},
	{
		Signature: "(set-first s)", Types: native.Types{setOrListType},
		Help:    "One member of s, the same one each time.",
		Example: "(set-first (set 5)) => 5",
		Fn:      setFirst,
	},
	{
		Signature: "(set->list s)", Types: native.Types{setOrListType},
		Help:    "A list of the members of s.",
		Example: "(sort (set->list (set 2 1)) <) => (1 2)",
		Fn:      setOrList(hashListing((*table.Table).SetListOrder, hashEntryKey), "list-copy"),
	},
	{
		Signature: "(%set-members s)", Types: native.Types{setOrListType},
		Help: "Like set->list, in the order of a for loop.",
		Fn:   setOrList(hashListing((*table.Table).Entries, hashEntryKey), "list-copy"),
	},
}

// A setMaker makes sets of one flavor.
type setMaker table.Flavor

func (maker setMaker) ofArguments(c *native.Context, args native.Args) (value.Value, error) {
	maker.IsSet = true
	t, err := tableNew(c, table.Flavor(maker))
	for i := 0; i < len(args) && err == nil; i++ {
		err = t.Put(&c.Meter, args[i], value.True)
	}
	return value.Of(t), err
}

func (maker setMaker) ofList(c *native.Context, args native.Args) (value.Value, error) {
	items, err := listItems(c, args, 0)
	if err != nil {
		return value.Void, err
	}
	return maker.ofArguments(c, items)
}

// setOrList leaves the work to a procedure of the library when a list stands in for the set.
func setOrList(forSet native.Func, forList string) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		if listStartType.Has(args[0]) {
			return c.TailCallLibrary(forList, args...)
		}
		return forSet(c, args)
	}
}

func setIsEmpty(s value.Value) bool { return s.IsNull() || !s.IsPair() && tableIn(s).Len() == 0 }

func setAdd(c *native.Context, args native.Args) (value.Value, error) {
	return value.Void, tableIn(args[0]).Put(&c.Meter, args[1], value.True)
}

func setEmptyTwin(c *native.Context, args native.Args) (value.Value, error) {
	if listStartType.Has(args[0]) {
		return value.Null, nil
	}
	return tableEmptyTwin(c, args)
}

func setFirst(_ *native.Context, args native.Args) (value.Value, error) {
	switch {
	case setIsEmpty(args[0]):
		return value.Void, fault.WrongType(0, args[0], "(and/c generic-set? (not/c set-empty?))", "a set that is not empty")
	case args[0].IsPair():
		return args[0].Pair().Car, nil
	}
	return tableIn(args[0]).First().Key, nil
}
