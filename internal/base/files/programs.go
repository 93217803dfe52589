package files

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// Programs gives the Scheme files in a folder and those inside it, in order of
// name, and an error for each folder that cannot be listed. It leaves out what
// is hidden or made by a tool, and follows no link to a folder.
func Programs(system System, folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { walkPrograms(system, folder, yield) }
}

func walkPrograms(system System, folder string, yield func(string, error) bool) (goOn bool) {
	entries, err := system.ReadDir(folder)
	if err != nil {
		return yield(folder, err)
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(name, "."), slices.Contains([]string{"compiled", "node_modules", "__MACOSX"}, name):
		case entry.IsDir():
			if !walkPrograms(system, path, yield) {
				return false
			}
		case slices.Contains([]string{".rkt", ".scm", ".ss", ".sld", ".rktl"}, strings.ToLower(filepath.Ext(name))):
			if info, err := system.Stat(path); err == nil && info.Mode().IsRegular() && !yield(path, nil) {
				return false
			}
		}
	}
	return true
}
