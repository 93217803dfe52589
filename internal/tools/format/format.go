// Package format indents Scheme as DrRacket does. It changes only the white
// space that starts or ends a line, and none inside a token.
package format

import (
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

const tabWidth = 8

// Lines gives the edits, in order, that indent and trim the lines which start between two offsets.
// Deep nesting can make a small text huge: there are no edits if it would not fit the limit for a program.
func Lines(text *tree.Tree, from, to int) (edits source.Fix, fits bool) {
	f := formatter{from: from, to: to, cursor: -1}
	f.run(text)
	if f.spaces > meter.MaxSourceSize {
		return nil, false
	}
	return f.edits, true
}

// Column gives the indentation for the line that starts at an offset, even if
// it is empty. The lines above are taken as they stand. It is false inside a
// string or a block comment.
func Column(text *tree.Tree, lineStart int) (column int, indents bool) {
	f := formatter{from: -1, to: -1, cursor: lineStart}
	f.run(text)
	return f.atCursor, f.metCursor
}

// A formatter goes through the tokens in order, and knows where each will stand once the edits are made.
type formatter struct {
	from, to int
	edits    source.Fix
	spaces   int // that start the lines

	cursor, atCursor int
	metCursor        bool

	file         *source.File
	done         int // the offset up to which the text is laid out
	line, column int
	lineStart    int // of the last line that starts between tokens
}

func (f *formatter) run(text *tree.Tree) {
	f.file = text.Root.File
	top := level{list: text.Root}
	f.items(text.Root, &top, len(f.file.Text))
	f.gap(len(f.file.Text), &top)
}

// items lays out what a node holds. The next token after them all starts at limit.
func (f *formatter) items(node *tree.Node, in *level, limit int) {
	for i, item := range node.Items {
		f.gap(item.Start, in)
		at := placed{item, f.line, f.column}
		f.first(item)
		next := limit
		if i+1 < len(node.Items) {
			next = node.Items[i+1].Start
		}
		if item.IsList() {
			f.list(at, next)
		} else {
			f.items(item, in, next)
		}
		if node == in.list && item.Kind != token.Comment {
			in.add(at)
		}
	}
}

func (f *formatter) list(at placed, next int) {
	list, inside := at.Node, level{list: at.Node, inside: at.column + 1}
	if list.Closed {
		f.items(list, &inside, list.End-1)
		f.gap(list.End-1, &inside)
		f.pass(list.End)
		return
	}
	// A list that is left open has the empty lines after it, but not the line of the form that ends it.
	f.items(list, &inside, next)
	if next < len(f.file.Text) {
		next = f.done + max(strings.LastIndexAny(f.file.Text[f.done:next], "\r\n"), 0)
	}
	f.gap(next, &inside)
}

// first passes a node's first token. The blanks at the end of a ; comment belong to the gap.
func (f *formatter) first(node *tree.Node) {
	text := node.First().Text()
	if text[0] == ';' {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	f.pass(node.Start + len(text))
}

// gap lays out the white space up to an offset, a line at a time.
func (f *formatter) gap(end int, in *level) {
	for {
		length := strings.IndexAny(f.file.Text[f.done:end], "\r\n")
		if length < 0 {
			f.blanks(end, in)
			return
		}
		f.blanks(f.done+length, in)
		f.pass(f.done + 1)
		f.lineStart = f.done
	}
}

// blanks lays out white space within one line.
func (f *formatter) blanks(end int, in *level) {
	span := source.Span{File: f.file, Start: f.done, End: end}
	startsLine, endsLine := f.done == f.lineStart, end == len(f.file.Text) || f.file.Text[end] == '\n' || f.file.Text[end] == '\r'
	if startsLine && f.lineStart == f.cursor && !f.metCursor {
		f.atCursor, f.metCursor = in.indent(), true
	}
	if f.lineStart < f.from || f.lineStart > f.to || !startsLine && !endsLine || strings.ContainsFunc(span.Text(), isKept) {
		f.pass(end)
		return
	}
	width := 0
	if !endsLine {
		width = in.indent()
	}
	f.spaces += width
	if f.spaces <= meter.MaxSourceSize && (span.End-span.Start != width || strings.Trim(span.Text(), " ") != "") {
		f.edits = append(f.edits, span.Replace(strings.Repeat(" ", width)))
	}
	f.done, f.column = end, f.column+width
}

// isKept reports whether a character between tokens is more than a blank: a
// page break, or an invisible one that Racket would read as part of a name.
func isKept(char rune) bool { return char == '\f' || !unicode.IsSpace(char) }

// pass goes over text that stays as it is.
func (f *formatter) pass(end int) {
	for _, char := range f.file.Text[f.done:end] {
		switch char {
		case '\n', '\r':
			f.line, f.column = f.line+1, 0
		case '\t':
			f.column += tabWidth - f.column%tabWidth
		default:
			f.column++
		}
	}
	f.done = end
}
