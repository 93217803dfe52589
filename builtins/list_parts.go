package builtins

import (
	"fmt"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var listNonEmptyType = &native.Type{Contract: "(and/c list? (not/c empty?))", Noun: "a list that is not empty", Test: listStartsWell}

// listStartsWell looks only one pair ahead, so that first and rest take constant time.
func listStartsWell(v value.Value) bool {
	return v.IsPair() && (v.Pair().Cdr.IsPair() || v.Pair().Cdr.IsNull())
}

var listPartPrimitives = []native.Primitive{
	{
		Signature: "(first lst)", Types: native.Types{listNonEmptyType},
		Help:    "The first item of lst.",
		Example: "(first '(a b c)) => a",
		Fn:      pairCar,
	},
	{
		Signature: "(rest lst)", Types: native.Types{listNonEmptyType},
		Help:    "All of lst but its first item.",
		Example: "(rest '(a b c)) => (b c)",
		Fn:      pairCdr,
	},
	{
		Signature: "(second lst)", Types: native.Types{listStartType},
		Help:    "The second item of lst.",
		Example: "(second '(a b c)) => b",
		Fn:      listOrdinal("second", 2),
	},
	{
		Signature: "(third lst)", Types: native.Types{listStartType},
		Help:    "The third item of lst.",
		Example: "(third '(a b c)) => c",
		Fn:      listOrdinal("third", 3),
	},
	{
		Signature: "(fourth lst)", Types: native.Types{listStartType},
		Help:    "The fourth item of lst.",
		Example: "(fourth (range 1 11)) => 4",
		Fn:      listOrdinal("fourth", 4),
	},
	{
		Signature: "(fifth lst)", Types: native.Types{listStartType},
		Help:    "The fifth item of lst.",
		Example: "(fifth (range 1 11)) => 5",
		Fn:      listOrdinal("fifth", 5),
	},
	{
		Signature: "(sixth lst)", Types: native.Types{listStartType},
		Help:    "The sixth item of lst.",
		Example: "(sixth (range 1 11)) => 6",
		Fn:      listOrdinal("sixth", 6),
	},
	{
		Signature: "(seventh lst)", Types: native.Types{listStartType},
		Help:    "The seventh item of lst.",
		Example: "(seventh (range 1 11)) => 7",
		Fn:      listOrdinal("seventh", 7),
	},
	{
		Signature: "(eighth lst)", Types: native.Types{listStartType},
		Help:    "The eighth item of lst.",
		Example: "(eighth (range 1 11)) => 8",
		Fn:      listOrdinal("eighth", 8),
	},
	{
		Signature: "(ninth lst)", Types: native.Types{listStartType},
		Help:    "The ninth item of lst.",
		Example: "(ninth (range 1 11)) => 9",
		Fn:      listOrdinal("ninth", 9),
	},
	{
		Signature: "(tenth lst)", Types: native.Types{listStartType},
		Help:    "The tenth item of lst.",
		Example: "(tenth (range 1 11)) => 10",
		Fn:      listOrdinal("tenth", 10),
	},
	{
		Signature: "(last lst)", Types: native.Types{listNonEmptyType},
		Help:    "The last item of lst.",
		Example: "(last '(a b c)) => c",
		Fn:      listLast,
	},
	{
		Signature: "(last-pair lst)", Types: native.Types{native.Pair},
		Help:    "The last pair of lst.",
		Example: "(last-pair '(a b c)) => (c)",
		Fn:      listLastPair,
	},
	{
		Signature: "(list-ref lst index)", Types: native.Types{native.Any, native.Index},
		Help:    "The item of lst at index, counting from 0.",
		Example: "(list-ref '(a b c) 1) => b",
		Fn:      listRef,
	},
	{
		Signature: "(list-set lst index v)", Types: native.Types{native.Any, native.Index},
		Help:    "A list like lst, with v at index.",
		Example: "(list-set '(a b c) 1 'x) => (a x c)",
		Fn:      listSet,
	},
	{
		Signature: "(list-set! lst index v)", Effects: native.Mutation, Types: native.Types{native.Any, native.Index},
		Help:    "Changes the item of lst at index to v.",
		Example: "(let ([l (list 1 2)]) (list-set! l 0 9) l) => (9 2)",
		Fn:      listSetInPlace,
	},
	{
		Signature: "(list-tail lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "What is left of lst after its first n items.",
		Example: "(list-tail '(a b c) 1) => (b c)",
		Fn:      listTail,
	},
	{
		Signature: "(list-head lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "The textbooks' name for take.",
		Example: "(list-head '(a b c) 2) => (a b)",
		Fn:      listCut{who: "list-head", front: true}.run,
	},
	{
		Signature: "(take lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "The first n items of lst.",
		Example: "(take '(a b c) 2) => (a b)",
		Fn:      listCut{who: "take", front: true}.run,
	},
	{
		Signature: "(drop lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "What is left of lst after its first n items.",
		Example: "(drop '(a b c) 2) => (c)",
		Fn:      listCut{who: "drop", back: true}.run,
	},
	{
		Signature: "(split-at lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "Two values: what take gives, and what drop gives.",
		Example: "(call-with-values (lambda () (split-at '(a b c) 1)) list) => ((a) (b c))",
		Fn:      listCut{who: "split-at", front: true, back: true}.run,
	},
	{
		Signature: "(take-right lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "The last n items of lst.",
		Example: "(take-right '(a b c) 2) => (b c)",
		Fn:      listCut{who: "take-right", fromRight: true, back: true}.run,
	},
	{
		Signature: "(drop-right lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "All of lst but its last n items.",
		Example: "(drop-right '(a b c) 2) => (a)",
		Fn:      listCut{who: "drop-right", fromRight: true, front: true}.run,
	},
	{
		Signature: "(split-at-right lst n)", Types: native.Types{native.Any, native.Index},
		Help:    "Two values: what drop-right gives, and what take-right gives.",
		Example: "(call-with-values (lambda () (split-at-right '(a b c) 1)) list) => ((a b) (c))",
		Fn:      listCut{who: "split-at-right", fromRight: true, front: true, back: true}.run,
	},
}

// listOrdinal makes the body of second, third and so on.
func listOrdinal(who string, position int) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		rest, _, err := listSkip(c, args[0], position-1)
		switch {
		case err != nil:
			return value.Void, err
		case rest.IsPair():
			return rest.Pair().Car, nil
		case !rest.IsNull():
			return value.Void, native.List.Mismatch(args, 0)
		}
		tooFew := fault.Violation("list contains too few elements").With("list", args[0])
		return value.Void, listTooShort(tooFew, who, args[0], position)
	}
}

