package repl

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/layout"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/shape"
)

// longestResult is how many characters of a result a terminal shows.
const longestResult = 5000

func (r *REPL) width() int {
	if r.screen == nil {
		return usualWidth
	}
	return r.screen.width()
}

// show prints a result. A pipe gets it whole, as from a file; a person gets it laid out.
func (r *REPL) show(result value.Value) error {
	if r.screen == nil {
		return r.session.Print(result)
	}
	r.screen.freshLine(false)
	return r.session.PrintWith(result, r.out, r.layOut)
}

func (r *REPL) layOut(v value.Value) (string, error) {
	options := port.PrintOptions(r.session.Context(), printer.Print)
	options.MaxLength = longestResult
	var flat, lines strings.Builder
	if err := printer.Fprint(&flat, v, options); err != nil {
		return "", err
	}
	if utf8.RuneCountInString(flat.String()) >= longestResult && strings.HasSuffix(flat.String(), "...") {
		note := fmt.Sprintf("; cut short at %s characters; write prints all of a value", english.Number(longestResult))
		return r.code(filled(flat.String(), r.width())) + "\n" + r.styled(term.Faint, note), nil
	}
	if isRow(flat.String()) {
		return r.code(filled(flat.String(), r.width())), nil
	}
	options.MaxLength = 0
	err := layout.Fprint(&lines, v, options, r.width()-1, shape.Printed)
	return r.code(lines.String()), err
}

// isRow reports whether a value's text holds no list within a list. It would be a
// waste of the screen to give each of its items a line.
func isRow(text string) bool {
	var lists nesting
	for next := range tokens(text) {
		if lists.take(next); len(lists.brackets) > 1 {
			return false
		}
	}
	return true
}

// filled breaks a value's text between its items, with as many on a line as fit.
func filled(text string, width int) string {
	var items []string
	start, end := 0, 0
	for next := range tokens(text) {
		if next.Start > end {
			items, start = append(items, text[start:end]), next.Start
		}
		end = next.End
	}
	indent := strings.Repeat(" ", min(strings.IndexByte(text, '(')+1, 3))
	return fillLines(append(items, text[start:]), "", " ", indent, width)
}

// fillLines puts as many words on a line as fit, with a gap between them. The
// first line starts with lead, and the others with indent.
func fillLines(words []string, lead, gap, indent string, width int) string {
	var text strings.Builder
	used := 0
	for i, word := range words {
		size := utf8.RuneCountInString(word)
		switch {
		case i == 0:
			text.WriteString(lead)
			used = len(lead)
		case used+len(gap)+size >= width:
			text.WriteString("\n" + indent)
			used = len(indent)
		default:
			text.WriteString(gap)
			used += len(gap)
		}
		text.WriteString(word)
		used += size
	}
	return text.String()
}
