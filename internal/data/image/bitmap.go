package image

import (
	"bytes"
	"encoding/base64"
	goimage "image"
	"image/color"
	"image/draw"
	_ "image/gif" // for goimage.Decode
	_ "image/jpeg"
	"image/png"
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Pixels is a grid of colours, each already multiplied by its opacity.
type Pixels = goimage.RGBA

// NewPixels makes a clear grid, unless it is too large.
func NewPixels(m *meter.Meter, width, height Real) (*Pixels, error) {
	across, down, err := pixelSize(width, height)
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
	pixels *Pixels
	url    string // made when a page first needs it
}

// OfPixels makes a picture of pixels, which must not change afterwards.
func OfPixels(pixels *Pixels) *Picture {
	b := &bitmap{pixels: pixels}
	return ofShape(b, unmoved(), Exact(b.size().x), Exact(b.size().y))
}

func (b *bitmap) size() point {
	return point{float64(b.pixels.Rect.Dx()), float64(b.pixels.Rect.Dy())}
}

func (b *bitmap) bounds(frame, turn affine) box { return turnedBox(corners(b.size()), frame, turn) }
func (*bitmap) cost() int64                     { return 1 }

// same leaves two bitmaps to be compared as they are drawn, which is metered.
func (b *bitmap) same(other shape) bool { return other == b }

func (b *bitmap) weigh(c *value.Census) {
	if value.FirstSight(c, b) {
		c.Add(128 + cap(b.pixels.Pix) + len(b.url))
	}
}

// colorAt blends the four pixels nearest to a point.
func (b *bitmap) colorAt(p point) color.RGBA {
	p, last := snapped(p.minus(point{0.5, 0.5})), b.size().minus(point{1, 1})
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

// dataURL gives the bitmap as a PNG file inside a URL.
func (b *bitmap) dataURL(m *meter.Meter) (string, error) {
	if b.url == "" {
		file, err := PNG(m, b.pixels)
		if err != nil {
			return "", err
		}
		b.url = "data:image/png;base64," + base64.StdEncoding.EncodeToString(file)
	}
	return b.url, nil
}

// PNG gives the file for some pixels, of which there must be at least one.
func PNG(m *meter.Meter, pixels *Pixels) ([]byte, error) {
	if err := m.AllocateEach(int64(len(pixels.Pix)), 4); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err := png.Encode(&file, pixels)
	return file.Bytes(), err
}

// Decode reads a PNG, JPEG or GIF file.
func Decode(m *meter.Meter, file []byte) (*Picture, error) {
	const workPerPixel = 24 // bytes, for a progressive JPEG
	header, format, err := goimage.DecodeConfig(bytes.NewReader(file))
	if format == "" {
		return nil, fault.New(fault.Fail, "the file is not a PNG, JPEG or GIF picture")
	}
	damaged := fault.New(fault.Fail, "the picture's file is damaged or cut short")
	if err != nil {
		return nil, damaged
	}
	pixels, err := NewPixels(m, Exact(float64(header.Width)), Exact(float64(header.Height)))
	if err == nil {
		err = m.AllocateEach(int64(header.Width*header.Height), workPerPixel)
	}
	if err != nil {
		return nil, err
	}
	decoded, _, err := goimage.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, damaged
	}
	draw.Draw(pixels, pixels.Rect, decoded, goimage.Point{}, draw.Src)
	return OfPixels(pixels), nil
}
