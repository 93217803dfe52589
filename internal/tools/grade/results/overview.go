package results

import (
	"fmt"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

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

// A loss is one way to lose marks, and how many did.
type loss struct {
	question, code, words string
	count                 int
}

func (s Sheet) losses() []loss {
	losses := []loss{{words: "nothing that could be marked"}}
	for _, r := range s.Results {
		if r.Empty {
			losses[0].count++
		}
	}
	for i, q := range s.Rubric.Questions {
		checks, rules := len(losses), len(losses)+len(q.Checks)
		for _, check := range q.Checks {
			l := loss{question: q.Name, code: marking.Label(check)}
			if check.Hidden {
				l.code, l.words = "", fmt.Sprint("the hidden check on line ", check.At.Line())
			} else if check.Call == nil {
				l.code, l.words = "", l.code
			}
			losses = append(losses, l)
		}
		for _, rule := range q.Rules {
			losses = append(losses, loss{question: q.Name, code: rule.At.Text()})
		}
		for _, r := range s.Results {
			for _, j := range r.Marks[i].Failed {
				losses[checks+j].count++
			}
			for _, j := range r.Marks[i].Broken {
				losses[rules+j].count++
			}
		}
	}
	losses = slices.DeleteFunc(losses, func(l loss) bool { return l.count == 0 })
	slices.SortStableFunc(losses, func(a, b loss) int { return b.count - a.count })
	return losses
}

func (p page) mostFailed() {
	const shown = 8
	losses := p.losses()
	p.add("<section><h2>Most failed</h2>\n")
	if len(losses) == 0 {
		p.add("<p class=aside>No check was failed, and no rule was broken.</p>")
	}
	p.add("<table id=failed>\n")
	for _, l := range losses[:min(len(losses), shown)] {
		p.add(`<tr><td><b>%s</b></td><td class=check title="%s%s"><code>%[2]s</code><i>%[3]s</i></td>`, l.question, l.code, l.words)
		p.add(`<td class=share><div style="width:%s"></div></td><td class=failures>%s</td></tr>`+"\n", percent(l.count, len(p.Results)), fmt.Sprint(l.count))
	}
	p.add("</table></section>\n")
}
