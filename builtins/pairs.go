package builtins

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var mutablePairType = &native.Type{Contract: "mpair?", Noun: "a mutable pair, as mcons makes", Kinds: 1 << value.KindMutablePair}

var basicPairPrimitives = []native.Primitive{
	{
		Signature: "(cons a d)",
		Help:      "A pair of a and d. If d is a list, that is the list with a in front.",
		Example:   "(cons 1 '(2 3)) => (1 2 3)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Cons(args[0], args[1]), c.Allocate(value.PairSize)
		},
	},
	{
		Signature: "(car pair)", Types: native.Types{native.Pair},
		Help:    "The first part of a pair: the first item of a list.",
		Example: "(car '(1 2 3)) => 1",
		Fn:      pairCar,
	},
	{
		Signature: "(cdr pair)", Types: native.Types{native.Pair},
		Help:    "The second part of a pair: a list without its first item.",
		Example: "(cdr '(1 2 3)) => (2 3)",
		Fn:      pairCdr,
	},
	{
		Signature: "(pair? v)",
		Help:      "Whether v is a pair. Every list but the empty one is.",
		Example:   "(pair? '()) => #f",
		Fn:        dataTest(value.Value.IsPair),
	},
	{
		Signature: "(cons? v)",
		Help:      "Another name for pair?.",
		Example:   "(cons? '(1)) => #t",
		Fn:        dataTest(value.Value.IsPair),
	},
	{
		Signature: "(set-car! pair v)", Effects: native.Mutation, Types: native.Types{native.Pair},
		Help:    "Changes the first part of a pair.",
		Example: "(let ([p (cons 1 2)]) (set-car! p 9) p) => (9 . 2)",
		Fn:      pairSetCar,
	},
	{
		Signature: "(set-cdr! pair v)", Effects: native.Mutation, Types: native.Types{native.Pair},
		Help:    "Changes the second part of a pair.",
		Example: "(let ([p (cons 1 2)]) (set-cdr! p 9) p) => (1 . 9)",
		Fn:      pairSetCdr,
	},
	{
		Signature: "(mcons a d)",
		Help:      "A mutable pair, which in Racket is a type apart from the pairs of cons.",
		Example:   "(mcons 1 2) => {1 . 2}",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.MutableCons(args[0], args[1]), c.Allocate(value.PairSize)
		},
	},
	{
		Signature: "(mpair? v)",
		Help:      "Whether v was made by mcons.",
		Example:   "(mpair? (cons 1 2)) => #f",
		Fn:        dataTest(mutablePairType.Has),
	},
	{
		Signature: "(mcar pair)", Types: native.Types{mutablePairType},
		Help:    "The first part of a mutable pair.",
		Example: "(mcar (mcons 1 2)) => 1",
		Fn:      pairCar,
	},
	{
		Signature: "(mcdr pair)", Types: native.Types{mutablePairType},
		Help:    "The second part of a mutable pair.",
		Example: "(mcdr (mcons 1 2)) => 2",
		Fn:      pairCdr,
	},
	{
		Signature: "(set-mcar! pair v)", Effects: native.Mutation, Types: native.Types{mutablePairType},
		Help:    "Changes the first part of a mutable pair.",
		Example: "(let ([p (mcons 1 2)]) (set-mcar! p 9) p) => {9 . 2}",
		Fn:      pairSetCar,
	},
	{
		Signature: "(set-mcdr! pair v)", Effects: native.Mutation, Types: native.Types{mutablePairType},
		Help:    "Changes the second part of a mutable pair.",
		Example: "(let ([p (mcons 1 2)]) (set-mcdr! p 9) p) => {1 . 9}",
		Fn:      pairSetCdr,
	},
}

func pairCar(_ *native.Context, args native.Args) (value.Value, error) {
	return args[0].Pair().Car, nil
}

func pairCdr(_ *native.Context, args native.Args) (value.Value, error) {
	return args[0].Pair().Cdr, nil
}

func pairSetCar(_ *native.Context, args native.Args) (value.Value, error) {
	args[0].Pair().Car = args[1]
	return value.Void, nil
}

func pairSetCdr(_ *native.Context, args native.Args) (value.Value, error) {
	args[0].Pair().Cdr = args[1]
	return value.Void, nil
}

// pairPrimitives adds caar to cddddr to the basic ones.
func pairPrimitives() []native.Primitive {
	paths := strings.Fields(`aa ad da dd  aaa aad ada add daa dad dda ddd
		aaaa aaad aada aadd adaa adad adda addd daaa daad dada dadd ddaa ddad ddda dddd`)
	primitives := slices.Grow(slices.Clip(basicPairPrimitives), len(paths))
	for _, path := range paths {
		primitives = append(primitives, pairPath(path).primitive())
	}
	return primitives
}

// A pairPath is the letters between c and r. They are followed from right to left.
type pairPath string

func (path pairPath) name() string { return "c" + string(path) + "r" }

func (path pairPath) primitive() native.Primitive {
	meaning, sample := "pair", "x"
	for i := range path {
		meaning = "(" + path[len(path)-1-i:][:1].name() + " " + meaning + ")"
		switch {
		case path[i] == 'a':
			sample = "(" + sample + ")"
		case sample == "x":
			sample = "(_ . x)"
		default:
			sample = "(_ " + sample[1:]
		}
	}
	return native.Primitive{
		Signature: "(" + path.name() + " pair)",
		Help:      "Short for " + meaning + ".",
		Example:   "(" + path.name() + " '" + sample + ") => x",
		Fn:        path.follow,
	}
}

func (path pairPath) follow(_ *native.Context, args native.Args) (value.Value, error) {
	v := args[0]
	for i := len(path) - 1; i >= 0; i-- {
		switch {
		case !v.IsPair():
			return value.Void, path.deadEnd(args[0], path[i+1:], v)
		case path[i] == 'a':
			v = v.Pair().Car
		default:
			v = v.Pair().Cdr
		}
	}
	return v, nil
}

// deadEnd explains that the part of the path already walked led to a non-pair.
func (path pairPath) deadEnd(start value.Value, walked pairPath, found value.Value) error {
	contract := "pair?"
	for _, letter := range path[1:] {
		if letter == 'a' {
			contract = "(cons/c " + contract + " any/c)"
		} else {
			contract = "(cons/c any/c " + contract + ")"
		}
	}
	err := fault.Violation("contract violation").WithText("expected", contract).With("given", start)
	switch {
	case found.IsNull() && !strings.Contains(string(walked), "a"):
		needed := min(len(path), 1+len(path)-len(strings.TrimRight(string(path), "d")))
		return listTooShort(err, path.name(), start, needed)
	case walked == "":
		return fault.WrongType(0, start, contract, "a pair")
	}
	return err.Plainly("%s needs the %s of ~v to be a pair, but that is ~v", path.name(), walked.name()).
		Blaming(0, start).Showing(found)
}
