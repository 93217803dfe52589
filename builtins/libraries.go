package builtins

import "github.com/shido-scheme/shido/internal/data/native"

// Library gives the primitives of the library at a path such as 2htdp/image. It
// is asked once, when a program first requires the library, so a family that a
// function makes costs nothing until then.
func Library(path string) []native.Family {
	switch path {
	case "r5rs":
		return []native.Family{{Primitives: r5rsPrimitives}}
	case "sicp":
		return []native.Family{{Primitives: r5rsPrimitives}, {Primitives: sicpPrimitives}}
	case "htdp/asl":
		return levelFamilies()
	case "test-engine/racket-tests":
		return expectationFamilies()
	case "r7rs", "shido/plain":
		return []native.Family{{Primitives: r7rsPrimitives}, {Primitives: sicpPrimitives}}
	}
	if native.Pictures != nil {
		return native.Pictures.Library(path)
	}
	return nil
}
