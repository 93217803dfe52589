package image

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/number/precise"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point      { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point   { return point{float64(p.x * k), float64(p.y * k)} }
func (p point) cross(q point) float64   { return float64(p.x*q.y) - float64(p.y*q.x) }
func (p point) dot(q point) float64     { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) length() float64         { return math.Hypot(p.x, p.y) }
func (p point) turned(by float64) point { return rotation(-by).apply(p) } // clockwise, in degrees
func (p point) isFinite() bool          { return math.Abs(p.x)+math.Abs(p.y) < math.MaxFloat32 }
func (p point) spot(inexact bool) Spot  { return Spot{Real{p.x, inexact}, Real{p.y, inexact}} }
func polar(length, angle float64) point {
	return point{precise.Cos(angle), precise.Sin(angle)}.times(length)
}
func quarterTurns(degrees float64) bool   { return math.Mod(degrees, 90) == 0 }
func between(p, q point, t float64) point { return p.plus(q.minus(p).times(t)) }

// Radians converts from degrees, with the rounding that Racket's sizes show.
func Radians(degrees float64) float64 { return float64(degrees*2*math.Pi) * (1.0 / 360) }

// An affine maps a point to origin + x·across + y·down. Here and above, products
// are rounded before they are added, so that every processor gives the same.
type affine struct{ across, down, origin point }

func moved(to point) affine      { return affine{point{1, 0}, point{0, 1}, to} }
func scaled(x, y float64) affine { return affine{across: point{x, 0}, down: point{0, y}} }
func unmoved() affine            { return scaled(1, 1) }

// rotation turns anticlockwise.
func rotation(degrees float64) affine {
	unit := polar(1, Radians(degrees))
	return affine{across: point{unit.x, -unit.y}, down: point{unit.y, unit.x}}
}

func (a affine) stretch(p point) point { return a.across.times(p.x).plus(a.down.times(p.y)) }
func (a affine) apply(p point) point   { return a.stretch(p).plus(a.origin) }
func (a affine) area() float64         { return a.across.cross(a.down) }

// after gives the map that does first, and then a.
func (a affine) after(first affine) affine {
	return affine{a.stretch(first.across), a.stretch(first.down), a.apply(first.origin)}
}

func (a affine) inverse() affine {
	k := 1 / a.area()
	undo := affine{across: point{a.down.y, -a.across.y}.times(k), down: point{-a.down.x, a.across.x}.times(k)}
	undo.origin = undo.stretch(a.origin).times(-1)
	return undo
}

// isUpright reports whether a maps boxes to boxes.
func (a affine) isUpright() bool {
	return math.Abs(a.across.y)+math.Abs(a.down.x) < slack || math.Abs(a.across.x)+math.Abs(a.down.y) < slack
}

// A box is an upright rectangle.
type box struct{ low, high point }

func nowhere() box    { return box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}} }
func everywhere() box { return box{nowhere().high, nowhere().low} }

func boxAround(points ...point) box {
	all := nowhere()
	for _, p := range points {
		all = all.union(box{p, p})
	}
	return all
}

func (b box) union(c box) box {
	return box{point{min(b.low.x, c.low.x), min(b.low.y, c.low.y)}, point{max(b.high.x, c.high.x), max(b.high.y, c.high.y)}}
}

func (b box) intersection(c box) box {
	return box{point{max(b.low.x, c.low.x), max(b.low.y, c.low.y)}, point{min(b.high.x, c.high.x), min(b.high.y, c.high.y)}}
}

func (b box) size() point { return point{max(b.high.x-b.low.x, 0), max(b.high.y-b.low.y, 0)} }

// corners gives those of a rectangle that starts at the origin.
func corners(size point) []point { return []point{{}, {size.x, 0}, size, {0, size.y}} }

// turnedBox gives the box around some points once they are put in a frame, and that is turned.
func turnedBox(points []point, frame, turn affine) box {
	all := nowhere()
	for _, p := range points {
		all = all.union(boxAround(turn.apply(frame.apply(p))))
	}
	return all
}
