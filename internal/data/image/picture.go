// Package image holds pictures: the values of 2htdp/image and of SICP's
// picture language.
//
// A picture is a tree whose leaves are shapes. Putting pictures together takes
// constant time, and only drawing, turning and comparing them visits the leaves.
// Sizes, baselines and pinholes are Racket's, down to its oddities, since
// students' tests compare them.
package image

import (
	"fmt"
	"math"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The limits on a picture that is drawn. One that is only measured has none.
const (
	MaxPixels = 25_000_000
	MaxParts  = 4_000_000 // shapes and combinations, each as often as it is used
)

// Size is the bytes that the meter charges for a picture, beside its shapes.
const Size = 400

// A Picture never changes once it is made.
type Picture struct {
	value.Header
	Width, Height Real
	Baseline      Real // from the top
	Pinhole       Spot
	HasPinhole    bool

	// What is drawn: the marks, and over them each layer in turn.
	marks   []mark
	layers  []layer
	cropped bool    // nothing shows outside Width and Height
	parts   float64 // a float, since a picture that uses another twice doubles it
}

// A layer is a picture inside another. Its frame only moves and scales.
type layer struct {
	picture *Picture
	frame   affine
}

func layerAt(p *Picture, at Spot) layer { return layer{p, moved(at.point())} }

// Empty makes the picture with no size.
func Empty() *Picture { return Rectangle(Real{}, Real{}, Paint{}) }

func ofShape(s shape, frame affine, width, height Real) *Picture {
	return &Picture{Width: width, Height: height, Baseline: height, marks: []mark{{s, frame}}, parts: 1}
}

// around makes a picture with the measures of p, and layers of its own.
func (p *Picture) around(layers ...layer) *Picture {
	outer := &Picture{
		Width: p.Width, Height: p.Height, Baseline: p.Baseline, Pinhole: p.Pinhole, HasPinhole: p.HasPinhole,
		layers: layers, parts: 1,
	}
	for _, inner := range layers {
		outer.parts += inner.picture.parts
	}
	return outer
}

// WithPinhole gives p with its pinhole at a spot.
func (p *Picture) WithPinhole(at Spot) *Picture {
	pinned := p.WithoutPinhole()
	pinned.Pinhole, pinned.HasPinhole = at, true
	return pinned
}

// WithoutPinhole gives p with no pinhole.
func (p *Picture) WithoutPinhole() *Picture {
	plain := *p
	plain.Header, plain.Pinhole, plain.HasPinhole = value.Header{}, Spot{}, false
	return &plain
}

// Value makes the picture a Value.
func (p *Picture) Value() value.Value { return value.Of(p) }

// TypeName implements value.Object.
func (*Picture) TypeName() string { return "image" }

// Printed implements printer.Printable, with the text that Racket gives a picture.
func (*Picture) Printed(mode printer.Mode) string {
	if mode == printer.Print {
		return "(object:image% ... ...)"
	}
	return "#(struct:object:image% ... ...)"
}

// Weigh implements value.Object.
func (p *Picture) Weigh(c *value.Census) {
	c.Add(Size)
	for _, inner := range p.layers {
		c.Add(0, inner.picture.Value())
	}
	if len(p.marks) == 0 || !value.FirstSight(c, &p.marks[0]) {
		return
	}
	c.Add(markSize * cap(p.marks))
	for _, m := range p.marks {
		if m.shape != nil {
			m.shape.weigh(c)
		}
	}
}

// PixelSize gives the whole numbers of pixels in a size, unless there are too many to draw.
func PixelSize(width, height Real) (across, down int, err error) {
	w, h := width.Round(), height.Round()
	if area := max(w, 1) * max(h, 1); area > MaxPixels || math.IsNaN(area) {
		return 0, 0, fault.New(fault.Fail, "the picture is too large to draw: it is %.0f by %.0f, and the limit is %s pixels",
			w, h, english.Number(MaxPixels))
	}
	return int(w), int(h), nil
}

// TooIntricate makes the error for a picture past MaxParts.
func TooIntricate() error {
	return fault.New(fault.Fail, "the picture has too many parts to draw: the limit is %s", english.Number(MaxParts))
}

// Description gives words for a tool to show in a picture's place.
func (p *Picture) Description() string {
	return fmt.Sprintf("#<image %.6g×%.6g>", p.Width.Round(), p.Height.Round())
}

// Unquotable implements printer.Unquotable.
func (*Picture) Unquotable() {}
