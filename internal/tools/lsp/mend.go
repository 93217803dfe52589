package lsp

import (
	"slices"
	"sort"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// mend finishes the forms that are still being typed, so that the expander looks inside them.
func mend(session *engine.Session, text *engine.Text) {
	var inserted []int
	if len(text.Errors) > 0 {
		inserted = closeBrackets(session, text)
	}
	restore := func(offset int) int {
		return offset - sort.Search(len(inserted), func(i int) bool { return inserted[i]+i >= offset })
	}
	for i, form := range text.Forms {
		// It is a copy even if nothing moves, since the memo keeps the original.
		text.Forms[i] = form.Moved(func(at source.Span) source.Span {
			return source.Span{File: text.File, Start: restore(at.Start), End: restore(at.End)}
		})
		fillIn(text.Forms[i])
	}
}

// closeBrackets takes the forms from a repaired copy of the text. It gives the offset of each new bracket, in the real one.
func closeBrackets(session *engine.Session, text *engine.Text) (inserted []int) {
	repairs := tree.Read(text.File).Repairs
	if len(repairs) == 0 {
		return nil
	}
	repaired, err := session.Parse(repairs.Apply())
	if err != nil {
		return nil
	}
	for _, repair := range repairs {
		if repair.Span.Text() == "" {
			inserted = append(inserted, repair.Span.Start)
		}
	}
	slices.Sort(inserted)
	text.Forms, text.Errors = repaired.Forms, nil
	return inserted
}

// fillIn gives a form, and those inside it, the branches or the body that they have yet to get.
func fillIn(form *syntax.Node) {
	for _, item := range form.Items {
		fillIn(item)
	}
	if form.Head() == nil || len(form.Items) < 2 {
		return
	}
	needed := 0
	switch known := shape.Of(form.Head().Name()); known.Kind {
	case shape.Conditional, shape.Definition, shape.Function, shape.Guarded:
		needed = 3
	case shape.Binder:
		if needed = 2 + max(known.Header(), 1); form.Items[1].IsIdentifier() {
			needed++
		}
	default:
	}
	for len(form.Items) < needed {
		form.Items = append(form.Items, &syntax.Node{Span: form.Span.After("").Span, Value: value.False})
	}
}
