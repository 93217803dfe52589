// Package look is what the views share to draw in a terminal: colour, width and branches.
package look

import (
	"strings"

	"github.com/shido-scheme/shido/internal/diagnose/report"
)

// Style is what a terminal can show. The zero Style is 80 columns with no colour.
type Style struct {
	Color   bool
	Columns int
}

// Room gives the columns to fill.
func (s Style) Room() int {
	if s.Columns <= 0 {
		return 80
	}
	return max(s.Columns, 40)
}

// An Ink is a terminal's code for a colour.
type Ink string

// The inks.
const (
	Name  Ink = "1"
	Faint Ink = "2"
	Bad   Ink = "1;31"
	Good  Ink = "32"
	Label Ink = "35"
)

// Paint colours a text, if the style has colour.
func (s Style) Paint(ink Ink, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}

// Safe spells out the control characters of a program's text, which a terminal would obey.
func Safe(text string) string { return report.Visible(text) }

// OneLine makes source text safe, with one space for each run of white space.
func OneLine(text string) string { return Safe(strings.Join(strings.Fields(text), " ")) }

// Width gives the columns that a text fills. Its paint fills none.
func Width(text string) (columns int) {
	for text != "" {
		plain, painted, _ := strings.Cut(text, "\x1b")
		columns += report.Columns(plain)
		_, text, _ = strings.Cut(painted, "m")
	}
	return columns
}

// Cut shortens an unpainted text to fit some columns.
func Cut(text string, columns int) string {
	if Width(text) <= columns {
		return text
	}
	for i, r := range text {
		if columns -= report.Columns(string(r)); columns < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// Pad adds spaces until a text fills some columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Width(text), 0))
}

// Branch gives what leads to a child in a tree, and what stands before the lines under that child.
func Branch(isLast bool) (lead, under string) {
	if isLast {
		return "└─ ", "   "
	}
	return "├─ ", "│  "
}
