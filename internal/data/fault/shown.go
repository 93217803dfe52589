package fault

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A Shown is a value that takes the place of a ~v in an Error's Plain.
type Shown struct {
	Value value.Value
	// Argument is the index of the argument that has this value, or NoArgument.
	// It lets a report use the name that the user gave it.
	Argument int
}

// NoArgument marks a Shown that is not one of the call's arguments.
const NoArgument = -1

// Showing supplies the value for the next ~v in Plain.
func (e *Error) Showing(v value.Value) *Error { return e.Blaming(NoArgument, v) }

// Blaming is Showing for the argument at fault, counted from 0.
func (e *Error) Blaming(argument int, v value.Value) *Error {
	e.Shown = append(e.Shown, Shown{v, argument})
	return e
}

// PlainText gives Plain with its values filled in by show.
func (e *Error) PlainText(show func(Shown) string) string {
	var text strings.Builder
	for i, piece := range strings.SplitN(e.Plain, "~v", len(e.Shown)+1) {
		if i > 0 {
			text.WriteString(show(e.Shown[i-1]))
		}
		text.WriteString(piece)
	}
	return text.String()
}
