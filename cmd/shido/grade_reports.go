package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
	"github.com/shido-scheme/shido/internal/tools/grade/roster"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// A gradebook is where the marks go.
type gradebook struct {
	ids    results.Gradebook
	roster *roster.Roster // may be nil
	match  *roster.Match
}

type reportWriter func(results.Sheet, io.Writer) error

func (g *grading) fillsRoster() bool {
	return g.rosterPath != "" && (!g.isGiven("format") || g.format.chosen == "brightspace")
}

// reportWriter refuses a report that could not be written.
func (g *grading) reportWriter() (reportWriter, error) {
	pattern, err := regexp.Compile(g.idPattern)
	if err != nil {
		return nil, fmt.Errorf("--id-pattern: %w", err)
	}
	g.ids = results.Gradebook{IDColumn: g.idColumn.chosen, Item: cmp.Or(g.item, g.assignment.Rubric.Title), Pattern: pattern}
	if g.rosterPath != "" {
		if err := g.openRoster(); err != nil {
			return nil, err
		}
	}
	if g.fillsRoster() {
		return func(sheet results.Sheet, w io.Writer) error { return sheet.Roster(w, g.roster, g.match) }, nil
	}
	switch g.format.chosen {
	case "json":
		return results.Sheet.JSON, nil
	case "csv":
		return results.Sheet.CSV, nil
	case "html":
		return results.Sheet.HTML, nil
	case "gradescope":
		if n := len(g.class.Submissions); n > 1 {
			return nil, fmt.Errorf("gradescope's format holds one submission, but there are %d; for one student's folder or zip, add --single", n)
		}
		return results.Sheet.Gradescope, nil
	case "brightspace":
		return g.brightspaceWriter()
	}
	return results.Sheet.Text, nil
}

func (g *grading) brightspaceWriter() (reportWriter, error) {
	if g.ids.Item == "" {
		return nil, errors.New("the rubric has no title, so name the grade item with --item")
	}
	class := g.class.Submissions
	if !slices.ContainsFunc(class, func(s submission.Submission) bool { return g.ids.ID(s.Entry) != "" }) {
		return nil, fmt.Errorf("--id-pattern fits no submission's name, such as %q", class[0].Entry)
	}
	if g.class.System == submission.Brightspace && !g.isGiven("id-pattern") {
		g.say(source.Warning, "a download does not hold the ids that the gradebook wants: export it, and add --roster FILE")
	}
	warn := func(message string) { g.say(source.Warning, "%s", message) }
	return func(sheet results.Sheet, w io.Writer) error { return sheet.Brightspace(w, g.ids, warn) }, nil
}

// readSmall reads a file of the teacher's that is not a program.
func readSmall(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, meter.MaxSourceSize+1))
	if len(data) > meter.MaxSourceSize {
		return nil, errors.New("it is larger than " + meter.Size(meter.MaxSourceSize))
	}
	return data, err
}

func (g *grading) openRoster() error {
	data, err := readSmall(g.rosterPath)
	if err != nil {
		return cannotOpen(g.rosterPath, err)
	}
	if g.roster, err = roster.Parse(data); err == nil && g.fillsRoster() {
		err = g.roster.Choose(g.item, g.assignment.Rubric.Title)
	}
	if err != nil {
		return cannot("use the roster", g.rosterPath, err)
	}
	var owners []*submission.Owner
	for i := range g.class.Submissions {
		owners = append(owners, &g.class.Submissions[i].Owner)
	}
	var idOf func(string) string
	if g.isGiven("id-pattern") {
		idOf = g.ids.ID
	}
	g.match = g.roster.Match(owners, idOf)
	total := marking.MaxScore(g.assignment.Rubric)
	if most, isKnown := g.roster.OutOf(); g.fillsRoster() && isKnown && most != total {
		g.say(source.Warning, "the gradebook's item is out of %s and the rubric out of %s; marks are not scaled", marking.Points(most), marking.Points(total))
	}
	return nil
}

func (g *grading) flagDoubts(sheet *results.Sheet) {
	if g.match == nil {
		return
	}
	sheet.Missing = g.match.Missing
	for i, doubt := range g.match.Doubts {
		if doubt != "" {
			sheet.Results[i].Flag(marking.Roster, "left out of the gradebook, since it %s", doubt)
		}
	}
}

// flagEarlierMarks keeps a mark that was typed into the gradebook from being replaced in silence.
func (g *grading) flagEarlierMarks(sheet results.Sheet) {
	if !g.fillsRoster() {
		return
	}
	for i, r := range sheet.Results {
		if mark, isKept := g.roster.Earlier(g.match, i, marking.Points(r.Score())); isKept {
			r.Flag(marking.Roster, "the gradebook's %s is left as it is", mark)
		} else if mark != "" {
			r.Flag(marking.Roster, "this replaces the gradebook's %s", mark)
		}
	}
}

// tellTheRest says on standard error what the report has no room for.
func (g *grading) tellTheRest(sheet results.Sheet) {
	var lines []string
	isGradebook := g.fillsRoster() || g.format.chosen == "brightspace"
	if isGradebook {
		lines = sheet.Warnings()
	}
	if isGradebook || g.format.chosen == "csv" || g.format.chosen == "gradescope" {
		lines = append(lines, sheet.CopyLines()...)
	}
	for _, student := range sheet.Missing {
		lines = append(lines, "no work from "+student)
	}
	for _, line := range lines {
		g.say(source.Warning, "%s", line)
	}
}

func (g *grading) writeFeedback(sheet results.Sheet) error {
	if g.feedbackPath == "" {
		return nil
	}
	if err := os.MkdirAll(g.feedbackPath, 0o777); err != nil {
		return cannot("write", g.feedbackPath, err)
	}
	for i, slug := range sheet.Slugs() {
		var page bytes.Buffer
		if err := sheet.Feedback(&page, sheet.Results[i]); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(g.feedbackPath, slug+".html"), page.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
