package image

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
)

// Pictures are equal if their pixels are, so drawing must give the same on every
// machine, and must not show the rounding in how a shape came to its place.
// Corners are therefore snapped to a fine grid, and coverage is counted in whole numbers.
const (
	subpixels = 256 // across a pixel
	subrows   = 16  // down a pixel
	covered   = subpixels * subrows
)

func snapped(p point) point {
	return point{math.Floor(p.x*subpixels+0.501) / subpixels, math.Floor(p.y*subpixels+0.501) / subpixels}
}

// A canvas fills polygons, within its windows.
type canvas struct {
	meter  *meter.Meter
	pixels *Pixels
	view   box       // the whole pixels that the upright windows leave
	slants [][]point // the corners of the windows that are not upright

	decoded map[*bitmap]*bitmap // the pasted pictures that were met

	edges    []edge
	crossing []edge  // the edges that the current subrow crosses
	changes  []int32 // in coverage, from each pixel of the current row to the next
}

// An edge runs downwards.
type edge struct {
	top, bottom point
	winding     int
	x           float64 // on the current subrow
}

func (e edge) xAt(y float64) float64 {
	return e.top.x + (e.bottom.x-e.top.x)*(y-e.top.y)/(e.bottom.y-e.top.y)
}

// add makes a polygon a part of what the next fill paints.
func (c *canvas) add(polygon []point) {
	if slices.ContainsFunc(polygon, func(p point) bool { return !p.isFinite() }) {
		return
	}
	from := snapped(polygon[len(polygon)-1])
	for _, p := range polygon {
		to := snapped(p)
		if from.y < to.y {
			c.edges = append(c.edges, edge{top: from, bottom: to, winding: 1})
		} else if to.y < from.y {
			c.edges = append(c.edges, edge{top: to, bottom: from, winding: -1})
		}
		from = to
	}
}

// An ink gives the colour for each pixel.
type ink struct {
	color    color.RGBA
	source   *bitmap // if set, it has the colours, at the points that toSource gives
	toSource affine
}

func inkOf(c Color) ink { return ink{color: color.RGBAModel.Convert(c).(color.RGBA)} }

// fill paints wherever the added polygons wind around, and forgets them.
func (c *canvas) fill(with ink) error {
	waiting := c.edges
	c.edges, c.crossing = c.edges[:0], c.crossing[:0]
	extent := nowhere()
	for _, e := range waiting {
		extent = extent.union(boxAround(e.top, e.bottom))
	}
	if extent = extent.intersection(c.view); extent.size().x == 0 || extent.size().y == 0 {
		return c.meter.Step(int64(len(waiting)))
	}
	slices.SortFunc(waiting, func(a, b edge) int { return cmp.Compare(a.top.y, b.top.y) })
	left, right := int(extent.low.x), int(math.Ceil(extent.high.x))
	for row := int(extent.low.y); float64(row) < extent.high.y; row++ {
		work := (right-left)/16 + len(c.slants)*subrows
		for subrow := range subrows {
			y := float64(row) + (float64(subrow)+0.5)/subrows
			for ; len(waiting) > 0 && waiting[0].top.y <= y; waiting = waiting[1:] {
				c.crossing = append(c.crossing, waiting[0])
			}
			work += len(c.crossing) / 2
			c.cover(y, c.openStretch(y, float64(left), float64(right)))
		}
		c.paintRow(row, left, right, with)
		if err := c.meter.Step(int64(work)); err != nil {
			return err
		}
	}
	return nil
}

// cover adds one subrow's stretches inside the polygons to the row's coverage.
func (c *canvas) cover(y float64, open stretch) {
	live := c.crossing[:0]
	for _, e := range c.crossing {
		if e.bottom.y > y {
			e.x = max(open.from, min(e.xAt(y), open.to))
			live = append(live, e)
		}
	}
	c.crossing = live
	slices.SortFunc(live, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
	winding := 0
	for _, e := range live {
		var change int32
		if winding == 0 {
			change = 1
		}
		if winding += e.winding; winding == 0 {
			change = -1
		}
		at := int(float64(e.x*subpixels) + 0.501)
		c.changes[at/subpixels] += change * int32(subpixels-at%subpixels)
		c.changes[at/subpixels+1] += change * int32(at%subpixels)
	}
}

func (c *canvas) paintRow(row, left, right int, with ink) {
	pixels := c.pixels.Pix[row*c.pixels.Stride:]
	var coverage int32
	for x := left; x < right; x++ {
		if coverage += c.changes[x]; coverage == 0 {
			continue
		}
		if with.source != nil {
			with.color = with.source.colorAt(with.toSource.apply(point{float64(x) + 0.5, float64(row) + 0.5}))
		}
		paintPixel(pixels[4*x:4*x+4], with.color, uint32(coverage))
	}
	clear(c.changes[left : right+2])
}

// A stretch is a part of a subrow.
type stretch struct{ from, to float64 }

// openStretch gives the part of a subrow that the slanting windows leave open.
func (c *canvas) openStretch(y, from, to float64) stretch {
	for _, window := range c.slants {
		open := nowhere()
		for i, p := range window {
			if q := window[(i+1)%len(window)]; p.y <= y != (q.y <= y) {
				open = open.union(boxAround(point{edge{top: p, bottom: q}.xAt(y), y}))
			}
		}
		from, to = max(from, min(open.low.x, to)), min(to, max(open.high.x, from))
	}
	return stretch{from, to}
}

func paintPixel(pixel []uint8, c color.RGBA, coverage uint32) {
	if c.A == 255 && coverage == covered {
		pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
		return
	}
	const whole = 255 * covered
	behind := whole - uint32(c.A)*coverage
	for i, part := range [4]uint8{c.R, c.G, c.B, c.A} {
		pixel[i] = uint8((uint32(part)*255*coverage + uint32(pixel[i])*behind + whole/2) / whole)
	}
}
