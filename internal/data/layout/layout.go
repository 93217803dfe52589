// Package layout breaks bracketed text into lines that fit a width.
//
// The text is first written on one line. This package only chooses which of its
// spaces become line breaks, so it never disagrees with the writer about notation.
package layout

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Node is a stretch of the text: a word, or brackets around items.
type Node struct {
	Start, End int
	Items      []*Node
	Shape
}

// A Shape says where the items after a list's first one go, if the list is broken.
type Shape struct {
	Beside  int // so many stay on the first line,
	Aligned int // so many more go under the last of those,
	Indent  int // and the rest go this far to the right of the first item

	Fills  bool // as many as fit go on each line
	Tall   bool // it is broken even if it fits
	IsCall bool // the room that is left decides where the arguments go
}

// A Page is where text is laid out.
type Page struct {
	Columns int
	Width   func(text string) int // in columns
	// Compact keeps deep nesting and long runs of closing brackets from taking all the room.
	Compact bool
}

const (
	// maxDepth is the nesting below which nothing is broken: indenting it would
	// make the text grow with the square of the depth.
	maxDepth = 200
	// mostClosing is how many closing brackets a compact line keeps room for.
	mostClosing = 12
)

// A Text is a text with its line breaks.
type Text struct {
	flat   string
	breaks []lineBreak
}

// A lineBreak takes the place of the bytes from start up to end: a space, or nothing.
type lineBreak struct{ start, end, indent int }

// Break lays out a text, all of which is in the node whole.
func (p Page) Break(flat string, whole *Node) Text {
	b := breaker{Page: p, Text: Text{flat: flat}}
	b.place(whole, 0, 0)
	return b.Text
}

// Write writes the lines, and does not end the last.
func (t Text) Write(w io.Writer) error {
	out, at := bufio.NewWriterSize(w, 256), 0 // it keeps the first error for Flush
	for _, b := range t.breaks {
		_, _ = out.WriteString(t.flat[at:b.start])
		_, _ = out.WriteString("\n" + strings.Repeat(" ", b.indent))
		at = b.end
	}
	_, _ = out.WriteString(t.flat[at:])
	return out.Flush()
}

// Range gives where a node's text is in the lines.
func (t Text) Range(n *Node) (start, end int) {
	start, end = n.Start, n.End
	for _, b := range t.breaks {
		growth := 1 + b.indent - (b.end - b.start)
		if b.start < n.Start {
			start += growth
		}
		if b.start < n.End {
			end += growth
		}
	}
	return start, end
}

// A breaker goes through the text once, and keeps track of the column.
type breaker struct {
	Page
	Text
	at, column int
}

func (b *breaker) advance(to int) {
	b.column += b.Width(b.flat[b.at:to])
	b.at = to
}

// newLine breaks the line here, and starts the next at an offset.
func (b *breaker) newLine(next, indent int) {
	b.breaks = append(b.breaks, lineBreak{b.at, next, indent})
	b.at, b.column = next, indent
}

// fits reports whether a line has room from a column on for n, and for some closing brackets after it.
func (b *breaker) fits(n *Node, column, closing int) bool {
	if b.Compact {
		closing = min(closing, mostClosing)
	}
	text, room := b.flat[n.Start:n.End], b.Columns-column-closing
	return len(text)/utf8.UTFMax <= room && b.Width(text) <= room
}

func (b *breaker) place(n *Node, closing, depth int) {
	b.advance(n.Start)
	switch {
	case len(n.Items) == 0 || depth > maxDepth || !n.Tall && b.fits(n, b.column, closing):
	case b.startsChain(n):
		b.placeChain(n, closing, depth)
	default:
		b.placeItems(n, closing, depth)
	}
	b.advance(n.End)
}

func (b *breaker) placeItems(n *Node, closing, depth int) {
	b.advance(n.Items[0].Start)
	inside, operands := b.column, b.column
	if b.Compact {
		inside = min(inside, b.Columns*2/3)
	}
	shape := b.shapeOf(n, inside)
	for i, item := range n.Items {
		after := 0
		if i == len(n.Items)-1 {
			after = closing + n.End - item.End
		}
		switch {
		case item.Start == b.at: // there is no space to break at
		case i <= shape.Beside:
			operands = b.column + 1
		case n.Fills && b.fits(item, b.column+1, after):
		case i <= shape.Beside+shape.Aligned:
			b.newLine(item.Start, operands)
		default:
			b.newLine(item.Start, inside+shape.Indent)
		}
		b.place(item, after, depth+1)
	}
}

// shapeOf puts a call's arguments beside its name, if that leaves them room, and otherwise below.
func (b *breaker) shapeOf(n *Node, inside int) Shape {
	name, args := n.Items[0], n.Items[1:]
	if !n.IsCall || len(args) == 0 || len(name.Items) > 0 {
		return n.Shape
	}
	allFit := func(column int) bool {
		const closing = 4
		return !slices.ContainsFunc(args, func(arg *Node) bool { return !b.fits(arg, column, closing) })
	}
	aligned := b.column + b.Width(b.flat[name.Start:args[0].Start])
	if staysWhole := len(args) == 1 && allFit(inside+1); allFit(aligned) || aligned <= b.Columns/2 && !staysWhole {
		return Shape{Beside: 1, Aligned: len(args)}
	}
	return Shape{Indent: 1}
}
