package marking

import (
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// isStateless reports whether running a tree can leave no trace for later code to
// find. Checks of such code may share an interpreter. When in doubt it says no,
// which costs only time.
func isStateless(tree core.Node) bool {
	stateless := true
	core.Walk(tree, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.SetLocal, *core.SetGlobal:
			stateless = false
		case *core.GlobalRef:
			mayBeLibrarys := n.Global.Space == core.Library || n.Global.Space == core.TopLevel
			if mayBeLibrarys && mayKeepState(n.Global.Name.String()) {
				stateless = false
			}
		}
		return stateless
	})
	return stateless
}

// mayKeepState is false for a name that the library lacks.
func mayKeepState(name string) bool {
	switch name {
	case "apply", "values", "call-with-values", "error", "display", "displayln", "newline", "write", "print", "printf",
		"format", "string-append", "in-list", "in-range", "in-naturals", "%check-in-list", "%check-bound", "%raise-no-match",
		"%sequence-source", "%sequence-start", "%sequence-end", "%sequence-item", "stream-empty?", "stream-first", "stream-rest":
		return false
	case "shuffle":
		return true
	}
	family, found := familyOf(name)
	return found && (strings.Contains(name, "!") || !isStatelessFamily(family))
}

// isStatelessFamily leaves aside the members that have a ! in their names.
func isStatelessFamily(title string) bool {
	topic, _, _ := strings.Cut(title, ":")
	return slices.Contains([]string{
		"Arithmetic", "Kinds of number", "Rounding and exactness", "Powers, angles and complex numbers",
		"Equality and booleans", "Pairs", "Lists", "Sorting", "Sets", "Vectors", "Characters", "Strings",
	}, topic)
}

func familyOf(name string) (title string, found bool) {
	library := engine.Library()
	if definition := library.Prelude.Find(name); definition != nil {
		return definition.Title(), !definition.IsLesson()
	}
	if library.Primitive(name) == nil {
		return "", false
	}
	return primitiveFamilies()[name], true
}

var primitiveFamilies = sync.OnceValue(func() map[string]string {
	titles := map[string]string{}
	for _, family := range engine.Library().Families() {
		for i := range family.Primitives {
			titles[family.Primitives[i].Name()] = family.Title
		}
	}
	return titles
})

func allStateless(steps []*step) bool {
	return !slices.ContainsFunc(steps, func(s *step) bool { return !s.stateless })
}
