package image

import "math"

// Racket makes room for a curve by measuring the ink of the pen that draws it, as
// its graphics library reckons that: in 256ths of a pixel, on straight pieces, with
// a nib that is a polygon. Rounding makes the details show in sizes, so they are kept.

// tolerance is how far, in pixels, a straight piece may stray from what it stands for.
const tolerance = 0.1

// inked gives the box around the ink of a curve.
func (s segment) inked(from point, pen Pen) box {
	if pen.Width <= 1 {
		pen = Pen{Width: 1, Cap: "round"}
	}
	radius, room := pen.Width/2, nowhere()
	ahead := func(heading point) point { return heading.times(radius / heading.length()) }
	touch := func(at, heading point) {
		if heading != (point{}) {
			side := snapped(point{-ahead(heading).y, ahead(heading).x})
			room = room.union(boxAround(at.plus(side), at.minus(side)))
		}
	}
	knots := [4]point{snapped(from), snapped(s.controls[0]), snapped(s.controls[1]), snapped(s.end)}
	for _, end := range [][4]point{knots, {knots[3], knots[2], knots[1], knots[0]}} {
		outwards := point{}
		for i := 1; i < len(end) && outwards == (point{}); i++ {
			outwards = end[0].minus(end[i])
		}
		touch(end[0], outwards)
		switch {
		case pen.Cap == "round":
			room = room.union(nibAround(end[0], outwards, radius))
		case pen.Cap == "projecting" && outwards != (point{}):
			touch(end[0].plus(snapped(ahead(outwards))), outwards)
		}
	}
	var last point
	eachPiece(knots, 0, func(start, heading point) {
		if touch(start, heading); last != (point{}) && heading != (point{}) && last.dot(heading) < last.length()*heading.length()*cuspCosine(radius) {
			room = room.union(nibAround(start, last.times(1/last.length()).minus(heading.times(1/heading.length())), radius))
		}
		if heading != (point{}) {
			last = heading
		}
	})
	if room == nowhere() {
		return box{}
	}
	return room
}

// cuspCosine is that of the sharpest turn between two pieces that needs no rounding off.
func cuspCosine(radius float64) float64 {
	half := 1 - tolerance/radius
	return float64(2*half*half) - 1
}

// nibAround gives the box around the half of a round nib that faces some way.
func nibAround(at, facing point, radius float64) box {
	const mostCorners = 256
	count := min(2*math.Ceil(math.Ceil(fullTurn/math.Acos(1-tolerance/radius))/2), mostCorners)
	room := boxAround(at)
	for i := 0.0; i < count; i++ {
		if corner := snapped(polar(radius, fullTurn*i/count)); corner.dot(facing) >= 0 {
			room = room.union(boxAround(at.plus(corner)))
		}
	}
	return room
}

// eachPiece halves a curve until each piece is nearly straight.
func eachPiece(knots [4]point, depth int, visit func(start, heading point)) {
	const deepest = 9
	a, b, c, d := knots[0], knots[1], knots[2], knots[3]
	if depth == deepest || max(distanceFromLine(b, a, d), distanceFromLine(c, a, d)) < tolerance {
		visit(a, b.minus(a))
		return
	}
	middle := func(p, q point) point {
		return p.plus(point{math.Floor((q.x - p.x) * subpixels / 2), math.Floor((q.y - p.y) * subpixels / 2)}.times(1.0 / subpixels))
	}
	ab, bc, cd := middle(a, b), middle(b, c), middle(c, d)
	abc, bcd := middle(ab, bc), middle(bc, cd)
	eachPiece([4]point{a, ab, abc, middle(abc, bcd)}, depth+1, visit)
	eachPiece([4]point{middle(abc, bcd), bcd, cd, d}, depth+1, visit)
}

func distanceFromLine(p, from, to point) float64 {
	var share float64
	if line := to.minus(from); line != (point{}) {
		share = max(0, min(p.minus(from).dot(line)/line.dot(line), 1))
	}
	return p.minus(between(from, to, share)).length()
}
