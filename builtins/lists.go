package builtins

import (
	"cmp"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

var listPrimitives = []native.Primitive{
	{
		Signature: "null",
		Help:      "The empty list.",
		Example:   "null => ()",
		Fn:        dataConstant(value.Null),
	},
	{
		Signature: "empty",
		Help:      "Another name for null.",
		Example:   "empty => ()",
		Fn:        dataConstant(value.Null),
	},
	{
		Signature: "nil",
		Help:      "The textbooks' name for the empty list.",
		Example:   "nil => ()",
		Fn:        dataConstant(value.Null),
	},
	{
		Signature: "(null? v)",
		Help:      "Whether v is the empty list.",
		Example:   "(null? '()) => #t",
		Fn:        dataTest(value.Value.IsNull),
	},
	{
		Signature: "(empty? v)",
		Help:      "Another name for null?.",
		Example:   "(empty? '(1)) => #f",
		Fn:        dataTest(value.Value.IsNull),
	},
	{
		Signature: "(list? v)",
		Help:      "Whether v is a chain of pairs that ends in the empty list.",
		Example:   "(list? '(1 . 2)) => #f",
		Fn:        listIsProper,
	},
	{
		Signature: "(list v ...)",
		Help:      "A list of the arguments.",
		Example:   "(list 1 (+ 1 1) 3) => (1 2 3)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return listOfItems(c, args, value.Null)
		},
	},
	{
		Signature: "(list* v more ...)",
		Help:      "Like list, but the last argument is the tail.",
		Example:   "(list* 1 2 '(3 4)) => (1 2 3 4)",
		Fn:        listWithTail,
	},
	{
		Signature: "(cons* v more ...)",
		Help:      "Another name for list*.",
		Example:   "(cons* 1 2 3) => (1 2 . 3)",
		Fn:        listWithTail,
	},
	{
		Signature: "(make-list n [v])", Types: native.Types{native.Index},
		Help:    "A list of n items, each of them v.",
		Example: "(make-list 3 'x) => (x x x)",
		Fn:      listMake,
	},
	{
		Signature: "(length lst)", Types: native.Types{listStartType},
		Help:    "The number of items in lst.",
		Example: "(length '(a b c)) => 3",
		Fn:      listCount,
	},
	{
		Signature: "(append lst ...)",
		Help:      "The items of all the lists, in one list. The last list is shared, not copied.",
		Example:   "(append '(1) '(2 3) '(4)) => (1 2 3 4)",
		Fn:        listAppend,
	},
	{
		Signature: "(append* lst more ...)",
		Help:      "Like append, but the last argument is a list of lists.",
		Example:   "(append* '((1) (2 3))) => (1 2 3)",
		Fn:        listAppendAll,
	},
	{
		Signature: "(append! lst ...)", Effects: native.Mutation,
		Help:    "Like append, but joins the lists by changing their last pairs.",
		Example: "(append! (list 1) (list 2)) => (1 2)",
		Fn:      listJoinInPlace,
	},
	{
		Signature: "(reverse lst)", Types: native.Types{listStartType},
		Help:    "The items of lst, from last to first.",
		Example: "(reverse '(1 2 3)) => (3 2 1)",
		Fn:      listReverse,
	},
	{
		Signature: "(append-reverse lst tail)", Types: native.Types{listStartType},
		Help:    "The items of lst, from last to first, in front of tail.",
		Example: "(append-reverse '(2 1) '(3)) => (1 2 3)",
		Fn:      listReverse,
	},
	{
		Signature: "(list-copy lst)",
		Help:      "A list with the same items and new pairs.",
		Example:   "(list-copy '(1 2)) => (1 2)",
		Fn:        listCopy,
	},
	{
		Signature: "(flatten tree)",
		Help:      "The leaves of a tree of pairs, from left to right, without any empty lists.",
		Example:   "(flatten '(1 (2 (3)) ())) => (1 2 3)",
		Fn:        listFlatten,
	},
	{
		Signature: "(range a [end] [step])", Types: native.Types{native.Real, native.Real, native.Real},
		Help:    "The numbers from 0 up to a, or from a up to end, leaving out the end.",
		Example: "(range 2 10 3) => (2 5 8)",
		Fn:      listRange,
	},
	{
		Signature: "(inclusive-range start end [step])", Types: native.Types{native.Real, native.Real, native.Real},
		Help:    "The numbers from start up to and including end.",
		Example: "(inclusive-range 1 4) => (1 2 3 4)",
		Fn:      listInclusiveRange,
	},
	{
		Signature: "(iota count [start] [step])", Types: native.Types{native.Index, native.Number, native.Number},
		Help:    "A list of count numbers, from start or else from 0.",
		Example: "(iota 4 1) => (1 2 3 4)",
		Fn:      listIota,
	},
}

func listIsProper(c *native.Context, args native.Args) (value.Value, error) {
	length, proper := args[0].Length()
	return value.Bool(proper), c.Step(int64(length))
}

func listWithTail(c *native.Context, args native.Args) (value.Value, error) {
	last := len(args) - 1
	return listOfItems(c, args[:last], args[last])
}

func listMake(c *native.Context, args native.Args) (value.Value, error) {
	if err := c.AllocateEach(args[0].Fixnum(), value.PairSize); err != nil {
		return value.Void, err
	}
	list, item := value.Null, args.Or(1, value.Void)
	for range args.Int(0) {
		list = value.Cons(item, list)
		if err := c.Step(1); err != nil {
			return value.Void, err
		}
	}
	return list, nil
}

