package image

import "math"

// An Anchor is a place along a picture's width or height.
type Anchor uint8

// The anchors. OnBaseline is only for heights, and OnPinhole only for a picture that has one.
const (
	AtStart Anchor = iota
	AtMiddle
	AtEnd
	OnBaseline
	OnPinhole
)

// At gives the spot that two anchors name.
func (p *Picture) At(x, y Anchor) Spot {
	return Spot{
		[...]Real{AtMiddle: p.Width.half(), AtEnd: p.Width, OnPinhole: p.Pinhole.X}[x],
		[...]Real{AtMiddle: p.Height.half(), AtEnd: p.Height, OnBaseline: p.Baseline, OnPinhole: p.Pinhole.Y}[y],
	}
}

// Center is where Racket puts a centred pinhole: half way down to the baseline.
func (p *Picture) Center() Spot { return Spot{p.Width.half(), p.Baseline.half()} }

// Overlay puts p over other, whose top left corner is at an offset from p's. It keeps p's pinhole.
func (p *Picture) Overlay(offset Spot, other *Picture) *Picture {
	here := offset.overhang()
	there := Spot{}.Minus(offset).overhang()
	both := p.around(layerAt(other, there), layerAt(p, here))
	both.Width = larger(p.Width.Plus(here.X), other.Width.Plus(there.X))
	both.Height = larger(p.Height.Plus(here.Y), other.Height.Plus(there.Y))
	both.Baseline = larger(p.Baseline.Plus(here.Y), other.Baseline.Plus(there.Y))
	both.movePinhole(here)
	return both
}

// Underlay is Overlay with other in front.
func (p *Picture) Underlay(offset Spot, other *Picture) *Picture {
	both := p.Overlay(offset, other)
	both.layers[0], both.layers[1] = both.layers[1], both.layers[0]
	return both
}

// Beside puts other to the right of p. The baseline is that of the one which hangs further below its own.
func (p *Picture) Beside(y Anchor, other *Picture) *Picture {
	drop := p.At(AtStart, y).Minus(other.At(AtStart, y)).Y
	both := p.Overlay(Spot{p.Width, drop}, other)
	switch difference := p.Height.Minus(p.Baseline).Minus(other.Height.Minus(other.Baseline)).Float; {
	case math.Abs(difference) < slack:
	case difference > 0:
		both.Baseline = p.Baseline.Plus(drop.overhang())
	default:
		both.Baseline = other.Baseline.Plus(Real{}.Minus(drop).overhang())
	}
	return both
}

// Above puts other below p.
func (p *Picture) Above(x Anchor, other *Picture) *Picture {
	return p.Overlay(Spot{p.At(x, AtStart).Minus(other.At(x, AtStart)).X, p.Height}, other)
}

// DrawIn puts p's top left corner at a spot of a scene, and cuts off what sticks out.
func (p *Picture) DrawIn(at Spot, scene *Picture) *Picture {
	both := scene.around(layerAt(scene, Spot{}), layerAt(p, at))
	both.cropped = true
	return both
}

// PlaceIn is DrawIn, with the baseline that overlaying and then cropping would give.
func (p *Picture) PlaceIn(at Spot, scene *Picture) *Picture {
	both := p.DrawIn(at, scene)
	both.Baseline = smaller(scene.Height, larger(scene.Baseline, p.Baseline.Plus(at.Y)).Plus(at.Y.overhang()))
	return both
}

// Crop gives the part of p in a rectangle.
func (p *Picture) Crop(topLeft Spot, width, height Real) *Picture {
	shift := Spot{}.Minus(topLeft)
	part := p.around(layerAt(p, shift))
	part.Width, part.Height, part.Baseline, part.cropped = width, height, smaller(height, p.Baseline), true
	part.movePinhole(shift)
	return part
}

// Frame draws a line just inside the edge of p.
func (p *Picture) Frame(c Color) *Picture {
	edge := Rectangle(p.Width, p.Height, Paint{c, true, Pen{2, "solid", "round", "round"}})
	edge.cropped = true
	return p.around(layerAt(p, Spot{}), layerAt(edge, Spot{}))
}

// Scale stretches p by two positive factors.
func (p *Picture) Scale(x, y Real) *Picture {
	stretched := p.around(layer{p, scaled(x.Float, y.Float)})
	stretched.Width, stretched.Height, stretched.Baseline = p.Width.times(x), p.Height.times(y), p.Baseline.times(y)
	stretched.Pinhole = Spot{p.Pinhole.X.times(x), p.Pinhole.Y.times(y)}
	return stretched
}

// movePinhole is for a picture that is still being made.
func (p *Picture) movePinhole(by Spot) {
	if p.HasPinhole {
		p.Pinhole = p.Pinhole.Plus(by)
	}
}
