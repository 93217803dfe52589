package hint

import (
	"github.com/shido-scheme/shido/internal/brackets"
	"github.com/shido-scheme/shido/internal/source"
)

// maxFormSize bounds the text that is searched for a misplaced bracket.
const maxFormSize = 16 << 10

// blameBrackets looks for a bracket that the indentation shows to be in the
// wrong place. That is then the real cause, and other advice would mislead.
func blameBrackets(d *source.Diagnostic, m *Mistake) bool {
	form := m.FormAt(m.at)
	if !form.InProgram() || form.End-form.Start > maxFormSize {
		return false
	}
	misplaced := brackets.Misplaced(form)
	if misplaced == nil {
		return false
	}
	if m.Kind == Malformed {
		d.Details = []string{"as it is written, " + d.Message}
		d.Span, d.Message, d.Related, d.Hint = misplaced.Span, misplaced.Message, misplaced.Related, misplaced.Hint
		return true
	}
	d.Related = append(d.Related, source.Label{Span: misplaced.Span, Text: misplaced.Message})
	d.Hint = misplaced.Hint
	return true
}
