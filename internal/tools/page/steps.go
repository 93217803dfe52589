package page

import "io"

// Steps is an evaluation by substitution.
type Steps struct {
	Title  string
	Steps  []Step
	Remark string // shown after the last step; may have several lines
	Failed bool   // the remark is an error
}

// A Step is one expression of an evaluation.
type Step struct {
	Text       string // may have several lines
	Start, End int    // the bytes of Text that are about to be reduced; equal if none are
	Rule       string // the rule that reduces them
}

// markedStep is a Step cut into its pieces, since JavaScript does not count in bytes.
type markedStep struct {
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
	Rule   string `json:"rule"`
}

// WriteSteps writes a page that goes forward and back through the steps.
func WriteSteps(w io.Writer, steps Steps) error {
	marked := make([]markedStep, len(steps.Steps))
	for i, s := range steps.Steps {
		marked[i] = markedStep{s.Text[:s.Start], s.Text[s.Start:s.End], s.Text[s.End:], s.Rule}
	}
	return write(w, steps.Title, struct {
		Steps  []markedStep `json:"steps"`
		Remark string       `json:"remark"`
		Failed bool         `json:"failed"`
	}{marked, steps.Remark, steps.Failed}, "steps.css", "steps.js")
}
