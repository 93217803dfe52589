package outline

import (
	"slices"
	"strings"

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
	rows  []row
	drawn map[*Definition]bool
	trees []*Definition // still to be drawn
}

// Text draws the trees for a terminal. Each definition is explained once, where it first appears.
func (o *Outline) Text(style term.Style) string {
	if len(o.Roots)+len(o.Unused) == 0 {
		return "There are no functions to outline.\n"
	}
	w := &textWriter{Style: style, drawn: map[*Definition]bool{}, trees: slices.Clone(o.Roots)}
	for ; len(w.trees) > 0; w.trees = w.trees[1:] {
		if !w.drawn[w.trees[0]] {
			w.rows = append(w.rows, row{})
			w.add(w.trees[0], "", "", 0)
		}
	}
	if len(o.Unused) > 0 {
		w.rows = append(w.rows, row{}, row{signature: "Not used:"})
	}
	for _, d := range o.Unused {
		unused := row{lead: "  ", signature: w.signature(d), words: d.Comment}
		if d.Outer != nil {
			unused.words = "(inside " + d.Outer.Name + ") " + d.Comment
		}
		w.rows = append(w.rows, unused)
	}
	return w.laidOut(w.rows[1:])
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
		if r.words = explanation(d); hasParts {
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

func explanation(d *Definition) string {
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
	if marks == nil {
		return d.Comment
	}
	return "(" + strings.Join(marks, ", ") + ") " + d.Comment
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
		for i, words := range wrap(r.words, w.Room()-column) {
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

func wrap(text string, columns int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && term.Width(lines[last]+" "+word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
