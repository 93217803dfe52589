package check

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
)

// This file keeps to one report for one mistake.

// Blame makes one report of a failed run and the warnings that have the same cause. It gives the others.
func Blame(failure *source.Diagnostic, code *program.Program) []*source.Diagnostic {
	return slices.DeleteFunc(Warnings(code), func(warning *source.Diagnostic) bool {
		holdsIt := func(label source.Label) bool { return label.Span.Contains(warning.Span) }
		if failure.Hint != "" && (explains(failure, warning.Span) || slices.ContainsFunc(failure.Related, holdsIt)) {
			return true
		}
		if warning.Fix == nil || code.Try(failure, warning.Fix) != program.Cures {
			return false
		}
		failure.Related = slices.DeleteFunc(failure.Related, func(label source.Label) bool { return label.Span.Overlaps(warning.Span) })
		failure.Related = append(failure.Related, source.Label{Span: warning.Span, Text: warning.Message})
		failure.Hint, failure.Fix = warning.Hint, warning.Fix
		return true
	})
}

// explains reports whether a diagnostic's fix, or a place that it marks, takes in another place.
func explains(d *source.Diagnostic, at source.Span) bool {
	return d.Fix.Span().Overlaps(at) || slices.ContainsFunc(d.Related, func(label source.Label) bool { return label.Span.Overlaps(at) && d.Fix != nil })
}

// followsFault reports whether a finding lies in the wreck of a form that could not be read.
func (c *checker) followsFault(d *source.Diagnostic) bool {
	return slices.ContainsFunc(c.Faulty, func(faulty source.Span) bool {
		first := slices.IndexFunc(c.Problems, func(p *source.Diagnostic) bool { return p.Severity == source.Error && faulty.Contains(p.Span) })
		return faulty.Contains(d.Span) && first >= 0 && c.Problems[first] != d
	})
}

// onePerCause drops repeats, what an earlier finding's fix mends too, and the warnings that an error's fix takes in.
func onePerCause(found []*source.Diagnostic) (kept []*source.Diagnostic) {
	for _, d := range found {
		isRepeat := func(earlier *source.Diagnostic) bool {
			return earlier.Span == d.Span && earlier.Message == d.Message || d.Fix != nil && slices.Equal(earlier.Fix, d.Fix)
		}
		isCause := func(other *source.Diagnostic) bool {
			return d.Severity == source.Warning && other.Severity == source.Error && explains(other, d.Span)
		}
		if !slices.ContainsFunc(kept, isRepeat) && !slices.ContainsFunc(found, isCause) {
			kept = append(kept, d)
		}
	}
	return kept
}
