package draw

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
)

// A figure is pieces of text at their places, none of which overlap.
type figure struct {
	marks         []mark
	right, height int
}

type mark struct {
	x, y int
	text string
}

func (f *figure) put(x, y int, text string) {
	f.marks = append(f.marks, mark{x, y, text})
	f.right, f.height = max(f.right, x+term.Width(text)), max(f.height, y+1)
}

func (f *figure) left() int { return f.marks[0].x }

func edge(columns int) string { return strings.Repeat("─", columns) }

// box draws one pair, with the start of a pointer down from its car and one right from its cdr.
func (f *figure) box(x int, letter, car, cdr string, down, right bool) {
	carWidth, cdrWidth := term.Width(car)+2, term.Width(cdr)+2
	floor, wall := edge(carWidth), " │"
	if down {
		floor = "─┼─"
	}
	if right {
		wall = "─┼" + arrow
	}
	f.put(x, 0, "┌"+letter+edge(carWidth-term.Width(letter))+"┬"+edge(cdrWidth)+"┐")
	f.put(x, 1, "│ "+car+" │ "+cdr+wall)
	f.put(x, 2, "└"+floor+"┴"+edge(cdrWidth)+"┘")
}

// hang puts rows under a row of boxes. It works from the right, and a row that
// would run into those already there goes below them, so no pointers cross.
func (f *figure) hang(rows []figure) {
	taken := -1
	for _, row := range slices.Backward(rows) {
		y := boxHeight
		if taken >= 0 && row.right >= taken {
			y = f.height
		}
		taken = row.left()
		for shaft := boxHeight; shaft < y; shaft++ {
			f.put(taken+2, shaft, "│")
		}
		f.put(taken+2, y, "▼")
		for _, m := range row.marks {
			f.put(m.x, y+1+m.y, m.text)
		}
	}
}

func (f figure) String() string {
	slices.SortFunc(f.marks, func(a, b mark) int { return cmp.Compare(a.x, b.x) })
	lines := make([]string, f.height)
	for _, m := range f.marks {
		lines[m.y] = term.Pad(lines[m.y], m.x) + m.text
	}
	return strings.Join(lines, "\n") + "\n"
}
