// Package effects answers one question for every tool: what may this code do
// besides giving a value? Primitives declare it, and the rest is inferred from
// the names that the code uses. When in doubt, the answer is that it may.
package effects

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// A Table knows the effects of a library's names. It is safe for concurrent use.
type Table struct {
	Library *expand.Library

	summaries sync.Map // core.Global → summary
	totals    sync.Map // core.Global → native.Effects
}

// A summary is what some code does itself, and the globals that it uses.
type summary struct {
	effects native.Effects
	uses    []core.Global
}

// OfCode gives what running a tree, or calling any procedure in it, may do. It
// does not follow the program's own globals: for a program, join all its forms' effects.
func (t *Table) OfCode(tree core.Node) native.Effects {
	s := summarize(tree)
	for _, used := range s.uses {
		s.effects |= t.OfGlobal(used)
	}
	return s.effects
}

// OfGlobal gives what one of the library's or the embedder's procedures may do. For any other name it gives Pure.
func (t *Table) OfGlobal(global core.Global) native.Effects {
	switch {
	case global.Space == core.Host:
		return native.AnyEffect
	case global.Space == core.TopLevel || global.Space == core.Borrower: // they fall back on the library
		global.Space = core.Library
	case !global.Space.IsLibrary():
		return native.Pure
	}
	if total, known := t.totals.Load(global); known {
		return total.(native.Effects)
	}
	total, seen := native.Pure, map[core.Global]bool{global: true}
	for queue := []core.Global{global}; len(queue) > 0; queue = queue[1:] {
		s, isDefined := t.summaryOf(queue[0])
		if !isDefined && queue[0] == global {
			return native.Pure // and not kept, since a program may use any number of names
		}
		total |= s.effects
		for _, used := range s.uses {
			if !seen[used] {
				queue, seen[used] = append(queue, used), true
			}
		}
	}
	t.totals.Store(global, total)
	return total
}

func (t *Table) summaryOf(global core.Global) (s summary, isDefined bool) {
	if known, found := t.summaries.Load(global); found {
		return known.(summary), true
	}
	module, name := t.Library.ModuleOf(global.Space), global.Name.String()
	if module == nil {
		return s, false
	}
	switch primitive, entry, declared := module.Primitive(name), module.Index.Find(name), module.Declared(global.Name); {
	case primitive != nil:
		s.effects = declaredEffects(module.Families, primitive)
	case declared != nil:
		s = summarize(declared)
	case entry == nil || entry.IsMacro:
		return s, false
	case entry.IsPure():
		s.effects = native.Calls
	default:
		s.effects = native.AnyEffect
		if definition, err := module.Definition(name); err == nil {
			s = summarize(definition)
			s.effects |= native.Calls
		}
	}
	t.summaries.Store(global, s)
	return s, true
}

func declaredEffects(families []native.Family, primitive *native.Primitive) native.Effects {
	for _, family := range families {
		for i := range family.Primitives {
			if &family.Primitives[i] == primitive {
				return family.EffectsOf(primitive)
			}
		}
	}
	return native.AnyEffect
}

func summarize(tree core.Node) summary {
	s := summary{effects: native.Pure}
	core.Walk(tree, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.SetLocal, *core.SetGlobal:
			s.effects |= native.Mutation
		case *core.GlobalRef:
			s.uses = append(s.uses, n.Global)
		}
		return true
	})
	return s
}
