package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

// An action is a change that the editor can offer at the cursor or the selection.
type action struct {
	title, kind string
	fix         source.Fix
	mends       *source.Diagnostic // may be nil
}

// offerers lists the sources of actions. A new kind of action is one more function here.
func (s *Server) offerers() []func(context.Context, query) []action {
	return []func(context.Context, query) []action{s.quickFixes, s.stubs, s.extractions}
}

// quickFixes offers the fix of each mistake on the lines of the query.
func (s *Server) quickFixes(ctx context.Context, q query) (actions []action) {
	lines := rangeOf(q.at)
	isNear := func(span source.Span) bool {
		if span.File != q.doc.file {
			return false
		}
		other := rangeOf(span)
		return other.Start.Line <= lines.End.Line && lines.Start.Line <= other.End.Line
	}
	for _, mistake := range s.mistakes(ctx, q.doc) {
		if len(mistake.Fix) > 0 && isNear(mistake.Span) {
			actions = append(actions, action{titleOf(mistake), "quickfix", mistake.Fix, mistake})
		}
	}
	return actions
}

// titleOf gives the hint or, where the message has said it all, what the fix does.
func titleOf(mistake *source.Diagnostic) string {
	switch edit := mistake.Fix[0]; {
	case mistake.Hint != "":
		return mistake.Hint
	case len(mistake.Fix) > 1:
		return "mend this: " + mistake.Message
	case edit.Text == "":
		return "delete the " + edit.Span.Text()
	case edit.Span.Text() == "":
		return "insert " + edit.Text
	default:
		return "write " + edit.Text + " in place of " + edit.Span.Text()
	}
}

type codeAction struct {
	Title       string         `json:"title"`
	Kind        string         `json:"kind"`
	Diagnostics []diagnostic   `json:"diagnostics,omitempty"`
	IsPreferred bool           `json:"isPreferred,omitempty"`
	Edit        *workspaceEdit `json:"edit"`
}

func (s *Server) codeActions(ctx context.Context, q query) ([]codeAction, error) {
	offered := []codeAction{}
	for _, offer := range s.offerers() {
		for _, a := range offer(ctx, q) {
			isWanted := func(kind string) bool { return strings.HasPrefix(a.kind, kind) }
			if len(q.Context.Only) > 0 && !slices.ContainsFunc(q.Context.Only, isWanted) {
				continue
			}
			next := codeAction{Title: a.title, Kind: a.kind, Edit: s.workspaceEdit(a.fix)}
			if a.mends != nil {
				next.Diagnostics, next.IsPreferred = []diagnostic{s.diagnostic(q.doc, a.mends)}, true
			}
			offered = append(offered, next)
		}
	}
	return offered, nil
}
