package builtins

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var vectorMutableType = &native.Type{
	Contract: "(and/c vector? (not/c immutable?))", Noun: "a vector that can be changed (one written as #(...) cannot)",
	Test: func(v value.Value) bool { return v.Is(value.KindVector) && !v.Vector().Immutable },
}

var vectorPrimitives = []native.Primitive{
	{
		Signature: "(vector v ...)",
		Help:      "A vector of the arguments.",
		Example:   "(vector 1 2 3) => #(1 2 3)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return vectorOfItems(c, args, false)
		},
	},
	{
		Signature: "(vector-immutable v ...)",
		Help:      "A vector of the arguments that cannot be changed.",
		Example:   "(vector-immutable 1 2) => #(1 2)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return vectorOfItems(c, args, true)
		},
	},
	{
		Signature: "(make-vector n [v])", Types: native.Types{native.Index},
		Help:    "A vector of n slots, each holding v, or else 0.",
		Example: "(make-vector 3 'x) => #(x x x)",
		Fn:      vectorMake,
	},
	{
		Signature: "(vector? v)",
		Help:      "Whether v is a vector.",
		Example:   "(vector? '(1)) => #f",
		Fn:        dataTest(native.Vector.Has),
	},
	{
		Signature: "(vector-length vec)", Types: native.Types{native.Vector},
		Help:    "The number of slots in vec.",
		Example: "(vector-length #(a b)) => 2",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Int(len(args[0].Vector().Items)), nil
		},
	},
	{
		Signature: "(vector-empty? vec)", Types: native.Types{native.Vector},
		Help:    "Whether vec has no slots.",
		Example: "(vector-empty? #()) => #t",
		Fn:      dataTest(func(v value.Value) bool { return len(v.Vector().Items) == 0 }),
	},
	{
		Signature: "(vector-ref vec index)", Types: native.Types{native.Vector, native.Index},
		Help:    "The item of vec at index, counting from 0.",
		Example: "(vector-ref #(a b c) 1) => b",
		Fn:      vectorRef,
	},
	{
		Signature: "(vector-set! vec index v)", Effects: native.Mutation, Types: native.Types{vectorMutableType, native.Index},
		Help:    "Changes the item of vec at index to v.",
		Example: "(let ([v (vector 1 2)]) (vector-set! v 0 9) v) => #(9 2)",
		Fn:      vectorSet,
	},
	{
		Signature: "(vector-set*! vec index-and-v ...)", Effects: native.Mutation, Types: native.Types{vectorMutableType},
		Help:    "Changes several items, each given as an index and a value.",
		Example: "(let ([v (vector 1 2)]) (vector-set*! v 0 8 1 9) v) => #(8 9)",
		Fn:      vectorSet,
	},
	{
		Signature: "(vector-fill! vec v [start] [end])", Effects: native.Mutation, Types: native.Types{vectorMutableType, native.Any, native.Index, native.Index},
		Help:    "Puts v in every slot of vec, or in those from start up to end.",
		Example: "(let ([v (vector 1 2)]) (vector-fill! v 0) v) => #(0 0)",
		Fn:      vectorFill,
	},
	{
		Signature: "(vector->list vec [start] [end])", Types: native.Types{native.Vector, native.Index, native.Index},
		Help:    "A list of the items of vec, or of those from start up to end.",
		Example: "(vector->list #(1 2)) => (1 2)",
		Fn:      vectorToList,
	},
	{
		Signature: "(list->vector lst)", Types: native.Types{listStartType},
		Help:    "A vector of the items of lst.",
		Example: "(list->vector '(1 2)) => #(1 2)",
		Fn:      vectorFromList,
	},
	{
		Signature: "(vector->values vec [start] [end])", Types: native.Types{native.Vector, native.Index, native.Index},
		Help:    "The items of vec, as separate values.",
		Example: "(call-with-values (lambda () (vector->values #(1 2))) +) => 3",
		Fn:      vectorToValues,
	},
	{
		Signature: "(vector->immutable-vector vec)", Types: native.Types{native.Vector},
		Help:    "A vector with the items of vec that cannot be changed.",
		Example: "(immutable? (vector->immutable-vector (vector 1))) => #t",
		Fn:      vectorFreeze,
	},
	{
		Signature: "(vector-copy vec [start] [end])", Types: native.Types{native.Vector, native.Index, native.Index},
		Help:    "A new vector with the items of vec, or those from start up to end.",
		Example: "(vector-copy #(a b c) 1) => #(b c)",
		Fn:      vectorCopy,
	},
	{
		Signature: "(subvector vec start end)", Types: native.Types{native.Vector, native.Index, native.Index},
		Help:    "The textbooks' name for vector-copy of a part.",
		Example: "(subvector #(a b c) 0 2) => #(a b)",
		Fn:      vectorCopy,
	},
	{
		Signature: "(vector-copy! target at source [start] [end])", Effects: native.Mutation, Types: native.Types{vectorMutableType, native.Index, native.Vector, native.Index, native.Index},
		Help:    "Copies the items of source into target, from the index at onwards.",
		Example: "(let ([v (vector 1 2 3)]) (vector-copy! v 1 #(a b)) v) => #(1 a b)",
		Fn:      vectorCopyInto,
	},
	{
		Signature: "(vector-append vec ...)", Types: native.Types{native.Vector},
		Help:    "The items of all the vectors, in a new vector.",
		Example: "(vector-append #(1) #(2 3)) => #(1 2 3)",
		Fn:      vectorAppend,
	},
	{
		Signature: "(vector-take vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "A vector of the first n items of vec.",
		Example: "(vector-take #(a b c) 2) => #(a b)",
		Fn:      vectorCut{who: "vector-take", front: true}.run,
	},
	{
		Signature: "(vector-drop vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "A vector of all but the first n items of vec.",
		Example: "(vector-drop #(a b c) 2) => #(c)",
		Fn:      vectorCut{who: "vector-drop", back: true}.run,
	},
	{
		Signature: "(vector-split-at vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "Two values: what vector-take gives, and what vector-drop gives.",
		Example: "(call-with-values (lambda () (vector-split-at #(a b c) 1)) list) => (#(a) #(b c))",
		Fn:      vectorCut{who: "vector-split-at", front: true, back: true}.run,
	},
	{
		Signature: "(vector-take-right vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "A vector of the last n items of vec.",
		Example: "(vector-take-right #(a b c) 2) => #(b c)",
		Fn:      vectorCut{who: "vector-take-right", fromRight: true, back: true}.run,
	},
	{
		Signature: "(vector-drop-right vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "A vector of all but the last n items of vec.",
		Example: "(vector-drop-right #(a b c) 2) => #(a)",
		Fn:      vectorCut{who: "vector-drop-right", fromRight: true, front: true}.run,
	},
	{
		Signature: "(vector-split-at-right vec n)", Types: native.Types{native.Vector, native.Index},
		Help:    "Two values: what vector-drop-right gives, and what vector-take-right gives.",
		Example: "(call-with-values (lambda () (vector-split-at-right #(a b c) 1)) list) => (#(a b) #(c))",
		Fn:      vectorCut{who: "vector-split-at-right", fromRight: true, front: true, back: true}.run,
	},
	{
		Signature: "(vector-member v vec)", Types: native.Types{native.Any, native.Vector}, Compares: true,
		Help:    "The index of the first item of vec that is equal? to v, or #f.",
		Example: `(vector-member "b" #("a" "b")) => 1`,
		Fn:      vectorMember(table.ByEqual),
	},
	{
		Signature: "(vector-memv v vec)", Types: native.Types{native.Any, native.Vector},
		Help:    "Like vector-member, comparing with eqv?.",
		Example: "(vector-memv 2 #(1 2)) => 1",
		Fn:      vectorMember(table.ByEqv),
	},
	{
		Signature: "(vector-memq v vec)", Types: native.Types{native.Any, native.Vector},
		Help:    "Like vector-member, comparing with eq?.",
		Example: "(vector-memq 'c #(a b)) => #f",
		Fn:      vectorMember(table.ByEq),
	},
}

