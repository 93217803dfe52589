package native

import "github.com/shido-scheme/shido/internal/data/value"

// A Lazy is an object through which ever more can be reached as a program goes
// on: a promise, a stream, a sequence or a continuation. The machine lets go of
// an argument that holds one after its last use.
type Lazy interface {
	value.Object
	// Outlast tells it that a waiting call of the library held it at a certain
	// tidying of the stack. It reports whether it has let go of something for that.
	Outlast(tidying int) bool
}

// HoldsLazy reports whether v is a Lazy, or has one near its surface. A pair that
// ends in a procedure counts, since that is how a program makes its own streams.
func HoldsLazy(v value.Value) bool {
	return v.IsPair() && v.Pair().Cdr.Is(value.KindClosure) || holdsLazy(v, 3)
}

func holdsLazy(v value.Value, depth int) bool {
	const mostFields = 8
	var parts []value.Value
	switch {
	case v.IsPair():
		return depth > 0 && (holdsLazy(v.Pair().Car, depth-1) || holdsLazy(v.Pair().Cdr, depth-1))
	case v.Is(value.KindObject):
		return value.IsA[Lazy](v)
	case v.IsFixnum(), depth == 0:
		return false
	case v.Is(value.KindMutablePair), v.Is(value.KindBox):
		parts = v.Slots()
	case v.Is(value.KindClosure), v.Is(value.KindStruct):
		parts = v.Fields()
	}
	for _, part := range parts[:min(len(parts), mostFields)] {
		if holdsLazy(part, depth-1) {
			return true
		}
	}
	return false
}
