package macros

import "github.com/shido-scheme/shido/internal/lang/expand"

// Library gives the macros in Go of the library at a path, or with "" the standard ones.
func Library(path string) []expand.Macro {
	switch path {
	case "":
		return All()
	case "htdp/asl":
		return levelMacros()
	case "2htdp/abstraction":
		return abstractionMacros()
	case "test-engine/racket-tests":
		return expectationMacros()
	}
	return nil
}
