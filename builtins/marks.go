package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A token is a prompt tag or a mark's key: it has only an identity, and a name to print.
type token struct {
	value.Header
	kind value.Symbol
	name value.Value
}

// TypeName implements value.Object.
func (t *token) TypeName() string {
	if t.name.Is(value.KindSymbol) {
		return t.kind.String() + ":" + t.name.Symbol().String()
	}
	return t.kind.String()
}

// Weigh implements value.Object.
func (t *token) Weigh(c *value.Census) { c.Add(48, t.name) }

var markSetType = &native.Type{
	Contract: "continuation-mark-set?", Noun: "the result of (current-continuation-marks)",
	Test: value.IsA[*fault.Marks],
}

var markPrimitives = []native.Primitive{
	{
		Signature: "(continuation-mark-set? v)",
		Help:      "Whether v is a result of current-continuation-marks.",
		Example:   "(continuation-mark-set? 5) => #f",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(markSetType.Has(args[0])), nil
		},
	},
	{
		Signature: "(%mark-set frames)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Of(&fault.Marks{Frames: args[0]}), c.Allocate(2 * value.PairSize)
		},
	},
	{
		Signature: "(%mark-set-frames set)", Types: native.Types{markSetType},
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if marks, _ := value.As[*fault.Marks](args[0]); marks.Frames.IsPair() {
				return marks.Frames, nil
			}
			return value.Null, nil
		},
	},
	{
		Signature: "(%token kind name)", Types: native.Types{native.Symbol},
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Of(&token{kind: args[0].Symbol(), name: args[1]}), c.Allocate(48)
		},
	},
	{
		Signature: "(%token? kind v)", Types: native.Types{native.Symbol},
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			t, ok := value.As[*token](args[1])
			return value.Bool(ok && t.kind == args[0].Symbol()), nil
		},
	},
}
