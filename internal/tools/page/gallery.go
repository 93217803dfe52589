package page

import (
	"context"
	"encoding/base64"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Gallery gathers the pictures in a page's values. In the page's texts each
// is one private character, in whose place the page's script puts the picture.
type Gallery struct {
	pictures []*image.Picture
	places   map[*image.Picture]int
}

// A Picture is an SVG file in a data URL, and words to go by. One that is too costly to draw has no URL.
type Picture struct {
	URL         string `json:"url,omitempty"`
	Description string `json:"description"`
}

const (
	firstMark = 0xF0000 // as in pictures.js
	mostMarks = 0xFFFE

	// These bound the drawing of one picture, and the size of them all.
	stepsEach, memoryEach = 2_000_000, 64 << 20
	bytesInAll            = 16 << 20
)

// Mark gives the text that stands for v, or "" if v is no picture. With a nil
// Gallery, which suits a terminal, that is its description. It serves as a printer's Substitute.
func (g *Gallery) Mark(v value.Value) string {
	picture, ok := value.As[*image.Picture](v)
	if !ok {
		return ""
	}
	if g == nil {
		return picture.Description()
	}
	if _, known := g.places[picture]; !known {
		if len(g.pictures) == mostMarks {
			return picture.Description()
		}
		if g.places == nil {
			g.places = map[*image.Picture]int{}
		}
		g.places[picture], g.pictures = len(g.pictures), append(g.pictures, picture)
	}
	return string(rune(firstMark + g.places[picture]))
}

// Pictures draws what was marked. It starts from the last, since those are the results.
func (g *Gallery) Pictures() []Picture {
	if g == nil {
		return nil
	}
	drawn, room := make([]Picture, len(g.pictures)), int64(bytesInAll)
	for i, picture := range slices.Backward(g.pictures) {
		if drawn[i].Description = picture.Description(); room <= 0 {
			continue
		}
		var m meter.Meter
		m.Start(context.Background(), meter.Limits{Steps: stepsEach, Memory: memoryEach})
		if drawing, err := picture.Drawing(&m); err == nil {
			drawn[i].URL = "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(drawing.SVG()))
		}
		room -= max(int64(len(drawn[i].URL)), m.Steps())
	}
	return drawn
}
