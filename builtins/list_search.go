package builtins

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var listSearchPrimitives = []native.Primitive{
	{
		Signature: "(member v lst [same?])", Effects: native.Calls, Types: native.Types{native.Any, native.Any, native.Callable}, Compares: true,
		Help:    "The part of lst that starts with v, or #f if v is not in it.",
		Example: "(member 2 '(1 2 3)) => (2 3)",
		Fn:      listSearch{table.ByEqual}.member,
	},
	{
		Signature: "(memv v lst)",
		Help:      "Like member, comparing with eqv?.",
		Example:   "(memv 1.5 '(1 1.5)) => (1.5)",
		Fn:        listSearch{table.ByEqv}.member,
	},
	{
		Signature: "(memq v lst)",
		Help:      "Like member, comparing with eq?.",
		Example:   "(memq 'b '(a b c)) => (b c)",
		Fn:        listSearch{table.ByEq}.member,
	},
	{
		Signature: "(assoc key pairs [same?])", Effects: native.Calls, Types: native.Types{native.Any, native.Any, native.Callable}, Compares: true,
		Help:    "The first pair in a list of pairs whose car is key, or #f.",
		Example: `(assoc "b" '(("a" . 1) ("b" . 2))) => ("b" . 2)`,
		Fn:      listSearch{table.ByEqual}.assoc,
	},
	{
		Signature: "(assv key pairs)",
		Help:      "Like assoc, comparing with eqv?.",
		Example:   "(assv 2 '((1 one) (2 two))) => (2 two)",
		Fn:        listSearch{table.ByEqv}.assoc,
	},
	{
		Signature: "(assq key pairs)",
		Help:      "Like assoc, comparing with eq?.",
		Example:   "(assq 'c '((a 1) (b 2))) => #f",
		Fn:        listSearch{table.ByEq}.assoc,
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

// A listSearch is the member or assoc family's way to compare.
type listSearch struct{ by table.Comparison }

// byIdentity reports whether == alone can find wanted, as it can a symbol or a small integer.
func (s listSearch) byIdentity(wanted value.Value) bool {
	return s.by == table.ByEq || wanted.HasIdentityOnly()
}

func (s listSearch) member(c *native.Context, args native.Args) (value.Value, error) {
	if args.Has(2) {
		return c.TailCallLibrary("%member-by", args...)
	}
	var walk listWalk
	wanted, rest, byIdentity := args[0], args[1], s.byIdentity(args[0])
	for ; rest.IsPair(); rest = walk.next(rest) {
		if item := rest.Pair().Car; item == wanted {
			return rest, c.Step(int64(walk.steps))
		} else if !byIdentity {
			if same, err := s.by.Same(&c.Meter, wanted, item); same || err != nil {
				return rest, cmp.Or(err, c.Step(int64(walk.steps)))
			}
		}
	}
	return value.False, listCheckEnd(c, "in", args, rest, walk)
}

func (s listSearch) assoc(c *native.Context, args native.Args) (value.Value, error) {
	if args.Has(2) {
		return c.TailCallLibrary("%assoc-by", args...)
	}
	var walk listWalk
	wanted, rest, byIdentity := args[0], args[1], s.byIdentity(args[0])
	for ; rest.IsPair(); rest = walk.next(rest) {
		switch item := rest.Pair().Car; {
		case !item.IsPair():
			return value.Void, cmp.Or[error](c.Step(int64(walk.steps)), listNonPairError(item, args[1]))
		case item.Pair().Car == wanted:
			return item, c.Step(int64(walk.steps))
		case !byIdentity:
			if same, err := s.by.Same(&c.Meter, wanted, item.Pair().Car); same || err != nil {
				return item, cmp.Or(err, c.Step(int64(walk.steps)))
			}
		}
	}
	return value.False, listCheckEnd(c, "", args, rest, walk)
}

// listCheckEnd charges for a search of argument 1 that found nothing, and checks that it was a list.
// The error shows the argument in a field, whose name differs among Racket's searches.
func listCheckEnd(c *native.Context, field string, args native.Args, end value.Value, walk listWalk) error {
	if err := c.Step(int64(walk.steps)); err != nil || end.IsNull() {
		return err
	}
	err := fault.Violation("not a proper list").With(field, args[1])
	err.Mismatch = &fault.Mismatch{Index: 1, Noun: "a list", Given: args[1]}
	return err
}

func listNonPairError(item, pairs value.Value) *fault.Error {
	return fault.Violation("non-pair found in list").With("non-pair", item).With("list", pairs).
		Plainly("each item of an association list must be a pair, but ~v holds ~v").Blaming(1, pairs).Showing(item)
}
