// Package draw shows pairs, structs and vectors as boxes and pointers, and a tree as a tree.
//
// A list runs to the right, and what is inside it hangs below. A box that two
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
	maxBoxes  = 200
	maxAtom   = 16 // columns
	boxHeight = 3
	arrow     = "─▶"
)

// A Kind is a way to draw.
type Kind uint8

// The ways to draw. What is no tree is drawn as boxes in any case.
const (
	Fitting Kind = iota // structs inside structs as a tree, and the rest as boxes
	AsBoxes
	AsTree // nested lists and vectors too
)

// Value gives the printed form of each of a result's values, with its picture below.
func Value(result value.Value, kind Kind, notation printer.Style, style term.Style) string {
	var pictures []string
	for _, v := range result.Results() {
		caption := term.Safe(printer.Sprint(v, printer.Options{Mode: printer.Print, Style: notation, MaxLength: style.Room(), Fields: true}))
		if hasBox(v) {
			pictures = append(pictures, style.Paint(term.Bold, caption)+"\n"+Picture(v, kind, style))
		} else {
			pictures = append(pictures, caption+" is not a pair, a struct or a vector, so it has no boxes.\n")
		}
	}
	return strings.Join(pictures, "\n")
}

// Picture draws a value and all that it leads to. It gives nothing for a value that holds no others.
func Picture(v value.Value, kind Kind, style term.Style) string {
	if !hasBox(v) {
		return ""
	}
	if kind != AsBoxes {
		if root := growTree(v, kind == AsTree); root != nil {
			return root.text(style)
		}
	}
	d := drawing{style: style, boxes: map[value.Value]*box{}, waiting: []value.Value{v}}
	complete := d.survey(v)
	d.boxes[v].placed = true
	var text strings.Builder
	for ; len(d.waiting) > 0; d.waiting = d.waiting[1:] {
		text.WriteString(d.row(d.waiting[0], 0).String())
	}
	if !complete {
		fmt.Fprintf(&text, "Only the first %d boxes are drawn.\n", maxBoxes)
	}
	return text.String()
}

func isPair(v value.Value) bool { return v.IsPair() || v.Is(value.KindMutablePair) }

func hasBox(v value.Value) bool { return isPair(v) || isRecord(v) }

type drawing struct {
	style   term.Style
	boxes   map[value.Value]*box
	waiting []value.Value // each starts a row at the left edge
	letters int
}

type box struct {
	shared bool
	placed bool
	letter string
}

// survey finds the boxes to draw, nearest first, and reports whether those are all.
func (d *drawing) survey(root value.Value) (complete bool) {
	complete = true
	for queue := []value.Value{root}; len(queue) > 0; queue = queue[1:] {
		switch v := queue[0]; {
		case !hasBox(v):
		case d.boxes[v] != nil:
			d.boxes[v].shared = true
		case len(d.boxes) == maxBoxes:
			complete = false
		default:
			d.boxes[v] = &box{}
			parts := v.Slots()
			if isRecord(v) {
				parts, _ = d.cells(v)
			}
			queue = append(queue, parts...)
		}
	}
	return complete
}

// row draws a chain of pairs from a column on, and the rows that hang from their cars.
func (d *drawing) row(v value.Value, x int) figure {
	var row figure
	var hanging []figure
	for goesOn := true; goesOn; v = v.Pair().Cdr {
		if d.boxes[v].shared {
			d.letter(v)
		}
		if isRecord(v) {
			hanging = append(hanging, d.record(&row, v, x)...)
			break
		}
		car, hangs := d.cell(v.Pair().Car, x)
		if hangs {
			hanging = append(hanging, d.row(v.Pair().Car, x))
		}
		next := x + term.Width(car) + term.Width("│  │ ● │"+arrow)
		var cdr string
		cdr, goesOn = d.cell(v.Pair().Cdr, next)
		row.box(x, d.style.Paint(term.Label, d.boxes[v].letter), car, cdr, hangs, goesOn)
		x = next
	}
	row.hang(hanging)
	return row
}

// cell gives what a cell holds, and whether it points to a box that is to be drawn at a column.
func (d *drawing) cell(v value.Value, x int) (content string, points bool) {
	p := d.boxes[v]
	switch {
	case v.IsNull():
		return "╱", false
	case !hasBox(v):
		return atom(v), false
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

func atom(v value.Value) string {
	return term.Cut(term.Safe(printer.Sprint(v, printer.Options{Mode: printer.Write, Fields: true})), maxAtom)
}

// boxWidth gives the columns that a value's box may need.
func (d *drawing) boxWidth(v value.Value) int {
	if isRecord(v) {
		_, width := d.cells(v)
		return width
	}
	return term.Width("│  │  │") + d.cellWidth(v.Pair().Car) + d.cellWidth(v.Pair().Cdr)
}

func (d *drawing) cellWidth(v value.Value) int {
	switch {
	case v.IsNull():
		return 1
	case hasBox(v):
		return term.Width("→AA")
	}
	return term.Width(atom(v))
}

// letter names a box: A to Z, then AA and so on.
func (d *drawing) letter(v value.Value) string {
	p := d.boxes[v]
	if p.letter == "" {
		d.letters++
		for n := d.letters; n > 0; n = (n - 1) / 26 {
			p.letter = string(rune('A'+(n-1)%26)) + p.letter
		}
	}
	return p.letter
}
