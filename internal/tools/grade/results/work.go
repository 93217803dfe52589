package results

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// Feedback writes the page for one student, which has nothing of the others or of the teacher's flags.
func (s Sheet) Feedback(w io.Writer, r *marking.Result) error {
	p := s.startPage(w, s.title()+": "+r.Person)
	p.add("<header><h1>%s</h1><p><bdi>%s</bdi>: <b>%s</b> %s</p></header>\n", s.title(), r.Person, outOf(r.Score(), s.maxScore()), lateness(r))
	p.work(r, "h2")
	return p.end()
}

func standing(score, most float64) string {
	switch score {
	case most:
		return "full"
	case 0:
		return "none"
	}
	return "some"
}

// work puts a student's feedback beside their code.
func (p page) work(r *marking.Result, heading string) {
	p.add("<div class=work><div class=feedback>")
	if remarks := general(r); remarks != "" {
		p.lines("remarks", remarks)
	}
	for i, mark := range r.Marks {
		q := p.Rubric.Questions[i]
		summary, details, _ := strings.Cut(mark.Feedback, "\n")
		p.add(`<%s class=part><span class="%s"><bdi>%s</bdi>: %s</span> <span class=aside>%s</span></%[1]s>`,
			heading, standing(mark.Score, q.Points), q.Name, outOf(mark.Score, q.Points), summary)
		if details != "" {
			p.lines("details", details)
		}
	}
	p.add("</div><div class=code>")
	for _, file := range r.Code {
		p.add("<%s class=part><bdi>%s</bdi></%[1]s>", heading, file.Name)
		p.listing(source.Span{File: file, End: len(file.Text)})
	}
	p.add("</div></div>")
}

// lines lets a long line wrap under its own indentation. A line of carets
// would not wrap with its code, so it becomes an underline.
func (p page) lines(class, text string) {
	p.add("<pre class=%s>", class)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if words := strings.TrimLeft(line, " "); words == line {
			p.add("<span class=lead>")
		} else {
			p.add(`<span style="--indent:%sch">`, fmt.Sprint(len(line)-len(words)))
		}
		if from, to, label := caretsBelow(lines, i); from < to {
			before, rest := cutAtColumn(line, from)
			marked, after := cutAtColumn(rest, to-from)
			p.code(before, "<mark>")
			p.code(term.Pad(marked, 1), "</mark>")
			p.code(after, "<i>")
			p.code(label, "</i>")
			i++
		} else {
			p.code(line, "")
		}
		p.add("\n</span>")
	}
	p.add("</pre>\n")
}

// caretsBelow gives the columns that the next line underlines in a line of an error report, and its label.
func caretsBelow(lines []string, i int) (from, to int, label string) {
	if i+1 == len(lines) {
		return 0, 0, ""
	}
	gutter, rest, _ := strings.Cut(lines[i+1], "|")
	if strings.TrimSpace(gutter) != "" || strings.Index(lines[i], "|") != len(gutter) {
		return 0, 0, ""
	}
	carets := strings.TrimLeft(rest, " ")
	label = strings.TrimLeft(carets, "^-")
	from = len(lines[i+1]) - len(carets)
	return from, from + len(carets) - len(label), label
}

func isRightToLeft(c rune) bool {
	return unicode.In(c, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam)
}

// code adds text, and then some markup. It isolates right-to-left words, which would turn the brackets between them round.
func (p page) code(text, markup string) {
	for start := strings.IndexFunc(text, isRightToLeft); start >= 0; start = strings.IndexFunc(text, isRightToLeft) {
		rest := strings.TrimLeftFunc(text[start:], func(c rune) bool { return isRightToLeft(c) || c == ' ' || unicode.IsMark(c) })
		words := strings.TrimRight(text[start:len(text)-len(rest)], " ")
		p.add("%s<bdi>%s</bdi>", text[:start], words)
		text = text[start+len(words):]
	}
	p.add("%s"+markup, text)
}

func cutAtColumn(text string, column int) (before, after string) {
	for i, c := range text {
		if column -= term.Width(string(c)); column < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// listing is one element, since one for each line would make a large class slow to open.
// The script splits it into lines that can wrap, when it is opened.
func (p page) listing(code source.Span) {
	text := strings.TrimRight(code.Text(), "\n")
	// A browser drops the newline after <pre>, which would otherwise be the file's own.
	p.add("<pre class=listing style=\"counter-reset:line %s\">\n", fmt.Sprint(code.Line()-1))
	if hasScript := p.anchors != nil; hasScript && !strings.ContainsFunc(text, isRightToLeft) {
		p.add("%s</pre>", text)
		return
	}
	for line := range strings.Lines(text) {
		p.add("<span>")
		p.code(line, "</span>")
	}
	p.add("</pre>")
}
