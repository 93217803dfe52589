package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// structMethodPrimitives finish a struct type that was just made, and give it back.
var structMethodPrimitives = []native.Primitive{
	{
		Signature: "(%set-struct-writer! type write)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			c.HasWriters = true
			value.Unwrap[value.StructType](args[0]).Writer = &value.Method{Procedure: args[1], Caller: c}
			return args[0], nil
		},
	},
	{
		Signature: "(%set-struct-quotable! type when)",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			value.Unwrap[value.StructType](args[0]).Unquotable = args[1] == value.Intern("never").Value()
			return args[0], nil
		},
	},
	{
		Signature: "(%set-struct-sequence! type sequence-of)", Types: native.Types{native.Any, native.Callable},
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			value.Unwrap[value.StructType](args[0]).Sequence = args[1]
			return args[0], nil
		},
	},
	{
		Signature: "(%struct-sequence-of v)", Effects: native.Pure,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if args[0].Is(value.KindStruct) && args[0].StructType().Sequence.IsProcedure() {
				return args[0].StructType().Sequence, nil
			}
			return value.False, nil
		},
	},
	{
		Signature: "(%set-struct-equality! type same? code-of)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			c.HasEqualities = true
			t := value.Unwrap[value.StructType](args[0])
			t.Equal, t.Hash = &value.Method{Procedure: args[1], Caller: c}, &value.Method{Procedure: args[2], Caller: c}
			return args[0], nil
		},
	},
}
