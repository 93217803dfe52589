package source

import (
	"cmp"
	"slices"
)

// Placeholder stands in a File's text for an Object.
const Placeholder = "\uFFFC"

// An Object is something other than text that DrRacket saved in a program.
type Object struct {
	Offset int    // of its Placeholder
	Noun   string // such as "a picture"

	// At most one of these two is set.
	PNG    string // the bytes of a pasted picture
	Shapes string // a picture that 2htdp/image made, as the S-expression that it saves

	Scale float64 // how many of the PNG's pixels make one unit: 2 from a dense screen
}

// ObjectAt gives the object whose Placeholder starts at offset.
func (f *File) ObjectAt(offset int) (object Object, found bool) {
	i, found := slices.BinarySearchFunc(f.Objects, offset, func(o Object, offset int) int { return cmp.Compare(o.Offset, offset) })
	if !found {
		return Object{}, false
	}
	return f.Objects[i], true
}
