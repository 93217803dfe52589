package draw

import (
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
)

// isRecord reports whether v is drawn as a row of named cells: a struct, a vector or a box.
func isRecord(v value.Value) bool {
	return v.Is(value.KindStruct) && !v.IsProcedure() || v.Is(value.KindVector) || v.Is(value.KindBox)
}

// partsOf gives all that a pair or a record holds.
func partsOf(v value.Value) []value.Value {
	if v.Is(value.KindStruct) {
		return v.Fields()
	}
	return v.Slots()
}

func kindOf(record value.Value) string {
	switch {
	case record.Is(value.KindStruct):
		return term.Cut(term.Safe(record.StructType().Name), maxAtom)
	case record.Is(value.KindVector):
		return "vector"
	}
	return "box"
}

func cellName(record value.Value, i int) string {
	switch {
	case record.Is(value.KindStruct):
		return term.Cut(term.Safe(record.StructType().Fields[i]), maxAtom)
	case record.Is(value.KindVector):
		return strconv.Itoa(i)
	}
	return ""
}

// cells gives the parts of a record that fit one row, and the columns that its box may need.
func (d *drawing) cells(record value.Value) (parts []value.Value, width int) {
	parts, width = partsOf(record), term.Width("│ "+kindOf(record)+" │")
	for i, part := range parts {
		more := max(d.cellWidth(part)+2, term.Width(cellName(record, i))) + 1
		if width+more+term.Width(" … │") > d.style.Room() {
			return parts[:i], width + term.Width(" … │")
		}
		width += more
	}
	return parts, width
}

// record draws a record from a column on, and gives the rows that hang from its cells.
func (d *drawing) record(row *figure, v value.Value, x int) (hanging []figure) {
	var top, middle, bottom strings.Builder
	corners := []string{"┌", "└"}
	add := func(name, content string, hangs bool) {
		width := max(term.Width(content)+2, term.Width(name))
		floor := edge(width)
		if hangs {
			floor = "─┼" + edge(width-2)
		}
		top.WriteString(corners[0] + name + edge(width-term.Width(name)))
		middle.WriteString("│" + term.Pad(" "+content, width))
		bottom.WriteString(corners[1] + floor)
		corners = []string{"┬", "┴"}
	}
	add(d.style.Paint(term.Label, d.boxes[v].letter), d.style.Paint(term.Bold, kindOf(v)), false)
	parts, _ := d.cells(v)
	for i, part := range parts {
		at := x + term.Width(middle.String())
		content, hangs := d.cell(part, at)
		if hangs {
			hanging = append(hanging, d.row(part, at))
		}
		add(cellName(v, i), content, hangs)
	}
	if len(parts) < len(partsOf(v)) {
		add("", "…", false)
	}
	row.put(x, 0, top.String()+"┐")
	row.put(x, 1, middle.String()+"│")
	row.put(x, 2, bottom.String()+"┘")
	return hanging
}
