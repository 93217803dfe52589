package image

import (
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
)

// Rotate turns p anticlockwise, by an angle from 0 to 360 degrees.
func (p *Picture) Rotate(m *meter.Meter, degrees Real) (*Picture, error) {
	marks, err := p.flatten(m)
	if err != nil {
		return nil, err
	}
	turn, exact := rotation(degrees.Float), !degrees.Inexact && quarterTurns(degrees.Float)
	if exact {
		turn.across, turn.down = snapped(turn.across), snapped(turn.down)
	}
	return p.refitted(marks, turn, !exact), nil
}

// Flip mirrors p: left for right, or else top for bottom.
func (p *Picture) Flip(m *meter.Meter, sideways bool) (*Picture, error) {
	marks, err := p.flatten(m)
	if err != nil {
		return nil, err
	}
	for _, each := range marks {
		if _, isText := each.shape.(*label); isText {
			return nil, fault.New(fault.Fail, "cannot flip shapes that contain text").By("flip")
		}
	}
	if sideways {
		return p.refitted(marks, scaled(-1, 1), false), nil
	}
	return p.refitted(marks, scaled(1, -1), false), nil
}

// refitted turns the marks of p, and makes a picture just large enough for them.
func (p *Picture) refitted(marks []mark, turn affine, inexact bool) *Picture {
	b := turnedBounds(marks, turn)
	fit := moved(b.low.times(-1)).after(turn)
	for i := range marks {
		marks[i].frame = fit.after(marks[i].frame)
	}
	inexact = inexact || p.Width.Inexact || p.Height.Inexact
	size := b.size().spot(inexact)
	turned := &Picture{Width: size.X, Height: size.Y, Baseline: size.Y, marks: marks, parts: float64(len(marks))}
	if p.HasPinhole {
		turned.HasPinhole = true
		turned.Pinhole = fit.apply(p.Pinhole.point()).spot(inexact || p.Pinhole.X.Inexact || p.Pinhole.Y.Inexact)
	}
	return turned
}

// turnedBounds gives the box around marks. A window counts for its overlap with the box of what it holds.
func turnedBounds(marks []mark, turn affine) box {
	type open struct{ window, before box }
	var windows []open
	all := nowhere()
	for _, each := range marks {
		switch each.shape.(type) {
		case window:
			windows, all = append(windows, open{each.shape.bounds(each.frame, turn), all}), nowhere()
		case nil:
			innermost := windows[len(windows)-1]
			windows, all = windows[:len(windows)-1], innermost.before.union(innermost.window.intersection(all))
		default:
			all = all.union(each.shape.bounds(each.frame, turn))
		}
	}
	return all
}

// Paste draws p over canvas so that its top left corner, its top edge and its
// left edge become three given vectors. That is what a painter of SICP's does.
func (p *Picture) Paste(m *meter.Meter, origin, across, down Spot, canvas *Picture) (*Picture, error) {
	marks, err := p.flatten(m)
	if err != nil {
		return nil, err
	}
	onto := affine{across.point(), down.point(), origin.point()}.after(scaled(1/p.Width.Float, 1/p.Height.Float))
	if math.IsInf(onto.area(), 0) || math.IsNaN(onto.area()) {
		return canvas, nil // p has no area
	}
	for i := range marks {
		marks[i].frame = onto.after(marks[i].frame)
	}
	return (&Picture{marks: marks, parts: float64(len(marks))}).DrawIn(Spot{}, canvas), nil
}
