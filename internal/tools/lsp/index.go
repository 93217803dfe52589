package lsp

import (
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// An index knows what each name means in a file, and in all that it requires or loads.
type index struct {
	file     *source.File
	program  *program.Program
	mentions []expand.Mention                     // in the order of expansion
	written  []expand.Mention                     // one for each name in the file, in the order of the text
	binders  map[expand.Referent][]expand.Mention // where each thing is defined

	trees   map[*source.File]*tree.Tree
	entries map[core.Global]library.Entry
}

func (s *Server) indexOf(ctx context.Context, doc *document) *index {
	if doc.index != nil {
		return doc.index
	}
	made := newIndex(ctx, s.config(), doc.file)
	if ctx.Err() == nil {
		doc.index = made
	}
	return made
}

func newIndex(ctx context.Context, config engine.Config, file *source.File) *index {
	ix := &index{
		file: file, binders: map[expand.Referent][]expand.Mention{},
		trees: map[*source.File]*tree.Tree{}, entries: map[core.Global]library.Entry{},
	}
	session := engine.New(config)
	session.Expander().Options.OnMention = ix.add
	ix.program = program.New(nil, false)
	_ = session.Do(ctx, func() (err error) { // part of an index serves too
		ix.program, err = session.Load(file, engine.Policy{KeepGoing: true, Mend: func(text *engine.Text) { mend(session, text) }})
		return err
	})
	for i := range ix.mentions {
		m := &ix.mentions[i]
		// At the top level, a name may be defined after its use has been expanded.
		own := expand.Referent{Global: core.Global{Space: core.TopLevel, Name: m.Global.Name}}
		if m.Global.Space == core.Library && m.Macro == nil && m.Space() == core.TopLevel && ix.binders[own] != nil {
			m.Referent = own
		}
		if m.Span.File == file && isWritten(*m) {
			ix.written = append(ix.written, *m)
		}
	}
	slices.SortStableFunc(ix.written, func(a, b expand.Mention) int { return a.Span.Start - b.Span.Start })
	ix.written = slices.CompactFunc(ix.written, func(a, b expand.Mention) bool { return a.Span == b.Span })
	return ix
}

func (ix *index) add(m expand.Mention) {
	if !isWritten(m) && (m.Role != expand.Binds || !strings.Contains(strings.ToLower(m.Name), strings.ToLower(m.Span.Text()))) {
		return
	}
	if ix.mentions = append(ix.mentions, m); m.Role == expand.Binds {
		ix.binders[m.Referent] = append(ix.binders[m.Referent], m)
	}
}

// isWritten reports whether a mention's name stands in the text. The others in
// an index are made from the name that does, as point-x is from point.
func isWritten(m expand.Mention) bool {
	text := m.Span.Text()
	return strings.EqualFold(text, m.Name) || strings.Contains(text, "|") && strings.ReplaceAll(text, "|", "") == m.Name
}

// at gives the name that a cursor in the index's file touches.
func (ix *index) at(offset int) (m expand.Mention, found bool) {
	if m, found = ix.before(offset); found && offset <= m.Span.End {
		return m, true
	}
	return expand.Mention{}, false
}

// before gives the last name that starts at or before an offset.
func (ix *index) before(offset int) (m expand.Mention, found bool) {
	after := sort.Search(len(ix.written), func(i int) bool { return ix.written[i].Span.Start > offset })
	if after == 0 {
		return m, false
	}
	return ix.written[after-1], true
}

// nodeAt gives the node that starts a span, in any of the program's files.
func (ix *index) nodeAt(span source.Span) *tree.Node {
	if ix.trees[span.File] == nil {
		ix.trees[span.File] = tree.Read(span.File)
	}
	return ix.trees[span.File].At(span.Start)
}

// entry gives the library's help for something that the program does not define.
func (ix *index) entry(referent expand.Referent) (entry library.Entry, found bool) {
	if ix.binders[referent] != nil {
		return entry, false
	}
	entry, asked := ix.entries[referent.Global]
	if !asked {
		entry, _ = engine.Library().Describe(referent.Global)
		ix.entries[referent.Global] = entry
	}
	return entry, entry.Name != ""
}

func (ix *index) isLibrarys(referent expand.Referent) bool {
	_, found := ix.entry(referent)
	return found
}
