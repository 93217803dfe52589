package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/data/value"
)

// unitTestPrimitives are what the checks need to know about the running program.
var unitTestPrimitives = []native.Primitive{
	{
		Signature: "(%call-site)", Effects: native.Pure,
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			site := c.CallSite().String()
			return value.ImmutableString(site), c.AllocateEach(int64(len(site)), value.CharSize)
		},
	},
	{
		Signature: "(%count-test! passed?)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			counts := tally.Of(c)
			if counts.Tests++; !args[0].IsTrue() {
				counts.Failures++
			}
			return value.Void, nil
		},
	},
}
