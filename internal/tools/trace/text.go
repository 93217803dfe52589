package trace

import (
	"fmt"
	"maps"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
)

const (
	minRoom     = 40 // columns for a call, however deep it stands
	minValue    = 12
	tableIndent = "  "
)

// Text draws the tree for a terminal.
func (t *Trace) Text(style term.Style) string {
	w := &textWriter{Trace: t, Style: style, labels: t.labels(), introduced: map[*Value]bool{}}
	w.call(t.Top, "", "")
	for _, remark := range t.Remarks() {
		w.line("", w.Paint(term.Faint, remark))
	}
	return w.text.String()
}

type textWriter struct {
	*Trace
	term.Style
	text       strings.Builder
	labels     map[*Value]int
	introduced map[*Value]bool
}

func (w *textWriter) line(guides, content string) {
	fmt.Fprintln(&w.text, w.Paint(term.Faint, guides)+content)
}

func (w *textWriter) room(guides string) int { return max(w.Room()-term.Width(guides), minRoom) }

// call writes a call after lead, and what is inside it after under.
func (w *textWriter) call(c *Call, lead, under string) {
	room := w.room(lead)
	head := w.Paint(term.Bold, shortened(c.Name, room))
	if !c.IsExpression && !c.IsLoop {
		args := w.arguments(c, room-term.Width(c.Name)-minValue)
		head = "(" + strings.Join(append([]string{w.Paint(term.Bold, c.Name)}, args...), " ") + ")"
	}
	w.outcome(c, lead, under, head, c.notes())
	w.locals(c, under)
	if c.IsTable() {
		w.table(c, under+tableIndent)
	} else {
		w.inside(c, under)
	}
}

// showsLocals reports whether c is a call that the user chose, or a turn in one.
func (w *textWriter) showsLocals(c *Call) bool {
	return w.options.All || len(w.options.Only) > 0 || c.depth <= 1
}

func (w *textWriter) locals(c *Call, guides string) {
	if !w.showsLocals(c) {
		return
	}
	if guides += "  "; len(c.Calls) > 0 {
		guides = strings.TrimSuffix(guides, "  ") + "│ "
	}
	for _, local := range c.Locals {
		name := local.Parameter + " = "
		w.line(guides, w.Paint(term.Faint, name)+w.value(local.Value, " = ", w.room(guides)-term.Width(name)))
	}
}

func (w *textWriter) inside(c *Call, guides string) {
	rest, restAt := c.rest()
	for i, inner := range c.Calls {
		if i == restAt {
			w.line(guides+"├─ ", w.Paint(term.Faint, rest))
		}
		lead, under := term.Branch(i == len(c.Calls)-1 && restAt <= i)
		w.call(inner, guides+lead, guides+under)
	}
	if restAt == len(c.Calls) {
		w.line(guides+"└─ ", w.Paint(term.Faint, rest))
	}
}

// table writes a row for each call, with the arguments in columns.
func (w *textWriter) table(c *Call, guides string) {
	var heading []string
	for _, argument := range c.Calls[0].Args {
		heading = append(heading, argument.Parameter)
	}
	widths := make([]int, len(heading))
	measure := func(cells []string) {
		for i, cell := range cells {
			widths[i] = max(widths[i], term.Width(cell))
		}
	}
	aligned := func(cells []string) string {
		for i := range cells {
			cells[i] = term.Pad(cells[i], widths[i])
		}
		return strings.Join(cells, "  ")
	}
	// Measuring introduces labels, which the rows must do again in their order.
	room, introduced := w.room(guides)*2/3, w.introduced
	w.introduced = maps.Clone(introduced)
	for _, row := range c.Calls {
		measure(w.arguments(row, room))
		w.introduced[row.Result] = true
	}
	w.introduced = introduced
	if len(heading) > 1 || c.IsLoop {
		measure(heading)
		w.line(guides, w.Paint(term.Faint, strings.TrimSpace(aligned(heading))))
	}
	rest, restAt := c.rest()
	for i, row := range c.Calls {
		if i == restAt {
			w.line(guides, w.Paint(term.Faint, rest))
		}
		var notes []string
		if row.IsTurn {
			notes = row.notes()
		}
		w.outcome(row, guides, guides, aligned(w.arguments(row, room)), notes)
		w.locals(row, guides)
		w.inside(row, guides)
	}
	if restAt == len(c.Calls) {
		w.line(guides, w.Paint(term.Faint, rest))
	}
}

