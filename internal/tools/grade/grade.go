// Package grade opens a rubric from disk, ready for marking. The work is done in
// the packages under it: rubric, submission, marking, results and autograder.
package grade

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// An Assignment is a rubric that has been checked against its reference.
type Assignment struct {
	*marking.Marker
	Rubric *rubric.Rubric

	// Folder holds the rubric and the reference. The paths have slashes, and start from it.
	Folder     string
	RubricPath string
	Needs      []string // the reference, and the files that it read
}

// Open reads a rubric, whose file is named by its path. The error is a *source.Diagnostic, or ctx's.
func Open(ctx context.Context, file *source.File, options marking.Options) (*Assignment, error) {
	r, err := rubric.Parse(file)
	if err != nil {
		return nil, err
	}
	whole, err := filepath.Abs(file.Name)
	if err != nil {
		return nil, source.Errorf(source.Span{File: file}, "%v", err)
	}
	a := &Assignment{Rubric: r, Folder: filepath.Dir(whole), RubricPath: filepath.Base(whole)}
	reference := path.Clean(r.Reference)
	for strings.HasPrefix(reference, "../") {
		reference = reference[len("../"):]
		a.Folder, a.RubricPath = filepath.Dir(a.Folder), path.Join(filepath.Base(a.Folder), a.RubricPath)
	}
	teacher := &watchedFolder{files: os.DirFS(a.Folder), opened: map[string]bool{}}
	if a.Marker, err = marking.New(ctx, r, teacher, reference, options); err != nil {
		return nil, err
	}
	a.Needs = slices.Sorted(maps.Keys(teacher.opened))
	return a, nil
}

// A watchedFolder remembers which of its files were opened.
type watchedFolder struct {
	files  fs.FS
	lock   sync.Mutex
	opened map[string]bool
}

func (w *watchedFolder) Open(name string) (fs.File, error) {
	f, err := w.files.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err == nil && !info.IsDir() {
		w.lock.Lock()
		defer w.lock.Unlock()
		w.opened[name] = true
	}
	return f, nil
}
