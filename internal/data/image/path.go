package image

import "math"

// A path is a run of straight or curved segments.
type path struct {
	start    point
	segments []segment
	closed   bool
}

// A segment leads on from the one before. A curved one is a cubic Bézier curve.
type segment struct {
	end      point
	controls [2]point
	curved   bool
}

const segmentSize = 56

func polygonPath(points []point) path {
	outline := path{start: points[0], segments: make([]segment, len(points)-1), closed: true}
	for i, p := range points[1:] {
		outline.segments[i].end = p
	}
	return outline
}

// mapped gives the path with f applied to each of its points.
func (p path) mapped(f func(point) point) path {
	result := path{f(p.start), make([]segment, len(p.segments)), p.closed}
	for i, s := range p.segments {
		if result.segments[i].end = f(s.end); s.curved {
			result.segments[i].controls, result.segments[i].curved = [2]point{f(s.controls[0]), f(s.controls[1])}, true
		}
	}
	return result
}

// ends gives the points that the path passes between its segments.
func (p path) ends() []point {
	points := append(make([]point, 0, len(p.segments)+1), p.start)
	for _, s := range p.segments {
		points = append(points, s.end)
	}
	return points
}

// mostPieces is how many straight pieces a curve may be drawn with.
const mostPieces = 128

// straightened gives points along the path, so close that no pixel shows the corners.
func (p path) straightened() []point {
	points := []point{p.start}
	for _, s := range p.segments {
		if from := points[len(points)-1]; s.curved {
			reach := boxAround(from, s.controls[0], s.controls[1], s.end).size().length()
			pieces := math.Ceil(min(2*math.Sqrt(reach)+0.1, mostPieces))
			for i := 1.0; i < pieces; i++ {
				points = append(points, s.at(from, i/pieces))
			}
		}
		points = append(points, s.end)
	}
	return points
}

// at gives a curve's point for a t from 0 to 1.
func (s segment) at(from point, t float64) point {
	a, b, c := between(from, s.controls[0], t), between(s.controls[0], s.controls[1], t), between(s.controls[1], s.end, t)
	return between(between(a, b, t), between(b, c, t), t)
}

// arcPath follows the unit circle anticlockwise from its right-hand end.
func arcPath(sweep float64) path {
	pieces := math.Ceil(sweep / (math.Pi / 2))
	step := sweep / pieces
	reach := 4.0 / 3 * math.Tan(step/4)
	tangent := func(p point) point { return point{p.y, -p.x}.times(reach) }
	arc, from := path{start: point{1, 0}, closed: true}, point{1, 0}
	for i := 1.0; i <= pieces; i++ {
		sin, cos := math.Sincos(i * step)
		to := point{cos, -sin}
		arc.segments = append(arc.segments, segment{to, [2]point{from.plus(tangent(from)), to.minus(tangent(to))}, true})
		from = to
	}
	return arc
}
