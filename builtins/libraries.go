package builtins

import "github.com/shido-scheme/shido/internal/data/native"

// Library gives the primitives of the library at a path such as 2htdp/image. It
// is asked once, when a program first requires the library, so a family that a
// function makes costs nothing until then.
func Library(path string) []native.Family {
	switch path {
	}
	return nil
}
