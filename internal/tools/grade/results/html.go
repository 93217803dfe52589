package results

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// HTML writes one page for the teacher, which needs no other file.
func (s Sheet) HTML(w io.Writer) error {
	p := s.startPage(w, s.title())
	p.anchors = map[string]string{}
	for i, slug := range s.Slugs() {
		p.anchors[s.Results[i].Name] = "of-" + slug
	}
	p.add("<header><h1>%s</h1><p class=whole>%s</p></header>\n<div class=\"overview whole\">\n", s.title(), s.summary())
	p.distribution()
	p.mostFailed()
	p.add("</div>\n")
	p.students()
	p.missing()
	p.copies()
	fmt.Fprintf(p.out, "<script type=module>%s</script>\n", script)
	return p.end()
}

// reasons gives the words by which the page can filter a submission.
func reasons(r *marking.Result) (words []string) {
	for _, flag := range r.Flags {
		if words = append(words, string(flag.Reason)); flag.Reason != marking.Unmarked {
			words = append(words, "needs a look")
		}
	}
	if r.Late {
		words = append(words, "late")
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func (p page) students() {
	p.add(`<section id=students style="--questions:%s"><h2 class=whole>Submissions</h2>`+"\n", fmt.Sprint(len(p.Rubric.Questions)))
	p.tools()
	p.add(`<div class="row heading whole"><button class=name>name</button>`)
	for _, q := range p.Rubric.Questions {
		p.add(`<button class=mark title="%s">%[1]s</button>`, q.Name)
	}
	p.add("<button class=total>total</button></div>\n<div id=rows>\n")
	for _, r := range p.Results {
		p.student(r)
	}
	p.add("</div></section>\n")
}

func (p page) tools() {
	counts := map[string]int{}
	for _, r := range p.Results {
		for _, reason := range reasons(r) {
			counts[reason]++
		}
	}
	p.add(`<div id=tools hidden><input type=search aria-label="Search names and reasons" placeholder="Search names and reasons">`)
	p.add(`<select aria-label="Show only"><option value="">everyone</option>`)
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		p.add(`<option value="%s">%[1]s (%s)</option>`, reason, fmt.Sprint(counts[reason]))
	}
	p.add("</select><output class=aside></output></div>\n")
}

func (p page) student(r *marking.Result) {
	open := ""
	if len(p.Results) == 1 {
		open = " open"
	}
	p.add(`<details name=open id="%s" data-reasons="%s"%s>`, p.anchors[r.Name], strings.Join(reasons(r), ","), open)
	p.add("<summary class=row><span class=name><b><bdi>%s</bdi></b> <span class=late>%s</span> <bdi class=problem dir=ltr>%s</bdi></span>", r.Name, lateness(r), problems(r))
	for i, mark := range r.Marks {
		q := p.Rubric.Questions[i]
		p.add(`<span class="mark %s" data-question="%s">%s</span>`, standing(mark.Score, q.Points), q.Name, marking.Points(mark.Score))
	}
	p.add("<span class=total>%s</span></summary>\n", marking.Points(r.Score()))
	p.add(`<p class="aside facts"><a href="#%s">link</a>`, p.anchors[r.Name])
	if when := handedIn(r); when != "" {
		p.add(" handed in %s", when)
	}
	if r.Attempts > 1 {
		p.add(" (the last of %s)", english.Count(r.Attempts, "attempt"))
	}
	p.add("</p>")
	p.work(r, "h3")
	p.add("</details>\n")
}

func (p page) missing() {
	if p.Missing == nil {
		return
	}
	p.add("<section id=missing class=whole><h2>No work</h2>\n<ul>")
	for _, student := range p.Missing {
		p.add("<li><bdi>%s</bdi></li>", student)
	}
	p.add("</ul></section>\n")
}

func (p page) copies() {
	if !p.Compared {
		return
	}
	p.add("<section id=copies><h2 class=whole>Much alike</h2>\n<p class=\"aside whole\">%s. Short programs can match by chance, and no mark was changed.</p>\n",
		english.Count(len(p.Copies), "pair"))
	for _, pair := range p.Copies {
		p.add("<details name=open><summary class=row><span class=name><bdi>%s</bdi> and <bdi>%s</bdi></span><span class=total>%s</span></summary><div class=pair>",
			pair.Names[0], pair.Names[1], share(pair))
		for _, name := range pair.Names {
			if anchor := p.anchors[name]; anchor != "" {
				p.add(`<h3 class=part><a href="#%s"><bdi>%s</bdi></a></h3>`, anchor, name)
			} else {
				p.add("<h3 class=part>%s</h3>", name)
			}
		}
		for _, match := range pair.Matches {
			p.listing(match[0])
			p.listing(match[1])
		}
		p.add("</div></details>\n")
	}
	p.add("</section>\n")
}
