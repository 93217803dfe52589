package native

import "cmp"

// Effects is a set of things that a procedure may do besides giving a value or
// raising an error. Ask about it with Has.
type Effects uint8

// The effects. What makes hidden state, such as a string port or a parameter,
// counts as Mutation, so that using the thing later needs no effect of its own.
const (
	// Pure declares that there are none, where the zero Effects declares nothing.
	Pure Effects = 1 << iota
	// Calls is whatever the procedures among its arguments do.
	Calls
	// Output writes to a port.
	Output
	// Mutation changes the program's own state, which a fresh interpreter has afresh.
	Mutation
	// Control takes hold of the rest of the computation, or ends it.
	Control
	// World uses or changes what is outside the interpreter: files, input, the clock and chance.
	World

	// AnyEffect is what is assumed where nothing is declared.
	AnyEffect = Calls | Output | Mutation | Control | World
)

// Has reports whether e has any of some effects.
func (e Effects) Has(some Effects) bool { return e&some&AnyEffect != 0 }

// EffectsOf gives what one of the family's primitives may do.
func (f *Family) EffectsOf(p *Primitive) Effects { return cmp.Or(p.Effects, f.Effects, AnyEffect) }
