package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/token"
)

type completion struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation markup   `json:"documentation"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}

// completionKinds has the protocol's number for each kind.
var completionKinds = [...]int{variable: 6, parameter: 6, function: 3, macro: 14, structure: 22}

// complete offers the names in scope that hold what has been typed: the local
// ones first, then the program's, and then the language's.
func (s *Server) complete(ctx context.Context, q query) ([]completion, error) {
	items, typed := []completion{}, q.at
	var ix *index
	switch node := q.doc.syntax().At(q.at.Start); node.Kind {
	case token.Word:
		ix, typed.Start = s.indexOf(ctx, q.doc), node.Start
	case token.End, token.Open, token.Prefix:
		// The expander tells of names only, so one must stand at the cursor.
		ix = newIndex(ctx, s.config(), source.Fix{q.at.Replace("x ")}.Apply())
	default:
		return items, nil
	}
	here, found := ix.before(typed.Start)
	if !found {
		return items, nil
	}
	wanted, replaced := strings.ToLower(typed.Text()), rangeOf(typed)
	fits := func(name string) bool { return strings.Contains(strings.ToLower(name), wanted) }
	offer := func(rank, name string, d description) {
		items = append(items, completion{
			Label: name, Kind: completionKinds[d.kind], Detail: cmp.Or(strings.Join(d.usages, " "), d.code),
			Documentation: s.markup("", d), SortText: rank + name, TextEdit: textEdit{replaced, name},
		})
	}
	own := here.InScope()
	for name, referent := range own {
		binders := ix.binders[referent]
		if !fits(name) || binders != nil && binders[0].Span.File == ix.file && binders[0].Span.Start == typed.Start {
			continue
		}
		if d, _ := ix.describe(referent); referent.Local != nil {
			offer("0", name, d)
		} else {
			offer("1", name, d)
		}
	}
	for _, entry := range engine.Library().Entries() {
		if _, hidden := own[entry.Name]; !hidden && fits(entry.Name) && here.MayUse(entry.Name) {
			offer("2", entry.Name, describeEntry(entry))
		}
	}
	slices.SortFunc(items, func(a, b completion) int { return strings.Compare(a.SortText, b.SortText) })
	return items, nil
}
