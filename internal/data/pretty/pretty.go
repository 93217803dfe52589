// Package pretty prints a value over several lines, so that it fits a width.
//
// The printer first gives the text on one line. This package only chooses which
// of its spaces become line breaks, so the two never disagree about notation.
package pretty

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// DefaultWidth is the number of columns that pretty-print starts with.
const DefaultWidth = 79

// maxDepth is the nesting below which nothing is broken: indenting it would
// make the text grow with the square of the depth.
const maxDepth = 200

// Fprint writes v in lines of at most width characters, where its atoms allow.
// It does not end the last line. Its error is the writer's or the meter's.
func Fprint(w io.Writer, v value.Value, options printer.Options, width int) error {
	flat := flatText{meter: options.Meter}
	options.OnAtom = flat.markAtom
	if err := printer.Fprint(&flat, v, options); err != nil {
		return err
	}
	l := layout{text: flat.text.String(), width: width, out: bufio.NewWriterSize(w, 256)}
	whole := &node{end: len(l.text)}
	if !l.fits(whole, 0) {
		var err error
		if whole, err = flat.parse(); err != nil {
			return err
		}
	}
	l.place(whole, 0, 0)
	return l.out.Flush()
}

// A layout writes nodes, and keeps track of the column.
type layout struct {
	text   string
	width  int
	column int
	out    *bufio.Writer // it keeps the first error for Flush
}

func (l *layout) emit(text string) {
	_, _ = l.out.WriteString(text)
	l.column += utf8.RuneCountInString(text)
}

func (l *layout) newLine(indent int) {
	_ = l.out.WriteByte('\n')
	l.column = 0
	l.emit(strings.Repeat(" ", indent))
}

// fits reports whether the line has room for n, and for some closing brackets after it.
func (l *layout) fits(n *node, closers int) bool {
	text, room := l.text[n.start:n.end], l.width-l.column-closers
	return len(text)/utf8.UTFMax <= room && utf8.RuneCountInString(text) <= room
}

func (l *layout) place(n *node, closers, depth int) {
	if len(n.items) == 0 || depth > maxDepth || l.fits(n, closers) {
		l.emit(l.text[n.start:n.end])
		return
	}
	l.emit(l.text[n.start:n.items[0].start])
	shape, inside := l.shapeOf(n), l.column
	operands := inside
	for i, item := range n.items {
		switch {
		case i == 0:
		case item.start == n.items[i-1].end: // there is no space to break at
		case i <= shape.beside:
			l.emit(" ")
			operands = l.column
		case i <= shape.beside+shape.aligned:
			l.newLine(operands)
		default:
			l.newLine(inside + shape.indent)
		}
		item.isClause = i > 0 && (i <= shape.clauses || shape.clauseBody && i > shape.beside)
		if i == len(n.items)-1 {
			l.place(item, closers+n.end-item.end, depth+1)
			l.emit(l.text[item.end:n.end])
		} else {
			l.place(item, 0, depth+1)
		}
	}
}

// A shape says where the items after a list's first one go.
type shape struct {
	beside  int // so many stay on the first line,
	aligned int // so many more go under the last of those,
	indent  int // and the rest go this far to the right of the first item

	clauses    int  // so many operands are not expressions, as let's bindings are not
	clauseBody bool // nor are the items below the first line, as in cond
}

// shapeOf lays out a list that looks like code as code.
func (l *layout) shapeOf(n *node) shape {
	head := n.items[0]
	opener := strings.TrimLeft(l.text[n.start:head.start], "'`,@")
	if opener == "#<" {
		return shape{indent: -1}
	}
	if opener != "(" || !head.isAtom || n.isClause || len(n.items) < 2 || l.text[n.items[1].start:n.items[1].end] == "." {
		return shape{}
	}
	switch l.text[head.start:head.end] {
	case "begin":
		return shape{indent: 1}
	case "cond":
		return shape{clauseBody: true}
	case "case":
		return shape{beside: 1, indent: 1, clauseBody: true}
	case "let", "let*", "letrec", "let-values", "let*-values", "letrec-values", "let-syntax", "letrec-syntax":
		if len(n.items) > 2 && l.isName(n.items[1]) {
			return shape{beside: 2, indent: 1, clauses: 2}
		}
		return shape{beside: 1, indent: 1, clauses: 1}
	case "if", "set!":
		return shape{beside: 1, indent: 1}
	case "define", "define-syntax", "lambda", "λ", "when", "unless", "class", "syntax-rules":
		return shape{beside: 1, indent: 1, clauses: 1}
	case "module", "syntax-case":
		return shape{beside: 2, indent: 1}
	case "do":
		return shape{beside: 1, aligned: 1, indent: 1, clauses: 2}
	case "and", "or", "require", "provide", "import", "export":
		return shape{beside: 1, aligned: len(n.items)}
	}
	return shape{}
}

// isName reports whether n looks like a symbol.
func (l *layout) isName(n *node) bool {
	return n.isAtom && strings.IndexAny(l.text[n.start:n.end], "(\"#'0123456789") != 0
}