// vectorCharge pays for a vector of n slots, whose header is as big as two more.
func vectorCharge(c *native.Context, n int) error { return c.AllocateEach(int64(n)+2, value.Size) }

func vectorOfItems(c *native.Context, items []value.Value, immutable bool) (value.Value, error) {
	if err := vectorCharge(c, len(items)); err != nil {
		return value.Void, err
	}
	return (&value.Vector{Items: slices.Clone(items), Immutable: immutable}).Value(), nil
}

func vectorMake(c *native.Context, args native.Args) (value.Value, error) {
	if err := vectorCharge(c, args.Int(0)); err != nil {
		return value.Void, err
	}
	items := make([]value.Value, args.Int(0))
	if item := args.Or(1, value.Fixnum(0)); item != value.Fixnum(0) {
		for i := range items {
			items[i] = item
		}
	}
	return value.NewVector(items), nil
}

func vectorRef(_ *native.Context, args native.Args) (value.Value, error) {
	if items := args[0].Vector().Items; args.Int(1) < len(items) {
		return items[args.Int(1)], nil
	}
	return value.Void, vectorIndexError(args, 1)
}

func vectorSet(_ *native.Context, args native.Args) (value.Value, error) {
	if len(args)%2 == 0 {
		return value.Void, fault.Violation("an index has no value after it").With("index", args[len(args)-1])
	}
	items := args[0].Vector().Items
	for i := 1; i < len(args); i += 2 {
		if !native.Index.Has(args[i]) {
			return value.Void, native.Index.Mismatch(args, i)
		}
		if args.Int(i) >= len(items) {
			return value.Void, vectorIndexError(args, i)
		}
		items[args.Int(i)] = args[i+1]
	}
	return value.Void, nil
}

