package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/format"
)

// format indents the selected lines, or all. It refuses what shido fmt does.
func (s *Server) format(ctx context.Context, q query) ([]textEdit, error) {
	edits, err := format.Whole(q.doc.syntax(), q.doc.file, func(*source.File) []*source.Diagnostic { return s.mistakes(ctx, q.doc) })
	if fault, refused := errors.AsType[*source.Diagnostic](err); refused {
		return nil, errors.New("not indented: " + filepath.Base(fault.Span.String()) + ": " + fault.Message)
	}
	if q.Range != nil {
		from := q.doc.file.Line(q.at.Line()).Start
		edits, _ = format.Lines(q.doc.syntax(), from, max(from, q.at.End-1))
	}
	return textEdits(edits), err
}

// indentLine indents the cursor's line alone, so it is safe while a form is open.
func indentLine(_ context.Context, q query) ([]textEdit, error) {
	margin := q.doc.file.Line(q.at.Line())
	margin.End -= len(strings.TrimLeft(margin.Text(), " \t"))
	column, indents := format.Column(q.doc.syntax(), margin.Start)
	if spaces := strings.Repeat(" ", column); indents && spaces != margin.Text() {
		return textEdits(source.Fix{margin.Replace(spaces)}), nil
	}
	return []textEdit{}, nil
}
