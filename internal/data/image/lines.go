package image

// A Line is straight or curved. It has no size until it is put in a picture.
type Line struct {
	figure    *figure
	low, high Spot // the room that it asks for
}

// Straight makes a straight line.
func Straight(from, to Spot, paint Paint) Line {
	return Line{
		&figure{path{start: from.point(), segments: []segment{{end: to.point()}}}, paint},
		Spot{smaller(from.X, to.X), smaller(from.Y, to.Y)}, Spot{larger(from.X, to.X), larger(from.Y, to.Y)},
	}
}

// Curve makes a curve, which heads at each end as the pull there says.
func Curve(from, to Spot, leaving, arriving Pull, paint Paint) Line {
	start, s := from.point(), segment{end: to.point(), curved: true}
	span := point{s.end.minus(start).length(), 0}
	s.controls[0] = start.plus(span.times(leaving.Strength).turned(-leaving.Angle))
	s.controls[1] = s.end.minus(span.times(arriving.Strength).turned(-arriving.Angle))
	room := s.inked(start, paint.Pen)
	return Line{&figure{path{start: start, segments: []segment{s}}, paint}, room.low.spot(true), room.high.spot(true)}
}

func (l Line) picture() *Picture { return ofShape(l.figure, unmoved(), Real{}, Real{}) }

// Alone makes a picture of a straight line, with a pixel of room for its far end.
func (l Line) Alone() *Picture {
	size := l.high.Minus(l.low).Plus(Spot{Exact(1), Exact(1)})
	return ofShape(l.figure, moved(l.low.point().times(-1)), size.X, size.Y)
}

// AddTo draws the line over p, which grows to hold it. As in Racket, the pinhole keeps its numbers.
func (l Line) AddTo(p *Picture) *Picture {
	shift := l.low.overhang()
	both := p.around(layerAt(p, shift), layerAt(l.picture(), shift))
	both.Width, both.Height = larger(p.Width, l.high.X).Plus(shift.X), larger(p.Height, l.high.Y).Plus(shift.Y)
	both.Baseline = p.Baseline.Plus(shift.Y)
	return both
}

// DrawIn draws as much of the line as lies within a scene.
func (l Line) DrawIn(scene *Picture) *Picture { return l.picture().DrawIn(Spot{}, scene) }
