// Package grade opens a rubric from disk, ready for marking. The work is done in
// the packages under it: rubric, submission, marking, results and autograder.
package grade

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// An Assignment is a rubric that has been checked against its reference.
type Assignment struct {
	*marking.Marker
	Rubric *rubric.Rubric

	// Folder holds the rubric and all that it names. RubricPath and Needs have slashes, and start from it.
	Folder     string
	RubricPath string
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
	for _, named := range r.Paths() {
		for strings.HasPrefix(path.Join(path.Dir(a.RubricPath), named.Name), "../") && a.Folder != filepath.Dir(a.Folder) {
			a.Folder, a.RubricPath = filepath.Dir(a.Folder), path.Join(filepath.Base(a.Folder), a.RubricPath)
		}
	}
	if a.Marker, err = marking.New(ctx, r, os.DirFS(a.Folder), a.RubricPath, options); err != nil {
		return nil, err
	}
	return a, nil
}
