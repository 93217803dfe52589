package pictures

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number/precise"
)

func triangles() []native.Primitive {
	const lettered = " Sides a, b and c face angles A, B and C."
	return []native.Primitive{
		{
			Signature: "(triangle side mode color)", Types: native.Types{aLength, aMode, aColorOrPen},
			Help: "A triangle with equal sides, which points up.", Example: `(image-height (triangle 40 "solid" "tan")) => 35`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Star(floatOf(a[0]), 3, 1, image.Pull{}, paint)
			}),
		},
		{
			Signature: "(right-triangle width height mode color)", Types: native.Types{aLength, aLength, aMode, aColorOrPen},
			Help: "A triangle with a right angle at the bottom left.", Example: `(image-height (right-triangle 30 40 "solid" "black")) => 40`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				width, height := image.RealOf(a[0]), image.RealOf(a[1])
				picture, _ := image.Polygon([]image.Corner{{}, {At: image.Spot{Y: height}}, {At: image.Spot{X: width, Y: height}}}, paint)
				return picture
			}),
		},
		{
			Signature: "(isosceles-triangle side angle mode color)", Types: native.Types{aLength, anAngle, aMode, aColorOrPen},
			Help: "A triangle with an angle between two equal sides.", Example: `(image-width (isosceles-triangle 50 90 "solid" "red")) => 71`,
			Fn: shape(func(a native.Args, paint image.Paint) *image.Picture {
				return image.Isosceles(floatOf(a[0]), angleOf(a[1]).Float, paint)
			}),
		},
		{
			Signature: "(triangle/sss a b c mode color)", Types: native.Types{aLength, aLength, aLength, aMode, aColorOrPen},
			Help: "A triangle from its three sides.", Example: `(image-height (triangle/sss 30 40 50 "solid" "red")) => 24`,
			Fn: painted(func(c *native.Context, args native.Args, paint image.Paint) (*image.Picture, error) {
				if x, y, z := floatOf(args[0]), floatOf(args[1]), floatOf(args[2]); 2*max(x, y, z) > (x+y+z)*(1+1e-15) {
					return nil, fault.Violation("the given side lengths will not form a triangle %s, %s, and, %s.",
						shown(c, args[0]), shown(c, args[1]), shown(c, args[2]))
				}
				return solved(fromSides(floatOf(args[0]), floatOf(args[1]), floatOf(args[2])), paint)
			}),
		},
		{
			Signature: "(triangle/ass A b c mode color)", Types: native.Types{anAngle, aLength, aLength, aMode, aColorOrPen},
			Help: "A triangle from an angle and the sides beside it." + lettered, Example: `(image-height (triangle/ass 90 40 50 "solid" "red")) => 40`,
			Fn: solving(func(angleA, b, c float64) solution { return solution{b, c, radians(angleA)} }),
		},
		{
			Signature: "(triangle/sas a B c mode color)", Types: native.Types{aLength, anAngle, aLength, aMode, aColorOrPen},
			Help: "A triangle from an angle and the sides beside it." + lettered, Example: `(image-height (triangle/sas 30 90 50 "solid" "red")) => 30`,
			Fn: solving(func(a, angleB, c float64) solution { return fromSides(a, facing(angleB, a, c), c) }),
		},
		{
			Signature: "(triangle/ssa a b C mode color)", Types: native.Types{aLength, aLength, anAngle, aMode, aColorOrPen},
			Help: "A triangle from an angle and the sides beside it." + lettered, Example: `(image-width (triangle/ssa 30 40 90 "solid" "red")) => 50`,
			Fn: solving(func(a, b, angleC float64) solution { return fromSides(a, b, facing(angleC, a, b)) }),
		},
		{
			Signature: "(triangle/aas A B c mode color)", Types: native.Types{anAngle, anAngle, aLength, aMode, aColorOrPen},
			Help: "A triangle from a side and the angles at its ends." + lettered, Example: `(image-height (triangle/aas 45 45 40 "solid" "red")) => 20`,
			Fn: solving(func(angleA, angleB, c float64) solution {
				return solution{c * sine(angleB) / sineOfRest(angleA, angleB), c, radians(angleA)}
			}),
		},
		{
			Signature: "(triangle/asa A b C mode color)", Types: native.Types{anAngle, aLength, anAngle, aMode, aColorOrPen},
			Help: "A triangle from a side and the angles at its ends." + lettered, Example: `(image-width (triangle/asa 90 40 45 "solid" "red")) => 40`,
			Fn: solving(func(angleA, b, angleC float64) solution {
				return solution{b, b * sine(angleC) / sineOfRest(angleA, angleC), radians(angleA)}
			}),
		},
		{
			Signature: "(triangle/saa a B C mode color)", Types: native.Types{aLength, anAngle, anAngle, aMode, aColorOrPen},
			Help: "A triangle from a side and the angles at its ends." + lettered, Example: `(image-width (triangle/saa 40 90 45 "solid" "red")) => 40`,
			Fn: solving(func(a, angleB, angleC float64) solution {
				sineA := sineOfRest(angleB, angleC)
				return solution{a * sine(angleB) / sineA, a * sine(angleC) / sineA, image.Radians(180 - turn(angleB) - turn(angleC))}
			}),
		},
	}
}

// A solution is two sides of a triangle, and the angle between them in radians.
type solution struct{ b, c, angleA float64 }

func solving(solve func(x, y, z float64) solution) native.Func {
	return painted(func(_ *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
		return solved(solve(floatOf(a[0]), floatOf(a[1]), floatOf(a[2])), paint)
	})
}

func solved(s solution, paint image.Paint) (*image.Picture, error) {
	if sum := s.b + s.c + s.angleA; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, fault.Violation("no triangle has these sides and angles")
	}
	return image.Triangle(s.c, s.b, s.angleA, paint), nil
}

func radians(degrees float64) float64 { return image.Radians(turn(degrees)) }
func sine(degrees float64) float64    { return precise.Sin(radians(degrees)) }

// sineOfRest gives the sine of a triangle's third angle.
func sineOfRest(first, second float64) float64 {
	return precise.Sin(image.Radians(180 - turn(first) - turn(second)))
}

// facing gives the side that faces the angle between two others.
func facing(degrees, x, y float64) float64 {
	return math.Sqrt(max(0, float64(x*x)+float64(y*y)-float64(2*x*y*precise.Cos(radians(degrees)))))
}

func fromSides(a, b, c float64) solution {
	cosine := (float64(b*b) + float64(c*c) - float64(a*a)) / (2 * b * c)
	return solution{b, c, precise.Acos(max(-1, min(cosine, 1)))}
}
