package pictures

import (
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
)

func canvases() []native.Primitive {
	return []native.Primitive{{
		Signature: "(%paste image x y across-x across-y down-x down-y canvas)",
		Types:     native.Types{anImage, aReal, aReal, aReal, aReal, aReal, aReal, anImage},
		Help:      "The canvas with the image stretched over it, from a top left corner along two edges.",
		Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
			return pictureOf(a[0]).Paste(&c.Meter, spotOf(a[1], a[2]), spotOf(a[3], a[4]), spotOf(a[5], a[6]), pictureOf(a[7]))
		}),
	}}
}
