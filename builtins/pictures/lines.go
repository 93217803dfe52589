package pictures

import (
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

func lines() []native.Primitive {
	const (
		curveEnds = " x1 y1 angle1 pull1 x2 y2 angle2 pull2 color)"
		corners   = `(list (make-pulled-point 0 0 0 0 0 0) (make-pulled-point 0 0 40 0 0 0) (make-pulled-point 0 0 0 30 0 0))`
	)
	lineTypes := native.Types{anImage, aReal, aReal, aReal, aReal, aColorOrPen}
	curveTypes := func(last *native.Type) native.Types {
		return native.Types{anImage, aReal, aReal, anAngle, aReal, aReal, aReal, anAngle, aReal, last}
	}
	return []native.Primitive{
		{
			Signature: "(line x y color)", Types: native.Types{aReal, aReal, aColorOrPen},
			Help: "A line that goes x to the right and y down.", Example: `(image-width (line 30 20 "black")) => 31`,
			Fn: plain(func(a native.Args) *image.Picture {
				return image.Straight(image.Spot{}, spotOf(a[0], a[1]), outlineOf(a[2])).Alone()
			}),
		},
		{
			Signature: "(add-line image x1 y1 x2 y2 color)", Types: lineTypes,
			Help: "The image with a line over it, and larger if the line needs room.", Example: `(image-width (add-line empty-image 0 0 30 20 "red")) => 30`,
			Fn: plain(func(a native.Args) *image.Picture { return straight(a).AddTo(pictureOf(a[0])) }),
		},
		{
			Signature: "(scene+line scene x1 y1 x2 y2 color)", Types: lineTypes,
			Help: "The scene with as much of a line as fits in it.", Example: `(image-width (scene+line (empty-scene 20 20) 0 0 90 90 "red")) => 20`,
			Fn: plain(func(a native.Args) *image.Picture { return straight(a).DrawIn(pictureOf(a[0])) }),
		},
		{
			Signature: "(add-curve image" + curveEnds, Types: curveTypes(aColorOrPen),
			Help:    "The image with a curve over it. The curve passes each end at its angle, and a larger pull keeps it there longer.",
			Example: `(image-height (add-curve empty-image 0 0 0 1 30 40 0 1 "red")) => 41`,
			Fn:      curving(image.Line.AddTo, true),
		},
		{
			Signature: "(add-solid-curve image" + curveEnds, Types: curveTypes(aColor),
			Help:    "Like add-curve, but fills the space between the curve and a line through its ends.",
			Example: `(image-width (add-solid-curve empty-image 0 0 90 1 30 40 90 1 "red")) => 31`,
			Fn:      curving(image.Line.AddTo, false),
		},
		{
			Signature: "(scene+curve scene" + curveEnds, Types: curveTypes(aColorOrPen),
			Help: "The scene with as much of a curve as fits in it.", Example: `(image-width (scene+curve (empty-scene 20 20) 0 0 0 1 30 40 0 1 "red")) => 20`,
			Fn: curving(image.Line.DrawIn, true),
		},
		{
			Signature: "(polygon corners mode color)", Types: native.Types{aCornerList, aMode, aColorOrPen},
			Help: "The polygon through a list of posns or pulled points.", Example: `(image-width (polygon ` + corners + ` "solid" "red")) => 40`,
			Fn: withPolygon(func(polygon *image.Picture, _ image.Spot, _ *image.Picture) *image.Picture { return polygon }),
		},
		{
			Signature: "(add-polygon image corners mode color)", Types: native.Types{anImage, aCornerList, aMode, aColorOrPen},
			Help:    "The image with a polygon over it, and larger if the polygon needs room.",
			Example: `(image-height (add-polygon empty-image ` + corners + ` "solid" "red")) => 30`,
			Fn: withPolygon(func(polygon *image.Picture, at image.Spot, behind *image.Picture) *image.Picture {
				return polygon.Overlay(image.Spot{}.Minus(at), behind)
			}),
		},
		{
			Signature: "(scene+polygon scene corners mode color)", Types: native.Types{anImage, aCornerList, aMode, aColorOrPen},
			Help:    "The scene with as much of a polygon as fits in it.",
			Example: `(image-height (scene+polygon (empty-scene 20 20) ` + corners + ` "solid" "red")) => 20`,
			Fn:      withPolygon((*image.Picture).DrawIn),
		},
	}
}

func straight(a native.Args) image.Line {
	return image.Straight(spotOf(a[1], a[2]), spotOf(a[3], a[4]), outlineOf(a[5]))
}

func curving(put func(image.Line, *image.Picture) *image.Picture, outline bool) native.Func {
	return drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
		const stepsToMeasure = 500
		paint := outlineOf(a[9])
		paint.Outline = outline
		curve := image.Curve(spotOf(a[1], a[2]), spotOf(a[5], a[6]), pullOf(a[4], a[3]), pullOf(a[8], a[7]), paint)
		return put(curve, pictureOf(a[0])), c.Step(stepsToMeasure)
	})
}

// withPolygon makes a primitive whose last three arguments are a polygon's.
func withPolygon(put func(polygon *image.Picture, at image.Spot, behind *image.Picture) *image.Picture) native.Func {
	return painted(func(c *native.Context, a native.Args, paint image.Paint) (*image.Picture, error) {
		corners, err := cornersIn(c, a, len(a)-3)
		if err == nil && len(corners) < 3 {
			err = mismatch(c, &native.Type{Contract: "a list-of-at-least-three-posns-or-pulled-points", Noun: "three corners or more"}, a, len(a)-3)
		}
		if err != nil {
			return nil, err
		}
		polygon, at := image.Polygon(corners, paint)
		return put(polygon, at, pictureOf(a[0])), nil
	})
}

// cornersIn converts an argument that is a list of posns and pulled points.
func cornersIn(c *native.Context, a native.Args, i int) ([]image.Corner, error) {
	count, _ := a[i].Length()
	if err := c.AllocateEach(int64(count), image.CornerSize); err != nil {
		return nil, err
	}
	corners := make([]image.Corner, 0, count)
	for item := range a[i].Items() {
		if isPosn(item) && !isRealPosn(item) {
			return nil, mismatch(c, &native.Type{Contract: "a list-of-posns-with-real-valued-x-and-y-coordinates", Noun: "posns that hold numbers"}, a, i)
		}
		corners = append(corners, cornerOf(item.Fields()))
	}
	return corners, nil
}

// cornerOf takes the fields of a posn or of a pulled point.
func cornerOf(f []value.Value) image.Corner {
	if len(f) == 2 {
		return image.Corner{At: spotOf(f[0], f[1])}
	}
	return image.Corner{At: spotOf(f[2], f[3]), Arriving: pullOf(f[0], f[1]), Leaving: pullOf(f[4], f[5])}
}
