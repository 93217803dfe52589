package repl

import (
	"errors"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/read/token"
)

// An entry is the lines that are read as one: a command, or whole forms, with the comments above.
type entry struct {
	source.Span
	first      token.Token // the first that is not a comment
	unfinished bool        // the input ended inside it
}

func (e entry) isCommand() bool { return e.first.Kind == token.Prefix && e.first.Text() == "," }

// readEntry waits for the next entry, and leaves it in the input.
func (r *REPL) readEntry() (entry, error) {
	for {
		rest := r.input.rest()
		size, state := r.measure(rest)
		if state == complete || state == open && r.input.isFile && strings.Contains(rest, "\n(define") {
			return r.entry(size, state), nil
		}
		if len(rest) > meter.MaxSourceSize {
			return entry{}, errTooLong()
		}
		if state == blank {
			r.input.drop()
			rest = ""
		}
		if err := port.FlushHost(r.session.Context()); err != nil {
			return entry{}, err
		}
		ctx, stop := r.interruptible(0)
		err := r.input.fill(ctx, request{unfinished: rest})
		stop()
		if errors.Is(err, io.EOF) && state == open {
			return r.entry(size, state), nil
		} else if err != nil {
			return entry{}, err
		}
	}
}

func (r *REPL) entry(size int, state progress) entry {
	span := r.input.peek(size)
	return entry{Span: span, first: firstToken(token.NewScanner(span)), unfinished: state == open}
}

func scan(text string) *token.Scanner {
	return token.NewScanner(source.Span{File: &source.File{Text: text}, End: len(text)})
}

func firstToken(scanner *token.Scanner) token.Token {
	for {
		if next := scanner.Next(); next.Kind != token.Comment || next.Unclosed {
			return next
		}
	}
}

// progress is how much of an entry a text holds.
type progress uint8

const (
	blank progress = iota // only comments
	open
	complete
)

// measure finds the end of the first entry in a text: the first line end at which nothing is open.
func (r *REPL) measure(text string) (size int, state progress) {
	scanner := scan(text)
	first := firstToken(scanner)
	if first.Kind == token.End {
		return len(text), blank
	}
	size = endOfLine(text, first.Start)
	if name, isCommand := commandName(text[first.Start:size]); isCommand && !r.takesExpression(name) {
		return size, complete
	}
	var form nesting
	next := first
	for ; next.Kind != token.End && (next.Start < size || form.isOpen()); next = scanner.Next() {
		if form.take(next); next.End > size {
			size = endOfLine(text, next.End-1)
		}
		if len(form.brackets) > meter.MaxNesting {
			return size, complete
		}
	}
	if form.isOpen() {
		return len(text), open
	}
	if first.Kind == token.Open && first.AtMargin() {
		size = max(size, endOfStray(text, next, scanner))
	}
	return size, complete
}

// endOfStray looks in the indented lines after a form for a bracket with nothing to
// close. Then an extra bracket has cut the form short, and those lines belong to it.
func endOfStray(text string, next token.Token, scanner *token.Scanner) (end int) {
	var form nesting
	for ; next.Kind != token.End && !next.AtMargin(); next = scanner.Next() {
		if next.Kind == token.Close && len(form.brackets) == 0 {
			end = next.Start
		}
		form.take(next)
	}
	if end == 0 {
		return 0
	}
	return endOfLine(text, end)
}

func endOfLine(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(text)
}