func listCount(c *native.Context, args native.Args) (value.Value, error) {
	length, err := listLength(c, args, 0)
	return value.Int(length), err
}

func listAppend(c *native.Context, args native.Args) (value.Value, error) {
	if len(args) == 0 {
		return value.Null, nil
	}
	var joined value.ListBuilder
	for i, list := range args[:len(args)-1] {
		length, err := listToCopy(c, args, i)
		if err != nil {
			return value.Void, err
		}
		if mayPack(c) {
			joined.AddPacked(list, length)
			continue
		}
		for item := range list.Items() {
			joined.Add(item)
		}
	}
	return joined.WithTail(args[len(args)-1]), nil
}

func listAppendAll(c *native.Context, args native.Args) (value.Value, error) {
	last := len(args) - 1
	lists, err := listItems(c, args, last)
	if err != nil {
		return value.Void, err
	}
	for _, list := range lists[:max(len(lists)-1, 0)] {
		if !listStartType.Has(list) {
			return value.Void, native.List.Mismatch(native.Args{list}, 0).By("append").
				Plainly("only lists can be appended, but one of the items is ~v").Showing(list)
		}
	}
	return listAppend(c, slices.Concat(args[:last], lists))
}

func listJoinInPlace(c *native.Context, args native.Args) (value.Value, error) {
	if len(args) == 0 {
		return value.Null, nil
	}
	joined := args[len(args)-1]
	for i := len(args) - 2; i >= 0; i-- {
		length, err := listLength(c, args, i)
		if err != nil {
			return value.Void, err
		}
		if length > 0 {
			last, _, err := listSkip(c, args[i], length-1)
			if err != nil {
				return value.Void, err
			}
			last.Pair().Cdr, joined = joined, args[i]
		}
	}
	return joined, nil
}

func listReverse(c *native.Context, args native.Args) (value.Value, error) {
	if _, err := listToCopy(c, args, 0); err != nil {
		return value.Void, err
	}
	reversed := args.Or(1, value.Null)
	for list := args[0]; list.IsPair(); list = list.Pair().Cdr {
		reversed = value.Cons(list.Pair().Car, reversed)
	}
	return reversed, nil
}

func listCopy(c *native.Context, args native.Args) (value.Value, error) {
	count, err := listPairCount(c, args, 0)
	if err != nil {
		return value.Void, err
	}
	end, _, err := listSkip(c, args[0], count)
	if err != nil {
		return value.Void, err
	}
	return listPrefix(args[0], count, end), c.Allocate(int64(count) * value.PairSize)
}

func listFlatten(c *native.Context, args native.Args) (value.Value, error) {
	var leaves value.ListBuilder
	for pending := []value.Value{args[0]}; len(pending) > 0; {
		tree := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if tree.IsPair() {
			pending = append(pending, tree.Pair().Cdr, tree.Pair().Car)
		} else if !tree.IsNull() {
			leaves.Add(tree)
		}
		// A circular tree has no end, and so runs into the memory limit.
		if err := cmp.Or(c.Step(1), c.Allocate(value.Size)); err != nil {
			return value.Void, err
		}
	}
	return leaves.List(), nil
}

func listRange(c *native.Context, args native.Args) (value.Value, error) {
	start, end := value.Fixnum(0), args[0]
	if args.Has(1) {
		start, end = args[0], args[1]
	}
	return listCountUpTo(c, start, end, args.Or(2, value.Fixnum(1)), false)
}

func listInclusiveRange(c *native.Context, args native.Args) (value.Value, error) {
	return listCountUpTo(c, args[0], args[1], args.Or(2, value.Fixnum(1)), true)
}

func listCountUpTo(c *native.Context, n, end, step value.Value, inclusive bool) (value.Value, error) {
	beyond := +1
	if sign, _ := number.Compare(step, value.Fixnum(0)); sign < 0 {
		beyond = -1
	}
	// Refuse a hopeless range at once, rather than after filling the memory.
	length := (number.ToFloat(end) - number.ToFloat(n)) / number.ToFloat(step)
	if (n.IsFixnum() || n.IsFloat()) && length*value.PairSize > float64(c.Limits().Memory) {
		if err := c.Allocate(math.MaxInt64); err != nil {
			return value.Void, err
		}
	}
	var numbers value.ListBuilder
	for {
		order, ordered := number.Compare(n, end)
		if !ordered || order == beyond || order == 0 && !inclusive {
			return numbers.List(), nil
		}
		numbers.Add(n)
		next, err := number.Add(&c.Meter, n, step)
		if err := cmp.Or(err, c.Step(1), c.Allocate(value.PairSize)); err != nil {
			return value.Void, err
		}
		n = next
	}
}

func listIota(c *native.Context, args native.Args) (value.Value, error) {
	if err := c.AllocateEach(args[0].Fixnum(), value.PairSize); err != nil {
		return value.Void, err
	}
	start, step := args.Or(1, value.Fixnum(0)), args.Or(2, value.Fixnum(1))
	var numbers value.ListBuilder
	for i := range args.Int(0) {
		offset, err := number.Multiply(&c.Meter, value.Int(i), step)
		if err != nil {
			return value.Void, err
		}
		n, err := number.Add(&c.Meter, start, offset)
		if err := cmp.Or(err, c.Step(1)); err != nil {
			return value.Void, err
		}
		numbers.Add(n)
	}
	return numbers.List(), nil
}
