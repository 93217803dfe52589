package roster

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// Choose picks the column for the marks: that of the item, if the teacher named one, or else of the rubric's title.
func (r *Roster) Choose(item, title string) error {
	if r.system == submission.Moodle {
		if r.column = r.find("Grade"); r.column < 0 {
			return errors.New("it has no column Grade: use the assignment's grading worksheet")
		}
		return nil
	}
	wanted := item
	if item == "" {
		wanted = title
	}
	items, columns := r.items()
	var fits []int
	for i, column := range columns {
		if fold(items[i]) == fold(wanted) || fold(r.header[column]) == fold(wanted) {
			fits = append(fits, column)
		}
	}
	switch {
	case len(fits) == 1:
		r.column = fits[0]
	case len(fits) > 1:
		return fmt.Errorf("two columns are called %s: give --item a whole heading, such as %q", wanted, r.header[fits[0]])
	case item == "" && len(columns) == 1 && r.isEmpty(columns[0]):
		r.column = columns[0]
	case r.system == submission.Brightspace && wanted != "" && (item != "" || columns == nil):
		if r.column = r.find("End-of-Line Indicator"); r.column < 0 {
			r.column = len(r.header)
		}
		r.insertColumn(r.column, wanted+" Points Grade")
	case columns == nil:
		return errors.New("it has no column for an assignment: make the assignment, and export the gradebook again")
	default:
		return fmt.Errorf("name the column for the marks with --item: it has %s", english.Series(items, "and"))
	}
	return nil
}

// items lists the assignments that have a column.
func (r *Roster) items() (names []string, columns []int) {
	pattern := regexp.MustCompile(`^(.*) \(\d+\)$`)
	if r.system == submission.Brightspace {
		pattern = regexp.MustCompile(`(?i)^(.*) Points Grade(?: <.*>)?$`)
	}
	for i, heading := range r.header {
		if match := pattern.FindStringSubmatch(tidy(heading)); match != nil {
			names, columns = append(names, match[1]), append(columns, i)
		}
	}
	return names, columns
}

func (r *Roster) isEmpty(column int) bool {
	return !slices.ContainsFunc(r.rows, func(row *row) bool { return r.isStudent(row) && tidy(row.cells[column]) != "" })
}

// mostPoints gives the text in which the file says what the assignment is out of, or "".
func (r *Roster) mostPoints() string {
	if _, rest, found := strings.Cut(r.header[r.column], "MaxPoints:"); found {
		return strings.TrimRight(strings.SplitN(rest, " ", 2)[0], ">")
	}
	for _, row := range r.rows {
		if fold(r.cell(row, "Student")) == "pointspossible" {
			return tidy(row.cells[r.column])
		}
		if most := r.cell(row, "Maximum Grade"); most != "" {
			return most
		}
	}
	return ""
}

// OutOf gives the most points that the system allows, if the file says.
func (r *Roster) OutOf() (points float64, isKnown bool) {
	points, err := readNumber(r.mostPoints())
	return points, err == nil
}

// An Entry is what goes into a student's row.
type Entry struct{ Points, Feedback string }

// These stand round the comments that Fill writes, so that it replaces nothing of the teacher's.
const opening, closing = "Mark: ", "<br>Marked with shido."

func withFeedback(old, feedback string) string {
	feedback = opening + strings.ReplaceAll(html.EscapeString(feedback), "\n", "<br>") + closing // Moodle shows it as HTML
	if old == "" {
		return feedback
	}
	own := regexp.MustCompile(opening + `[\d.]+/[\d.]+<br>.*` + regexp.QuoteMeta(closing))
	return own.ReplaceAllLiteralString(old, feedback)
}

// isExcused is Canvas's word, in the place of a mark, that the student need not do the work.
func isExcused(cell string) bool { return strings.EqualFold(cell, "EX") }

// Earlier gives what submission i's row has for a mark, unless that is nothing or these points, and whether Fill keeps it.
func (r *Roster) Earlier(m *Match, i int, points string) (mark string, isKept bool) {
	if m.rows[i] == nil {
		return "", false
	}
	mark = m.rows[i].cells[r.column]
	if old, err := readNumber(mark); err == nil && strconv.FormatFloat(old, 'f', -1, 64) == points {
		return "", false
	}
	return mark, isExcused(mark)
}

func readNumber(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// Fill puts in an entry for each submission that has a row, and gives the whole file's cells.
// They are parted by commas, as the systems ask, unless the file's own numbers have a decimal comma.
func (r *Roster) Fill(m *Match, entries []Entry) (cells [][]string, comma rune, hasMark bool) {
	point, comma := ".", ','
	if r.system != submission.Brightspace && strings.Contains(r.mostPoints(), ",") {
		point, comma = ",", r.comma
	}
	comments := r.find("Feedback comments")
	for i, row := range m.rows {
		if row == nil || isExcused(row.cells[r.column]) {
			continue
		}
		row.cells[r.column] = strings.Replace(entries[i].Points, ".", point, 1)
		if comments >= 0 {
			row.cells[comments] = withFeedback(row.cells[comments], entries[i].Feedback)
		}
	}
	cells = [][]string{r.header}
	for _, row := range r.rows {
		cells = append(cells, row.cells)
	}
	return cells, comma, r.marked
}
