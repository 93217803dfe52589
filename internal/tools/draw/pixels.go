package draw

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/image"
)

// Pixels shows a picture of 2htdp/image on white, shrunk to fit the terminal.
// Each character is two pixels, one above the other.
func Pixels(m *meter.Meter, p *image.Picture, style term.Style) (string, error) {
	const mostRows = 80
	factor := image.Exact(min(1, float64(style.Room())/p.Width.Float, mostRows/p.Height.Float))
	small := p.Scale(factor, factor)
	pixels, err := small.Render(m, small.Width, small.Height)
	if err != nil {
		return "", err
	}
	onWhite := func(x, y int) (red, green, blue int) {
		c := pixels.RGBAAt(x, y)
		return int(c.R + (255 - c.A)), int(c.G + (255 - c.A)), int(c.B + (255 - c.A))
	}
	var text strings.Builder
	text.WriteString(style.Paint(term.Bold, p.Description()) + "\n")
	for y := 0; y < pixels.Rect.Dy(); y += 2 {
		var row strings.Builder
		for x := range pixels.Rect.Dx() {
			r1, g1, b1 := onWhite(x, y)
			r2, g2, b2 := onWhite(x, y+1)
			if style.Color {
				row.WriteString(style.Paint(term.Ink(fmt.Sprintf("38;2;%d;%d;%d;48;2;%d;%d;%d", r1, g1, b1, r2, g2, b2)), "▀"))
			} else {
				row.WriteRune([]rune("█▓▒░ ")[(r1+g1+b1+r2+g2+b2)*5/(6*256)])
			}
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return text.String(), nil
}
