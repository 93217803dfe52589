package image

import (
	goimage "image"
	"image/color"
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Pixels is a grid of colours, each already multiplied by its opacity.
type Pixels = goimage.RGBA

// NewPixels makes a clear grid, unless it is too large.
func NewPixels(m *meter.Meter, width, height Real) (*Pixels, error) {
	across, down, err := PixelSize(width, height)
	if err == nil {
		err = m.AllocateEach(int64(across*down), 4)
	}
	if err != nil {
		return nil, err
	}
	return goimage.NewRGBA(goimage.Rect(0, 0, across, down)), nil
}

// A bitmap is pixels, with their top left corner at the origin.
type bitmap struct {
	size   point
	pixels *Pixels // nil for a picture in a program's text, which keeps only its file
	file   string
	url    string // made when a page first needs it
}

// OfPixels makes a picture of pixels, which must not change afterwards.
func OfPixels(pixels *Pixels) *Picture {
	size := point{float64(pixels.Rect.Dx()), float64(pixels.Rect.Dy())}
	return ofShape(&bitmap{size: size, pixels: pixels}, unmoved(), Exact(size.x), Exact(size.y))
}

func (b *bitmap) bounds(frame, turn affine) box { return turnedBox(corners(b.size), frame, turn) }
func (*bitmap) cost() int64                     { return 1 }

// same leaves two bitmaps to be compared as they are drawn, which is metered.
func (b *bitmap) same(other shape) bool { return other == b }

func (b *bitmap) weigh(c *value.Census) {
	if value.FirstSight(c, b) {
		c.Add(128 + len(b.file) + len(b.url))
		if b.pixels != nil {
			c.Add(cap(b.pixels.Pix))
		}
	}
}

// colorAt blends the four pixels nearest to a point.
func (b *bitmap) colorAt(p point) color.RGBA {
	p, last := snapped(p.minus(point{0.5, 0.5})), b.size.minus(point{1, 1})
	x, y := max(0, min(p.x, last.x)), max(0, min(p.y, last.y))
	left, top, right, bottom := int(x), int(y), int(math.Ceil(x)), int(math.Ceil(y))
	across, down := x-float64(left), y-float64(top)
	return blended(
		blended(b.pixels.RGBAAt(left, top), b.pixels.RGBAAt(right, top), across),
		blended(b.pixels.RGBAAt(left, bottom), b.pixels.RGBAAt(right, bottom), across), down)
}

func blended(c, d color.RGBA, share float64) color.RGBA {
	weight := int(share * subpixels)
	mix := func(a, b uint8) uint8 {
		return uint8((int(a)*(subpixels-weight) + int(b)*weight + subpixels/2) / subpixels)
	}
	return color.RGBA{mix(c.R, d.R), mix(c.G, d.G), mix(c.B, d.B), mix(c.A, d.A)}
}
