package builtins

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/order"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// interceptionPrimitives let trace and contracts stand between a procedure and its callers.
var interceptionPrimitives = []native.Primitive{
	{Signature: "(%intercept procedure receiver)", Fn: intercept},
	{
		Signature: "(%stack-depth)", Effects: native.World,
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) { return value.Int(c.Depth()), nil },
	},
}

// intercept makes a procedure with another's name and parameters. It gives the
// receiver the keywords, their values and the other arguments, as keyword-apply takes them.
func intercept(c *native.Context, args native.Args) (value.Value, error) {
	name, arity, receiver := "", value.Arity{Max: value.Many, Names: []string{"arguments"}}, args[1]
	if original := args[0].Procedure(); original != nil {
		name = original.Name()
		if arities := original.Arities(); len(arities) == 1 {
			arity = arities[0]
		}
	}
	arity.Keywords = slices.Clone(arity.Keywords)
	order.Sort(arity.Keywords, compareKeywordParameters)
	stand := native.NewProcedure(name, arity, nil, nil)
	stand.Holds = []value.Value{receiver}
	stand.Fn = func(c *native.Context, args native.Args) (value.Value, error) {
		keywords, keywordValues, positional := splitArguments(stand, args)
		if err := c.AllocateEach(int64(len(args)+len(arity.Keywords)), value.PairSize); err != nil {
			return value.Void, err
		}
		return c.TailCall(receiver, keywords, keywordValues, positional)
	}
	return stand.Value(), c.Allocate(structProcedureSize)
}
