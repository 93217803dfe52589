package lsp

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
)

// programs gives the open documents, and the Scheme files in the editor's
// folders. A document outside those brings the files that lie beside it.
func (s *Server) programs(ctx context.Context) (found []*source.File) {
	texts := map[string]*source.File{}
	for path, doc := range s.documents {
		texts[path] = doc.file
	}
	session := engine.New(s.config())
	add := func(system files.System, folder string) {
		for path, err := range files.Programs(system, folder) {
			if ctx.Err() != nil {
				return
			}
			if _, seen := texts[path]; err == nil && !seen {
				texts[path], _ = session.Open(path) // a file that can't be read can't use a name
			}
		}
	}
	for _, root := range s.roots {
		add(s.files, root)
	}
	for path := range s.documents {
		add(withoutFolders{s.files}, filepath.Dir(path))
	}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		if texts[path] != nil {
			found = append(found, texts[path])
		}
	}
	return found
}

type withoutFolders struct{ files.System }

func (w withoutFolders) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := w.System.ReadDir(path)
	return slices.DeleteFunc(entries, fs.DirEntry.IsDir), err
}

// indexesWith indexes each other program that may have one of some names: it
// spells one, or it loads files, which may then share names without its help.
func (s *Server) indexesWith(ctx context.Context, besides *source.File, names ...string) (indexes []*index) {
	for _, file := range s.programs(ctx) {
		text := strings.ToLower(file.Text)
		spells := func(name string) bool { return strings.Contains(text, strings.ToLower(name)) }
		if file != besides && (slices.ContainsFunc(names, spells) || spells("(load ")) {
			indexes = append(indexes, newIndex(ctx, s.config(), file))
		}
	}
	return indexes
}
