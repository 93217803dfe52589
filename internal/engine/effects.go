package engine

import (
	"sync"

	"github.com/shido-scheme/shido/internal/lang/effects"
)

// Effects tells what code that uses the library may do.
var Effects = sync.OnceValue(func() *effects.Table { return &effects.Table{Library: Library().Syntax} })