// outcome writes a call's head with its result and notes, which go on lines of their own if they must.
func (w *textWriter) outcome(c *Call, lead, under, head string, notes []string) {
	if len(c.Calls) > 0 && !c.IsTable() {
		under += "│"
	}
	under = term.Pad(under, term.Width(lead)+2)
	guides, line := lead, head
	add := func(text string) {
		if term.Width(line)+term.Width(text) > w.room(guides) {
			w.line(guides, strings.TrimRight(line, " "))
			guides, line, text = under, "", strings.TrimLeft(text, " ")
		}
		line += text
	}
	switch {
	case c.Failed:
		add(" " + w.Paint(term.Bad, w.ending(c)))
	case c.isPart():
	case c.Result == nil:
		add("  " + w.Paint(term.Faint, "; "+w.ending(c)))
	case c == w.Top:
		add(" ⇒ " + w.value(c.Result, " = ", 2*maxText))
	default:
		room := w.room(under) - term.Width("⇒ ")
		if beside := w.room(lead) - term.Width(head+" ⇒ "); term.Width(c.Result.Text) > room && beside > 2*minValue {
			room = beside // it must be cut anyway
		}
		add(" ⇒ " + w.value(c.Result, " = ", room))
	}
	if len(notes) > 0 {
		add("  " + w.Paint(term.Faint, "; "+strings.Join(notes, ", ")))
	}
	w.line(guides, strings.TrimRight(line, " "))
}

// arguments gives a call's arguments, with the widest cut until all fit some columns.
func (w *textWriter) arguments(c *Call, room int) []string {
	fixed, widths := 0, make([]int, len(c.Args))
	for i, argument := range c.Args {
		fixed += 1 + term.Width(argument.Keyword)
		widths[i] = w.fullWidth(argument.Value)
	}
	fits := func(limit int) bool {
		total := fixed
		for _, width := range widths {
			total += min(width, limit)
		}
		return total <= room
	}
	limit := max(room, minValue)
	for limit > minValue && !fits(limit) {
		limit--
	}
	texts := make([]string, len(c.Args))
	for i, argument := range c.Args {
		texts[i] = strings.TrimLeft(argument.Keyword+" ", " ") + w.value(argument.Value, "=", limit)
	}
	return texts
}

func (w *textWriter) label(v *Value) string {
	if n := w.labels[v]; n > 0 {
		return fmt.Sprint("#", n)
	}
	return ""
}

func (w *textWriter) fullWidth(v *Value) int {
	switch label := w.label(v); {
	case v.Name != "":
		return term.Width(v.Name)
	case label == "":
		return term.Width(v.Text)
	case w.introduced[v]:
		return len(label)
	default:
		return len(label+"=") + term.Width(v.Text)
	}
}

// value gives a value in at most some columns. A label is joined to its value where it first appears.
func (w *textWriter) value(v *Value, joiner string, room int) string {
	label := w.label(v)
	switch {
	case v.Name != "":
		return v.Name
	case v.Text == "#t":
		return w.Paint(term.Good, v.Text)
	case v.Text == "#f":
		return w.Paint(term.Bad, v.Text)
	case label != "" && w.introduced[v]:
		return w.Paint(term.Label, label)
	case label != "":
		w.introduced[v] = true
		label += joiner
	}
	text := shortened(v.Text, max(room-len(label), minValue/2))
	if text != v.Text && v.Summary != "" {
		text = "‹" + v.Summary + "›"
	}
	return w.Paint(term.Label, label) + text
}
