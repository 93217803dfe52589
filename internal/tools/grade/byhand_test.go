package grade_test

import (
	"os"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/tools/grade/byhand"
	"github.com/shido-scheme/shido/internal/tools/grade/roster"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
	"github.com/shido-scheme/shido/lexer"
)

const withStyle = `(question "q" (defines f) (points 2) (check (f) 1)) (question "style" (points 2) by-hand)`

func TestMarksOfVersion1StayTheSame(t *testing.T) {
	t.Parallel()
	const right = "(define (f) 1)"
	sheet := markPaths(t, withRubric(t, withStyle, ""), tree{"ann.scm": right, "bob.scm": right, "cy.scm": right, "Zoé.scm": "(define (f) 0)"}.write(t))
	sheet.Results[0].ID = "42"
	file := must(lexer.Decode("marks.scm", must(os.ReadFile("testdata/version1/marks.scm"))))
	additions, warnings, err := must(byhand.Parse(file, sheet.Rubric)).Apply(sheet.Results)
	if err != nil || additions != "(mark \"cy\" \"style\" ? \"\")\n(work \"cy\" \"de1806d5e931df49\")\n" || len(warnings) != 1 || warnings[0].Span.Line() != 9 {
		t.Errorf("got %q, %v and %v", additions, warnings, err)
	}
	for i, want := range []string{"1 0.5|The right idea.|", "2 1.5|Only a comment.|Clear names.\nTwo lines.", "2 0||", "2 0||"} {
		r := sheet.Results[i]
		if got := scoresOf(r) + "|" + r.Marks[0].Comment + "|" + r.Marks[1].Comment; got != want || (r.Flags != nil) != (i > 1) {
			t.Errorf("%s has %q and the flags %q, want %q", r.Name, got, r.Flags, want)
		}
	}
}

func TestMistakesInMarks(t *testing.T) {
	t.Parallel()
	sheet := markPaths(t, withRubric(t, withStyle, ""), tree{"ann.scm": "(define (f) 1)"}.write(t))
	for text, want := range map[string]string{
		`(marks 2)`:                                       "not version 2",
		`(define x 1)`:                                    "not a file of marks",
		`(marks 1) (mark ann "style" 1)`:                  "a mark is written",
		`(marks 1) (mark "ann" "stile" 1)`:                "no question",
		`(marks 1) (mark "ann" "style" 3)`:                "from 0 to 2",
		`(marks 1) (mark "ann" "style" 1,5)`:              "a mark is written",
		`(marks 1) (mark "ann" "q" 1) (mark "ann" "q" 2)`: "already",
	} {
		marks, err := byhand.Parse(must(lexer.Decode("marks.scm", []byte(text))), sheet.Rubric)
		if err == nil {
			_, _, err = marks.Apply(sheet.Results)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func FuzzTeachersFiles(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1/marks.scm")))
	f.Add(must(os.ReadFile("../../../examples/trees/roster.csv")))
	f.Add([]byte("Identifier;Grade;Feedback comments\nParticipant 1;;\n"))
	f.Add([]byte("Username\tA Points Grade <MaxPoints:2>\n#ann\t\n"))
	r := withRubric(f, withStyle, "").Rubric
	f.Fuzz(func(_ *testing.T, data []byte) {
		if file, err := lexer.Decode("marks.scm", data); err == nil {
			_, _ = byhand.Parse(file, r)
		}
		if book, err := roster.Parse(data); err == nil && book.Choose("", "A") == nil {
			book.OutOf()
			book.Fill(book.Match([]*submission.Owner{{Person: "ann"}}, nil), []roster.Entry{{Points: "1"}})
		}
	})
}
