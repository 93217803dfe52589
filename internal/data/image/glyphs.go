package image

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// typefaces gives the Go fonts, from which text is drawn as pixels. Pages use their own.
var typefaces = sync.OnceValue(func() (faces struct{ regular, bold, mono *sfnt.Font }) {
	faces.regular, _ = sfnt.Parse(goregular.TTF)
	faces.bold, _ = sfnt.Parse(gobold.TTF)
	faces.mono, _ = sfnt.Parse(gomono.TTF)
	return faces
})

// glyph gives the outlines of a character that is stretched to its fixed width, with the origin on the baseline.
func (f Font) glyph(r rune, buffer *sfnt.Buffer) []path {
	const em, slant = fixed.Int26_6(2048), 0.2
	face := typefaces().regular
	if f.Family == Mono {
		face = typefaces().mono
	} else if f.Bold {
		face = typefaces().bold
	}
	index, _ := face.GlyphIndex(buffer, r)
	width, _ := face.GlyphAdvance(buffer, index, em, font.HintingNone)
	pieces, err := face.LoadGlyph(buffer, index, em, nil)
	if index == 0 || width == 0 || err != nil {
		return f.standIn(r)
	}
	fit := scaled(f.advance(r)/float64(width), f.Size/float64(em))
	if f.Italic {
		fit.down.x = -slant * fit.down.y
	}
	var outlines []path
	var here point
	for _, piece := range pieces {
		at := func(i int) point { return fit.apply(point{float64(piece.Args[i].X), float64(piece.Args[i].Y)}) }
		s := segment{end: at(0)}
		switch piece.Op {
		case sfnt.SegmentOpMoveTo:
			outlines, here = append(outlines, path{start: at(0), closed: true}), at(0)
			continue
		case sfnt.SegmentOpQuadTo:
			s = segment{at(1), [2]point{between(here, at(0), 2.0/3), between(at(1), at(0), 2.0/3)}, true}
		default: // a straight line, as these fonts have no cubic curves
		}
		last := &outlines[len(outlines)-1]
		last.segments, here = append(last.segments, s), s.end
	}
	return outlines
}

// standIn draws a character that the fonts lack as the bits of its number, so that no two look the same.
func (f Font) standIn(r rune) (dots []path) {
	const columns, rows = 3, 7
	dot := point{max(f.advance(r), f.Size/4) / (columns + 1), f.ascent() / (rows + 1)}
	for bit := range columns * rows {
		if r>>bit&1 == 0 {
			place := moved(point{dot.x * (float64(bit%columns) + 0.5), -dot.y * float64(bit/columns+1)})
			dots = append(dots, polygonPath(corners(dot)).mapped(place.apply))
		}
	}
	return dots
}

// underline gives the rectangle under a label's text.
func (l *label) underline() path {
	thickness := max(1, l.font.Size/20)
	return polygonPath(corners(point{l.size.x, thickness})).mapped(moved(point{0, l.font.ascent() + thickness}).apply)
}
