// Package term draws in a terminal: colour, width, and text that stays text.
package term

import "strings"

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
	Bold  Ink = "1"
	Faint Ink = "2"
	Bad   Ink = "1;31"
	Good  Ink = "32"
	Label Ink = "35"
)

// Paint colours a text, if the style has colour. Each line is painted apart, since a prompt may come between two.
func (s Style) Paint(ink Ink, text string) string {
	if !s.Color || ink == "" || text == "" {
		return text
	}
	on, off := "\x1b["+string(ink)+"m", "\x1b[0m"
	return strings.TrimSuffix(on+strings.ReplaceAll(text, "\n", off+"\n"+on)+off, on+off)
}

// Branch gives what leads to a child in a tree, and what stands before the lines under that child.
func Branch(isLast bool) (lead, under string) {
	if isLast {
		return "└─ ", "   "
	}
	return "├─ ", "│  "
}
