package results

import (
	"cmp"
	"encoding/json"
	"io"
	"strconv"

	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

type jsonSubmission struct {
	Name      string         `json:"name"`
	Score     float64        `json:"score"`
	MaxScore  float64        `json:"max_score"`
	Questions []jsonQuestion `json:"questions"`
	Student   string         `json:"student,omitempty"`
	ID        string         `json:"id,omitempty"`
	Attempts  int            `json:"attempts,omitempty"`
	HandedIn  string         `json:"handed_in,omitempty"`
	Late      bool           `json:"late,omitempty"`
	Flags     []jsonFlag     `json:"flags,omitempty"`
}

type jsonFlag struct {
	Reason marking.Reason `json:"reason"`
	Detail string         `json:"detail"`
}

func jsonFlags(r *marking.Result) (flags []jsonFlag) {
	for _, flag := range r.Flags {
		flags = append(flags, jsonFlag(flag))
	}
	return flags
}

type jsonPair struct {
	Names   [2]string   `json:"names"`
	Share   float64     `json:"share"`
	Matches [][2]string `json:"matches"`
}

type jsonQuestion struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Feedback string  `json:"feedback"`
}

// JSON writes every mark with its feedback.
func (s Sheet) JSON(w io.Writer) error {
	var class struct {
		Submissions []jsonSubmission `json:"submissions"`
		Missing     []string         `json:"no_work,omitempty"`
		Similar     []jsonPair       `json:"similar,omitempty"`
	}
	class.Missing = s.Missing
	entries := map[string]string{}
	for _, r := range s.Results {
		entries[r.Name] = entryName(r)
	}
	for _, pair := range s.Copies {
		written := jsonPair{Share: pair.Share}
		for i, name := range pair.Names {
			written.Names[i] = cmp.Or(entries[name], name) // it may be shido's own functions
		}
		for _, match := range pair.Matches {
			written.Matches = append(written.Matches, [2]string{match[0].String(), match[1].String()})
		}
		class.Similar = append(class.Similar, written)
	}
	for _, r := range s.byEntry().Results {
		class.Submissions = append(class.Submissions, jsonSubmission{
			entryName(r), r.Score(), s.maxScore(), s.jsonQuestions(r), studentName(r), r.ID, r.Attempts, handedIn(r), r.Late, jsonFlags(r),
		})
	}
	return writeJSON(w, class)
}

// jsonQuestions adds the general feedback to each question that lost marks, or else to the first.
func (s Sheet) jsonQuestions(r *marking.Result) (questions []jsonQuestion) {
	for i, mark := range r.Marks {
		q := s.Rubric.Questions[i]
		if mark.Score < q.Points || i == 0 && r.Score() == s.maxScore() {
			mark.Feedback += general(r)
		}
		questions = append(questions, jsonQuestion{q.Name, mark.Score, q.Points, mark.Feedback})
	}
	return questions
}

type gradescopeResults struct {
	Score        float64          `json:"score"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests"`
	Extra        struct {
		Flags []jsonFlag `json:"flags"`
	} `json:"extra_data,omitzero"` // which students don't see
}

type gradescopeTest struct {
	Name         string  `json:"name"`
	Number       string  `json:"number"`
	Score        float64 `json:"score"`
	MaxScore     float64 `json:"max_score"`
	Status       string  `json:"status"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
	Visibility   string  `json:"visibility"`
}

// Gradescope writes results.json for the first submission, with a test for each question.
func (s Sheet) Gradescope(w io.Writer) error {
	r := s.Results[0]
	results := gradescopeResults{Score: r.Score(), Output: general(r), OutputFormat: "text"}
	results.Extra.Flags = jsonFlags(r)
	for i, mark := range r.Marks {
		q := s.Rubric.Questions[i]
		test := gradescopeTest{q.Name, strconv.Itoa(i + 1), mark.Score, q.Points, "passed", mark.Feedback, "text", q.Visibility}
		if mark.Score < q.Points || len(mark.Failed) > 0 {
			test.Status = "failed"
		}
		results.Tests = append(results.Tests, test)
	}
	return writeJSON(w, results)
}

func writeJSON[Document any](w io.Writer, document Document) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(document)
}
