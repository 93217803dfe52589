package native

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
)

// maxOtherArguments keeps a message short when apply passed a long list.
const maxOtherArguments = 100

// mismatch makes the error for argument i, which is not of its type. For a few
// procedures, Racket's message goes on to the position and the other arguments.
func (p *Procedure) mismatch(t *Type, args Args, i int) *fault.Error {
	e := t.Mismatch(args, i)
	if len(args) < 2 || len(args) > maxOtherArguments {
		return e
	}
	switch p.Label {
	case "vector-ref", "vector-set!", "string-ref":
		if i == 1 {
			return e.Among("first argument", args[:1])
		}
	case "hash-ref": // without what to do for a missing key
		return e.Among("other arguments", args[1:2])
	case "hash-has-key?", "hash-set", "hash-set!", "hash-remove", "hash-remove!", "hash-keys",
		"make-list", "list-set", "take", "drop", "take-right", "drop-right", "random", "vector-append":
		return e.Among("other arguments", slices.Concat(args[:i], args[i+1:]))
	}
	return e
}
