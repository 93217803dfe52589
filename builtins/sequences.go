package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// sequencePrimitives are what for loops need at run time.
var sequencePrimitives = []native.Primitive{
	{
		Signature: "(%sequence start is-stream?)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Of(&sequence{start: args[0], isStream: args[1].IsTrue()}), c.Allocate(sequenceSize)
		},
	},
	{
		Signature: "(%made-sequence? v)",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(value.IsA[*sequence](args[0])), nil
		},
	},
	{Signature: "(%sequence-source v names)", Fn: sequenceSource},
	{Signature: "(%sequence-end source)", Fn: sequenceEnd},
	{Signature: "(%sequence-start source)", Fn: sequenceStart},
	{Signature: "(%sequence-item source position)", Fn: sequenceItem},
	{Signature: "(%sequence-more? position end)", Fn: sequenceHasMore},
	{Signature: "(%sequence-next position)", Fn: sequenceNext},
	{
		Signature: "(%not-a-sequence v names)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Void, fault.Violation("expected a sequence for %s, got something else: %s",
				writeInError(args[1]), showInError(c, args[0])).By("for").
				Plainly("for needs something to go through, such as a list or a number of turns, but got ~v").Showing(args[0])
		},
	},
	{
		Signature: "(%check-bound who v)",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if !native.Real.Has(args[1]) {
				return value.Void, raisedBy(args, native.Real.Mismatch(args, 1))
			}
			return args[1], nil
		},
	},
	{Signature: "(%check-in-list v)", Fn: checkInList},
	{Signature: "(%check-in-naturals [v])", Fn: sequenceCheck("in-naturals", numberNatural)},
	{Signature: "(%check-in-vector v)", Fn: sequenceCheck("in-vector", native.Vector)},
	{Signature: "(%check-in-string v)", Fn: sequenceCheck("in-string", native.String)},
	{Signature: "(%check-in-bytes v)", Fn: sequenceCheck("in-bytes", native.Bytes)},
	{Signature: "(%check-in-stream v)", Fn: sequenceCheck("in-stream", &native.Type{Contract: "stream?", Noun: "a stream", Test: startsStream})},
}

// A sequence is what in-range and its kin give outside a for clause.
type sequence struct {
	value.Header
	start    value.Value // a list of the items, or a thunk that gives a new stream of them
	isStream bool        // only with a thunk
}

const sequenceSize = 48

// TypeName implements value.Object.
func (s *sequence) TypeName() string {
	if s.isStream {
		return "stream"
	}
	return "sequence"
}

// Weigh implements value.Object.
func (s *sequence) Weigh(c *value.Census) { c.Add(sequenceSize, s.start) }

// Outlast implements native.Lazy.
func (*sequence) Outlast(int) bool { return false }

// sequenceCheck makes a primitive that gives back its argument, if it has the type.
func sequenceCheck(who string, t *native.Type) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		v := args.Or(0, value.Fixnum(0))
		if !t.Has(v) {
			return value.Void, fault.WrongType(0, v, t.Contract, t.Noun).By(who)
		}
		return v, nil
	}
}

func checkInList(c *native.Context, args native.Args) (value.Value, error) {
	length, proper := args[0].Length()
	if !proper {
		return value.Void, native.List.Mismatch(args, 0).By("in-list")
	}
	return args[0], c.Step(int64(length))
}

// sequenceSource gives what a loop can walk: a list, a count, a vector, a
// string, bytes, a lazy stream, or a sequence with a thunk.
func sequenceSource(c *native.Context, args native.Args) (value.Value, error) {
	v := args[0]
	if length, proper := v.Length(); proper {
		return v, c.Step(int64(length))
	}
	if s, ok := value.As[*sequence](v); ok {
		if s.start.IsProcedure() {
			return v, nil
		}
		return s.start, checkItemsFit(s.start, args[1])
	}
	if isNatural(v) || v.Is(value.KindVector) || v.Is(value.KindString) || v.Is(value.KindBytes) || isLazyStream(v) {
		return v, nil
	}
	return c.TailCallLibrary("%other-sequence-source", args...)
}

// checkItemsFit refuses one name for items of several values, so that the loop need not look at each.
func checkItemsFit(items, names value.Value) error {
	if !names.Is(value.KindSymbol) || !items.IsPair() || !items.Pair().Car.Is(value.KindValues) {
		return nil
	}
	count := len(items.Pair().Car.Results())
	return fault.New(fault.Arity, "result arity mismatch;\n expected number of values not received").By("for").
		With("expected", value.Int(1)).With("received", value.Int(count)).
		Plainly("each item of this sequence is %d values, so it needs as many names, as in [(key value) table]", count)
}

func sequenceEnd(_ *native.Context, args native.Args) (value.Value, error) {
	switch source := args[0]; source.Kind() {
	case value.KindNull, value.KindPair:
		return value.Null, nil
	case value.KindVector:
		return value.Int(len(source.Vector().Items)), nil
	case value.KindString:
		return value.Int(len(source.Str().Runes)), nil
	case value.KindBytes:
		return value.Int(len(source.Bytes().Data)), nil
	case value.KindObject:
		return value.False, nil
	default:
		return source, nil
	}
}

func sequenceStart(c *native.Context, args native.Args) (value.Value, error) {
	source := args[0]
	if s, ok := value.As[*sequence](source); ok {
		return c.TailCall(s.start)
	}
	if source.IsPair() || source.IsNull() || source.Is(value.KindObject) {
		return source, nil
	}
	return value.Fixnum(0), nil
}

// A position is the rest of a list, or an index.
func sequenceHasMore(_ *native.Context, args native.Args) (value.Value, error) {
	position, end := args[0], args[1]
	if end.IsNull() {
		return value.Bool(position.IsPair()), nil
	}
	return value.Bool(!end.IsFixnum() || position.Fixnum() < end.Fixnum()), nil
}

func sequenceNext(_ *native.Context, args native.Args) (value.Value, error) {
	if args[0].IsPair() {
		return args[0].Pair().Cdr, nil
	}
	return value.Int(args.Int(0) + 1), nil
}

func sequenceItem(_ *native.Context, args native.Args) (value.Value, error) {
	if args[1].IsPair() {
		return args[1].Pair().Car, nil
	}
	switch source, index := args[0], args.Int(1); source.Kind() {
	case value.KindVector:
		return source.Vector().Items[index], nil
	case value.KindString:
		return value.Char(source.Str().Runes[index]), nil
	case value.KindBytes:
		return value.Int(int(source.Bytes().Data[index])), nil
	default:
		return args[1], nil
	}
}
