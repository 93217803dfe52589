package engine

import "github.com/shido-scheme/shido/internal/lang/effects"

// Effects tells what code that uses the library may do.
func Effects() *effects.Table { return Library().Effects }
