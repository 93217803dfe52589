package hint

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/parser"
)

// maxFormSize bounds the text that is searched for a misplaced bracket.
const maxFormSize = 16 << 10

// blameBrackets looks for a bracket that the indentation shows to be in the
// wrong place. That is then the real cause, and other advice would mislead.
func blameBrackets(d *source.Diagnostic, m *Mistake) bool {
	form := m.FormAt(m.at)
	if !form.Known() && m.at.InProgram() {
		form = formAtMargin(m.at)
	}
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
	d.Hint = "the brackets do not match the indentation: see " + phrase.Line(misplaced.Span, d.Span.File)
	return true
}

// formAtMargin reads the top-level form around a place, for when there is no survey.
func formAtMargin(at source.Span) source.Span {
	start := strings.LastIndex(at.File.Text[:min(at.Start+1, at.End)], "\n(") + 1
	text := source.Span{File: at.File, Start: start, End: min(start+maxFormSize, len(at.File.Text))}
	form, err := parser.New(text, parser.Options{}).Next()
	if err != nil || !form.Span.Contains(at) {
		return source.Span{}
	}
	return form.Span
}
