package results

import (
	"fmt"
	"io"
	"slices"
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
	if s.Compared {
		s.copies(&text)
	}
	_, err := io.WriteString(w, term.SafeLines(text.String()))
	return err
}

func (s Sheet) feedback(text *strings.Builder, r *marking.Result) {
	fmt.Fprintf(text, "%s: %s\n", oneLine(r.Name), strings.TrimSpace(outOf(r.Score(), s.maxScore())+" "+lateness(r)))
	for _, flag := range r.Flags {
		if !slices.Contains(r.Problems, flag.Detail) {
			fmt.Fprintf(text, "Needs a look: %s\n", oneLine(flag.Detail))
		}
	}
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
	rows := s.rows(func(r *marking.Result) string { return r.Name })
	scores := len(s.Rubric.Questions) + 1
	widths := make([]int, len(rows[0]))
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
		if len(row) > scores+2 {
			row[scores+1] = term.Pad(row[scores+1], widths[scores+1])
		}
		fmt.Fprintln(text, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	fmt.Fprintf(text, "\n%s\n", s.summary())
}

// sideBySide is how many pairs a terminal shows in full.
const sideBySide = 3

func (s Sheet) copies(text *strings.Builder) {
	const width = 58
	if s.Copies == nil {
		text.WriteString("\nNo two submissions are much alike.\n")
	}
	for i, line := range s.CopyLines() {
		if i <= sideBySide {
			text.WriteString("\n")
		}
		if fmt.Fprintln(text, line); i >= sideBySide {
			continue
		}
		for _, match := range s.Copies[i].Matches {
			left, right := strings.Split(match[0].Text(), "\n"), strings.Split(match[1].Text(), "\n")
			rows := max(len(left), len(right))
			left, right = append(left, make([]string, rows-len(left))...), append(right, make([]string, rows-len(right))...)
			for row := range rows {
				line := "  " + term.Pad(term.Cut(oneLine(left[row]), width), width) + " | " + term.Cut(oneLine(right[row]), width)
				fmt.Fprintln(text, strings.TrimRight(line, " "))
			}
		}
	}
}

// rows starts with a header. The columns after the total are there only if they have something to say.
func (s Sheet) rows(name func(*marking.Result) string) [][]string {
	header := []string{"name"}
	for _, q := range s.Rubric.Questions {
		header = append(header, oneLine(q.Name))
	}
	rows := [][]string{append(header, "total")}
	for _, r := range s.Results {
		row := []string{oneLine(name(r))}
		for _, mark := range r.Marks {
			row = append(row, marking.Points(mark.Score))
		}
		rows = append(rows, append(row, marking.Points(r.Score())))
	}
	addColumn := func(heading string, cell func(*marking.Result) string) {
		if slices.ContainsFunc(s.Results, func(r *marking.Result) bool { return cell(r) != "" }) {
			rows[0] = append(rows[0], heading)
			for i, r := range s.Results {
				rows[i+1] = append(rows[i+1], cell(r))
			}
		}
	}
	if slices.ContainsFunc(s.Results, func(r *marking.Result) bool { return name(r) != r.Name }) {
		addColumn("student", func(r *marking.Result) string { return oneLine(studentName(r)) })
	}
	addColumn("late", lateness)
	addColumn("problem", problems)
	return rows
}
