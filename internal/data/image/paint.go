package image

import (
	"image/color"
	"math"
)

// A Color is red, green, blue and opacity, each from 0 to 255.
type Color = color.NRGBA

// A Paint says how a shape is filled or outlined.
type Paint struct {
	Color   Color
	Outline bool
	// Pen draws the outline. The zero Pen draws one pixel wide, however the picture is scaled.
	Pen Pen
}

// A Pen has the words of make-pen.
type Pen struct {
	Width float64
	Style string // solid, dot, long-dash, short-dash or dot-dash
	Cap   string // round, projecting or butt
	Join  string // round, bevel or miter
}

// in gives the pen as it draws in a frame.
func (p Pen) in(frame affine) Pen {
	if p == (Pen{}) {
		return Pen{1, "solid", "round", "miter"}
	}
	if p.Width *= math.Sqrt(math.Abs(frame.area())); p.Width == 0 {
		p.Width = 1
	}
	return p
}

// dashes gives the lengths that are drawn and left out in turn, or nil for an unbroken line.
func (p Pen) dashes() []float64 {
	unit := max(p.Width, 1)
	switch p.Style {
	case "dot":
		return []float64{unit, 2 * unit}
	case "short-dash":
		return []float64{2 * unit, 2 * unit}
	case "long-dash":
		return []float64{4 * unit, 2 * unit}
	case "dot-dash":
		return []float64{4 * unit, 2 * unit, unit, 2 * unit}
	}
	return nil
}