// vectorIndexError is for argument i, which is no index of the vector in argument 0.
func vectorIndexError(args native.Args, i int) *fault.Error {
	last := len(args[0].Vector().Items) - 1
	if last < 0 {
		return fault.Violation("index is out of range for empty vector").With("index", args[i]).With("vector", args[0]).
			Plainly("there is no index %d in ~v, which is empty", args.Int(i)).Blaming(0, args[0])
	}
	return vectorRangeError("index", args[i], args[0], last).
		Plainly("there is no index %d in ~v, whose indexes go from 0 to %d", args.Int(i), last).Blaming(0, args[0])
}

func vectorRangeError(what string, index, vec value.Value, last int) *fault.Error {
	return fault.Violation("%s is out of range", what).With(what, index).
		WithText("valid range", fmt.Sprintf("[0, %d]", last)).With("vector", vec)
}

// vectorSpan gives the slots of vec between the optional arguments i and i+1.
func vectorSpan(c *native.Context, vec value.Value, args native.Args, i int) ([]value.Value, error) {
	items := vec.Vector().Items
	start, end := args.Or(i, value.Fixnum(0)), args.Or(i+1, value.Int(len(items)))
	switch {
	case start.Fixnum() > int64(len(items)):
		return nil, vectorRangeError("starting index", start, vec, len(items))
	case end.Fixnum() > int64(len(items)):
		return nil, vectorRangeError("ending index", end, vec, len(items))
	case end.Fixnum() < start.Fixnum():
		return nil, fault.Violation("ending index is smaller than starting index").
			With("ending index", end).With("starting index", start).
			WithText("valid range", fmt.Sprintf("[0, %d]", len(items))).With("vector", vec)
	}
	items = items[start.Fixnum():end.Fixnum()]
	return items, c.Step(int64(len(items) / 4))
}

