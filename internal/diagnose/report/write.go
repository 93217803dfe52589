package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
)

// Style is term.Style.
type Style = term.Style

const (
	green  term.Ink = "1;32"
	yellow term.Ink = "1;33"
	blue   term.Ink = "34"
	cyan   term.Ink = "1;36"
)

func inkOf(severity source.Severity) term.Ink {
	return [...]term.Ink{source.Error: term.Bad, source.Warning: yellow, source.Note: cyan}[severity]
}

// Write draws a diagnostic: its first line, the source with markers, the
// details and the hint.
func Write(w io.Writer, d *source.Diagnostic, style term.Style) {
	var page strings.Builder
	fmt.Fprintf(&page, "%s %s %s\n",
		style.Paint(term.Bold, term.Safe(d.Span.String())+":"),
		style.Paint(inkOf(d.Severity), d.Severity.String()+":"),
		style.Paint(term.Bold, term.Safe(d.Message)))
	for _, excerpt := range excerptsOf(d) {
		if excerpt[0].span.File != d.Span.File {
			fmt.Fprintf(&page, "  %s\n", term.Safe(heading(excerpt[0].span)))
		}
		excerpt.draw(&page, style)
	}
	for _, detail := range d.Details {
		for line := range strings.SplitSeq(detail, "\n") {
			fmt.Fprintf(&page, "  %s\n", term.Safe(line))
		}
	}
	if d.Hint != "" {
		fmt.Fprintf(&page, "  %s %s\n", style.Paint(green, "hint:"), term.Safe(d.Hint))
	}
	fmt.Fprint(w, page.String())
}

func heading(at source.Span) string {
	if at.InLibrary() {
		return "inside shido's library, at " + at.String()
	}
	return "at " + at.String()
}
