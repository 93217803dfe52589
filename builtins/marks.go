package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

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
		Signature: "(%mark-set-frames set)", Types: native.Types{markSetType},
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if marks, _ := value.As[*fault.Marks](args[0]); marks.Frames.IsPair() {
				return marks.Frames, nil
			}
			return value.Null, nil
		},
	},
}
