package expand

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A program's code is at phase 0, and the code of its macros at phase 1. Each
// phase has a scope of its own, so neither sees the other's definitions. A
// library needs no such thing: any machine can load any of its definitions.

// maxPhase bounds begin-for-syntax inside begin-for-syntax.
const maxPhase = 8

// phases is what a Scope knows of the scopes that its module has at other phases.
type phases struct {
	phase        int
	above, below *Scope
	// preparations must be made on a machine before it runs any of the scope's macros.
	preparations []preparation
	// awaited are the uses, in the code of macros, of names that were not defined yet.
	awaited []*core.GlobalRef
	// refusal is of a library that was required for syntax. It matters only once there is code to use it.
	refusal *source.Diagnostic
}

// A preparation is a form to run, a module to instantiate, or a scope whose own preparations come first.
type preparation struct {
	form   core.Node
	module *Module
	scope  *Scope
}

// shifted gives the scope of the same module some phases higher, or lower. It may be a new, empty one.
func (s *Scope) shifted(by int) *Scope {
	switch {
	case by == 0 || s.isLibrary() || by < 0 && s.below == nil:
		return s
	case by < 0:
		return s.below.shifted(by + 1)
	case s.above != nil:
		return s.above.shifted(by - 1)
	}
	above := &Scope{library: s.library, space: s.space + " for-syntax", language: language.Plain, module: s.module, interactive: true}
	above.phase, above.below = s.phase+1, s
	if s.parent != nil {
		above.parent = s.parent.shifted(1)
	}
	return above.shifted(by - 1)
}

// forSyntax does some of the expansion's work one phase up. The templates there are written for the place home.
func (x *expansion) forSyntax(u *Use, home environment, work func() error) error {
	if x.phase == maxPhase {
		return u.Errorf(u.Form, "macros are nested more than %d deep in the code of other macros", maxPhase)
	}
	scope, outer, links, within := x.scope, x.locals, x.linkage, x.within
	x.scope = scope.shifted(1)
	x.locals, x.linkage, x.within = locals{phase: outer.phase + 1, served: home}, linkage{included: links.included}, nil
	if !scope.isLibrary() {
		scope.above, x.scope.submodules = x.scope, scope.submodules
	}
	err := work()
	for _, module := range x.requires {
		scope.preparations = append(scope.preparations, preparation{module: module})
		links.requires = append(links.requires, module.forTemplate...)
	}
	x.scope, x.locals, x.linkage, x.within = scope, outer, links, within
	return err
}

// beginForSyntax deals with begin-for-syntax and define-for-syntax.
func (b *block) beginForSyntax(u *Use) error {
	if b.scope.refusal != nil {
		return b.scope.refusal
	}
	forms := u.Args
	if u.macro.Name == "define-for-syntax" {
		forms = syntax.Nodes{u.asMacro().As("define", u.Args...)}
	}
	var nodes []core.Node
	err := b.forSyntax(u, b.here(), func() error {
		inner := block{expansion: b.expansion}
		for _, form := range forms {
			inner.add(form)
		}
		for _, it := range inner.items {
			nodes = append(nodes, it.globalNode(inner.valueOf(it)))
		}
		return nil
	})
	for _, node := range nodes {
		if err == nil {
			err = b.vet(node)
		}
		b.scope.preparations = append(b.scope.preparations, preparation{form: node})
	}
	if err != nil {
		return err
	}
	return b.perform(u, b.here(), &procedure{}, func(*occasion) error { return nil })
}

// requireAtPhase deals with for-syntax and its kin, inside a require.
func (b *block) requireAtPhase(u *Use, operator string, specs []*syntax.Node) error {
	if operator == "for-meta" && len(specs) > 0 {
		operator, specs = map[string]string{"0": "", "1": "for-syntax", "-1": "for-template", "#f": "for-label"}[show(specs[0])], specs[1:]
	}
	requireAll := func() error {
		for _, spec := range specs {
			if err := (&block{expansion: b.expansion}).require(u, spec); err != nil {
				return err
			}
		}
		return nil
	}
	switch operator {
	case "for-label":
		return nil
	case "for-syntax":
		err := b.forSyntax(u, b.here(), requireAll)
		if problem, failed := errors.AsType[*source.Diagnostic](err); failed && isRefusal(problem) {
			b.scope.refusal, err = problem, nil
		}
		return err
	case "for-template":
		// What is required is run with the program whose macros use this module.
		first := len(b.requires)
		err := requireAll()
		if module := b.scope.module; module != nil && !b.scope.interactive {
			module.forTemplate = append(module.forTemplate, b.requires[first:]...)
		}
		b.requires = b.requires[:first]
		return err
	}
	return requireAll()
}

// provideForSyntax deals with for-syntax inside a provide.
func (x *expansion) provideForSyntax(u *Use, specs []*syntax.Node) error {
	return x.forSyntax(u, x.here(), func() error {
		for _, spec := range specs {
			exports, err := x.exports(u, spec)
			if err != nil && spec.Head() == nil {
				return err // a faulty all-from-out names only libraries, which every macro has anyway
			}
			x.scope.module.forSyntax = append(x.scope.module.forSyntax, exports...)
		}
		return nil
	})
}

// prepareAfter makes a scope's macros wait for the preparations of a module that it requires.
func (s *Scope) prepareAfter(required *Module) {
	if step := (preparation{scope: required.scope}); required.scope.Prepares() && !slices.Contains(s.preparations, step) {
		s.preparations = append(s.preparations, step)
	}
}

// Prepares reports whether the scope's macros depend on code that was run for them, as by begin-for-syntax.
func (s *Scope) Prepares() bool {
	return s != nil && (len(s.preparations) > 0 || s.parent.Prepares())
}

// vet gives what keeps a macro's code from being run, and notes the names in it that Racket would not find.
func (x *expansion) vet(code core.Node) (err error) {
	core.Walk(code, func(node core.Node) bool {
		switch node := node.(type) {
		case *core.Bad:
			err = consequence{node.Error}
		case *core.Const:
			if !node.From.IsLibrarys() { // eval can put anything in code
				_, err = x.portable(node.Value, node.Span)
			}
		case *core.GlobalRef:
			err = x.checkForSyntax(node)
		}
		return err == nil
	})
	return err
}
