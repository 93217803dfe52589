package results

import (
	"fmt"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// Text writes the feedback for one submission, or a table for several.
func (s Sheet) Text(w io.Writer) error {
	var text strings.Builder
	if len(s.Results) == 1 {
		s.feedback(&text, s.Results[0])
	} else {
		s.table(&text)
	}
	_, err := io.WriteString(w, term.SafeLines(text.String()))
	return err
}

func (s Sheet) feedback(text *strings.Builder, r *marking.Result) {
	fmt.Fprintf(text, "%s: %s\n", oneLine(r.Name), outOf(r.Score(), s.maxScore()))
	if remarks := general(r); remarks != "" {
		fmt.Fprintf(text, "\n%s", remarks)
	}
	text.WriteString("\n")
	for i, mark := range r.Marks {
		q := s.Rubric.Questions[i]
		summary, details, _ := strings.Cut(mark.Feedback, "\n")
		fmt.Fprintf(text, "%s: %s  %s\n", q.Name, outOf(mark.Score, q.Points), summary)
		for line := range strings.Lines(details) {
			text.WriteString("  " + line)
		}
	}
}

// widestColumn keeps one very long name from stretching every row.
const widestColumn = 60

func (s Sheet) table(text *strings.Builder) {
	rows := s.rows()
	scores := len(s.Rubric.Questions) + 1
	widths := make([]int, scores+1)
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], min(term.Width(row[i]), widestColumn))
		}
	}
	for _, row := range rows {
		row[0] = term.Pad(row[0], widths[0])
		for i := 1; i <= scores; i++ {
			row[i] = term.Pad("", widths[i]-term.Width(row[i])) + row[i]
		}
		fmt.Fprintln(text, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	fmt.Fprintf(text, "\n%s\n", s.summary())
}

// rows starts with a header. There is a column for problems only if there are any.
func (s Sheet) rows() [][]string {
	header := []string{"name"}
	for _, q := range s.Rubric.Questions {
		header = append(header, oneLine(q.Name))
	}
	rows := [][]string{append(header, "total")}
	for _, r := range s.Results {
		row := []string{oneLine(r.Name)}
		for _, mark := range r.Marks {
			row = append(row, marking.Points(mark.Score))
		}
		rows = append(rows, append(row, marking.Points(r.Score())))
	}
	if s.hasProblems() {
		rows[0] = append(rows[0], "problem")
		for i, r := range s.Results {
			rows[i+1] = append(rows[i+1], problems(r))
		}
	}
	return rows
}
