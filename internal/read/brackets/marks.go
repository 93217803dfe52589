package brackets

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/token"
)

const tabWidth = 8

// A mark is a token with its place on the screen.
type mark struct {
	token.Token
	line       int // counted from the start of the text that was scanned
	column     int // counted from 0
	startsLine bool
	shape      shape.Kind // of a list that starts with this token
}

// A cursor gives the marks of a text, without its comments.
type cursor struct {
	scanner      *token.Scanner
	offset       int // where line and column were measured
	line, column int
	lastEnd      int // of the token before
}

func newCursor(text source.Span) *cursor {
	lineStart := strings.LastIndexAny(text.File.Text[:text.Start], "\r\n") + 1
	return &cursor{scanner: token.NewScanner(text), offset: lineStart, lastEnd: -1}
}

func (c *cursor) next() mark {
	t := c.scanner.NextCode()
	startsLine := c.lastEnd < 0
	for i, char := range t.File.Text[c.offset:t.Start] {
		switch char {
		case '\n', '\r':
			c.line, c.column = c.line+1, 0
			startsLine = c.offset+i >= c.lastEnd // not after a string of several lines
		case '\t':
			c.column += tabWidth - c.column%tabWidth
		default:
			c.column++
		}
	}
	c.offset, c.lastEnd = t.Start, t.End
	return mark{Token: t, line: c.line, column: c.column, startsLine: startsLine}
}

// skipTo goes on from the end of a later token.
func (c *cursor) skipTo(offset int) {
	rest := c.scanner.Rest()
	rest.Start = offset
	c.scanner, c.lastEnd = token.NewScanner(rest), offset
}

// maxMarks is the most tokens in a form that is examined.
const maxMarks = 50_000

// formAt gives the marks of what its author meant as one top-level form: from
// the start of text up to the next form at the margin that lies past reach.
// It gives none if there are too many.
func formAt(text source.Span, reach int) []mark {
	cursor := newCursor(text)
	var marks []mark
	for next := cursor.next(); next.Kind != token.End; next = cursor.next() {
		if len(marks) == maxMarks {
			return nil
		}
		if len(marks) > 0 && next.Start > reach && startsForm(next, marks[0]) && !continues(marks, next) {
			break
		}
		next.shape = shape.KindOf(next.Token)
		marks = append(marks, next)
	}
	return marks
}

// startsForm reports whether next stands where a top-level form after first would.
func startsForm(next, first mark) bool {
	return next.startsLine && next.column <= first.column && next.Kind != token.Close
}

// continues reports whether next, though at the margin, goes on with a form that is not indented.
func continues(marks []mark, next mark) bool {
	last := marks[len(marks)-1]
	between := next.File.Text[last.End:next.Start]
	followsClosely := strings.Count(between, "\n") < 2
	indented := last.line > marks[0].line && lineStart(marks, len(marks)-1).column > marks[0].column
	if !followsClosely || indented || strings.HasPrefix(next.File.Text[next.Start:], "(define") {
		return false
	}
	return isUnfinished(marks)
}

// isUnfinished reports whether the marks start a definition that has no body on
// its first line, and whose brackets are still open.
func isUnfinished(marks []mark) bool {
	const longestFlatForm = 500
	if len(marks) < 2 || len(marks) > longestFlatForm || marks[1].shape != shape.Definition || surplus(marks) <= 0 {
		return false
	}
	items, depth := 0, 0
	for _, m := range marks {
		if depth == 1 && m.line == marks[0].line && m.Kind != token.Close {
			items++
		}
		depth += m.nesting()
	}
	return items <= 2
}

// isFlat reports whether the marks take several lines, and none is indented.
func isFlat(marks []mark) bool {
	isIndented := func(m mark) bool { return m.startsLine && m.column > marks[0].column }
	return marks[len(marks)-1].line > marks[0].line && !slices.ContainsFunc(marks, isIndented)
}

// lineStart gives the first mark on the line of marks[i].
func lineStart(marks []mark, i int) mark {
	for i > 0 && !marks[i].startsLine {
		i--
	}
	return marks[i]
}

// nesting is what a mark adds to the depth of brackets.
func (m *mark) nesting() int {
	switch m.Kind {
	case token.Open:
		return 1
	case token.Close:
		return -1
	default:
		return 0
	}
}

// surplus gives how many more brackets open than close.
func surplus(marks []mark) (count int) {
	for i := range marks {
		count += marks[i].nesting()
	}
	return count
}

// endsLine reports whether only closing brackets stand between marks[i] and the end of its line.
func endsLine(marks []mark, i int) bool {
	for i++; i < len(marks) && !marks[i].startsLine; i++ {
		if marks[i].Kind != token.Close {
			return false
		}
	}
	return true
}

// innermostOpeners gives, for each mark, the index of the last bracket that is
// still open after it, or -1.
func innermostOpeners(marks []mark) []int {
	innermost, open := make([]int, len(marks)), []int{-1}
	for i := range marks {
		if marks[i].Kind == token.Open {
			open = append(open, i)
		} else if marks[i].Kind == token.Close && len(open) > 1 {
			open = open[:len(open)-1]
		}
		innermost[i] = open[len(open)-1]
	}
	return innermost
}
