// Package builtins holds the primitives: the procedures that are written in Go.
// Each file is a family, and declares each of its primitives once.
package builtins

import "github.com/shido-scheme/shido/internal/native"

// Families gives every primitive, under the headings of the reference page.
func Families() []native.Family {
	return []native.Family{
		// Numbers

		// Data

		// Structs and exceptions

		// Text

		// Input and output

		// Syntax support
	}
}
