package image

import (
	"math"

	"golang.org/x/image/font/sfnt"

	"github.com/shido-scheme/shido/internal/base/meter"
)

// Render draws p on a clear grid of some size.
func (p *Picture) Render(m *meter.Meter, width, height Real) (*Pixels, error) {
	pixels, err := NewPixels(m, width, height)
	if err != nil {
		return nil, err
	}
	marks, err := p.shown(m)
	if err != nil {
		return nil, err
	}
	size := pixels.Rect.Size()
	c := &canvas{
		meter: m, pixels: pixels, view: box{high: point{float64(size.X), float64(size.Y)}},
		decoded: map[*bitmap]*bitmap{}, changes: make([]int32, size.X+2),
	}
	type outside struct {
		view   box
		slants [][]point
	}
	var windows []outside
	for _, each := range marks {
		switch s := each.shape.(type) {
		case window:
			windows = append(windows, outside{c.view, c.slants})
			c.narrow(s, each.frame)
		case nil:
			last := len(windows) - 1
			c.view, c.slants, windows = windows[last].view, windows[last].slants, windows[:last]
		case traced:
			err = c.drawPath(s, each.frame)
		case *label:
			err = c.drawText(s, each.frame)
		case *bitmap:
			err = c.drawBitmap(s, each.frame)
		}
		if err != nil {
			return nil, err
		}
	}
	return pixels, nil
}

// narrow leaves only what is inside a window. An upright one is fitted to whole pixels.
func (c *canvas) narrow(w window, frame affine) {
	nearest := func(p point) point { return point{math.Floor(snapped(p).x + 0.5), math.Floor(snapped(p).y + 0.5)} }
	b := w.bounds(frame, unmoved())
	if !b.low.isFinite() || !b.high.isFinite() {
		return
	}
	if frame.isUpright() {
		c.view = c.view.intersection(box{nearest(b.low), nearest(b.high)})
	} else {
		c.slants = append(c.slants, polygonPath(corners(w.size)).mapped(frame.apply).mapped(snapped).ends())
	}
}

func (c *canvas) drawPath(s traced, frame affine) error {
	outline, paint := s.trace(frame)
	if paint.Color.A == 0 {
		return nil
	}
	if !paint.Outline {
		c.add(outline.straightened())
	} else if err := c.stroke(outline.straightened(), outline.closed, paint.Pen.in(frame)); err != nil {
		return err
	}
	return c.fill(inkOf(paint.Color))
}

func (c *canvas) drawText(l *label, frame affine) error {
	const stepsPerLetter = 50
	var buffer sfnt.Buffer
	at := point{0, l.font.ascent()}
	for _, r := range l.text {
		if err := c.meter.Step(stepsPerLetter); err != nil {
			return err
		}
		for _, outline := range l.font.glyph(r, &buffer) {
			c.add(outline.mapped(frame.after(moved(at)).apply).straightened())
		}
		if err := c.fill(inkOf(l.color)); err != nil {
			return err
		}
		at.x += l.font.advance(r)
	}
	if l.font.Underlined {
		c.add(l.underline().mapped(frame.apply).ends())
	}
	return c.fill(inkOf(l.color))
}

func (c *canvas) drawBitmap(b *bitmap, frame affine) error {
	toSource := frame.inverse()
	if !toSource.apply(point{1, 1}).isFinite() {
		return nil // it is squashed flat
	}
	if b.pixels == nil {
		if c.decoded[b] == nil {
			pixels, err := Decode(c.meter, b.file)
			if err != nil {
				return err
			}
			c.decoded[b] = &bitmap{size: b.size, pixels: pixels}
		}
		b = c.decoded[b]
	}
	c.add(polygonPath(corners(b.size)).mapped(frame.apply).ends())
	return c.fill(ink{source: b, toSource: toSource})
}
