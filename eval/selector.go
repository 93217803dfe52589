package eval

import "github.com/shido-scheme/shido/internal/data/value"

// A selector is a procedure that only takes pairs apart, as (define (left tree)
// (cadr tree)) does, or first in a teaching language. The loop does that in
// place of calling it, and calls it after all if there is no such part.

// A path leads to a part of some pairs. Read from the lowest bit, 0 is car and 1
// is cdr, and the highest 1 marks the end. The zero path is none.
type path uint8

// follow gives the part of v at the end of the path, or nil.
func (p path) follow(v *value.Value) *value.Value {
	for ; p > 1; p >>= 1 {
		if !v.IsPair() {
			return nil
		}
		v = at(&v.Pair().Car, register(p&1)*value.Size)
	}
	return v
}

var pathSteps = [1 << 8][]path{opCar: {0}, opCdr: {1}, opCadr: {1, 0}, opCddr: {1, 1}}

// pathOf gives the path that a procedure of one argument follows, if it is a selector.
func pathOf(code []instruction) path {
	steps, end := path(0), path(1)
	tested := false // whether the part so far was asked to be a pair, which the next step makes sure of
	for i, part := 0, argumentRegister; code[i].b == part; i++ {
		switch in := &code[i]; {
		case in.op == opIfTagged && in.c == value.KindPair.Tag():
			if tested = true; in.flag {
				i += int(in.a / instructionSize)
			}
		case pathSteps[in.op] != nil:
			for _, step := range pathSteps[in.op] {
				steps, end = steps|step*end, end<<1
			}
			part, tested = in.a, false
		case in.op == opReturn && !tested && end != 0: // the end is shifted out of a path that is too long
			return steps | end
		default:
			return 0
		}
	}
	return 0
}
