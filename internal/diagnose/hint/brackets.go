package hint

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/parser"
)

// These bound the text that is searched for a misplaced bracket: one form, and a whole file.
const (
	maxFormSize = 16 << 10
	maxTextSize = 128 << 10
)

// blameBrackets looks for a bracket that the indentation shows to be in the
// wrong place. That is then the real cause, and other advice would mislead.
func blameBrackets(d *source.Diagnostic, m *Mistake) bool {
	form := m.FormAt(m.at)
	if !form.Known() && m.at.InProgram() {
		form = formAtMargin(m.at)
	}
	misplaced, isCause := closedTooLate(m), true
	if misplaced == nil && form.InProgram() && form.End-form.Start <= maxFormSize {
		misplaced, isCause = brackets.Misplaced(form), m.Kind == Malformed
	}
	if misplaced == nil {
		return false
	}
	if d.Fix = nil; m.Try(d, misplaced.Fix) >= program.Passes {
		d.Fix = misplaced.Fix
	}
	if isCause {
		d.Details = []string{"as it is written, " + d.Message}
		d.Span, d.Message, d.Related, d.Hint = misplaced.Span, misplaced.Message, misplaced.Related, misplaced.Hint
		return true
	}
	d.Related = append(d.Related, source.Label{Span: misplaced.Span, Text: misplaced.Message})
	d.Hint = "the brackets do not match the indentation: see " + phrase.Line(misplaced.Span, d.Span.File)
	return true
}

// closedTooLate finds a definition that has swallowed the next ones, if that
// leaves its body with no result or the wrong one, or hides the name that is not defined.
func closedTooLate(m *Mistake) *source.Diagnostic {
	if m.Kind != Malformed && m.Kind != Unbound && m.Kind != Suspect || !m.at.InProgram() || len(m.at.File.Text) > maxTextSize {
		return nil
	}
	for _, form := range tree.Read(m.at.File).Root.Items {
		swallowed := brackets.Swallowed(form)
		if m.Kind == Suspect && swallowed != nil && form.Contains(m.at) && m.at.End <= swallowed[0].Start {
			return brackets.ClosedTooLate(form, swallowed[0])
		}
		for _, inner := range swallowed {
			name := inner.Part(1)
			for name != nil && name.IsList() {
				name = name.Part(0)
			}
			if m.Kind == Unbound && name.Word() == m.Name || m.Kind == Malformed && inner.Span == m.at {
				return brackets.ClosedTooLate(form, swallowed[0])
			}
		}
	}
	return nil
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
