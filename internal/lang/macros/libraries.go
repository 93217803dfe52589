package macros

import "github.com/shido-scheme/shido/internal/lang/expand"

// Library gives the macros in Go of the library at a path, or with "" the standard ones.
func Library(path string) []expand.Macro {
	if path == "" {
		return All()
	}
	return nil
}
