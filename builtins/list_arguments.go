package builtins

import (
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// listStartType looks only at a list's first pair. The primitive checks the rest
// with listLength, so that the list is walked once.
var listStartType = &native.Type{Contract: "list?", Noun: "a list", Kinds: 1<<value.KindNull | 1<<value.KindPair}

// listLength checks that argument i is a list, and charges for walking it.
func listLength(c *native.Context, args native.Args, i int) (int, error) {
	length, proper := args[i].Length()
	if err := c.Step(int64(length)); err != nil {
		return 0, err
	}
	if !proper {
		return 0, native.List.Mismatch(args, i)
	}
	return length, nil
}

// listToCopy is listLength, and charges for a copy of the list too.
func listToCopy(c *native.Context, args native.Args, i int) (int, error) {
	length, err := listLength(c, args, i)
	if err != nil {
		return 0, err
	}
	return length, c.Allocate(int64(length) * value.PairSize)
}

// listItems checks that argument i is a list, and gives its items.
func listItems(c *native.Context, args native.Args, i int) ([]value.Value, error) {
	length, err := listLength(c, args, i)
	if err != nil {
		return nil, err
	}
	if err := c.Allocate(int64(length) * value.Size); err != nil {
		return nil, err
	}
	return slices.AppendSeq(make([]value.Value, 0, length), args[i].Items()), nil
}

// listOfItems charges for a list and makes it.
func listOfItems(c *native.Context, items []value.Value, tail value.Value) (value.Value, error) {
	if err := c.AllocateEach(int64(len(items)), value.PairSize); err != nil {
		return value.Void, err
	}
	if mayPack(c) {
		return value.PackedList(items, tail), nil
	}
	return value.ListWithTail(items, tail), nil
}

// mayPack allows packed pairs only to a trusted program. Another could put an object into
// one with set-car! and drop it, and the census would not see what its neighbours keep alive.
func mayPack(c *native.Context) bool { return c.Trusted }

// listPrefix copies the first n pairs of a list that has them, on to tail.
func listPrefix(list value.Value, n int, tail value.Value) value.Value {
	var copied value.ListBuilder
	for ; n > 0; n-- {
		copied.Add(list.Pair().Car)
		list = list.Pair().Cdr
	}
	return copied.WithTail(tail)
}

// listSkip follows n cdrs, or as many as there are, and tells how many were missing.
func listSkip(c *native.Context, list value.Value, n int) (rest value.Value, missing int, err error) {
	for ; n > 0 && list.IsPair() && err == nil; n-- {
		list, err = list.Pair().Cdr, c.Step(1)
	}
	return list, n, err
}

// listPairCount counts the pairs of argument i, which may be a dotted list but not a circular one.
func listPairCount(c *native.Context, args native.Args, i int) (int, error) {
	count, proper := args[i].Length()
	if proper {
		return count, c.Step(int64(count))
	}
	end, _, err := listSkip(c, args[i], count)
	if err == nil && end.IsPair() {
		return 0, native.List.Mismatch(args, i)
	}
	return count, err
}

// listTooShort adds the plain words for a first argument with too few items.
func listTooShort(err *fault.Error, who string, list value.Value, needed int) *fault.Error {
	wanted := fmt.Sprintf("a list of at least %d items", needed)
	if needed == 1 {
		wanted = "a list of at least 1 item"
	}
	switch length, proper := list.Length(); {
	case !proper:
		err = err.Plainly("%s needs %s, but ~v is not a list", who, wanted)
	case length == 0:
		err = err.Plainly("%s needs %s, but ~v is empty", who, wanted)
	default:
		err = err.Plainly("%s needs %s, but ~v has %d", who, wanted, length)
	}
	return err.Blaming(0, list)
}
