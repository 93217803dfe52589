package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// pointIntoLibrary deals with an error of a procedure that the user never
// named. It says which call of theirs led to it, and marks one place in the library.
func (s *scene) pointIntoLibrary(d *source.Diagnostic, e *fault.Error) {
	if len(s.library) == 0 || s.callee() == "" || e.Who == s.callee() || e.Cause != nil {
		return
	}
	entry := s.library[len(s.library)-1]
	isCulprit := func(v value.Value) bool { return e.Who != "" && v.IsProcedure() && v.Procedure().Name() == e.Who }
	if slices.ContainsFunc(entry.Args, isCulprit) {
		d.Details = append(d.Details, fmt.Sprintf("%s was called by %s", e.Who, s.callee()))
		return
	}
	i := slices.IndexFunc(s.library, isShowable)
	if i < 0 || e.Who == "" || prelude.IsPrivate(e.Who) || s.library[i].Lambda.Name.String() == e.Who {
		return
	}
	failed := s.callee()
	if isPublic(entry) && entry.Lambda.Name.String() == failed {
		failed = callText(entry)
	}
	d.Message = failed + " failed: " + d.Message
	d.Related = append(d.Related, source.Label{Span: s.library[i].Node.Place().Span, Text: "in " + callText(s.library[i])})
}

// isPublic reports whether a frame of the library's is that of a name that users know.
func isPublic(frame inspect.Frame) bool {
	if frame.Lambda == nil {
		return false
	}
	_, column := frame.Lambda.Span.Position()
	return column == 1 && !prelude.IsPrivate(frame.Lambda.Name.String())
}

// isShowable reports whether a frame's code would make sense to a user.
func isShowable(frame inspect.Frame) bool {
	at := frame.Node.Place().Span
	return isPublic(frame) && at.Known() && !strings.Contains(at.Text()+at.File.Line(at.Line()).Text(), "%")
}
