package pictures

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The pictures that the examples use.
const (
	wide = `(rectangle 40 10 "solid" "red")`
	tall = `(rectangle 10 30 "solid" "blue")`
	pair = wide + " " + tall
)

// A stacking is Overlay or Underlay.
type stacking func(first *image.Picture, offset image.Spot, second *image.Picture) *image.Picture

func overlays() []native.Primitive {
	all := append(stackings("overlay", "in front", (*image.Picture).Overlay), stackings("underlay", "behind", (*image.Picture).Underlay)...)
	return append(all, []native.Primitive{
		{
			Signature: "(beside image1 image2 more ...)", Types: native.Types{anImage},
			Help: "The images in a row, with their middles level.", Example: `(image-width (beside ` + pair + `)) => 50`,
			Fn: plain(func(a native.Args) *image.Picture { return inLine(a, image.AtMiddle, (*image.Picture).Beside) }),
		},
		{
			Signature: "(beside/align y-place image1 image2 more ...)", Types: native.Types{aYPlace, anImage},
			Help:    `The images in a row, lined up by their "top", "center", "bottom", "baseline" or "pinhole".`,
			Example: `(image-height (beside/align "top" ` + pair + `)) => 30`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				return inLine(a[1:], anchorOf(a[0]), (*image.Picture).Beside), needPinholes("y-place", a[:1], a[1:])
			}),
		},
		{
			Signature: "(above image1 image2 more ...)", Types: native.Types{anImage},
			Help: "The images in a column, with their middles in line.", Example: `(image-height (above ` + pair + `)) => 40`,
			Fn: plain(func(a native.Args) *image.Picture { return inLine(a, image.AtMiddle, (*image.Picture).Above) }),
		},
		{
			Signature: "(above/align x-place image1 image2 more ...)", Types: native.Types{anXPlace, anImage},
			Help:    `The images in a column, lined up by their "left", "center", "right" or "pinhole".`,
			Example: `(image-width (above/align "left" ` + pair + `)) => 40`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				return inLine(a[1:], anchorOf(a[0]), (*image.Picture).Above), needPinholes("x-place", a[:1], a[1:])
			}),
		},
	}...)
}

// stackings declares overlay and its kin, or underlay and its kin.
func stackings(name, where string, stack stacking) []native.Primitive {
	first := " The first is " + where + "."
	aligned := func(images native.Args, x, y image.Anchor) *image.Picture {
		return inLine(images, x, func(p *image.Picture, x image.Anchor, q *image.Picture) *image.Picture {
			return stack(p, p.At(x, y).Minus(q.At(x, y)), q)
		})
	}
	offset := func(a native.Args, x, y image.Anchor) *image.Picture {
		p, q := pictureOf(a[0]), pictureOf(a[3])
		shift := p.At(x, y).Minus(q.At(x, y)).Plus(spotOf(a[1], a[2]))
		if name == "underlay" { // here Racket keeps the pinhole of the picture in front
			return q.Overlay(image.Spot{}.Minus(shift), p)
		}
		return p.Overlay(shift, q)
	}
	return []native.Primitive{
		{
			Signature: "(" + name + " image1 image2 more ...)", Types: native.Types{anImage},
			Help: "The images in a stack, with their centres together." + first, Example: `(image-height (` + name + ` ` + pair + `)) => 30`,
			Fn: plain(func(a native.Args) *image.Picture { return aligned(a, image.AtMiddle, image.AtMiddle) }),
		},
		{
			Signature: "(" + name + "/align x-place y-place image1 image2 more ...)", Types: native.Types{anXPlace, aYPlace, anImage},
			Help:    "The images in a stack, with the named places together." + first,
			Example: `(image-width (` + name + `/align "left" "top" ` + pair + `)) => 40`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				return aligned(a[2:], anchorOf(a[0]), anchorOf(a[1])), needPinholes(eitherPlace, a[:2], a[2:])
			}),
		},
		{
			Signature: "(" + name + "/offset image1 x y image2)", Types: native.Types{anImage, aReal, aReal, anImage},
			Help:    "Two images, with the second's centre x to the right of the first's and y below it." + first,
			Example: `(image-width (` + name + `/offset ` + wide + ` 30 0 ` + tall + `)) => 55`,
			Fn:      plain(func(a native.Args) *image.Picture { return offset(a, image.AtMiddle, image.AtMiddle) }),
		},
		{
			Signature: "(" + name + "/align/offset x-place y-place image1 x y image2)",
			Types:     native.Types{anXPlace, aYPlace, anImage, aReal, aReal, anImage},
			Help:      "Two images with the named places together, and then the second moved by x and y." + first,
			Example:   `(image-width (` + name + `/align/offset "right" "top" ` + wide + ` 5 0 ` + tall + `)) => 45`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				return offset(a[2:], anchorOf(a[0]), anchorOf(a[1])), needPinholes(eitherPlace, a[:2], native.Args{a[2], a[5]})
			}),
		},
		{
			Signature: "(" + name + "/xy image1 x y image2)", Types: native.Types{anImage, aReal, aReal, anImage},
			Help:    "Two images, with the second's top left corner x to the right of the first's and y below it." + first,
			Example: `(image-height (` + name + `/xy ` + wide + ` 0 5 ` + tall + `)) => 35`,
			Fn:      plain(func(a native.Args) *image.Picture { return stack(pictureOf(a[0]), spotOf(a[1], a[2]), pictureOf(a[3])) }),
		},
		{
			Signature: "(" + name + "/pinhole image1 image2 more ...)", Types: native.Types{anImage},
			Help:    "The images in a stack, with their pinholes together. One with none uses its centre." + first,
			Example: `(image-width (` + name + `/pinhole (put-pinhole 0 0 ` + wide + `) ` + tall + `)) => 45`,
			Fn: plain(func(a native.Args) *image.Picture {
				pinned := make(native.Args, len(a))
				for i, v := range a {
					if pinned[i] = v; !pictureOf(v).HasPinhole {
						pinned[i] = centerPinhole(pictureOf(v)).Value()
					}
				}
				return aligned(pinned, image.OnPinhole, image.OnPinhole)
			}),
		},
	}
}

// inLine joins each image to all those before it.
func inLine(images native.Args, by image.Anchor, join func(*image.Picture, image.Anchor, *image.Picture) *image.Picture) *image.Picture {
	all := pictureOf(images[0])
	for _, next := range images[1:] {
		all = join(all, by, pictureOf(next))
	}
	return all
}

const eitherPlace = "x-place or y-place"

func lacksPinhole(places, images native.Args) bool {
	var needed, lacking bool
	for _, place := range places {
		needed = needed || anchorOf(place) == image.OnPinhole
	}
	for _, v := range images {
		lacking = lacking || !pictureOf(v).HasPinhole
	}
	return needed && lacking
}

func needPinholes(which string, places, images []value.Value) error {
	if lacksPinhole(places, images) {
		return fault.Violation(`when %s is 'pinhole or "pinhole", then all of the arguments must have pinholes`, which)
	}
	return nil
}
