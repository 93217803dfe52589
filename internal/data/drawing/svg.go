package drawing

import (
	"fmt"
	"hash/crc32"
	"html"
	"strconv"
	"strings"
)

// SVG gives the drawing as one svg element, which is also a whole file. It has
// no script and no style, so a page with a strict policy may hold it.
func (d *Drawing) SVG() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">`+"\n", d.Width, d.Height)
	// Drawings may share a page, so an id comes from what it names.
	bitmapIDs := make([]string, len(d.Bitmaps))
	for _, s := range d.Steps {
		switch s.Op {
		case Fill:
			fmt.Fprintf(&svg, `<path d="%s" %s/>`, s.Path, paintAttributes("fill", s.Color))
		case Stroke:
			fmt.Fprintf(&svg, `<path d="%s" fill="none" %s stroke-width="%s" stroke-linecap="%s" stroke-linejoin="%s" stroke-miterlimit="%d"`,
				s.Path, paintAttributes("stroke", s.Color), numberText(s.Width), s.Cap, s.Join, MiterLimit)
			if s.Dashes != nil {
				fmt.Fprintf(&svg, ` stroke-dasharray="%s"`, numbersText(s.Dashes))
			}
			svg.WriteString("/>")
		case Text:
			fmt.Fprintf(&svg, `<text transform="matrix(%s)" textLength="%s" lengthAdjust="spacingAndGlyphs" xml:space="preserve" %s %s>%s</text>`,
				numbersText(s.Matrix), numberText(s.Width), s.Font.attributes(), paintAttributes("fill", s.Color), html.EscapeString(s.Text))
		case Bitmap:
			if bitmapIDs[s.Bitmap] == "" {
				bitmapIDs[s.Bitmap] = idOf(d.Bitmaps[s.Bitmap])
				fmt.Fprintf(&svg, `<defs><image id="%s" width="%.0f" height="%.0f" href="%s"/></defs>`,
					bitmapIDs[s.Bitmap], s.Width, s.Height, d.Bitmaps[s.Bitmap])
			}
			fmt.Fprintf(&svg, `<use href="#%s" transform="matrix(%s)"/>`, bitmapIDs[s.Bitmap], numbersText(s.Matrix))
		case Clip:
			fmt.Fprintf(&svg, `<clipPath id="%[1]s"><path d="%[2]s"/></clipPath><g clip-path="url(#%[1]s)">`, idOf(s.Path), s.Path)
		case Unclip:
			svg.WriteString("</g>")
		}
		svg.WriteByte('\n')
	}
	return svg.String() + "</svg>\n"
}

func idOf(text string) string {
	return fmt.Sprintf("p%x-%x", len(text), crc32.ChecksumIEEE([]byte(text)))
}

// paintAttributes keeps the opacity apart, since not every reader of SVG takes it within a colour.
func paintAttributes(name, color string) string {
	const opaque = len("#rrggbb")
	attributes := name + `="` + color[:opaque] + `"`
	var opacity uint8
	if _, err := fmt.Sscanf(color[opaque:], "%x", &opacity); err == nil {
		attributes += fmt.Sprintf(` %s-opacity="%.3f"`, name, float64(opacity)/255)
	}
	return attributes
}

func (f *Font) attributes() string {
	attributes := fmt.Sprintf(`font-family="%s" font-size="%s"`, f.Family, numberText(f.Size))
	if f.Bold {
		attributes += ` font-weight="bold"`
	}
	if f.Italic {
		attributes += ` font-style="italic"`
	}
	return attributes
}

func numberText(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func numbersText(numbers []float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = numberText(x)
	}
	return strings.Join(texts, " ")
}
