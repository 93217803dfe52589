package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// levelFamilies are what the teaching languages cannot write in Scheme.
func levelFamilies() []native.Family {
	return []native.Family{{Title: "Pictures", Effects: native.Pure, Primitives: []native.Primitive{
		{
			Signature: "(image? v)", Help: "Whether v is a picture.", Example: "(image? 1) => #f",
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				return value.Bool(native.IsPicture(args[0])), nil
			},
		},
		{
			Signature: "(%misuse who index noun given message)", Types: native.Types{native.Symbol, native.Index, native.String, native.Any, native.String},
			Help: "Like %wrong-type, but a handler gets DrRacket's message.",
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				err := fault.Violation("%s", args[4].Text()).By(args[0].Symbol().String())
				err.Mismatch = &fault.Mismatch{Index: args.Int(1), Noun: args[2].Text(), Given: args[3]}
				return value.Void, err
			},
		},
		{
			Signature: "(%replace-inside! v old new)", Effects: native.Mutation,
			Help: "Puts new wherever v holds old, at any depth.",
			Fn: func(c *native.Context, args native.Args) (value.Value, error) {
				return value.Void, eachSlot(c, args[0], func(slot *value.Value) {
					if *slot == args[1] {
						*slot = args[2]
					}
				})
			},
		},
	}}}
}

// expectationFamilies serve check-expect.
func expectationFamilies() []native.Family {
	return []native.Family{{Effects: native.Pure, Primitives: []native.Primitive{{
		Signature: "(%incomparable v)", Help: "An inexact number or a function that v holds, or #f.",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			found := value.False
			err := eachSlot(c, args[0], func(slot *value.Value) {
				if found == value.False && (slot.IsProcedure() || slot.IsNumber() && !number.IsExact(*slot)) {
					found = *slot
				}
			})
			return found, err
		},
	}}}}
}

// eachSlot visits the root and every place in the containers below it, once even if they form a cycle.
func eachSlot(c *native.Context, root value.Value, visit func(*value.Value)) error {
	const bytesPerContainer = 64
	seen := map[value.Value]bool{}
	for waiting := [][]value.Value{{root}}; len(waiting) > 0; {
		slots := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if err := c.Step(1 + int64(len(slots)/8)); err != nil {
			return err
		}
		for i := range slots {
			if visit(&slots[i]); slots[i].Slots() != nil && !seen[slots[i]] {
				if err := c.Allocate(bytesPerContainer); err != nil {
					return err
				}
				seen[slots[i]], waiting = true, append(waiting, slots[i].Slots())
			}
		}
	}
	return nil
}
