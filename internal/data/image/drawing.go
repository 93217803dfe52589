package image

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/drawing"
)

// A sheet is a drawing that is being made.
type sheet struct{ drawing.Drawing }

// Drawing gives p as data.
func (p *Picture) Drawing(m *meter.Meter) (*drawing.Drawing, error) {
	const stepSize = 200
	width, height, err := PixelSize(p.Width, p.Height)
	if err != nil {
		return nil, err
	}
	marks, err := p.shown(m)
	if err == nil {
		err = m.AllocateEach(int64(len(marks)), stepSize)
	}
	if err != nil {
		return nil, err
	}
	d := &sheet{drawing.Drawing{Width: width, Height: height, Steps: make([]drawing.Step, 0, len(marks))}}
	bitmaps := map[*bitmap]int{}
	for _, each := range marks {
		switch s := each.shape.(type) {
		case window:
			d.add(drawing.Step{Op: drawing.Clip, Path: polygonPath(corners(s.size)).mapped(each.frame.apply).text()})
		case nil:
			d.add(drawing.Step{Op: drawing.Unclip})
			continue
		case traced:
			d.addPath(s, each.frame)
		case *label:
			d.addText(s, each.frame)
		case *bitmap:
			err = d.addBitmap(m, s, each.frame, bitmaps)
		}
		if err == nil {
			err = m.AllocateEach(each.shape.cost(), stepSize)
		}
		if err != nil {
			return nil, err
		}
	}
	return &d.Drawing, nil
}

func (d *sheet) add(s drawing.Step) { d.Steps = append(d.Steps, s) }

func (d *sheet) addPath(s traced, frame affine) {
	outline, paint := s.trace(frame)
	if paint.Color.A == 0 {
		return
	}
	step := drawing.Step{Op: drawing.Fill, Path: outline.text(), Color: colorText(paint.Color)}
	if paint.Outline {
		pen := paint.Pen.in(frame)
		pen.Width = tidy(pen.Width, 100)
		step.Op, step.Width, step.Join, step.Dashes = drawing.Stroke, pen.Width, pen.Join, pen.dashes()
		step.Cap = strings.Replace(pen.Cap, "projecting", "square", 1)
	}
	d.add(step)
}

func (d *sheet) addText(l *label, frame affine) {
	font := &drawing.Font{Family: l.font.families(), Size: l.font.Size, Bold: l.font.Bold, Italic: l.font.Italic}
	matrix := frame.after(moved(point{0, l.font.ascent()})).numbers()
	d.add(drawing.Step{Op: drawing.Text, Text: l.text, Font: font, Color: colorText(l.color), Width: l.size.x, Matrix: matrix})
	if l.font.Underlined {
		d.add(drawing.Step{Op: drawing.Fill, Path: l.underline().mapped(frame.apply).text(), Color: colorText(l.color)})
	}
}

// families names first the fonts that have about the fixed widths, and so need the least stretching.
func (f Font) families() string {
	switch f.Family {
	case Serif:
		return "'DejaVu Serif', Georgia, serif"
	case Mono:
		return "'DejaVu Sans Mono', Menlo, Consolas, monospace"
	default:
		return "'DejaVu Sans', Verdana, sans-serif"
	}
}

func (d *sheet) addBitmap(m *meter.Meter, b *bitmap, frame affine, places map[*bitmap]int) error {
	if b.size.x == 0 || b.size.y == 0 {
		return nil
	}
	if _, known := places[b]; !known {
		url, err := b.dataURL(m)
		if err != nil {
			return err
		}
		places[b], d.Bitmaps = len(d.Bitmaps), append(d.Bitmaps, url)
	}
	d.add(drawing.Step{Op: drawing.Bitmap, Bitmap: places[b], Width: b.size.x, Height: b.size.y, Matrix: frame.numbers()})
	return nil
}

func colorText(c Color) string {
	parts := []byte{c.R, c.G, c.B, c.A}
	if c.A == 255 {
		parts = parts[:3]
	}
	return "#" + hex.EncodeToString(parts)
}

// tidy rounds to some fraction of a pixel, and gives a number that JSON can hold.
func tidy(x, perPixel float64) float64 {
	const farthest = 1e9
	if math.IsNaN(x) {
		return 0
	}
	return math.Round(max(-farthest, min(x, farthest))*perPixel) / perPixel
}

func (a affine) numbers() []float64 {
	numbers := []float64{a.across.x, a.across.y, a.down.x, a.down.y, a.origin.x, a.origin.y}
	for i, x := range numbers {
		numbers[i] = tidy(x, 1e6)
	}
	return numbers
}

func (p path) text() string {
	text := appendPoints(make([]byte, 0, 16+48*len(p.segments)), 'M', p.start)
	for _, s := range p.segments {
		if s.curved {
			text = appendPoints(text, 'C', s.controls[0], s.controls[1], s.end)
		} else {
			text = appendPoints(text, 'L', s.end)
		}
	}
	if p.closed {
		text = append(text, 'Z')
	}
	return string(text)
}

func appendPoints(text []byte, command byte, points ...point) []byte {
	for _, p := range points {
		text = appendHundredths(append(appendHundredths(append(text, command), p.x), ' '), p.y)
		command = ' '
	}
	return text
}

// appendHundredths is several times faster than strconv.AppendFloat, which a world's every frame would feel.
func appendHundredths(text []byte, x float64) []byte {
	n := int64(tidy(x*100, 1))
	if n < 0 {
		text, n = append(text, '-'), -n
	}
	if text = strconv.AppendInt(text, n/100, 10); n%100 != 0 {
		text = append(text, '.', byte('0'+n/10%10), byte('0'+n%10))
	}
	return text
}
