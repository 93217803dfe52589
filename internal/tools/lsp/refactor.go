package lsp

import (
	"context"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/refactor"
)

// stubs offers to define each wished-for function that the query touches.
func (s *Server) stubs(ctx context.Context, q query) (actions []action) {
	touches := func(use source.Span) bool { return use.Start <= q.at.End && q.at.Start <= use.End }
	isNear := func(mistake *source.Diagnostic) bool { return mistake.Span.File == q.doc.file }
	if !slices.ContainsFunc(s.mistakes(ctx, q.doc), isNear) || len(q.doc.syntax().Repairs) > 0 {
		return nil
	}
	for _, stub := range refactor.Stubs(s.indexOf(ctx, q.doc).program) {
		if slices.ContainsFunc(stub.Uses, touches) {
			actions = append(actions, action{title: "write the stub " + stub.Heading, kind: "quickfix", fix: source.Fix{stub.Edit}})
		}
	}
	return actions
}

// extractions offers to make a function of the selection. A rename then gives it its name.
func (s *Server) extractions(ctx context.Context, q query) []action {
	if q.Range == nil || q.at.Start == q.at.End {
		return nil
	}
	draft, err := refactor.Open(ctx, s.config(), q.doc.file)
	if err != nil {
		return nil
	}
	made, err := draft.Extract(ctx, q.at, draft.FreshName())
	if err != nil {
		return nil
	}
	return []action{{title: "extract " + made.Heading + " from " + english.Count(made.Places, "place"), kind: "refactor.extract", fix: made.Fix}}
}
