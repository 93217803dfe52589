// Package draw shows pairs as boxes and pointers.
//
// A list runs to the right, and the lists inside it hang below. A pair that two
// pointers lead to is drawn once, with a letter that the other pointer names.
package draw

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

const (
	maxPairs  = 200
	maxAtom   = 16 // columns
	boxHeight = 3
	arrow     = "─▶"
)

// Value gives the printed form of each of a result's values, with its boxes below.
func Value(result value.Value, notation printer.Style, style term.Style) string {
	var pictures []string
	for _, v := range result.Results() {
		caption := term.Safe(printer.Sprint(v, printer.Options{Mode: printer.Print, Style: notation, MaxLength: style.Room()}))
		if isPair(v) {
			pictures = append(pictures, style.Paint(term.Bold, caption)+"\n"+Boxes(v, style))
		} else {
			pictures = append(pictures, caption+" is not a pair, so it has no boxes.\n")
		}
	}
	return strings.Join(pictures, "\n")
}

// Boxes draws a pair and those that it leads to. It gives nothing for any other value.
func Boxes(v value.Value, style term.Style) string {
	if !isPair(v) {
		return ""
	}
	d := drawing{style: style, pairs: map[value.Value]*pair{}, waiting: []value.Value{v}}
	complete := d.survey(v)
	d.pairs[v].placed = true
	var text strings.Builder
	for ; len(d.waiting) > 0; d.waiting = d.waiting[1:] {
		text.WriteString(d.row(d.waiting[0], 0).String())
	}
	if !complete {
		fmt.Fprintf(&text, "Only the first %d pairs are drawn.\n", maxPairs)
	}
	return text.String()
}

func isPair(v value.Value) bool { return v.IsPair() || v.Is(value.KindMutablePair) }

type drawing struct {
	style   term.Style
	pairs   map[value.Value]*pair
	waiting []value.Value // each starts a row at the left edge
	letters int
}

type pair struct {
	shared bool
	placed bool
	letter string
}

// survey finds the pairs to draw, nearest first, and reports whether those are all.
func (d *drawing) survey(root value.Value) (complete bool) {
	complete = true
	for queue := []value.Value{root}; len(queue) > 0; queue = queue[1:] {
		switch v := queue[0]; {
		case !isPair(v):
		case d.pairs[v] != nil:
			d.pairs[v].shared = true
		case len(d.pairs) == maxPairs:
			complete = false
		default:
			d.pairs[v] = &pair{}
			queue = append(queue, v.Pair().Car, v.Pair().Cdr)
		}
	}
	return complete
}

// row draws a chain of pairs from a column on, and the rows that hang from their cars.
func (d *drawing) row(v value.Value, x int) figure {
	var row figure
	var hanging []figure
	for goesOn := true; goesOn; v = v.Pair().Cdr {
		if d.pairs[v].shared {
			d.letter(v)
		}
		car, hangs := d.cell(v.Pair().Car, x)
		if hangs {
			hanging = append(hanging, d.row(v.Pair().Car, x))
		}
		next := x + term.Width(car) + term.Width("│  │ ● │"+arrow)
		var cdr string
		cdr, goesOn = d.cell(v.Pair().Cdr, next)
		row.box(x, d.style.Paint(term.Label, d.pairs[v].letter), car, cdr, hangs, goesOn)
		x = next
	}
	row.hang(hanging)
	return row
}

// cell gives what a half of a box holds, and whether it points to a pair that is to be drawn at a column.
func (d *drawing) cell(v value.Value, x int) (content string, points bool) {
	p := d.pairs[v]
	switch {
	case v.IsNull():
		return "╱", false
	case !isPair(v):
		return d.atom(v), false
	case p == nil:
		return "…", false
	case !p.placed:
		p.placed = true
		if x == 0 || x+d.boxWidth(v) <= d.style.Room() {
			return "●", true
		}
		d.waiting = append(d.waiting, v)
	}
	return d.style.Paint(term.Label, "→"+d.letter(v)), false
}

func (d *drawing) atom(v value.Value) string {
	return term.Cut(term.Safe(printer.Sprint(v, printer.Options{Mode: printer.Write})), maxAtom)
}

// boxWidth gives the columns that a pair's box may need.
func (d *drawing) boxWidth(v value.Value) int {
	width := term.Width("│  │  │")
	for _, half := range v.Slots() {
		switch {
		case half.IsNull():
			width++
		case isPair(half):
			width += term.Width("→AA")
		default:
			width += term.Width(d.atom(half))
		}
	}
	return width
}

// letter names a pair: A to Z, then AA and so on.
func (d *drawing) letter(v value.Value) string {
	p := d.pairs[v]
	if p.letter == "" {
		d.letters++
		for n := d.letters; n > 0; n = (n - 1) / 26 {
			p.letter = string(rune('A'+(n-1)%26)) + p.letter
		}
	}
	return p.letter
}
