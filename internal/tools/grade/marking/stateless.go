package marking

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// isStateless reports whether running a tree can leave no trace for later code to
// find. Checks of such code may share an interpreter. When in doubt it says no,
// which costs only time.
func isStateless(tree core.Node) bool {
	return !engine.Effects().OfCode(tree).Has(native.Mutation | native.Control | native.World)
}

func allStateless(steps []*step) bool {
	return !slices.ContainsFunc(steps, func(s *step) bool { return !s.stateless })
}
