package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/term"
)

// maxDepth is where a branch is broken off, to go on as a tree of its own.
const maxDepth = 8

// A row is a line of a tree, with the words that stand to its right.
type row struct {
	lead, under string // the guides before it, and before any further lines of its words
	signature   string
	words       string
}

type textWriter struct {
	term.Style
	ran   bool
	rows  []row
	drawn map[*Definition]bool
	trees []*Definition // still to be drawn
}

// Text draws the trees for a terminal. Each definition is explained once, where it first appears.
func (o *Outline) Text(style term.Style) string {
	if len(o.Roots)+len(o.Unused)+len(o.Datatypes) == 0 {
		return "There are no functions to outline.\n"
	}
	w := &textWriter{Style: style, ran: o.ran, drawn: map[*Definition]bool{}, trees: slices.Clone(o.Roots)}
	for _, d := range o.Datatypes {
		w.addDatatype(d)
	}
	for ; len(w.trees) > 0; w.trees = w.trees[1:] {
		if !w.drawn[w.trees[0]] {
			w.rows = append(w.rows, row{})
			w.add(w.trees[0], "", "", 0)
		}
	}
	w.list("Still to write:", slices.DeleteFunc(slices.Clone(o.Definitions), func(d *Definition) bool { return d.Lacks == "" }), whatLacks)
	w.list("Not used:", o.Unused, func(d *Definition) string { return d.Purpose })
	return w.laidOut(w.rows[1:])
}

func (w *textWriter) list(title string, definitions []*Definition, words func(*Definition) string) {
	if len(definitions) > 0 {
		w.rows = append(w.rows, row{}, row{signature: title})
	}
	for _, d := range definitions {
		r := row{lead: "  ", signature: w.signature(d), words: words(d)}
		if d.Outer != nil {
			r.words = "(inside " + d.Outer.Name + ") " + r.words
		}
		w.rows = append(w.rows, r)
	}
}

func whatLacks(d *Definition) string {
	if d.Lacks == Wished {
		return fmt.Sprint("wished for on line ", d.Span.Line())
	}
	return fmt.Sprint("begun on line ", d.Span.Line())
}

func (w *textWriter) signature(d *Definition) string {
	return strings.Replace(d.Signature(), d.Name, w.Paint(term.Bold, d.Name), 1)
}

func (w *textWriter) add(d *Definition, lead, under string, depth int) {
	r := row{lead: lead, under: under, signature: w.signature(d)}
	own, foreign := parts(d)
	hasParts := len(own)+len(foreign) > 0
	switch {
	case w.drawn[d] && hasParts:
		r.words = "(see above)"
	case w.drawn[d]:
	case depth == maxDepth && hasParts:
		r.words, w.trees = "(see below)", append(w.trees, d)
	default:
		w.drawn[d] = true
		if r.words = w.explanation(d); hasParts {
			r.under += "│"
		}
		w.rows = append(w.rows, r)
		for i, part := range own {
			lead, below := term.Branch(i == len(own)-1 && len(foreign) == 0)
			w.add(part, under+lead, under+below, depth+1)
		}
		w.addForeign(foreign, under)
		return
	}
	w.rows = append(w.rows, r)
}

// parts gives what stands under d: the definitions that can be drawn, and the names from other files.
func parts(d *Definition) (own, foreign []*Definition) {
	for _, used := range d.Uses {
		switch {
		case !used.Span.Known():
			foreign = append(foreign, used)
		case used != d:
			own = append(own, used)
		}
	}
	return own, foreign
}

// addForeign gives each other file one row.
func (w *textWriter) addForeign(foreign []*Definition, guides string) {
	var files []string
	names := map[string][]string{}
	for _, d := range foreign {
		if names[d.From] == nil {
			files = append(files, d.From)
		}
		names[d.From] = append(names[d.From], d.Name)
	}
	for i, file := range files {
		lead, under := term.Branch(i == len(files)-1)
		w.rows = append(w.rows, row{guides + lead, guides + under, w.Paint(term.Label, "from "+file), strings.Join(names[file], ", ")})
	}
}

func (w *textWriter) explanation(d *Definition) string {
	var marks []string
	if d.From != "" {
		marks = append(marks, d.From)
	}
	if d.Outer != nil {
		marks = append(marks, "inner")
	}
	if d.Recursive {
		marks = append(marks, "recursive")
	}
	if d.Lacks != "" {
		marks = append(marks, "to write")
	}
	if d.Tests > 0 {
		marks = append(marks, w.tests(d))
	}
	words := d.Purpose
	if marks != nil {
		words = "(" + strings.Join(marks, ", ") + ") " + words
	}
	if d.Contract != "" {
		words += "\n: " + d.Contract
	}
	return words
}

func (w *textWriter) tests(d *Definition) string {
	tests := english.Count(d.Tests, "test")
	switch {
	case !w.ran:
		return tests
	case d.Passed == d.Tests:
		return tests + " passed"
	}
	return fmt.Sprint("✗ ", d.Passed, " of ", tests, " passed")
}

// laidOut sets the words in one column. They start a line lower beside a row that reaches into it.
func (w *textWriter) laidOut(rows []row) string {
	const gap = 2
	column := 0
	for _, r := range rows {
		if r.words != "" {
			column = max(column, min(term.Width(r.lead+r.signature)+gap, w.Room()/2))
		}
	}
	var text strings.Builder
	for _, r := range rows {
		line := w.Paint(term.Faint, r.lead) + r.signature
		start := term.Width(line) + gap
		for i, words := range term.Wrap(r.words, w.Room()-column) {
			if i > 0 || start > column && start+term.Width(r.words) > w.Room() {
				text.WriteString(line + "\n")
				line = w.Paint(term.Faint, r.under)
			}
			line = term.Pad(line, max(column, term.Width(line)+gap)) + words
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
