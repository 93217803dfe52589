package check

import (
	"encoding/json"
	"io"

	"github.com/shido-scheme/shido/internal/base/source"
)

// These types are the documented JSON. Fields may be added, but never changed or removed.
type (
	document struct {
		Diagnostics []entry `json:"diagnostics"`
	}
	entry struct {
		place
		Severity string   `json:"severity"`
		Message  string   `json:"message"`
		Hint     string   `json:"hint"`
		Details  []string `json:"details"`
		Related  []label  `json:"related"`
	}
	label struct {
		place
		Message string `json:"message"`
	}
	place struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"endLine"`
		EndColumn int    `json:"endColumn"`
	}
)

func placeOf(at source.Span) (p place) {
	if at.Known() {
		p.File = at.File.Name
		p.Line, p.Column = at.Position()
		p.EndLine, p.EndColumn = at.File.Position(at.End)
	}
	return p
}

// WriteJSON writes findings for an editor.
func WriteJSON(w io.Writer, found []*source.Diagnostic) error {
	all := document{Diagnostics: []entry{}}
	for _, d := range found {
		e := entry{placeOf(d.Span), d.Severity.String(), d.Message, d.Hint, append([]string{}, d.Details...), []label{}}
		for _, related := range d.Related {
			e.Related = append(e.Related, label{placeOf(related.Span), related.Text})
		}
		all.Diagnostics = append(all.Diagnostics, e)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(all)
}
