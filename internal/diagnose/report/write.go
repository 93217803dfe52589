package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

// Style is how reports are drawn.
type Style struct{ Color bool }

// An ink is the terminal's code for a colour.
type ink string

const (
	bold   ink = "1"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	blue   ink = "34"
	cyan   ink = "1;36"
)

func (s Style) paint(color ink, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}

func inkOf(severity source.Severity) ink {
	return [...]ink{source.Error: red, source.Warning: yellow, source.Note: cyan}[severity]
}

// Write draws a diagnostic: its first line, the source with markers, the
// details and the hint.
func Write(w io.Writer, d *source.Diagnostic, style Style) {
	var page strings.Builder
	fmt.Fprintf(&page, "%s %s %s\n",
		style.paint(bold, Visible(d.Span.String())+":"),
		style.paint(inkOf(d.Severity), d.Severity.String()+":"),
		style.paint(bold, Visible(d.Message)))
	for _, excerpt := range excerptsOf(d) {
		if excerpt[0].span.File != d.Span.File {
			fmt.Fprintf(&page, "  %s\n", Visible(heading(excerpt[0].span)))
		}
		excerpt.draw(&page, style)
	}
	for _, detail := range d.Details {
		for line := range strings.SplitSeq(detail, "\n") {
			fmt.Fprintf(&page, "  %s\n", Visible(line))
		}
	}
	if d.Hint != "" {
		fmt.Fprintf(&page, "  %s %s\n", style.paint(green, "hint:"), Visible(d.Hint))
	}
	fmt.Fprint(w, page.String())
}

func heading(at source.Span) string {
	if at.InLibrary() {
		return "inside shido's library, at " + at.String()
	}
	return "at " + at.String()
}
