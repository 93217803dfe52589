package builtins

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/fault"
	"github.com/shido-scheme/shido/internal/native"
	"github.com/shido-scheme/shido/internal/table"
	"github.com/shido-scheme/shido/internal/value"
)

var listSearchPrimitives = []native.Primitive{
	{
		Signature: "(member v lst [same?])", Types: native.Types{native.Any, native.Any, native.Callable},
		Help:    "The part of lst that starts with v, or #f if v is not in it.",
		Example: "(member 2 '(1 2 3)) => (2 3)",
		Fn:      listMember(table.ByEqual),
	},
	{
		Signature: "(memv v lst)",
		Help:      "Like member, comparing with eqv?.",
		Example:   "(memv 1.5 '(1 1.5)) => (1.5)",
		Fn:        listMember(table.ByEqv),
	},
	{
		Signature: "(memq v lst)",
		Help:      "Like member, comparing with eq?.",
		Example:   "(memq 'b '(a b c)) => (b c)",
		Fn:        listMember(table.ByEq),
	},
	{
		Signature: "(assoc key pairs [same?])", Types: native.Types{native.Any, native.Any, native.Callable},
		Help:    "The first pair in a list of pairs whose car is key, or #f.",
		Example: `(assoc "b" '(("a" . 1) ("b" . 2))) => ("b" . 2)`,
		Fn:      listAssoc(table.ByEqual),
	},
	{
		Signature: "(assv key pairs)",
		Help:      "Like assoc, comparing with eqv?.",
		Example:   "(assv 2 '((1 one) (2 two))) => (2 two)",
		Fn:        listAssoc(table.ByEqv),
	},
	{
		Signature: "(assq key pairs)",
		Help:      "Like assoc, comparing with eq?.",
		Example:   "(assq 'c '((a 1) (b 2))) => #f",
		Fn:        listAssoc(table.ByEq),
	},
	{
		Signature: "(%not-a-pair who item pairs)", Types: native.Types{native.Symbol},
		Help: "Raises the error for an item of an association list that is not a pair.",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Void, listNonPairError(args[1], args[2]).By(args[0].Symbol().String())
		},
	},
}

// A listWalk notices when a walk along a list has gone round a circle.
type listWalk struct {
	mark  value.Value
	steps int
}

// next gives the cdr of a pair, or #f if the walk has been there before.
func (w *listWalk) next(pair value.Value) value.Value {
	if w.steps++; w.steps&(w.steps-1) == 0 {
		w.mark = pair
	}
	if rest := pair.Pair().Cdr; rest != w.mark {
		return rest
	}
	return value.False
}

func listMember(by table.Comparison) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		if args.Has(2) {
			return c.TailCallLibrary("%member-by", args...)
		}
		var walk listWalk
		rest := args[1]
		for ; rest.IsPair(); rest = walk.next(rest) {
			if same, err := by.Same(&c.Meter, args[0], rest.Pair().Car); same || err != nil {
				return rest, cmp.Or(err, c.Step(int64(walk.steps)))
			}
		}
		return value.False, listCheckEnd(c, args, rest, walk)
	}
}

func listAssoc(by table.Comparison) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		if args.Has(2) {
			return c.TailCallLibrary("%assoc-by", args...)
		}
		var walk listWalk
		rest := args[1]
		for ; rest.IsPair(); rest = walk.next(rest) {
			item := rest.Pair().Car
			if !item.IsPair() {
				return value.Void, cmp.Or[error](c.Step(int64(walk.steps)), listNonPairError(item, args[1]))
			}
			if same, err := by.Same(&c.Meter, args[0], item.Pair().Car); same || err != nil {
				return item, cmp.Or(err, c.Step(int64(walk.steps)))
			}
		}
		return value.False, listCheckEnd(c, args, rest, walk)
	}
}

// listCheckEnd charges for a search of argument 1 that found nothing, and checks that it was a list.
func listCheckEnd(c *native.Context, args native.Args, end value.Value, walk listWalk) error {
	if err := c.Step(int64(walk.steps)); err != nil || end.IsNull() {
		return err
	}
	err := fault.Violation("not a proper list").With("in", args[1])
	err.Mismatch = &fault.Mismatch{Index: 1, Noun: "a list", Given: args[1]}
	return err
}

func listNonPairError(item, pairs value.Value) *fault.Error {
	return fault.Violation("non-pair found in list").With("non-pair", item).With("list", pairs).
		Plainly("each item of an association list must be a pair, but ~v holds ~v").Blaming(1, pairs).Showing(item)
}
