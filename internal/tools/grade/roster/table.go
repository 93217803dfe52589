// Package roster fills in the gradebook file that a course system exports.
package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// A Roster is a class list with a column for marks.
type Roster struct {
	system submission.System
	header []string
	rows   []*row
	comma  rune
	marked bool // with a byte order mark, which tells Excel of accents

	column int // for the marks
}

type row struct {
	cells []string
	line  int
	work  []string // the submissions that fit it
}

// headerSearch is how many rows may stand above the header.
const headerSearch = 20

// Parse reads a system's export, also after a spreadsheet has saved it.
func Parse(data []byte) (*Roster, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return nil, errors.New("this is a workbook: save it as CSV")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1A", "").Replace(charset.Decode(data))
	for _, comma := range ",;\t|" {
		r := &Roster{comma: comma, marked: text != strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))}
		if err := r.read(text); r.header != nil {
			return r, err
		}
	}
	return nil, errors.New("no row has the headings of an export: Brightspace's Username or OrgDefinedId, Canvas's Student and ID, or Moodle's Identifier")
}

func (r *Roster) read(text string) error {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes = r.comma, -1, true
	in.TrimLeadingSpace = r.comma != '\t'
	for tried := 0; r.header != nil || tried < headerSearch; tried++ {
		cells, err := in.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		line, _ := in.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		switch {
		case len(cells) == 0:
		case r.header == nil:
			r.takeHeader(cells)
		case len(cells) > len(r.header):
			return fmt.Errorf("line %d has %d cells, but the header has %d", line, len(cells), len(r.header))
		case !slices.Equal(cells, r.header):
			r.rows = append(r.rows, &row{cells: append(cells, make([]string, len(r.header)-len(cells))...), line: line})
		}
	}
	return r.checkIDs()
}

func (r *Roster) takeHeader(cells []string) {
	r.header = cells
	switch has := func(heading string) bool { return r.find(heading) >= 0 }; {
	case has("Identifier"):
		r.system = submission.Moodle
	case has("Student") && has("ID"):
		r.system = submission.Canvas
	case has("OrgDefinedId") || has("Username"):
		r.system = submission.Brightspace
	default:
		r.header = nil
	}
}

// checkIDs refuses ids that a spreadsheet has rounded, since the marks would go to nobody.
func (r *Roster) checkIDs() error {
	rounded := regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`)
	for _, row := range r.rows {
		if i := slices.IndexFunc(r.ids(row), rounded.MatchString); i >= 0 {
			return fmt.Errorf("line %d: a spreadsheet has rounded an id to %s; export the file again, and give it as it is", row.line, r.ids(row)[i])
		}
	}
	return nil
}

func tidy(cell string) string { return strings.Join(strings.Fields(cell), " ") }

// find gives the column with a heading, or -1.
func (r *Roster) find(heading string) int {
	return slices.IndexFunc(r.header, func(cell string) bool { return fold(cell) == fold(heading) })
}

func (r *Roster) cell(row *row, heading string) string {
	if i := r.find(heading); i >= 0 {
		return tidy(row.cells[i])
	}
	return ""
}

func (r *Roster) insertColumn(at int, heading string) {
	r.header = slices.Insert(r.header, at, heading)
	for _, row := range r.rows {
		row.cells = slices.Insert(row.cells, at, "")
	}
}
