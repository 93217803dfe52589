package brackets

import (
	"strings"

	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/token"
)

// What a departure from the usual costs a reading.
const (
	unusual       = 1
	odd           = 3
	wrong         = 6
	contradictory = 12 // indentation that puts a line outside its list
)

const maxStrained = 4

// A reading weighs how much the marks, once edited, look like a program.
type reading struct {
	flat bool // no line is indented, so indentation says nothing

	layout, shape int // the costs
	balanced      bool
	worstLayout   int   // the greatest cost of one line
	strained      []int // the first few marks whose indentation costs much

	open   []list // the top level first
	prefix *mark  // waits for its datum
	index  int    // of the mark being read
	indent int    // of the line being read
	shift  int    // how far edits have moved the rest of the line
}

// A list is one whose closing bracket has not been read yet.
type list struct {
	closer         byte // 0 for a bracket that an edit put in, which any closes
	column, indent int  // of the bracket, and of its line
	items          int
	role           role
	shape          shape.Kind
	head           string

	secondIsAtom bool
	inBody       bool // it stands where a definition may
	inLoop       bool // it is a binding of do, or the list of them
	matches      bool // it is a clause that starts with a pattern

	firstColumns [3]int // of the first items
	lastColumn   int    // of the latest item
	margin       int    // of the latest item that started a line, or -1
}

func (r *reading) cost() int { return r.layout + r.shape }

// read weighs the marks with some edits made, which must be in order. It gives
// up, as if they did not balance, when the cost goes over limit.
func (r *reading) read(marks []mark, limit int, edits ...edit) {
	top := list{column: -1, margin: marks[0].column}
	*r = reading{flat: r.flat, open: append(r.open[:0], top), strained: r.strained[:0]}
	for i := 0; i < len(marks); i++ {
		m := &marks[i]
		if r.index = i; m.startsLine {
			r.indent, r.shift = m.column, 0
		}
		var change edit
		if len(edits) > 0 && edits[0].at == i {
			change, edits = edits[0], edits[1:]
		}
		if !r.readEdited(marks, change) || r.cost() > limit {
			return
		}
		i = r.index
	}
	r.balanced = len(r.open) == 1 && r.prefix == nil
}

// readEdited reads the mark at r.index, with the edit that is made there.
func (r *reading) readEdited(marks []mark, change edit) (fits bool) {
	m := marks[r.index]
	switch change.action {
	case remove:
		r.index += change.count - 1
		r.shift -= change.count
		if after := r.index + 1; m.startsLine && after < len(marks) && !marks[after].startsLine {
			r.index, m = after, marks[after]
			m.startsLine = true
		} else {
			return true
		}
	case openBefore:
		opener := m
		opener.shape = shape.Nested
		r.item(&opener)
		r.push(&opener, 0)
		m.startsLine = false
		r.shift++
	default:
	}
	if !r.mark(&m) {
		return false
	}
	if change.action == closeAfter {
		for range change.count {
			if !r.pop(0) {
				return false
			}
			r.shift++
		}
	}
	return true
}

func (r *reading) mark(m *mark) (fits bool) {
	switch m.Kind {
	case token.Close:
		if innermost := r.innermost(); m.startsLine && r.indent != innermost.column && r.indent != innermost.indent {
			r.layout += unusual
		}
		return r.pop(m.Bracket())
	case token.Open:
		r.item(m)
		r.push(m, m.Closer())
	case token.Prefix:
		r.item(m)
		r.prefix = new(*m)
	case token.Dot:
		r.innermost().role = data
	default:
		r.item(m)
		r.endItem()
	}
	return true
}

func (r *reading) innermost() *list { return &r.open[len(r.open)-1] }

