// Package byhand reads the file of marks that a teacher gives by hand.
//
// The file is the teacher's: shido only ever adds lines to its end. One of
// version 1 must open, and mean the same, in every later release.
package byhand

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
	"github.com/shido-scheme/shido/parser"
)

const (
	usage   = `(mark "STUDENT" "QUESTION" POINTS "COMMENT")`
	opening = ";; Marks given by hand: " + usage + "\n" +
		";; Put points in the place of each ?. A line for any other question replaces\n" +
		";; shido's mark or, with ?, only adds its comment. A (work ...) line is shido's\n" +
		";; note of the files that were marked, so that it can tell you if they change.\n(marks 1)\n"
)

// Marks are the lines of a file.
type Marks struct {
	rubric *rubric.Rubric
	lines  []*line
	works  []work
	isNew  bool
}

// A work is a line that shido adds, to know which files a student's marks were given for.
type work struct {
	line            int
	student, digest string
}

type line struct {
	at       source.Span
	student  string
	question int
	points   float64
	isGiven  bool
	comment  string
}

// Parse reads a file, which may be empty. Its error is a *source.Diagnostic.
func Parse(file *source.File, r *rubric.Rubric) (*Marks, error) {
	m := &Marks{rubric: r, isNew: true}
	_, _, body, _ := parser.Header(file) // an editor may add a #lang line
	for p := parser.New(body, parser.Options{}); ; m.isNew = false {
		form, err := p.Next()
		switch {
		case errors.Is(err, io.EOF):
			return m, nil
		case err == nil && m.isNew:
			err = checkVersion(form)
		case err == nil:
			err = m.read(form)
		}
		if err != nil {
			return nil, err
		}
	}
}

func checkVersion(form *syntax.Node) error {
	if !form.IsList() || len(form.Items) != 2 || form.Items[0].Name() != "marks" {
		return source.Errorf(form.Span, "this is not a file of marks, which starts with (marks 1)")
	}
	if version := form.Items[1]; version.Value != value.Int(1) {
		return source.Errorf(version.Span, "this shido reads marks of version 1, not version %s", version.Span.Text())
	}
	return nil
}

func (m *Marks) read(form *syntax.Node) error {
	parts := form.Items
	if form.IsList() && len(parts) == 3 && parts[0].Name() == "work" && parts[1].IsString() && parts[2].IsString() {
		m.works = append(m.works, work{form.Span.Line(), norm.NFC.String(parts[1].Value.Text()), parts[2].Value.Text()})
		return nil
	}
	if !form.IsList() || len(parts) < 4 || len(parts) > 5 || parts[0].Name() != "mark" ||
		!parts[1].IsString() || !parts[2].IsString() || len(parts) == 5 && !parts[4].IsString() {
		return source.Errorf(form.Span, "a mark is written %s", usage)
	}
	l := &line{at: form.Span, student: norm.NFC.String(parts[1].Value.Text()), isGiven: parts[3].Name() != "?"}
	l.question = slices.IndexFunc(m.rubric.Questions, func(q *rubric.Question) bool { return q.Name == parts[2].Value.Text() })
	if l.question < 0 {
		return source.Errorf(parts[2].Span, "the rubric has no question %s", parts[2].Span.Text())
	}
	if most, points := m.rubric.Questions[l.question].Points, parts[3]; l.isGiven {
		isNumber := points.Kind == syntax.Atom && points.Value.IsNumber() && number.IsRational(points.Value)
		if isNumber {
			l.points = number.ToFloat(points.Value)
		}
		if !isNumber || l.points < 0 || l.points > most {
			return source.Errorf(points.Span, "points from 0 to %s are needed here, or ?", marking.Points(most))
		}
	}
	if len(parts) == 5 {
		l.comment = strings.TrimSpace(parts[4].Value.Text())
	}
	m.lines = append(m.lines, l)
	return nil
}

// Apply gives the marks to a class, and flags what is still to mark or has changed since. It gives the
// lines that the file lacks for that, and a warning for each mark that fits nobody. Its error is a *source.Diagnostic.
func (m *Marks) Apply(class []*marking.Result) (additions string, warnings []*source.Diagnostic, err error) {
	type slot struct {
		*marking.Result
		question int
	}
	byName, filled := map[string]*marking.Result{}, map[slot]*line{}
	for _, r := range class {
		byName[r.Name], byName[r.Key()] = r, r
	}
	for _, l := range m.lines {
		at := slot{byName[l.student], l.question}
		switch first := filled[at]; {
		case at.Result == nil && (l.isGiven || l.comment != ""):
			warnings = append(warnings, &source.Diagnostic{Severity: source.Warning, Span: l.at, Message: "no submission is called " + l.student})
		case at.Result == nil:
		case first != nil:
			return "", nil, source.Errorf(l.at, "line %d has this mark already", first.at.Line())
		default:
			filled[at] = l
			l.apply(&at.Marks[l.question], m.rubric.Questions[l.question])
		}
	}
	lastWork := map[*marking.Result]work{}
	for _, w := range m.works {
		lastWork[byName[w.student]] = w
	}
	var text, works strings.Builder
	for _, r := range class {
		hasLine, isMarked := false, false
		for i, q := range m.rubric.Questions {
			l := filled[slot{r, i}]
			hasLine = hasLine || l != nil || q.ByHand && !r.Empty
			isMarked = isMarked || l != nil && (l.isGiven || l.comment != "")
			if !q.ByHand || l != nil && l.isGiven || r.Empty {
				continue
			}
			if r.Flag(marking.Unmarked, "%s is still to mark", q.Name); l == nil {
				fmt.Fprintf(&text, "(mark %s %s ? \"\")\n", quoted(r.Key()), quoted(q.Name))
			}
		}
		switch last, isKnown := lastWork[r]; {
		case !hasLine || isKnown && last.digest == r.Digest:
		case isKnown && isMarked:
			r.Flag(marking.HandedInAgain, "the work has changed since it was marked by hand: check those marks, then delete the student's (work ...) lines, the last on line %d", last.line)
		default:
			fmt.Fprintf(&works, "(work %s %s)\n", quoted(r.Key()), quoted(r.Digest))
		}
	}
	text.WriteString(works.String())
	if m.isNew {
		return opening + text.String(), warnings, nil
	}
	return text.String(), warnings, nil
}

func (l *line) apply(mark *marking.Mark, q *rubric.Question) {
	switch {
	case l.isGiven && q.ByHand:
		mark.Score, mark.Feedback = l.points, "Marked by hand.\n"
	case l.isGiven:
		mark.Feedback += fmt.Sprintf("Changed by hand from %s to %s.\n", marking.Points(mark.Score), marking.Points(l.points))
		mark.Score = l.points
	}
	if mark.Comment = l.comment; l.comment != "" {
		mark.Feedback += "Comment: " + l.comment + "\n"
	}
}

// None gives the marks of a teacher who has no file yet.
func None(r *rubric.Rubric) *Marks { return &Marks{rubric: r} }

func quoted(text string) string {
	return printer.Sprint(value.NewString(text), printer.Options{Mode: printer.Write})
}
