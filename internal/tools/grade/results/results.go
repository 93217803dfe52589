// Package results writes a class's marks, for people and for gradebooks.
package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
	"github.com/shido-scheme/shido/internal/tools/grade/similar"
)

// A Sheet is the marks of a class.
type Sheet struct {
	Rubric   *rubric.Rubric
	Results  []*marking.Result // sorted by name
	Missing  []string          // the roster's students with no work
	Copies   []similar.Pair
	Compared bool // copies were looked for
}

func (s Sheet) maxScore() float64 { return marking.MaxScore(s.Rubric) }

// entryName is a submission's name for scripts, which may look for an id in it: recognising a download does not change it.
func entryName(r *marking.Result) string {
	if r.System == "" {
		return r.Name
	}
	return r.Entry
}

// studentName gives "" unless a download tells who it is.
func studentName(r *marking.Result) string {
	if r.System == "" {
		return ""
	}
	return r.Name
}

func (s Sheet) byEntry() Sheet {
	s.Results = slices.SortedStableFunc(slices.Values(s.Results), func(a, b *marking.Result) int { return strings.Compare(entryName(a), entryName(b)) })
	return s
}

func outOf(score, most float64) string { return marking.Points(score) + "/" + marking.Points(most) }

// general gives the feedback that belongs to no one question.
func general(r *marking.Result) string {
	var text strings.Builder
	for _, problem := range r.Problems {
		fmt.Fprintln(&text, oneLine(problem))
	}
	return text.String() + strings.Join(r.Remarks, "")
}

// problems gives all the reasons for a look, on one line.
func problems(r *marking.Result) string {
	var details []string
	for _, flag := range r.Flags {
		details = append(details, flag.Detail)
	}
	return oneLine(strings.Join(details, "; "))
}

// lateness gives "" for work that was on time.
func lateness(r *marking.Result) string {
	switch {
	case !r.Late:
		return ""
	case r.Time.IsZero():
		return "late"
	}
	return "late (" + handedIn(r) + ")"
}

func handedIn(r *marking.Result) string {
	if r.Time.IsZero() {
		return ""
	}
	return r.Time.Format("2006-01-02 15:04")
}

func share(pair similar.Pair) string { return fmt.Sprintf("%.0f%%", 100*pair.Share) }

// CopyLines words each pair of copies.
func (s Sheet) CopyLines() (lines []string) {
	for _, pair := range s.Copies {
		lines = append(lines, oneLine(fmt.Sprintf("%s and %s are %s alike", pair.Names[0], pair.Names[1], share(pair))))
	}
	return lines
}

// spread gives the mean and the median of a class that is not empty.
func (s Sheet) spread() (mean, median float64) {
	var scores []float64
	for _, r := range s.Results {
		scores = append(scores, r.Score())
		mean += r.Score() / float64(len(s.Results))
	}
	slices.Sort(scores)
	return mean, (scores[(len(scores)-1)/2] + scores[len(scores)/2]) / 2
}

func (s Sheet) summary() string {
	if len(s.Results) == 1 {
		return "1 submission, " + outOf(s.Results[0].Score(), s.maxScore())
	}
	mean, median := s.spread()
	return fmt.Sprintf("%d submissions, mean %s, median %s, out of %s",
		len(s.Results), marking.Points(mean), marking.Points(median), marking.Points(s.maxScore()))
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(term.SafeLines(text), "\n", " "), "\t", " ")
}
