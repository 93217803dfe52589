package pictures

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

func transformations() []native.Primitive {
	return []native.Primitive{
		{
			Signature: "(rotate angle image)", Types: native.Types{anAngle, anImage},
			Help: "The image turned anticlockwise, by degrees.", Example: `(image-height (rotate 90 ` + wide + `)) => 40`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				return pictureOf(a[1]).Rotate(&c.Meter, angleOf(a[0]))
			}),
		},
		{
			Signature: "(scale factor image)", Types: native.Types{aPositive, anImage},
			Help: "The image made larger or smaller.", Example: `(image-width (scale 1/2 ` + wide + `)) => 20`,
			Fn: plain(func(a native.Args) *image.Picture {
				return pictureOf(a[1]).Scale(image.RealOf(a[0]), image.RealOf(a[0]))
			}),
		},
		{
			Signature: "(scale/xy x-factor y-factor image)", Types: native.Types{aPositive, aPositive, anImage},
			Help: "The image stretched by one factor across and another down.", Example: `(image-height (scale/xy 1 3 ` + wide + `)) => 30`,
			Fn: plain(func(a native.Args) *image.Picture {
				return pictureOf(a[2]).Scale(image.RealOf(a[0]), image.RealOf(a[1]))
			}),
		},
		{
			Signature: "(flip-horizontal image)", Types: native.Types{anImage},
			Help:    "The image with left and right exchanged. It must hold no text.",
			Example: `(equal? (flip-horizontal (beside ` + pair + `)) (beside ` + tall + ` ` + wide + `)) => #t`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				return pictureOf(a[0]).Flip(&c.Meter, true)
			}),
		},
		{
			Signature: "(flip-vertical image)", Types: native.Types{anImage},
			Help:    "The image upside down, as in a pond. It must hold no text.",
			Example: `(equal? (flip-vertical (above ` + pair + `)) (above ` + tall + ` ` + wide + `)) => #t`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				return pictureOf(a[0]).Flip(&c.Meter, false)
			}),
		},
		{
			Signature: "(crop x y width height image)", Types: native.Types{aReal, aReal, aLength, aLength, anImage},
			Help: "The part of the image in a rectangle whose top left corner is at x and y.", Example: `(image-width (crop 5 0 15 10 ` + wide + `)) => 15`,
			Fn: plain(func(a native.Args) *image.Picture {
				return pictureOf(a[4]).Crop(spotOf(a[0], a[1]), image.RealOf(a[2]), image.RealOf(a[3]))
			}),
		},
		{
			Signature: "(crop/align x-place y-place width height image)", Types: native.Types{anXPlace, aYPlace, aLength, aLength, anImage},
			Help:    "The part of the image in a rectangle that shares the named place with it.",
			Example: `(image-width (crop/align "right" "top" 15 10 ` + wide + `)) => 15`,
			Fn: drawing(func(_ *native.Context, a native.Args) (*image.Picture, error) {
				x, y, p := anchorOf(a[0]), anchorOf(a[1]), pictureOf(a[4])
				if x == image.OnPinhole || y == image.OnPinhole {
					return nil, fault.Violation("the rectangle to keep has no pinhole to line up")
				}
				kept := image.Rectangle(image.RealOf(a[2]), image.RealOf(a[3]), image.Paint{})
				return p.Crop(p.At(x, y).Minus(kept.At(x, y)), kept.Width, kept.Height), nil
			}),
		},
		{
			Signature: "(frame image)", Types: native.Types{anImage},
			Help: "The image with a black line inside its edge.", Example: `(equal? (frame (square 9 "solid" "white")) (empty-scene 9 9)) => #t`,
			Fn: plain(func(a native.Args) *image.Picture { return pictureOf(a[0]).Frame(black) }),
		},
		{
			Signature: "(color-frame color image)", Types: native.Types{aColorOrPen, anImage},
			Help: "The image with a coloured line inside its edge.", Example: `(image-width (color-frame "green" ` + wide + `)) => 40`,
			Fn: plain(func(a native.Args) *image.Picture { return pictureOf(a[1]).Frame(colorOf(a[0])) }),
		},
	}
}

func measures() []native.Primitive {
	return []native.Primitive{
		{
			Signature: "(image-width image)", Types: native.Types{anImage}, Help: "The image's width, to the nearest pixel.",
			Example: `(image-width ` + wide + `) => 40`, Fn: measure(func(p *image.Picture) image.Real { return p.Width }),
		},
		{
			Signature: "(image-height image)", Types: native.Types{anImage}, Help: "The image's height, to the nearest pixel.",
			Example: `(image-height ` + wide + `) => 10`, Fn: measure(func(p *image.Picture) image.Real { return p.Height }),
		},
		{
			Signature: "(image-baseline image)", Types: native.Types{anImage}, Help: "How far below the top the line lies on which the image's text stands.",
			Example: `(image-baseline (text "Hello" 20 "black")) => 19`, Fn: measure(func(p *image.Picture) image.Real { return p.Baseline }),
		},
		{
			Signature: "(center-pinhole image)", Types: native.Types{anImage},
			Help: "The image with a pinhole at its centre.", Example: `(pinhole-x (center-pinhole ` + wide + `)) => 20`,
			Fn: plain(func(a native.Args) *image.Picture { return centerPinhole(pictureOf(a[0])) }),
		},
		{
			Signature: "(put-pinhole x y image)", Types: native.Types{aReal, aReal, anImage},
			Help: "The image with a pinhole, a spot that other images can line up with.", Example: `(pinhole-y (put-pinhole 1 2 ` + wide + `)) => 2`,
			Fn: plain(func(a native.Args) *image.Picture { return pictureOf(a[2]).WithPinhole(spotOf(a[0], a[1])) }),
		},
		{
			Signature: "(clear-pinhole image)", Types: native.Types{anImage},
			Help: "The image with no pinhole.", Example: `(pinhole-x (clear-pinhole (center-pinhole ` + wide + `))) => #f`,
			Fn: plain(func(a native.Args) *image.Picture { return pictureOf(a[0]).WithoutPinhole() }),
		},
		{
			Signature: "(pinhole-x image)", Types: native.Types{anImage}, Help: "How far the pinhole is from the left, or #f if there is none.",
			Example: `(pinhole-x (put-pinhole 1 2 ` + wide + `)) => 1`, Fn: pinhole(func(s image.Spot) image.Real { return s.X }),
		},
		{
			Signature: "(pinhole-y image)", Types: native.Types{anImage}, Help: "How far the pinhole is from the top, or #f if there is none.",
			Example: `(pinhole-y ` + wide + `) => #f`, Fn: pinhole(func(s image.Spot) image.Real { return s.Y }),
		},
	}
}

func centerPinhole(p *image.Picture) *image.Picture {
	return p.WithPinhole(p.Center())
}

func measure(of func(*image.Picture) image.Real) native.Func {
	return func(_ *native.Context, a native.Args) (value.Value, error) {
		pixels, finite := number.ToExact(value.Float(of(pictureOf(a[0])).Round()))
		if !finite {
			return value.Void, fault.Violation("the picture is too large to measure")
		}
		return pixels, nil
	}
}

func pinhole(coordinate func(image.Spot) image.Real) native.Func {
	return func(_ *native.Context, a native.Args) (value.Value, error) {
		if p := pictureOf(a[0]); p.HasPinhole {
			return coordinate(p.Pinhole).Value(), nil
		}
		return value.False, nil
	}
}
