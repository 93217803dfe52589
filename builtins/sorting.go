package builtins

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// sortingPrimitives serve the prelude's sort.
var sortingPrimitives = []native.Primitive{
	{
		Signature: "(%sort-fixnums! vec descending?)", Effects: native.Mutation, Types: native.Types{vectorMutableType},
		Help: "Sorts vec and gives #t if it holds only small integers; otherwise gives #f.",
		Fn:   sortFixnums,
	},
}

func sortFixnums(c *native.Context, args native.Args) (value.Value, error) {
	items := args[0].Vector().Items
	if slices.ContainsFunc(items, func(v value.Value) bool { return !v.IsFixnum() }) {
		return value.False, nil
	}
	if err := cmp.Or(c.AllocateEach(int64(len(items)), 8), c.Step(4*int64(len(items)))); err != nil {
		return value.Void, err
	}
	numbers := make([]int64, len(items))
	for i, item := range items {
		numbers[i] = item.Fixnum()
	}
	if slices.Sort(numbers); args[1].IsTrue() {
		slices.Reverse(numbers)
	}
	for i, n := range numbers {
		items[i] = value.Fixnum(n)
	}
	return value.True, nil
}
