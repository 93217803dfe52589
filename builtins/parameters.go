package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var parameterPrimitives = []native.Primitive{
	{
		Signature: "(make-parameter v [guard] [name])", Effects: native.Mutation | native.Calls, Types: native.Types{native.Any, parameterGuardType, native.Symbol},
		Help:    "A procedure that gives v, or the value that parameterize has set. The guard converts each new value.",
		Example: "(let ([depth (make-parameter 0)]) (depth)) => 0",
		Fn:      makeParameter,
	},
	{
		Signature: "(parameter? v)",
		Help:      "Whether v is a parameter.",
		Example:   "(parameter? current-output-port) => #t",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(value.IsA[*value.Parameter](args[0])), nil
		},
	},
}

var parameterGuardType = &native.Type{
	Contract: "(or/c (any/c . -> . any) #f)", Noun: "a procedure or #f",
	Test: func(v value.Value) bool { return !v.IsTrue() || v.IsProcedure() },
}

func makeParameter(c *native.Context, args native.Args) (value.Value, error) {
	guard := args.Or(1, value.False)
	parameter := &value.Parameter{Label: "parameter-procedure", Default: args[0], Guard: guard}
	if args.Has(2) {
		parameter.Label = args[2].Symbol().String()
	}
	if err := c.Allocate(4 * value.Size); err != nil {
		return value.Void, err
	}
	return value.Of(parameter), nil
}
