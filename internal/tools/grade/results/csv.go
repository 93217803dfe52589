package results

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// CSV writes a row for each submission.
func (s Sheet) CSV(w io.Writer) error {
	const byteOrderMark = "\uFEFF" // without it Excel misreads accents
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	return writeCSV(w, s.rows())
}

// writeCSV keeps a spreadsheet from taking any cell for a formula. No score is negative.
func writeCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				row[i] = "'" + cell
			}
		}
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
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

// Brightspace writes a file for a gradebook to import. It warns of all that the file has no room to say.
func (s Sheet) Brightspace(w io.Writer, g Gradebook, warn func(message string)) error {
	rows := [][]string{{g.IDColumn, g.Item + " Points Grade", "End-of-Line Indicator"}}
	owners := map[string]string{}
	for _, r := range s.Results {
		name, id, score := oneLine(r.Name), oneLine(g.ID(r.Name)), marking.Points(r.Score())
		switch {
		case id == "":
			warn(fmt.Sprintf("%s has no id that fits the pattern, so its mark of %s is left out", name, score))
			continue
		case owners[id] != "":
			warn(fmt.Sprintf("%s and %s both have the id %s: delete the row that should not count", owners[id], name, id))
		}
		if len(r.Problems) > 0 {
			warn(name + ": " + problems(r))
		}
		owners[id] = name
		rows = append(rows, []string{id, score, "#"})
	}
	return writeCSV(w, rows)
}
