package image

import (
	"math"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Font says how text looks. Its measures are fixed, and the same on every machine.
type Font struct {
	Size                     float64
	Family                   Family
	Bold, Italic, Underlined bool
}

// A Family is a kind of font.
type Family uint8

// The families.
const (
	Sans Family = iota
	Serif
	Mono
)

// FamilyNamed gives the nearest to one of the families of text/font.
func FamilyNamed(name string) Family {
	switch name {
	case "roman":
		return Serif
	case "modern":
		return Mono
	}
	return Sans
}

// LetterSize is the bytes that the meter charges for each character of a text.
const LetterSize = 16

func (f Font) ascent() float64 { return math.Ceil(f.Size * 0.928) }
func (f Font) height() float64 { return f.ascent() + math.Ceil(f.Size*0.236) }

// advance gives the whole number of pixels that a character takes.
func (f Font) advance(r rune) float64 {
	const digit, fixed = 635, 602
	widths := &sansWidths
	switch {
	case f.Family == Serif && f.Bold:
		widths = &serifBoldWidths
	case f.Family == Serif:
		widths = &serifWidths
	case f.Bold:
		widths = &sansBoldWidths
	}
	var thousandths int
	switch {
	case r < ' ' || r > '~':
		thousandths = [...]int{0, digit, 1000}[min(term.Width(string(r)), 2)]
	case f.Family == Mono:
		thousandths = fixed
	default:
		thousandths = int(widths[r-' '])
	}
	return math.Round(f.Size * float64(thousandths) / 1000)
}

// A label is one line of text, with its top left corner at the origin.
type label struct {
	text  string
	font  Font
	color Color
	size  point
}

// Text makes a picture of a text, with a line for each of its lines.
func Text(text string, font Font, c Color) *Picture {
	var marks []mark
	var size point
	for line := range strings.SplitSeq(text, "\n") {
		l := &label{text: printable(line), font: font, color: c, size: point{0, font.height()}}
		for _, r := range l.text {
			l.size.x += font.advance(r)
		}
		marks = append(marks, mark{l, moved(point{0, size.y})})
		size = point{max(size.x, l.size.x), size.y + l.size.y}
	}
	return &Picture{
		Width: Real{size.x, true}, Height: Real{size.y, true}, Baseline: Real{size.y - font.height() + font.ascent(), true},
		marks: marks, parts: float64(len(marks)),
	}
}

// printable widens tabs, and drops the characters that would steer a page.
func printable(line string) string {
	return strings.Map(func(r rune) rune {
		if term.IsObeyed(r) || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, strings.ReplaceAll(line, "\t", "        "))
}

func (l *label) bounds(frame, turn affine) box { return turnedBox(corners(l.size), frame, turn) }
func (l *label) cost() int64                   { return 1 + int64(len(l.text)/4) }

func (l *label) same(other shape) bool {
	k, ok := other.(*label)
	return ok && *l == *k
}

func (l *label) weigh(c *value.Census) {
	if value.FirstSight(c, l) {
		c.Add(96 + len(l.text))
	}
}
