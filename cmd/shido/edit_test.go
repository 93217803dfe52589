package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/tools/editor"
)

func TestStartersKeepTheirPlaces(t *testing.T) {
	t.Parallel()
	top, names := t.TempDir(), []string{"lab/a.rkt", "lib/b.rkt"}
	var paths []string
	for _, name := range names {
		path := filepath.Join(top, name)
		if _ = os.Mkdir(filepath.Dir(path), 0o700); os.WriteFile(path, nil, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		paths = append(paths, path)
	}
	starters, err := readStarters(paths)
	if err != nil || !slices.EqualFunc(starters, names, func(f editor.File, name string) bool { return f.Name == name }) {
		t.Errorf("the starters are %q, with the error %v", starters, err)
	}
	if err := prepareSite(top, starters); err == nil {
		t.Error("a site may replace files that are not its own")
	}
}
