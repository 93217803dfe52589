package page

import "io"

// The columns that a step has on a projector and on a phone.
const (
	WideColumns   = 64
	NarrowColumns = 36
)

// Steps is an evaluation by substitution.
type Steps struct {
	Frame
	Steps []Step `json:"steps"`
}

// A Step is one expression of an evaluation.
type Step struct {
	Wide   Marked `json:"wide"`
	Narrow Marked `json:"narrow,omitzero"` // if its lines break elsewhere
	Rule   string `json:"rule"`            // that reduces the marked part
}

// Marked is a text cut around the part that is about to be reduced, which may be empty.
type Marked struct {
	Before string `json:"before"`
	Part   string `json:"part"`
	After  string `json:"after"`
}

// Write writes a page that goes forward and back through the steps.
func (s Steps) Write(w io.Writer) error {
	return write(w, s.Title, s, "mountSteps", []string{"steps.css", "steps.js"})
}
