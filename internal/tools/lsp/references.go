package lsp

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/token"
)

// A site is a name at a place. It is the same in every index that has the file.
type site struct {
	path  string
	start int
	name  string
}

func (s *Server) siteOf(m expand.Mention) site {
	return site{s.pathOfFile(m.Span.File), m.Span.Start, m.Name}
}

// sameAs gives every mention of what one mention means, once each, in the order of the texts.
// Indexes share no referents, so two are taken as one if a single site means both.
func (s *Server) sameAs(start expand.Mention, indexes ...*index) []expand.Mention {
	type meaning struct {
		*index
		expand.Referent
	}
	found, meant := map[site]expand.Mention{s.siteOf(start): start}, map[meaning]bool{}
	names := map[string]bool{start.Name: true}
	for known := -1; known < len(found)+len(meant); {
		known = len(found) + len(meant)
		for _, ix := range indexes {
			for _, m := range ix.mentions {
				if !meant[meaning{ix, m.Referent}] && !names[m.Name] {
					continue
				}
				at := s.siteOf(m)
				if earlier, isKnown := found[at]; isKnown || meant[meaning{ix, m.Referent}] {
					meant[meaning{ix, m.Referent}], names[m.Name] = true, true
					if !isKnown || m.Role > earlier.Role {
						found[at] = m
					}
				}
			}
		}
	}
	var mentions []expand.Mention
	for _, at := range slices.SortedFunc(maps.Keys(found), func(a, b site) int { return cmp.Or(cmp.Compare(a.path, b.path), a.start-b.start) }) {
		mentions = append(mentions, found[at])
	}
	return mentions
}

// reach gives the indexes of the programs that may use what a mention means, its own first.
func (s *Server) reach(ctx context.Context, ix *index, m expand.Mention, otherNames ...string) []*index {
	if ix.isLibrarys(m.Referent) || m.Local != nil {
		return []*index{ix}
	}
	names := append([]string{m.Name}, otherNames...)
	for _, binder := range ix.binders[m.Referent] {
		names = append(names, binder.Span.Text())
	}
	return append([]*index{ix}, s.indexesWith(ctx, ix.file, names...)...)
}

func (s *Server) definition(ctx context.Context, q query) ([]location, error) {
	ix := s.indexOf(ctx, q.doc)
	m, found := ix.at(q.at.Start)
	if !found {
		return s.namedFile(q, ix), nil
	}
	indexes := []*index{ix}
	if ix.binders[m.Referent] == nil {
		indexes = s.reach(ctx, ix, m) // a file that loads this one may define it
	}
	return s.locations(s.sameAs(m, indexes...), func(m expand.Mention) bool { return m.Role == expand.Binds }), nil
}

// namedFile gives the start of the required or loaded file whose name is at the cursor.
func (s *Server) namedFile(q query, ix *index) []location {
	node := q.doc.syntax().At(q.at.Start)
	if text := node.Text(); node.Kind == token.String && len(text) > 2 {
		path := filepath.Join(filepath.Dir(q.doc.file.Name), text[1:len(text)-1])
		for _, file := range ix.program.Files {
			if s.pathOfFile(file) == path {
				return []location{s.locationOf(source.Span{File: file})}
			}
		}
	}
	return nil
}

func (s *Server) references(ctx context.Context, q query) ([]location, error) {
	ix := s.indexOf(ctx, q.doc)
	m, found := ix.at(q.at.Start)
	if !found {
		return nil, nil
	}
	isWanted := func(m expand.Mention) bool { return m.Role != expand.Binds || q.Context.IncludeDeclaration }
	return s.locations(s.sameAs(m, s.reach(ctx, ix, m)...), isWanted), nil
}

func (s *Server) locations(mentions []expand.Mention, isWanted func(expand.Mention) bool) (found []location) {
	for _, m := range mentions {
		if isWanted(m) {
			found = append(found, s.locationOf(m.Span))
		}
	}
	return found
}

type highlight struct {
	Range textRange `json:"range"`
	Kind  int       `json:"kind"`
}

func (s *Server) highlights(ctx context.Context, q query) (marks []highlight, _ error) {
	const read, write = 2, 3
	ix := s.indexOf(ctx, q.doc)
	start, found := ix.at(q.at.Start)
	if !found {
		return nil, nil
	}
	for _, m := range s.sameAs(start, ix) {
		switch {
		case m.Span.File != q.doc.file:
		case m.Role == expand.Reads:
			marks = append(marks, highlight{rangeOf(m.Span), read})
		default:
			marks = append(marks, highlight{rangeOf(m.Span), write})
		}
	}
	return marks, nil
}
