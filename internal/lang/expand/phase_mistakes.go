package expand

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// This file explains names that a macro's code uses, but that are not there at its phase.

// checkForSyntax notes a standard name that Racket gives a macro's code only if it is required for syntax.
func (x *expansion) checkForSyntax(used *core.GlobalRef) error {
	scope, name := x.scope, used.Global.Name.String()
	if used.Generated || scope.interactive || scope.language.AllNames {
		return nil
	}
	if used.Global.Space != core.Library {
		scope.awaited = append(scope.awaited, used)
		return nil
	}
	for above := scope.above; above != nil; above = above.parent {
		if _, isImported := above.names[syntax.Identity{Name: used.Global.Name}]; isImported || above.imports.Exports(name) {
			return nil
		}
	}
	library := catalog.Smallest(name)
	hasBase := scope.language.Listed() == "racket" || scope.language.Library == "scheme" || slices.Contains(scope.imports, "racket")
	if library == "" || library == "racket/base" && hasBase {
		return nil
	}
	problem := source.Errorf(used.Span, "%s is not there for the code of macros in #lang %s", name, scope.language)
	return x.tolerate("for-syntax "+library, problem.WithHint("add (require (for-syntax %s))", library))
}

// checkAwaited refuses the names that the code of a module's macros uses, and that the module never defined for it.
func (x *expansion) checkAwaited() {
	if x.scope.awaited == nil {
		return
	}
	reported, above := map[source.Span]bool{}, x.scope.above
	for _, found := range x.found {
		reported[found.Span] = true
	}
	for _, used := range x.scope.awaited {
		if _, isDefined := above.find(syntax.Identity{Name: used.Global.Name}); isDefined || used.Global.Space != above.space || reported[used.Span] {
			continue
		}
		problem := source.Errorf(used.Span, "%s is not defined", used.Global.Name).CausedBy(&inspect.Unbound{Global: used.Global})
		if message, isRefused := Refusal(used.Global.Name.String()); isRefused {
			problem.Message = message
		}
		x.explainPhase(problem)
		x.topForm = used.Span
		x.record(problem, "")
	}
	x.scope.awaited = nil
}

// explainPhase rewords a failure for want of a name that only the program has.
func (x *expansion) explainPhase(problem *source.Diagnostic) {
	missing, isUnbound := errors.AsType[*inspect.Unbound](problem)
	if !isUnbound {
		return
	}
	name := missing.Global.Name
	means := x.resolveIn(x.here(), syntax.Identity{Name: name})
	if means.origin == free || means.syntax != nil {
		return
	}
	problem.Message = name.String() + " belongs to the program, but a macro's code runs before the program does"
	switch problem.Hint, problem.Fix = "", nil; {
	case means.local != nil:
	case means.origin == imported:
		problem.Hint = "require its module inside (for-syntax ...), or put it in a template: #'" + name.String()
	default:
		problem.Hint = "define it with define-for-syntax, or put it in a template: #'" + name.String()
	}
}
