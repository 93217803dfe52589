package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/wxme"
	"github.com/shido-scheme/shido/parser"
)

var errNoName = errors.New("there is no variable or macro here to rename")

func (s *Server) prepareRename(ctx context.Context, q query) (object, error) {
	ix := s.indexOf(ctx, q.doc)
	m, found := ix.at(q.at.Start)
	if !found {
		return nil, errNoName
	}
	if _, err := origin(m, s.sameAs(m, s.reach(ctx, ix, m)...)); err != nil {
		return nil, err
	}
	return object{"range": rangeOf(m.Span), "placeholder": m.Span.Text()}, nil
}

// rename makes the edits on copies first, and refuses if any name would then mean something else.
func (s *Server) rename(ctx context.Context, q query) (*workspaceEdit, error) {
	if !isName(q.NewName) {
		return nil, fmt.Errorf("%q is not a name", q.NewName)
	}
	q.doc.index = nil // a saved file may have changed
	ix := s.indexOf(ctx, q.doc)
	m, found := ix.at(q.at.Start)
	if !found {
		return nil, errNoName
	}
	indexes := s.reach(ctx, ix, m, q.NewName)
	binder, err := origin(m, s.sameAs(m, indexes...))
	if err != nil {
		return nil, err
	}
	fixes := s.renaming(binder, q.NewName, indexes)
	drafts := map[string]*source.File{}
	for path, fix := range fixes {
		if s.isWXME(path) {
			return nil, fmt.Errorf("%s has this name too, and only DrRacket can edit that file", filepath.Base(path))
		}
		drafts[path] = fix.Apply()
	}
	for _, before := range indexes {
		if !s.keepsMeaning(ctx, before, drafts) {
			return nil, fmt.Errorf("renaming %s to %s would change what a name means in %s", m.Name, q.NewName, filepath.Base(before.file.Name))
		}
	}
	return s.workspaceEdit(slices.Collect(maps.Values(fixes))...), nil
}

func isName(text string) bool {
	form, err := parser.New(source.Span{File: &source.File{Text: text}, End: len(text)}, parser.Options{}).Next()
	return err == nil && form.IsIdentifier() && form.Span.Text() == text
}

// origin finds where the program chose the spelling of a name, among all its mentions.
func origin(m expand.Mention, all []expand.Mention) (expand.Mention, error) {
	err := fmt.Errorf("%s is not defined in this program, so it can't be renamed", m.Name)
	for _, other := range all {
		switch {
		case other.Role < expand.Binds:
		case other.Name == m.Name && isWritten(other):
			return other, nil
		default:
			err = fmt.Errorf("%s takes its name from %s, at %s: rename that", m.Name, other.Span.Text(), filepath.Base(other.Span.String()))
		}
	}
	return m, err
}

// renaming gives the edits by path. Names that are made from the old one
// follow it: a struct's procedures, and what prefix-in brings.
func (s *Server) renaming(binder expand.Mention, newName string, indexes []*index) map[string]source.Fix {
	family := map[string]expand.Mention{binder.Name: binder}
	for _, ix := range indexes {
		for _, m := range ix.mentions {
			if !isWritten(m) && m.Span.Start == binder.Span.Start && s.siteOf(m).path == s.siteOf(binder).path {
				family[m.Name] = m
			}
		}
	}
	fixes := map[string]source.Fix{}
	for name, member := range family {
		renamed := respelled(name, binder.Name, newName)
		mentions := s.sameAs(member, indexes...)
		chosen := map[string]bool{} // the other spellings that the program gives it
		for _, m := range mentions {
			chosen[m.Name] = chosen[m.Name] || m.Role >= expand.Binds && m.Name != name
		}
		for _, m := range mentions {
			if prefix, follows := strings.CutSuffix(m.Name, name); follows && isWritten(m) && !chosen[m.Name] {
				path := s.pathOfFile(m.Span.File)
				fixes[path] = append(fixes[path], m.Span.Replace(prefix+renamed))
			}
		}
	}
	for _, fix := range fixes {
		slices.SortFunc(fix, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	}
	return fixes
}

// respelled gives a name such as set-point-x! with another in place of the one that it is made from.
func respelled(name, old, replacement string) string {
	for _, prefix := range []string{"make-", "set-", "struct:"} {
		if rest, found := strings.CutPrefix(name, prefix+old); found {
			return prefix + replacement + rest
		}
	}
	return strings.Replace(name, old, replacement, 1)
}

func (s *Server) isWXME(path string) bool {
	file, err := s.config().Host.Files.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256))
	return wxme.Detect(charset.Decode(start))
}

// keepsMeaning reports whether, with the drafts for its files, a program's
// names are linked as they were, and it has no new mistake.
func (s *Server) keepsMeaning(ctx context.Context, before *index, drafts map[string]*source.File) bool {
	isTouched := func(m expand.Mention) bool { return drafts[s.pathOfFile(m.Span.File)] != nil }
	if !slices.ContainsFunc(before.mentions, isTouched) {
		return true
	}
	main := before.file
	if draft := drafts[s.pathOfFile(main)]; draft != nil {
		main = draft
	}
	after := newIndex(ctx, s.config(slices.Collect(maps.Values(drafts))...), main)
	return slices.Equal(before.links(), after.links()) && after.errorCount() <= before.errorCount()
}

// A link says what a mention means, whatever the program's own names are.
type link struct {
	first   int         // the first mention of the same thing
	outside core.Global // if it is the library's
}

func (ix *index) links() []link {
	links, first := make([]link, len(ix.mentions)), map[expand.Referent]int{}
	for i, m := range ix.mentions {
		if _, seen := first[m.Referent]; !seen {
			first[m.Referent] = i
		}
		if ix.isLibrarys(m.Referent) {
			links[i].outside = m.Global
		}
		links[i].first = first[m.Referent]
	}
	return links
}

func (ix *index) errorCount() (count int) {
	for _, mistake := range check.Program(ix.program) {
		if mistake.Severity == source.Error {
			count++
		}
	}
	return count
}
