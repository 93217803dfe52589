package expand

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An export is a binding under the name that it travels by.
type export struct {
	name value.Symbol
	binding
}

// An importSet is the names that one part of a require brings in.
type importSet struct {
	path  *syntax.Node // of the module; its mark is the one that the names get
	names []export
}

// requireForm deals with require and #%require. It goes on after a faulty part.
func (b *block) requireForm(u *Use) error {
	for _, spec := range u.Args {
		if err := b.require(u, spec); err != nil {
			b.scope.incomplete = !b.scope.interactive
			b.fail(spec, err)
		}
	}
	return nil
}

func (b *block) localRequireForm(u *Use) error {
	if !b.isLocal {
		return b.requireForm(u)
	}
	for _, spec := range u.Args {
		sets, err := b.importSets(u, spec)
		if err != nil {
			return err
		}
		for _, set := range sets {
			for _, brought := range set.names {
				brought.origin = imported
				b.bindLocal(&syntax.Node{Kind: syntax.Atom, Value: brought.name.Value(), Span: set.path.Span, Mark: set.path.Mark}, brought.binding)
			}
		}
	}
	return nil
}

func (b *block) require(u *Use, spec *syntax.Node) error {
	if path := libraryPath(spec); path != "" {
		return b.requireLibrary(path, spec)
	}
	sets, err := b.importSets(u, spec)
	if err != nil {
		return err
	}
	return b.bindAllImports(sets)
}

func (b *block) bindAllImports(sets []importSet) error {
	for _, set := range sets {
		if err := b.bindImports(set); err != nil {
			return err
		}
	}
	return nil
}

func (b *block) bindImports(set importSet) error {
	reserve(&b.scope.names, len(set.names))
	for _, brought := range set.names {
		id := syntax.Identity{Name: brought.name, Mark: set.path.Mark}
		if first, bound := b.scope.names[id]; bound && !b.scope.interactive {
			if first.origin != imported {
				continue // the module's own definition wins
			}
			if !first.same(brought.binding) {
				problem := source.Errorf(set.path.Span, "two modules provide different things named %s", brought.name)
				problem.Related = []source.Label{{Span: first.at, Text: "the other comes from here"}}
				return problem.WithHint("leave one out, as with (except-in %s %s)", show(set.path), brought.name)
			}
		}
		brought.origin, brought.at = imported, set.path.Span
		put(&b.scope.names, id, brought.binding)
	}
	path := show(set.path)
	put(&b.imported, path, append(b.imported[path], set.names...))
	return nil
}

// importsOf gives all that the module at a path provides.
func (b *block) importsOf(u *Use, path *syntax.Node) ([]importSet, error) {
	if library := libraryPath(path); library != "" {
		return b.libraryImports(library, path)
	}
	module, err := b.findModule(u, path)
	if err != nil {
		return nil, err
	}
	return b.importsOfModule(u, path, module)
}

func (b *block) importsOfModule(u *Use, path *syntax.Node, module *Module) ([]importSet, error) {
	if !module.isComplete && len(module.Errors) == 0 {
		return nil, u.Errorf(path, "%s can't be required here, since it is not complete until this module is", show(path))
	}
	b.requires = append(b.requires, module)
	b.scope.prepareAfter(module)
	if module.forSyntax != nil {
		bind := func() error { return b.bindImports(importSet{path, module.forSyntax}) }
		if err := b.forSyntax(u, b.here(), bind); err != nil {
			return nil, err
		}
	}
	for _, problem := range module.Errors {
		b.record(problem, "")
	}
	if len(module.Errors) > 0 {
		b.scope.incomplete = !b.scope.interactive
		b.fail(path, module.Errors[0])
	}
	return []importSet{{path, slices.Clone(module.exports)}}, b.charge(len(module.exports))
}

func (b *block) findModule(u *Use, path *syntax.Node) (*Module, error) {
	if path.IsString() {
		return b.requireFile(path)
	}
	if path.IsList() && len(path.Items) >= 2 {
		switch operator, first := path.Items[0].Name(), path.Items[1]; {
		case operator == "file" && first.IsString():
			return b.requireFile(first)
		case operator == "quote" && first.IsIdentifier():
			for scope := b.scope; scope != nil; scope = scope.parent {
				if module := scope.submodules[first.Name()]; module != nil {
					return module, nil
				}
			}
			return nil, u.Errorf(path, "no module named %s is declared before this", show(first))
		case operator == "submod":
			return b.findSubmodule(u, path.Items[1:])
		case operator == "planet":
			return nil, &source.Diagnostic{Span: path.Span, Message: "shido does not have PLaneT packages", Cause: &RefusalError{Name: "planet"}}
		}
	}
	return nil, u.Expected(path, "a file's name in double quotes, or a library's name")
}

// findSubmodule follows the steps of (submod start step ...).
func (b *block) findSubmodule(u *Use, steps []*syntax.Node) (module *Module, err error) {
	isStep := func(step *syntax.Node, text string) bool { return step.IsString() && step.Value.Text() == text }
	switch module = b.scope.module; {
	case isStep(steps[0], "."):
		steps = steps[1:]
	case steps[0].Head() != nil && steps[0].Head().Name() == "submod":
		return nil, u.Expected(steps[0], "a file's name")
	case !isStep(steps[0], ".."):
		if module, err = b.findModule(u, steps[0]); err != nil {
			return nil, err
		}
		steps = steps[1:]
	}
	if module == nil {
		return nil, u.Errorf(u.Form, "this submod is not inside a module")
	}
	for _, step := range steps {
		if isStep(step, "..") {
			module = module.enclosing
		} else {
			module = module.Submodule(step.Name())
		}
		if module == nil {
			return nil, u.Errorf(step, "there is no submodule %s here", show(step))
		}
	}
	return module, nil
}

func (b *block) requireFile(path *syntax.Node) (*Module, error) {
	file, err := b.readFile(path)
	if err != nil {
		return nil, err
	}
	if start := slices.Index(b.loading, file.Space); start >= 0 {
		return nil, source.Errorf(path.Span, "these files require each other in a cycle: %s", cycleOf(b.loading[start:]))
	}
	if !file.IsModule() {
		return nil, source.Errorf(path.Span, "%s has no #lang line, so it is not a module and can't be required", show(path)).
			WithHint("start it with #lang racket and provide its names, or use (load %s)", show(path))
	}
	if module := b.modules[file.Space]; module != nil {
		return module, nil
	}
	return b.file(file)
}

func (x *expansion) readFile(path *syntax.Node) (Source, error) {
	file, err := Source{}, fs.ErrPermission
	if x.Options.Require != nil {
		file, err = x.Options.Require(path.Span.File, path.Value.Text())
	}
	var problem *source.Diagnostic
	var stop *meter.Stop
	switch {
	case err == nil || errors.As(err, &problem) || errors.As(err, &stop):
		return file, err
	case errors.Is(err, fs.ErrNotExist):
		problem = source.Errorf(path.Span, "there is no file %s", show(path))
	case errors.Is(err, fs.ErrPermission):
		problem = source.Errorf(path.Span, "this program may not read the file %s", show(path))
	default:
		problem = source.Errorf(path.Span, "can't read the file %s: %v", show(path), err)
	}
	problem.Cause = err
	return file, problem
}

func cycleOf(spaces []core.Space) string {
	var names []string
	for _, space := range slices.Concat(spaces, spaces[:1]) {
		names = append(names, filepath.Base(string(space)))
	}
	return strings.Join(names, " → ")
}