func vectorFill(c *native.Context, args native.Args) (value.Value, error) {
	items, err := vectorSpan(c, args[0], args, 2)
	if err != nil {
		return value.Void, err
	}
	for i := range items {
		items[i] = args[1]
	}
	return value.Void, nil
}

func vectorToList(c *native.Context, args native.Args) (value.Value, error) {
	items, err := vectorSpan(c, args[0], args, 1)
	if err != nil {
		return value.Void, err
	}
	return listOfItems(c, items, value.Null)
}

func vectorFromList(c *native.Context, args native.Args) (value.Value, error) {
	items, err := listItems(c, args, 0)
	return value.NewVector(items), cmp.Or(err, vectorCharge(c, 0))
}

func vectorToValues(c *native.Context, args native.Args) (value.Value, error) {
	items, err := vectorSpan(c, args[0], args, 1)
	if err := cmp.Or(err, vectorCharge(c, len(items))); err != nil {
		return value.Void, err
	}
	return value.Values(items...), nil
}

func vectorFreeze(c *native.Context, args native.Args) (value.Value, error) {
	if args[0].Vector().Immutable {
		return args[0], nil
	}
	return vectorOfItems(c, args[0].Vector().Items, true)
}

func vectorCopy(c *native.Context, args native.Args) (value.Value, error) {
	items, err := vectorSpan(c, args[0], args, 1)
	if err != nil {
		return value.Void, err
	}
	return vectorOfItems(c, items, false)
}

func vectorCopyInto(c *native.Context, args native.Args) (value.Value, error) {
	target, err := vectorSpan(c, args[0], args[:2], 1)
	if err != nil {
		return value.Void, err
	}
	source, err := vectorSpan(c, args[2], args, 3)
	if err != nil {
		return value.Void, err
	}
	if len(source) > len(target) {
		return value.Void, fault.Violation("not enough room in target vector").
			With("target length", value.Int(len(target))).With("needed length", value.Int(len(source)))
	}
	copy(target, source)
	return value.Void, nil
}

func vectorAppend(c *native.Context, args native.Args) (value.Value, error) {
	length := 0
	for _, vec := range args {
		length += len(vec.Vector().Items)
	}
	if err := vectorCharge(c, length); err != nil {
		return value.Void, err
	}
	items := make([]value.Value, 0, length)
	for _, vec := range args {
		items = append(items, vec.Vector().Items...)
	}
	return value.NewVector(items), nil
}

// A vectorCut is a listCut for vectors.
type vectorCut listCut

func (cut vectorCut) run(c *native.Context, args native.Args) (value.Value, error) {
	items, n := args[0].Vector().Items, args.Int(1)
	if n > len(items) {
		return value.Void, vectorRangeError("index", args[1], args[0], len(items)).
			Plainly("%s needs a vector of at least %d items, but ~v has %d", cut.who, n, len(items)).Blaming(0, args[0])
	}
	if cut.fromRight {
		n = len(items) - n
	}
	switch {
	case !cut.front:
		return vectorOfItems(c, items[n:], false)
	case !cut.back:
		return vectorOfItems(c, items[:n], false)
	}
	front, frontErr := vectorOfItems(c, items[:n], false)
	back, backErr := vectorOfItems(c, items[n:], false)
	return value.Values(front, back), cmp.Or(frontErr, backErr)
}

func vectorMember(by table.Comparison) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		items := args[1].Vector().Items
		if wanted := args[0]; wanted.IsFixnum() || wanted.Is(value.KindSymbol) { // only the very same is equal
			if i := slices.Index(items, wanted); i >= 0 {
				return value.Int(i), c.Step(int64(i + 1))
			}
			return value.False, c.Step(int64(len(items)))
		}
		for i, item := range items {
			same, err := by.Same(&c.Meter, args[0], item)
			if err = cmp.Or(err, c.Step(1)); same || err != nil {
				return value.Int(i), err
			}
		}
		return value.False, nil
	}
}
