package engine

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/parser"
)

// A Memo keeps the last reading of each file by its name, so that after an edit
// only the forms near it are parsed again. It is for programs that are checked
// and never run: the sessions that share it share their literals.
type Memo map[string]*reading

// A reading is the forms of one version of a file.
type reading struct {
	file     *source.File
	language *language.Language
	forms    []*syntax.Node
	faults   []int // how many forms came before each fault
}

// A formSource is a parser, or stands in for one.
type formSource interface {
	Next() (*syntax.Node, error)
	Recover()
}

// parser gives what parser.New does, with the help of the memo, which may be nil.
func (m Memo) parser(text *Text, body source.Span, options parser.Options) formSource {
	if m == nil || text.File.Objects != nil || strings.Contains(text.File.Text, "fold-case") {
		return parser.New(body, options)
	}
	r := &rereader{memo: m, now: reading{file: text.File, language: text.Language}}
	note := options.Note
	options.Note = func(d *source.Diagnostic) {
		r.noted = true
		note(d)
	}
	if earlier := m[text.File.Name]; earlier != nil && earlier.language == text.Language {
		body.Start = max(body.Start, r.reuse(earlier))
	}
	r.Parser = parser.New(body, options)
	return r
}

// A rereader gives the old forms before an edit, parses until it meets an old
// form after the edit, and gives the old ones from there on.
type rereader struct {
	*parser.Parser
	memo Memo
	now  reading

	ready, later []*syntax.Node // old forms
	shift        int            // by which those that are ready have moved
	growth       int            // of the text
	rejoined     bool
	noted        bool // of a pasted character, which old forms would not tell of again
}

// reuse picks the old forms that lie outside the edit, and gives the offset from which to parse.
func (r *rereader) reuse(earlier *reading) (from int) {
	was, is := earlier.file.Text, r.now.file.Text
	prefix, suffix := 0, 0
	for prefix < min(len(was), len(is)) && was[prefix] == is[prefix] {
		prefix++
	}
	for suffix < min(len(was), len(is)) && was[len(was)-1-suffix] == is[len(is)-1-suffix] {
		suffix++
	}
	before, after := earlier.forms, earlier.forms
	if faults := earlier.faults; faults != nil {
		before, after = before[:faults[0]], after[faults[len(faults)-1]:]
	}
	// A reading looks ahead as far as the next form at the margin, so it can start again only at one.
	for i, form := range before {
		if form.Span.End < prefix && isAtMargin(form) {
			r.ready, from = before[:i], form.Span.Start
		}
	}
	unchanged, _ := slices.BinarySearchFunc(after, len(was)-suffix+1, compareStart)
	r.later, r.growth = after[unchanged:], len(is)-len(was)
	return from
}

func (r *rereader) Next() (*syntax.Node, error) {
	form, err := r.next()
	switch {
	case err == nil:
		r.now.forms = append(r.now.forms, form)
	case errors.Is(err, io.EOF):
		if kept := r.now; !r.noted {
			r.memo[kept.file.Name] = &kept
		}
	default:
		r.now.faults = append(r.now.faults, len(r.now.forms))
	}
	return form, err
}

func (r *rereader) next() (*syntax.Node, error) {
	switch {
	case len(r.ready) > 0:
		old := r.ready[0]
		r.ready = r.ready[1:]
		return old.Moved(func(at source.Span) source.Span {
			return source.Span{File: r.now.file, Start: at.Start + r.shift, End: at.End + r.shift}
		}), nil
	case r.rejoined:
		return nil, io.EOF
	}
	form, err := r.Parser.Next()
	if err == nil && isAtMargin(form) {
		if i, found := slices.BinarySearchFunc(r.later, form.Span.Start-r.growth, compareStart); found {
			r.ready, r.shift, r.rejoined = r.later[i+1:], r.growth, true
		}
	}
	return form, err
}

func compareStart(form *syntax.Node, offset int) int { return form.Span.Start - offset }

func isAtMargin(form *syntax.Node) bool { return token.Token{Span: form.Span}.AtMargin() }
