package image

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A shape is a *figure, an *oval, a *label, a *bitmap or a window. It never changes.
type shape interface {
	// bounds gives the box that Racket sees around the shape, in a frame that is then turned.
	bounds(frame, turn affine) box
	// cost gives the steps that a visit to the shape takes.
	cost() int64
	same(other shape) bool
	weigh(c *value.Census)
}

// A traced shape is drawn by painting a path.
type traced interface {
	trace(frame affine) (path, Paint)
}

// A mark is a shape in its place. One with no shape ends the innermost window.
type mark struct {
	shape shape
	frame affine
}

const markSize = 64

// A window hides whatever the marks up to its end have outside a rectangle.
type window struct{ size point }

func (w window) bounds(frame, turn affine) box { return turnedBox(corners(w.size), frame, turn) }
func (window) cost() int64                     { return 1 }
func (w window) same(other shape) bool         { return other == w }
func (window) weigh(c *value.Census)           { c.Add(16) }

// flatten gives all the marks of p, from the back to the front.
func (p *Picture) flatten(m *meter.Meter) ([]mark, error) {
	if p.parts > MaxParts {
		return nil, TooIntricate()
	}
	if err := m.AllocateEach(int64(p.parts), 2*markSize); err != nil {
		return nil, err
	}
	type chore struct {
		layer       // with no picture, it ends a window
		visible box // what the windows around it let through
	}
	marks := make([]mark, 0, int(p.parts))
	for chores := []chore{{layer{p, unmoved()}, everywhere()}}; len(chores) > 0; {
		next := chores[len(chores)-1]
		chores = chores[:len(chores)-1]
		p := next.picture
		if p == nil {
			marks = append(marks, mark{})
			continue
		}
		if p.cropped {
			// A scene is cropped again for each thing placed in it, but needs one window.
			opening := window{point{p.Width.Float, p.Height.Float}}
			if visible := next.visible.intersection(opening.bounds(next.frame, unmoved())); visible != next.visible {
				next.visible = visible
				marks, chores = append(marks, mark{opening, next.frame}), append(chores, chore{})
			}
		}
		for _, own := range p.marks {
			marks = append(marks, mark{own.shape, next.frame.after(own.frame)})
		}
		for i := len(p.layers) - 1; i >= 0; i-- {
			chores = append(chores, chore{layer{p.layers[i].picture, next.frame.after(p.layers[i].frame)}, next.visible})
		}
	}
	var cost int64
	for _, each := range marks {
		if each.shape != nil {
			cost += each.shape.cost()
		}
	}
	if cost > MaxParts {
		return nil, TooIntricate()
	}
	return marks, m.Step(cost)
}

// shown is flatten with the pinhole, which shows as a black and a white cross.
func (p *Picture) shown(m *meter.Meter) ([]mark, error) {
	marks, err := p.flatten(m)
	if err != nil || !p.HasPinhole {
		return marks, err
	}
	at, size := p.Pinhole.point(), point{p.Width.Float, p.Height.Float}
	for i, grey := range []uint8{255, 0} {
		paint := Paint{Color: Color{R: grey, G: grey, B: grey, A: 128}}
		marks = append(marks,
			mark{&figure{polygonPath(corners(point{1, size.y})), paint}, moved(point{at.x - float64(i), 0})},
			mark{&figure{polygonPath(corners(point{size.x, 1})), paint}, moved(point{0, at.y - float64(i)})})
	}
	return marks, nil
}