// item weighs the start of an item of the innermost list.
func (r *reading) item(m *mark) {
	if r.prefix != nil {
		return
	}
	l, column := r.innermost(), m.column+r.shift
	if m.startsLine {
		column = r.indent
		if !r.flat {
			r.strain(l.oddIndent(column))
		}
		if len(r.open) > 1 {
			l.margin = column
		}
	}
	if len(r.open) == 1 {
		r.shape += unless(m.shape == shape.Nested, wrong) + unless(m.startsLine && (!r.flat || r.index == 0), wrong)
		return
	}
	r.shape += l.oddItem(m.shape)
	switch l.items {
	case 0:
		l.shape, l.head = m.shape, m.Text()
		r.shape += unless(!strings.HasPrefix(l.head, "#:") || l.role == data || l.role == parameters, wrong)
	case 1:
		l.secondIsAtom = m.shape != shape.Nested
	}
	if l.lastColumn = column; l.items < len(l.firstColumns) {
		l.firstColumns[l.items] = column
	}
}

func (r *reading) strain(cost int) {
	r.layout += cost
	r.worstLayout = max(r.worstLayout, cost)
	if cost >= odd && len(r.strained) < maxStrained {
		r.strained = append(r.strained, r.index)
	}
}

func (r *reading) endItem() {
	r.prefix = nil
	r.innermost().items++
}

func (r *reading) push(opener *mark, closer byte) {
	outer := r.innermost()
	inner := list{
		closer: closer, column: opener.column + r.shift, indent: r.indent, margin: -1,
		role:    outer.roleOfNext(),
		inBody:  len(r.open) == 1 || outer.shape.HasBody() || outer.shape == shape.Call || outer.role == clause,
		inLoop:  outer.head == "do" || outer.role == bindings && outer.inLoop,
		matches: outer.shape == shape.Dispatch || outer.head == "case-lambda",
	}
	switch {
	case r.prefix != nil && r.prefix.Text()[0] == ',':
		inner.role = expression
	case r.prefix != nil, closer != 0 && opener.End-opener.Start > 1:
		inner.role = data
	}
	r.prefix = nil
	r.open = append(r.open, inner)
}

func (r *reading) pop(closer byte) (fits bool) {
	l := r.innermost()
	if len(r.open) == 1 || r.prefix != nil || closer != 0 && l.closer != 0 && closer != l.closer {
		return false
	}
	r.shape += l.oddList()
	r.open = r.open[:len(r.open)-1]
	r.endItem()
	return true
}

// oddIndent weighs a line that starts with the list's next item.
func (l *list) oddIndent(column int) int {
	const bodyIndent = 2
	switch {
	case l.column < 0: // the top level
		return unless(column <= l.margin, contradictory)
	case column <= l.indent:
		return contradictory
	case column == l.margin:
		return 0
	case column <= l.column:
		return wrong
	case l.items == 0:
		return unusual
	}
	isBody := l.role == expression && l.shape != shape.Conditional && l.shape != shape.Connective && (l.shape.IsForm() || l.shape == shape.Call)
	underFirstArgument := l.items > 1 && column == l.firstColumns[1]
	switch {
	case l.margin >= 0:
		// A body may follow parts that are indented further, as in do.
		if isBody && column == l.column+bodyIndent {
			return unusual
		}
		return misaligned(column, l.margin) + unusual
	case column == l.firstColumns[0] && (l.items == 1 || l.role != expression || l.shape == shape.Nested):
		return 0
	case underFirstArgument && l.shape != shape.Definition && l.shape != shape.Function && l.shape != shape.Binder:
		return 0
	case isBody && column == l.column+bodyIndent:
		return unless(l.shape != shape.Call, unusual)
	case underFirstArgument, column == l.lastColumn, column == l.firstColumns[2], column <= l.column+2*bodyIndent:
		return 2 * unusual
	}
	return misaligned(column, l.firstColumns[1])
}

// misaligned weighs a line that is not where it was expected. One bracket
// more or less on the line above explains a small miss.
func misaligned(column, expected int) int {
	if max(column-expected, expected-column) == 1 {
		return unusual
	}
	return wrong
}
