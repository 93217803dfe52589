package native

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A PictureKit is the Go side of the libraries that draw.
type PictureKit interface {
	// Library gives the primitives of one of them.
	Library(path string) []Family
	// Pasted gives the value of a picture that DrRacket saved in a program.
	Pasted(object source.Object) (picture value.Value, ok bool)
}

// Pictures is nil unless the binary imports builtins/pictures, which sets it as
// it is initialised. Fonts and codecs are large, so an embedder must ask for them.
var Pictures PictureKit

// IsPicture reports whether v is a picture, without linking their package.
func IsPicture(v value.Value) bool {
	return v.Is(value.KindObject) && v.Object().TypeName() == "image"
}
