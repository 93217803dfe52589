package image

import (
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A figure is a polygon, a line or a curve.
type figure struct {
	path  path
	paint Paint
}

// bounds counts only corners, and gives an open figure one more pixel for its last point.
func (f *figure) bounds(frame, turn affine) box {
	b := turnedBox(f.path.ends(), frame, turn)
	if !f.path.closed {
		b.high = b.high.plus(point{1, 1})
	}
	return b
}

func (f *figure) trace(frame affine) (path, Paint) {
	outline := f.path.mapped(frame.apply)
	if f.paint.Outline && f.paint.Pen == (Pen{}) && f.path.closed {
		outline = outline.mapped(middleOfPixel)
	}
	return outline, f.paint
}

// middleOfPixel is where a thin line must pass to be sharp.
func middleOfPixel(p point) point {
	return point{math.Floor(p.x+slack) + 0.5, math.Floor(p.y+slack) + 0.5}
}

func (f *figure) cost() int64 { return 1 + int64(len(f.path.segments)/4) }

func (f *figure) same(other shape) bool {
	g, ok := other.(*figure)
	return ok && f.paint == g.paint && f.path.start == g.path.start && f.path.closed == g.path.closed &&
		slices.Equal(f.path.segments, g.path.segments)
}

func (f *figure) weigh(c *value.Census) {
	if value.FirstSight(c, f) {
		c.Add(128 + segmentSize*cap(f.path.segments))
	}
}

// CornerSize is the bytes that the meter charges for each corner of a polygon.
const CornerSize = 4 * segmentSize

// ofPath makes a picture just large enough for the corners of a path.
func ofPath(outline path, paint Paint) *Picture {
	b := boxAround(outline.ends()...)
	size := b.size().spot(true)
	return ofShape(&figure{outline, paint}, moved(b.low.times(-1)), size.X, size.Y)
}

// Rectangle makes a rectangle.
func Rectangle(width, height Real, paint Paint) *Picture {
	return ofShape(&figure{polygonPath(corners(point{width.Float, height.Float})), paint}, unmoved(), width, height)
}

// A Corner is one of a polygon's. Its pulls bend the edges that arrive and leave.
type Corner struct {
	At                Spot
	Arriving, Leaving Pull
}

// A Pull bends an end of a curve: its strength is a share of the distance
// between the ends, and its angle is in degrees.
type Pull struct{ Strength, Angle float64 }

func cornersPath(all []Corner) path {
	outline := path{start: all[0].At.point(), closed: true}
	for i, from := range all {
		to := all[(i+1)%len(all)]
		s := segment{end: to.At.point(), curved: from.Leaving.Strength != 0 || to.Arriving.Strength != 0}
		if edge := s.end.minus(from.At.point()); s.curved {
			s.controls[0] = from.At.point().plus(edge.times(from.Leaving.Strength).turned(from.Leaving.Angle))
			s.controls[1] = s.end.minus(edge.times(to.Arriving.Strength).turned(to.Arriving.Angle))
		}
		outline.segments = append(outline.segments, s)
	}
	return outline
}

// Polygon makes a polygon. It also gives where the picture's top left corner lies among the corners.
func Polygon(all []Corner, paint Paint) (polygon *Picture, topLeft Spot) {
	low, high := all[0].At, all[0].At
	for _, c := range all {
		low = Spot{smaller(low.X, c.At.X), smaller(low.Y, c.At.Y)}
		high = Spot{larger(high.X, c.At.X), larger(high.Y, c.At.Y)}
	}
	size := high.Minus(low)
	return ofShape(&figure{cornersPath(all), paint}, moved(low.point().times(-1)), size.X, size.Y), low
}

// Star makes a regular polygon, and joins its corners in steps of some number.
func Star(side float64, count, step int, pull Pull, paint Paint) *Picture {
	ring := make([]point, count)
	for i := 1; i < count; i++ {
		ring[i] = ring[i-1].plus(polar(side, -2*math.Pi*(float64(i-1)/float64(count))))
	}
	all := make([]Corner, count)
	for i := range all {
		all[i] = Corner{ring[i*step%count].spot(true), pull, Pull{pull.Strength, -pull.Angle}}
	}
	return ofPath(cornersPath(all), paint)
}

// RadialStar makes a star whose corners lie at two distances from its middle, in turn.
func RadialStar(points int, radius, otherRadius float64, paint Paint) *Picture {
	middle := point{otherRadius - 1, otherRadius - 1}
	all := make([]point, 0, 2*points)
	for i := range points {
		all = append(all,
			middle.plus(polar(radius-1, 2*math.Pi*(float64(i)/float64(points)))),
			middle.plus(polar(otherRadius-1, 2*math.Pi*((float64(i)+0.5)/float64(points)))))
	}
	return ofPath(polygonPath(all), paint)
}

// legs gives two sides of one length that hang from the origin with an angle between them.
func legs(side, degrees float64) (left, right point) {
	return polar(side, math.Pi/2+Radians(degrees)/2), polar(side, math.Pi/2-Radians(degrees)/2)
}

// Isosceles makes a triangle with an angle between its two equal sides.
func Isosceles(side, degrees float64, paint Paint) *Picture {
	left, right := legs(side, degrees)
	return ofPath(polygonPath([]point{{}, right, left}), paint)
}

// Rhombus makes a rhombus with an angle at its top and bottom.
func Rhombus(side, degrees float64, paint Paint) *Picture {
	left, right := legs(side, degrees)
	return ofPath(polygonPath([]point{{}, right, left.plus(right), left}), paint)
}

// Triangle makes a triangle with a level side, and another that leaves its left end at an angle in radians.
func Triangle(level, other, angle float64, paint Paint) *Picture {
	return ofPath(polygonPath([]point{{}, {level, 0}, polar(other, angle)}), paint)
}