func listLast(c *native.Context, args native.Args) (value.Value, error) {
	last, err := listLastPair(c, args)
	if err != nil {
		return value.Void, err
	}
	if !last.Pair().Cdr.IsNull() {
		return value.Void, listNonEmptyType.Mismatch(args, 0)
	}
	return last.Pair().Car, nil
}

func listLastPair(c *native.Context, args native.Args) (value.Value, error) {
	count, err := listPairCount(c, args, 0)
	if err != nil {
		return value.Void, err
	}
	last, _, err := listSkip(c, args[0], count-1)
	return last, err
}

// listPairAt finds the pair that holds the item of argument 0 at the index in argument 1.
func listPairAt(c *native.Context, who string, args native.Args) (*value.Pair, error) {
	rest, _, err := listSkip(c, args[0], args.Int(1))
	if err != nil {
		return nil, err
	}
	if rest.IsPair() {
		return rest.Pair(), nil
	}
	tooLarge := listIndexError(args, rest)
	if length, proper := args[0].Length(); proper && length > 0 {
		return nil, tooLarge.Plainly("%s needs an index from 0 to %d for ~v, but got %d", who, length-1, args.Int(1)).Blaming(0, args[0])
	}
	return nil, listTooShort(tooLarge, who, args[0], args.Int(1)+1)
}

func listIndexError(args native.Args, end value.Value) *fault.Error {
	problem := "index reaches a non-pair"
	if end.IsNull() {
		problem = "index too large for list"
	}
	return fault.Violation("%s", problem).With("index", args[1]).With("in", args[0])
}

func listRef(c *native.Context, args native.Args) (value.Value, error) {
	pair, err := listPairAt(c, "list-ref", args)
	if err != nil {
		return value.Void, err
	}
	return pair.Car, nil
}

func listSet(c *native.Context, args native.Args) (value.Value, error) {
	pair, err := listPairAt(c, "list-set", args)
	if err != nil {
		return value.Void, err
	}
	if err := c.AllocateEach(args[1].Fixnum()+1, value.PairSize); err != nil {
		return value.Void, err
	}
	return listPrefix(args[0], args.Int(1), value.Cons(args[2], pair.Cdr)), nil
}

func listSetInPlace(c *native.Context, args native.Args) (value.Value, error) {
	pair, err := listPairAt(c, "list-set!", args)
	if err != nil {
		return value.Void, err
	}
	pair.Car = args[2]
	return value.Void, nil
}

func listTail(c *native.Context, args native.Args) (value.Value, error) {
	rest, missing, err := listSkip(c, args[0], args.Int(1))
	if err == nil && missing > 0 {
		return value.Void, listTooShort(listIndexError(args, rest), "list-tail", args[0], args.Int(1))
	}
	return rest, err
}

// A listCut cuts a list in two, and gives the front, the back or both.
type listCut struct {
	who         string
	fromRight   bool // the argument counts the items of the back
	front, back bool
}

func (cut listCut) run(c *native.Context, args native.Args) (value.Value, error) {
	n := args.Int(1)
	if cut.fromRight {
		count, err := listPairCount(c, args, 0)
		if err != nil {
			return value.Void, err
		}
		n = count - n
	}
	back, missing, err := listSkip(c, args[0], n)
	switch {
	case err != nil:
		return value.Void, err
	case missing != 0:
		expected := fmt.Sprintf("a list with at least %d elements", args.Int(1))
		tooFew := fault.Violation("contract violation").WithText("expected", expected).With("given", args[0])
		return value.Void, listTooShort(tooFew, cut.who, args[0], args.Int(1))
	case !cut.front:
		return back, nil
	}
	if err := c.AllocateEach(int64(n), value.PairSize); err != nil {
		return value.Void, err
	}
	front := listPrefix(args[0], n, value.Null)
	if cut.back {
		return value.Values(front, back), nil
	}
	return front, nil
}
