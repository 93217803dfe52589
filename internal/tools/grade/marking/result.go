package marking

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
	"github.com/shido-scheme/shido/internal/tools/grade/similar"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// A Result is one submission, marked.
type Result struct {
	submission.Owner
	Marks    []Mark   // one for each question
	Problems []string // a line for each file that could not be used
	Flags    []Flag
	Remarks  []string       // a paragraph for each form that was passed over, and the like
	Code     []*source.File // if the options say to keep it
	Defined  []string       // those of the rubric's names that it has
	Empty    bool           // there was nothing to mark
	Digest   string         // of the work

	sketch similar.Sketch
}

// A Mark is the outcome of one question.
type Mark struct {
	Score    float64
	Feedback string
	Failed   []int  // the checks, by index
	Broken   []int  // the rules, by index
	Comment  string // the teacher's

	limit string // the first that a check met
}

// Score gives the total.
func (r *Result) Score() (total float64) {
	for _, mark := range r.Marks {
		total += mark.Score
	}
	return tidy(total)
}

// MaxScore gives a rubric's total.
func MaxScore(r *rubric.Rubric) (total float64) {
	for _, q := range r.Questions {
		total += q.Points
	}
	return tidy(total)
}

// tidy makes 0.1 + 0.2 come to 0.3, and leaves a third as it is.
func tidy(points float64) float64 {
	if rounded := math.Round(points*1e6) / 1e6; math.Abs(points-rounded) < 1e-9 {
		return rounded
	}
	return points
}

// Points writes a score to at most two decimal places.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// Label gives a check's expression as it was written, without its indentation, or else says what it asks.
func Label(c *rubric.Check) string {
	switch c.Kind {
	case rubric.OfTests:
		return "Your tests catch the faulty version " + strings.TrimSuffix(path.Base(c.Faulty.Name), path.Ext(c.Faulty.Name))
	case rubric.OfCoverage:
		return "Your tests reach all of your code"
	case rubric.OfLength:
		return "No function is longer than " + english.Count(c.Lines, "line")
	case rubric.OfPurpose:
		return "Each function has a purpose comment"
	}
	_, column := c.Call.Span.Position()
	return strings.ReplaceAll(c.Call.Span.Text(), "\n"+strings.Repeat(" ", column-1), "\n")
}
