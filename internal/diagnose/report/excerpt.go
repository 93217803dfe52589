package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
)

const (
	tabWidth      = 4
	maxLineLength = 120 // bytes of one source line; a longer one is cut round its marker
	leadIn        = 40  // bytes kept before the marker in a line that is cut
	maxSpanLines  = 3   // of a longer span, only the first line is shown
)

// A marker underlines a span.
type marker struct {
	span   source.Span
	stroke string
	color  term.Ink
	text   string
}

// An excerpt is the markers of one file.
type excerpt []marker

// excerptsOf groups a diagnostic's places by file, its own file first.
func excerptsOf(d *source.Diagnostic) []excerpt {
	markers := []marker{{span: d.Span, stroke: "^", color: inkOf(d.Severity)}}
	for _, label := range d.Related {
		if label.Span == d.Span && markers[0].text == "" {
			markers[0].text = label.Text
		} else {
			markers = append(markers, marker{label.Span, "-", blue, label.Text})
		}
	}
	var excerpts []excerpt
	for _, m := range markers {
		sameFile := func(e excerpt) bool { return e[0].span.File == m.span.File }
		if i := slices.IndexFunc(excerpts, sameFile); i >= 0 {
			excerpts[i] = append(excerpts[i], m)
		} else if m.span.Known() {
			excerpts = append(excerpts, excerpt{m})
		}
	}
	return excerpts
}

// byLine cuts the markers into pieces that each keep to one line.
func (e excerpt) byLine() map[int][]marker {
	lines := map[int][]marker{}
	for _, whole := range e {
		file := whole.span.File
		first := whole.span.Line()
		last, _ := file.Position(max(whole.span.Start, whole.span.End-1))
		if last-first >= maxSpanLines {
			last, whole.text = first, strings.TrimSpace("... "+whole.text)
		}
		for n := first; n <= last; n++ {
			line, piece := file.Line(n), whole
			if n > first {
				piece.span.Start = line.End - len(strings.TrimLeft(line.Text(), " \t"))
			}
			if n < last {
				piece.text = ""
			}
			piece.span.Start = min(piece.span.Start, line.End)
			piece.span.End = max(piece.span.Start, min(piece.span.End, line.End))
			if n == first || piece.span.Text() != "" {
				lines[n] = append(lines[n], piece)
			}
		}
	}
	return lines
}

func (e excerpt) draw(page *strings.Builder, style term.Style) {
	lines := e.byLine()
	numbers := slices.Sorted(maps.Keys(lines))
	digits := len(strconv.Itoa(slices.Max(numbers)))
	row := func(number, text string) {
		gutter := style.Paint(blue, fmt.Sprintf("%*s |", digits, number))
		page.WriteString(strings.TrimRight("  "+gutter+" "+text, " ") + "\n")
	}
	for _, n := range numbers {
		var drawn window
		for _, m := range lines[n] {
			if !drawn.part.Contains(m.span) {
				drawn = windowOn(m.span.File.Line(n), m.span)
				row(strconv.Itoa(n), drawn.upTo(drawn.line.End))
			}
			start := term.Width(drawn.upTo(m.span.Start))
			end := term.Width(drawn.upTo(min(m.span.End, drawn.part.End)))
			underline := strings.Repeat(m.stroke, max(end-start, 1)) + " " + term.Safe(m.text)
			row("", strings.Repeat(" ", start)+style.Paint(m.color, strings.TrimSpace(underline)))
		}
	}
}

// A window is the part of a line that is shown.
type window struct{ line, part source.Span }

func windowOn(line, marked source.Span) window {
	part := line
	if line.End-line.Start > maxLineLength {
		part.Start = max(line.Start, min(marked.Start-leadIn, line.End-maxLineLength))
		part.End = min(line.End, part.Start+maxLineLength)
	}
	for part.Start > line.Start && !utf8.RuneStart(line.File.Text[part.Start]) {
		part.Start--
	}
	for part.End < line.End && !utf8.RuneStart(line.File.Text[part.End]) {
		part.End++
	}
	return window{line, part}
}

// upTo draws the window as far as an offset. Tabs become spaces, so that the
// marker lines up whatever the terminal's tab stops are.
func (w window) upTo(offset int) string {
	var text string
	if w.part.Start > w.line.Start {
		text = "..."
	}
	for i, piece := range strings.Split(w.line.File.Text[w.part.Start:min(offset, w.part.End)], "\t") {
		if i > 0 {
			text += strings.Repeat(" ", tabWidth-term.Width(text)%tabWidth)
		}
		text += term.Safe(piece)
	}
	if offset > w.part.End {
		text += "..."
	}
	return text
}
