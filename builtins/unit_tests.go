package builtins

import (
	"github.com/shido-scheme/shido/internal/data/differ"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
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
		Signature: "(%first-difference actual expected tolerance)", Types: native.Types{native.Any, native.Any, native.Real}, Effects: native.Pure,
		Help: "Where two values first differ, in words, or #f if that would say nothing new.",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			found, err := differ.First(&c.Meter, args[1], args[0], differ.Options{Tolerance: number.ToFloat(args[2])})
			if found == nil || err != nil {
				return value.False, c.Check() // a struct's own equality is not asked again
			}
			if remark := found.Remark(port.PrintOptions(c, printer.Print)); remark != "" {
				return value.NewString(remark), nil
			}
			return value.False, nil
		},
	},
	{
		Signature: "(%note-check! site passed?)", Types: native.Types{native.String},
		Help: "Is called as a check starts, and again if it passes.",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			tally.Of(c).Note(args[0].Text(), args[1].IsTrue())
			return value.Void, nil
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
