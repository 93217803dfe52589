package image

import (
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/data/drawing"
)

// stroke adds the polygons that a pen covers on its way through some points.
func (c *canvas) stroke(points []point, closed bool, pen Pen) error {
	const bytesPerPiece = 2048 // with a round join
	if closed {
		points = append(points, points[0])
	}
	for i, p := range points {
		points[i] = snapped(p)
	}
	points = slices.Compact(points)
	dashes, pieces := pen.dashes(), float64(len(points))
	for i := 1; dashes != nil && i < len(points); i++ {
		pieces += points[i].minus(points[i-1]).length() / dashes[0]
	}
	if !(pieces < MaxParts/16) {
		return TooIntricate()
	}
	if err := c.meter.Step(int64(pieces) * 8); err != nil {
		return err
	}
	c.meter.Churn(int64(pieces) * bytesPerPiece)
	if dashes == nil {
		c.strokeRun(points, closed, pen)
		return nil
	}
	for _, run := range dashed(points, dashes) {
		c.strokeRun(slices.Compact(run), false, pen)
	}
	return nil
}

// dashed cuts a line into the runs that a pattern draws.
func dashed(points []point, dashes []float64) (runs [][]point) {
	dash, left, run := 0, dashes[0], []point{points[0]}
	for i, to := range points[1:] {
		length := to.minus(points[i]).length()
		for ; left < length; left += dashes[dash%len(dashes)] {
			cut := between(points[i], to, left/length)
			if dash%2 == 0 {
				runs = append(runs, append(run, cut))
			}
			dash, run = dash+1, []point{cut}
		}
		left, run = left-length, append(run, to)
	}
	if dash%2 == 0 {
		runs = append(runs, run)
	}
	return runs
}

func (c *canvas) strokeRun(points []point, closed bool, pen Pen) {
	radius, last := pen.Width/2, len(points)-1
	// ahead gives a step of one radius along the piece that starts at a point.
	ahead := func(i int) point {
		piece := points[i+1].minus(points[i])
		return piece.times(radius / piece.length())
	}
	for i := range last {
		from, to, along := points[i], points[i+1], ahead(i)
		if i > 0 || closed {
			c.join(from, ahead((i+last-1)%last), along, pen)
		} else if pen.Cap == "projecting" {
			from = from.minus(along)
		}
		if i == last-1 && !closed && pen.Cap == "projecting" {
			to = to.plus(along)
		}
		side := point{-along.y, along.x}
		c.addConvex(from.plus(side), to.plus(side), to.minus(side), from.minus(side))
	}
	if pen.Cap == "round" && (!closed || last == 0) {
		c.addDisc(points[0], radius)
		c.addDisc(points[last], radius)
	}
}

// join fills the gap on the outside of a corner. Both headings are one radius long.
func (c *canvas) join(at, before, after point, pen Pen) {
	const slightTurn = 0.5 // in pixels, between the ends of the two pieces
	if pen.Join == "round" && after.minus(before).length() > slightTurn {
		c.addDisc(at, pen.Width/2)
		return
	}
	outwards := math.Copysign(1, before.cross(after))
	first, second := point{before.y, -before.x}.times(outwards), point{after.y, -after.x}.times(outwards)
	tip := between(first, second, 0.5)
	if reach := pen.Width / 2 / tip.length(); pen.Join == "miter" && reach < drawing.MiterLimit {
		tip = tip.times(reach * reach)
	}
	c.addConvex(at, at.plus(first), at.plus(tip), at.plus(second))
}

func (c *canvas) addDisc(middle point, radius float64) {
	c.addConvex(arcPath(fullTurn).mapped(moved(middle).after(scaled(radius, radius)).apply).straightened()...)
}

// addConvex adds a polygon clockwise, so that it cannot cancel another that it overlaps.
func (c *canvas) addConvex(polygon ...point) {
	if polygon[1].minus(polygon[0]).cross(polygon[len(polygon)/2].minus(polygon[0])) < 0 {
		slices.Reverse(polygon)
	}
	c.add(polygon)
}
