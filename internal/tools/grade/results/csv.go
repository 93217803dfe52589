package results

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/roster"
)

// CSV writes a row for each submission.
func (s Sheet) CSV(w io.Writer) error {
	return writeCSV(w, s.byEntry().rows(entryName), ',', true)
}

// writeCSV keeps a spreadsheet from taking any cell for a formula. Without a byte order mark, Excel misreads accents.
func writeCSV(w io.Writer, rows [][]string, comma rune, byteOrderMark bool) error {
	if byteOrderMark {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			text := strings.TrimSpace(cell)
			if strings.IndexAny(text, "=+-@") == 0 && strings.Trim(strings.TrimPrefix(text, "-"), "0123456789.,") != "" {
				row[i] = "'" + cell
			}
		}
	}
	out := csv.NewWriter(w)
	out.Comma, out.UseCRLF = comma, true
	return out.WriteAll(rows)
}

// Roster writes a course system's own file back, with the marks.
func (s Sheet) Roster(w io.Writer, book *roster.Roster, match *roster.Match) error {
	var entries []roster.Entry
	for _, r := range s.Results {
		lines := append([]string{outOf(r.Score(), s.maxScore())}, r.Problems...)
		for i, mark := range r.Marks {
			q := s.Rubric.Questions[i]
			lines = append(lines, strings.TrimSpace(q.Name+": "+outOf(mark.Score, q.Points)+" "+mark.Comment))
		}
		entries = append(entries, roster.Entry{Points: marking.Points(r.Score()), Feedback: term.SafeLines(strings.Join(lines, "\n"))})
	}
	cells, comma, byteOrderMark := book.Fill(match, entries)
	return writeCSV(w, cells, comma, byteOrderMark)
}

// Warnings gives all that a gradebook's file has no room to say of the submissions.
func (s Sheet) Warnings() (lines []string) {
	unmarked := 0
	for _, r := range s.Results {
		details, waits := []string{}, false
		if r.Late {
			details = append(details, lateness(r))
		}
		for _, flag := range r.Flags {
			if flag.Reason == marking.Unmarked {
				waits = true
			} else {
				details = append(details, flag.Detail)
			}
		}
		if waits {
			unmarked++
		}
		if len(details) > 0 {
			lines = append(lines, oneLine(fmt.Sprintf("%s, with %s: %s", r.Name, outOf(r.Score(), s.maxScore()), strings.Join(details, "; "))))
		}
	}
	if unmarked > 0 {
		lines = append(lines, "the totals of "+english.Count(unmarked, "submission")+" lack points that are given by hand: see --by-hand")
	}
	return lines
}

// A Gradebook says how Brightspace knows the students and the assignment.
type Gradebook struct {
	IDColumn string // Username or OrgDefinedId
	Item     string
	Pattern  *regexp.Regexp // its first group in a submission's name, or else its match, is the id
}

// ID gives the id in a submission's name, or "".
func (g Gradebook) ID(name string) string {
	match := g.Pattern.FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	return match[min(1, len(match)-1)]
}

// Brightspace writes a file for a gradebook to import. It warns of each id that is missing or comes twice.
func (s Sheet) Brightspace(w io.Writer, g Gradebook, warn func(message string)) error {
	rows := [][]string{{g.IDColumn, g.Item + " Points Grade", "End-of-Line Indicator"}}
	owners := map[string]string{}
	for _, r := range s.Results {
		name, id, score := oneLine(r.Name), oneLine(g.ID(r.Entry)), marking.Points(r.Score())
		switch {
		case id == "":
			warn(fmt.Sprintf("%s has no id that fits the pattern, so its mark of %s is left out", name, score))
			continue
		case owners[id] != "":
			warn(fmt.Sprintf("%s and %s both have the id %s: delete the row that should not count", owners[id], name, id))
		}
		owners[id] = name
		rows = append(rows, []string{id, score, "#"})
	}
	return writeCSV(w, rows, ',', false)
}
