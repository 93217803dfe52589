package results

import (
	"bufio"
	"cmp"
	_ "embed" // for the style sheet and the script
	"fmt"
	"html"
	"io"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/term"
	pages "github.com/shido-scheme/shido/internal/tools/page"
)

var (
	//go:embed report.css
	styleSheet string
	//go:embed report.js
	script string
)

// A page stands in for html/template, which would slow the start of every shido command.
type page struct {
	Sheet
	out     *bufio.Writer
	anchors map[string]string // by name
}

func (s Sheet) title() string { return cmp.Or(s.Rubric.Title, "Marks") }

func (s Sheet) startPage(w io.Writer, title string) page {
	p := page{Sheet: s, out: bufio.NewWriter(w)}
	fmt.Fprint(p.out, pages.Head(title, styleSheet, script), "<body>\n<main>\n")
	return p
}

func (p page) end() error {
	p.add("</main>\n</body>\n</html>\n")
	return p.out.Flush()
}

// add fills in some markup. Every hole is a %s, and its text is escaped.
func (p page) add(markup string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(term.SafeLines(text))
	}
	fmt.Fprintf(p.out, markup, escaped...)
}

// Slugs gives each submission a name for a file or a link, which differs from the others' on any file system.
func (s Sheet) Slugs() []string {
	const longest = 50
	slugs, taken := make([]string, len(s.Results)), map[string]int{}
	for i, r := range s.Results {
		words := strings.FieldsFunc(r.Key(), func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) })
		slug := []rune(cmp.Or(strings.ToLower(strings.Join(words, "-")), "student"))
		slugs[i] = string(slug[:min(len(slug), longest)])
		if taken[slugs[i]]++; taken[slugs[i]] > 1 {
			slugs[i] += fmt.Sprint("_", taken[slugs[i]])
		}
	}
	return slugs
}
