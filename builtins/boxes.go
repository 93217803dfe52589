package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var boxMutableType = &native.Type{
	Contract: "(and/c box? (not/c immutable?))", Noun: "a box that can be changed",
	Test: func(v value.Value) bool { return v.Is(value.KindBox) && !v.Box().Immutable },
}

var boxPrimitives = []native.Primitive{
	{
		Signature: "(box v)",
		Help:      "A box: one slot that holds v and can be changed.",
		Example:   "(box 1) => #&1",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.NewBox(args[0]), c.Allocate(2 * value.Size)
		},
	},
	{
		Signature: "(box-immutable v)",
		Help:      "A box that cannot be changed.",
		Example:   "(immutable? (box-immutable 1)) => #t",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return (&value.Box{Item: args[0], Immutable: true}).Value(), c.Allocate(2 * value.Size)
		},
	},
	{
		Signature: "(box? v)",
		Help:      "Whether v is a box.",
		Example:   "(box? (box 1)) => #t",
		Fn:        dataTest(native.Box.Has),
	},
	{
		Signature: "(unbox b)", Types: native.Types{native.Box},
		Help:    "What the box holds.",
		Example: "(unbox (box 1)) => 1",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return args[0].Box().Item, nil
		},
	},
	{
		Signature: "(set-box! b v)", Effects: native.Mutation, Types: native.Types{boxMutableType},
		Help:    "Puts v in the box.",
		Example: "(let ([b (box 1)]) (set-box! b 2) (unbox b)) => 2",
		Fn:      boxSet,
	},
}

func boxSet(_ *native.Context, args native.Args) (value.Value, error) {
	args[0].Box().Item = args[1]
	return value.Void, nil
}
