package builtins

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/native"
	"github.com/shido-scheme/shido/internal/value"
)

// interceptionPrimitives let trace and contracts stand between a procedure and its callers.
var interceptionPrimitives = []native.Primitive{
	{Signature: "(%intercept procedure receiver)", Fn: intercept},
	{
		Signature: "(%stack-depth)",
		Fn:        func(c *native.Context, _ native.Args) (value.Value, error) { return value.Int(c.Depth()), nil },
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
	arity.Keywords = slices.SortedFunc(slices.Values(arity.Keywords), func(a, b value.KeywordParameter) int {
		return strings.Compare(a.Name.String(), b.Name.String())
	})
	stand := native.NewProcedure(name, arity, nil, nil)
	firstKeyword := stand.Fixed - len(arity.Keywords)
	stand.Holds = []value.Value{receiver}
	stand.Fn = func(c *native.Context, args native.Args) (value.Value, error) {
		var keywords, keywordValues, positional value.ListBuilder
		for i, arg := range args {
			switch {
			case arg.IsAbsent():
			case firstKeyword <= i && i < stand.Fixed:
				keywords.Add(arity.Keywords[i-firstKeyword].Name.Keyword())
				keywordValues.Add(arg)
			default:
				positional.Add(arg)
			}
		}
		if err := c.AllocateEach(int64(len(args)+len(arity.Keywords)), value.PairSize); err != nil {
			return value.Void, err
		}
		return c.TailCall(receiver, keywords.List(), keywordValues.List(), positional.List())
	}
	return stand.Value(), c.Allocate(structProcedureSize)
}
