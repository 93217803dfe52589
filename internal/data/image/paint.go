package image

import "image/color"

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
	Width            float64
	Style, Cap, Join string
}

// in gives the pen as it draws in a frame.
func (p Pen) in(frame affine) Pen {
	if p == (Pen{}) {
		return Pen{1, "solid", "round", "miter"}
	}
	if p.Width *= (frame.across.length() + frame.down.length()) / 2; p.Width == 0 {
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

// Faded gives c with an opacity on top of its own.
func Faded(c Color, opacity uint8) Color {
	c.A = uint8((int(c.A)*int(opacity) + 127) / 255)
	return c
}

// PenStyles gives the values of a Pen's Style.
func PenStyles() []string { return []string{"solid", "dot", "long-dash", "short-dash", "dot-dash"} }

// PenCaps gives the values of a Pen's Cap.
func PenCaps() []string { return []string{"round", "projecting", "butt"} }

// PenJoins gives the values of a Pen's Join.
func PenJoins() []string { return []string{"round", "bevel", "miter"} }
