package image

import (
	"bytes"
	"encoding/base64"
	goimage "image"
	"image/draw"
	_ "image/gif" // for goimage.Decode
	_ "image/jpeg"
	"image/png"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
)

// Pasted makes a picture of a PNG file in a program's text, with some pixels to
// each unit. Reading a program must be cheap, so it is decoded only to be drawn.
// Interpreters may share it.
func Pasted(file string, density float64) (*Picture, error) {
	header, err := png.DecodeConfig(strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	if !(density >= 1.0/1024) {
		density = 1
	}
	b := &bitmap{size: point{float64(header.Width), float64(header.Height)}, file: file, url: urlOf([]byte(file))}
	return ofShape(b, scaled(1/density, 1/density), Exact(b.size.x/density), Exact(b.size.y/density)), nil
}

func urlOf(file []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file)
}

// dataURL gives the bitmap as a PNG file inside a URL.
func (b *bitmap) dataURL(m *meter.Meter) (string, error) {
	if b.url == "" {
		file, err := PNG(m, b.pixels)
		if err != nil {
			return "", err
		}
		b.url = urlOf(file)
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
func Decode(m *meter.Meter, file string) (*Pixels, error) {
	const workPerPixel = 24 // bytes, for a progressive JPEG
	header, format, err := goimage.DecodeConfig(strings.NewReader(file))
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
	decoded, _, err := goimage.Decode(strings.NewReader(file))
	if err != nil {
		return nil, damaged
	}
	draw.Draw(pixels, pixels.Rect, decoded, goimage.Point{}, draw.Src)
	return pixels, nil
}
