package pictures

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
)

func shapes() []native.Primitive {
	return []native.Primitive{
		{
			Signature: "empty-image", Help: "The picture with no width and no height.", Example: `(image-width empty-image) => 0`,
			Fn: plain(func(native.Args) *image.Picture { return image.Empty() }),
		},
		{
			Signature: "(circle radius mode color)", Types: native.Types{aLength, aMode, aColorOrPen},
			Help: `A circle. A mode is "solid", "outline" or an opacity from 0 to 255.`, Example: `(image-width (circle 10 "solid" "red")) => 20`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				diameter := image.RealOf(a[0]).Plus(image.RealOf(a[0]))
				return image.Ellipse(diameter, diameter, paint)
			}),
		},
		{
			Signature: "(ellipse width height mode color)", Types: native.Types{aLength, aLength, aMode, aColorOrPen},
			Help: "An ellipse.", Example: `(image-height (ellipse 40 20 "outline" "blue")) => 20`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Ellipse(image.RealOf(a[0]), image.RealOf(a[1]), paint)
			}),
		},
		{
			Signature: "(wedge radius angle mode color)", Types: native.Types{aPositive, anAngle, aMode, aColorOrPen},
			Help: "A slice of a circle, which opens anticlockwise from the right.", Example: `(image-height (wedge 20 180 "solid" "gold")) => 20`,
			Fn: painted(wedge),
		},
		{
			Signature: "(square side mode color)", Types: native.Types{aLength, aMode, aColorOrPen},
			Help: "A square.", Example: `(image-height (square 30 "solid" "green")) => 30`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Rectangle(image.RealOf(a[0]), image.RealOf(a[0]), paint)
			}),
		},
		{
			Signature: "(rectangle width height mode color)", Types: native.Types{aLength, aLength, aMode, aColorOrPen},
			Help: "A rectangle.", Example: `(image-width (rectangle 40 20 "outline" "black")) => 40`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Rectangle(image.RealOf(a[0]), image.RealOf(a[1]), paint)
			}),
		},
		{
			Signature: "(rhombus side angle mode color)", Types: native.Types{aLength, anAngle, aMode, aColorOrPen},
			Help: "Four equal sides, with the angle at the top and the bottom.", Example: `(image-width (rhombus 40 60 "solid" "red")) => 40`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Rhombus(floatOf(a[0]), angleOf(a[1]).Float, paint)
			}),
		},
		{
			Signature: "(regular-polygon side count mode color)", Types: native.Types{aLength, aSideCount, aMode, aColorOrPen},
			Help: "A polygon with count equal sides.", Example: `(image-width (regular-polygon 10 6 "solid" "teal")) => 20`,
			Fn: painted(func(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
				return regular(c, a, 1, image.Pull{}, paint)
			}),
		},
		{
			Signature: "(pulled-regular-polygon side count pull angle mode color)",
			Types:     native.Types{aLength, aSideCount, aReal, anAngle, aMode, aColorOrPen},
			Help:      "A regular polygon whose corners bend its edges.", Example: `(image-width (pulled-regular-polygon 10 4 1/3 30 "solid" "teal")) => 10`,
			Fn: painted(func(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
				return regular(c, a, 1, pullOf(a[2], a[3]), paint)
			}),
		},
		{
			Signature: "(star side mode color)", Types: native.Types{aLength, aMode, aColorOrPen},
			Help: "A star with five points, each a side away from the next.", Example: `(image-width (star 40 "solid" "gold")) => 65`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Star(floatOf(a[0]), 5, 2, image.Pull{}, paint)
			}),
		},
		{
			Signature: "(star-polygon side count step mode color)", Types: native.Types{aLength, aSideCount, aStepCount, aMode, aColorOrPen},
			Help: "The star that joins every step-th corner of a regular polygon.", Example: `(image-width (star-polygon 40 7 3 "outline" "red")) => 90`,
			Fn: painted(starPolygon),
		},
		{
			Signature: "(radial-star points inner-radius outer-radius mode color)", Types: native.Types{aPointCount, aLength, aLength, aMode, aColorOrPen},
			Help: "A star whose corners lie on two circles in turn.", Example: `(image-width (radial-star 8 10 30 "solid" "orange")) => 54`,
			Fn: painted(func(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
				count, err := cornerCount(c, 2*floatOf(a[0]))
				if err != nil {
					return nil, err
				}
				return image.RadialStar(count/2, floatOf(a[1]), floatOf(a[2]), paint), nil
			}),
		},
	}
}

func wedge(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
	var needed string
	switch angle := floatOf(a[1]); {
	case angle == 0, angle == 360:
		needed = "an angle that is not " + shown(c, wholeOf(a[1]))
	case angle < 0, angle > 360:
		needed = "an angle between 0 and 360"
	default:
		return image.Wedge(floatOf(a[0]), angle, paint), nil
	}
	return nil, mismatch(c, &native.Type{Contract: needed}, a, 1)
}

// cornerCount charges for a polygon's corners.
func cornerCount(c *native.Context, corners float64) (int, error) {
	if corners > image.MaxParts {
		return 0, image.TooIntricate()
	}
	return int(corners), c.AllocateEach(int64(corners), image.CornerSize)
}

// regular takes the side and the count from the first two arguments.
func regular(c *native.Context, a native.Args, step int, pull image.Pull, paint image.Paint) (*image.Picture, error) {
	count, err := cornerCount(c, floatOf(a[1]))
	if err != nil {
		return nil, err
	}
	return image.Star(floatOf(a[0]), count, step, pull, paint), nil
}

func starPolygon(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
	count, step := floatOf(a[1]), floatOf(a[2])
	divisor := count
	for rest := step; rest > 0; {
		divisor, rest = rest, math.Mod(divisor, rest)
	}
	needed := "smaller than"
	if step < count {
		if needed = "relatively prime to"; divisor == 1 {
			return regular(c, a, int(step), image.Pull{}, paint)
		}
	}
	return nil, mismatch(c, &native.Type{Contract: "a number that is " + needed + " the side-count (" + shown(c, a[1]) + ")"}, a, 2)
}
