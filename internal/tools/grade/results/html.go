package results

import (
	"bufio"
	"cmp"
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

//go:embed report.css
var styleSheet string

// The page has no script, and its policy allows none, nor any request.
const pageHead = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>%s</title>
`

// A page stands in for html/template, which would slow the start of every shido command.
type page struct {
	Sheet
	out *bufio.Writer
}

// add fills in some markup. Every hole is a %s, and its text is escaped.
func (p page) add(markup string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(term.SafeLines(text))
	}
	fmt.Fprintf(p.out, markup, escaped...)
}

// HTML writes one page for the teacher, which needs no other file.
func (s Sheet) HTML(w io.Writer) error {
	p := page{s, bufio.NewWriter(w)}
	title := cmp.Or(s.Rubric.Title, "Marks")
	p.add(pageHead, title)
	fmt.Fprintf(p.out, "<style>\n%s</style>\n</head>\n<body>\n", styleSheet)
	p.add("<header><h1>%s</h1><p>%s</p></header>\n<div class=overview>\n", title, s.summary())
	p.distribution()
	p.mostFailed()
	p.add("</div>\n")
	p.students()
	p.add("</body>\n</html>\n")
	return p.out.Flush()
}

func percent(part, whole int) string { return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole)) }

// distribution has a bar for each point, or for each tenth of a larger total.
func (p page) distribution() {
	width := 1.0
	if most := p.maxScore(); most > 12 || most < 3 && most > 0 {
		width = most / 10
	}
	bar := func(score float64) int { return int(math.Floor(score/width + 1e-9)) }
	counts := make([]int, bar(p.maxScore())+1)
	for _, r := range p.Results {
		counts[bar(r.Score())]++
	}
	p.add("<section><h2>Distribution of marks</h2>\n<ol id=distribution>\n")
	for i, count := range counts {
		p.add(`<li><div class=column><div class=bar style="height:%s"><span class="count n%s">%[2]s</span></div></div><span class=from>%s</span></li>`+"\n",
			percent(count, slices.Max(counts)), fmt.Sprint(count), marking.Points(float64(i)*width))
	}
	p.add("</ol>\n<p class=aside>Each bar runs from its mark up to the next.</p></section>\n")
}

func (p page) mostFailed() {
	type tally struct{ question, check, failures int }
	var tallies []tally
	for i, q := range p.Rubric.Questions {
		first := len(tallies)
		for j := range q.Checks {
			tallies = append(tallies, tally{i, j, 0})
		}
		for _, r := range p.Results {
			for _, j := range r.Marks[i].Failed {
				tallies[first+j].failures++
			}
		}
	}
	tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.failures == 0 })
	slices.SortStableFunc(tallies, func(a, b tally) int { return b.failures - a.failures })
	p.add("<section><h2>Most-failed checks</h2>\n")
	if len(tallies) == 0 {
		p.add("<p class=aside>No check was failed.</p>")
	}
	p.add("<table id=failed>\n")
	const shown = 8
	for _, t := range tallies[:min(len(tallies), shown)] {
		q := p.Rubric.Questions[t.question]
		p.add("<tr><th>%s</th>", q.Name)
		if check := q.Checks[t.check]; check.Hidden {
			p.add("<td class=check><i>the hidden check on line %s</i></td>", fmt.Sprint(check.At.Line()))
		} else {
			p.add("<td class=check><code>%s</code></td>", marking.Label(check))
		}
		p.add(`<td class=share><div style="width:%s"></div></td><td class=failures>%s</td></tr>`+"\n", percent(t.failures, len(p.Results)), fmt.Sprint(t.failures))
	}
	p.add("</table></section>\n")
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

func (p page) students() {
	p.add("<section id=students><h2>Submissions</h2>\n<div class=\"row heading\"><span class=name>name</span>")
	for _, q := range p.Rubric.Questions {
		p.add(`<span class=mark title="%s">%[1]s</span>`, q.Name)
	}
	p.add("<span class=total>total</span></div>\n")
	for _, r := range p.Results {
		p.student(r)
	}
	p.add("</section>\n")
}

func (p page) student(r *marking.Result) {
	if len(p.Results) == 1 {
		p.add("<details open>")
	} else {
		p.add("<details>")
	}
	p.add("<summary class=row><span class=name><b>%s</b> <span class=problem>%s</span></span>", r.Name, problems(r))
	for i, mark := range r.Marks {
		p.add(`<span class="mark %s">%s</span>`, standing(mark.Score, p.Rubric.Questions[i].Points), marking.Points(mark.Score))
	}
	p.add("<span class=total>%s</span></summary>\n<div class=work><div class=feedback>", marking.Points(r.Score()))
	if remarks := general(r); remarks != "" {
		p.lines("remarks", remarks)
	}
	for i, mark := range r.Marks {
		q := p.Rubric.Questions[i]
		summary, details, _ := strings.Cut(mark.Feedback, "\n")
		p.add(`<h3><span class="%s">%s: %s</span> <span class=aside>%s</span></h3>`, standing(mark.Score, q.Points), q.Name, outOf(mark.Score, q.Points), summary)
		if details != "" {
			p.lines("details", details)
		}
	}
	p.add("</div><div class=code>")
	for _, file := range r.Code {
		p.listing(file)
	}
	p.add("</div></div></details>\n")
}

// lines lets a long line wrap under its own indentation.
func (p page) lines(class, text string) {
	p.add("<pre class=%s>", class)
	for line := range strings.Lines(text) {
		if words := strings.TrimLeft(line, " "); words == line {
			p.add("<span class=lead>%s</span>", line)
		} else {
			p.add(`<span style="--indent:%sch">%s</span>`, fmt.Sprint(len(line)-len(words)), line)
		}
	}
	p.add("</pre>\n")
}

// listing numbers the lines in one element, since an element for each would make a large class slow to open.
func (p page) listing(file *source.File) {
	text := strings.TrimRight(file.Text, "\n")
	var numbers strings.Builder
	for line := range strings.Count(text, "\n") + 1 {
		fmt.Fprintln(&numbers, line+1)
	}
	// A browser drops the newline after <pre>, which would otherwise be the file's own.
	p.add("<h3>%s</h3><div class=listing><pre class=numbers aria-hidden=true>%s</pre><pre class=text>\n%s</pre></div>", file.Name, numbers.String(), text)
}
