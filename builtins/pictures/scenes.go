package pictures

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
)

var (
	black = image.Color{A: 255}
	white = image.Color{R: 255, G: 255, B: 255, A: 255}
)

func scenes() []native.Primitive {
	const scene = "(empty-scene 100 60)"
	return []native.Primitive{
		{
			Signature: "(empty-scene width height [color])", Types: native.Types{aLength, aLength, aColorOrPen},
			Help: "A white or coloured rectangle with a black edge, to place images in.", Example: `(image-width ` + scene + `) => 100`,
			Fn: plain(func(a native.Args) *image.Picture {
				ground := white
				if a.Has(2) {
					ground = colorOf(a[2])
				}
				return image.Rectangle(image.RealOf(a[0]), image.RealOf(a[1]), image.Paint{Color: ground}).Frame(black)
			}),
		},
		{
			Signature: "(place-image image x y scene)", Types: native.Types{anImage, aReal, aReal, anImage},
			Help:    "The scene with the image's centre at x from its left and y from its top. What sticks out is cut off.",
			Example: `(image-width (place-image ` + wide + ` 95 20 ` + scene + `)) => 100`,
			Fn: plain(func(a native.Args) *image.Picture {
				return place(pictureOf(a[0]), spotOf(a[1], a[2]), image.AtMiddle, image.AtMiddle, pictureOf(a[3]))
			}),
		},
		{
			Signature: "(place-image/align image x y x-place y-place scene)", Types: native.Types{anImage, aReal, aReal, anXPlace, aYPlace, anImage},
			Help:    "Like place-image, with the named place of the image at x and y.",
			Example: `(equal? (place-image/align ` + wide + ` 0 0 "left" "top" ` + scene + `) (place-image ` + wide + ` 20 5 ` + scene + `)) => #t`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				if lacksPinhole(a[3:5], a[:1]) {
					return nil, fault.Violation(`when x-place or y-place is 'pinhole or "pinhole", the the first image argument must have a pinhole`).
						Plainly("the image has no pinhole to be placed by")
				}
				return place(pictureOf(a[0]), spotOf(a[1], a[2]), anchorOf(a[3]), anchorOf(a[4]), pictureOf(a[5])), nil
			}),
		},
		{
			Signature: "(put-image image x y scene)", Types: native.Types{anImage, aReal, aReal, anImage},
			Help:    "Like place-image, with y counted up from the bottom.",
			Example: `(equal? (put-image ` + wide + ` 20 5 ` + scene + `) (place-image ` + wide + ` 20 55 ` + scene + `)) => #t`,
			Fn: plain(func(a native.Args) *image.Picture {
				at, scene := spotOf(a[1], a[2]), pictureOf(a[3])
				at.Y = image.Exact(scene.Height.Round()).Minus(at.Y)
				return place(pictureOf(a[0]), at, image.AtMiddle, image.AtMiddle, scene)
			}),
		},
		{
			Signature: "(place-images images posns scene)", Types: native.Types{anImageList, aPosnList, anImage},
			Help: "The scene with each image at its posn, the first in front.", Example: `(image-width (place-images '() '() ` + scene + `)) => 100`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				return placeAll(c, a, image.AtMiddle, image.AtMiddle)
			}),
		},
		{
			Signature: "(place-images/align images posns x-place y-place scene)", Types: native.Types{anImageList, aPosnList, anXPlace, aYPlace, anImage},
			Help:    "Like place-images, with the named place of each image at its posn.",
			Example: `(image-width (place-images/align '() '() "left" "top" ` + scene + `)) => 100`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				if err := needPinholes(eitherPlace, a[2:4], slices.Collect(a[0].Items())); err != nil {
					return nil, err
				}
				return placeAll(c, a, anchorOf(a[2]), anchorOf(a[3]))
			}),
		},
	}
}

func place(p *image.Picture, at image.Spot, x, y image.Anchor, scene *image.Picture) *image.Picture {
	return p.PlaceIn(at.Minus(p.At(x, y)), scene)
}

func placeAll(c *native.Context, a native.Args, x, y image.Anchor) (*image.Picture, error) {
	posns, err := cornersIn(c, a, 1)
	if err != nil {
		return nil, err
	}
	images, scene := slices.Collect(a[0].Items()), pictureOf(a[len(a)-1])
	if len(images) != len(posns) {
		return nil, fault.Violation("expected images and posns arguments to have the same length")
	}
	for i, v := range slices.Backward(images) {
		scene = place(pictureOf(v), posns[i].At, x, y, scene)
	}
	return scene, c.AllocateEach(int64(len(images)), image.Size)
}
