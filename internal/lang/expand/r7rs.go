package expand

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// libraryForm deals with R7RS's define-library, which makes a submodule named by a list.
func (b *block) libraryForm(u *Use) error {
	if len(u.Args) == 0 {
		return u.Malformed()
	}
	if !isLibraryName(u.Args[0]) {
		return u.Expected(u.Args[0], "a library's name such as (course lists)")
	}
	library := &submodule{form: u.Form, culprit: b.culprit, name: libraryFile(u.Args[0]), standsAlone: true}
	for _, declaration := range u.Args[1:] {
		if head := declaration.Head(); head != nil && head.Name() == "export" {
			provide := *declaration
			provide.Items = slices.Concat(syntax.Nodes{{Span: head.Span, Value: value.Intern("provide").Value()}}, declaration.Items[1:])
			declaration = &provide
		}
		library.body = append(library.body, declaration)
	}
	return b.expandSubmodule(library)
}

func isLibraryName(name *syntax.Node) bool {
	return name.IsList() && name.Head() != nil && !slices.ContainsFunc(name.Items, func(part *syntax.Node) bool {
		return part.Kind != syntax.Atom || !part.IsIdentifier() && !part.Value.IsFixnum()
	})
}

// libraryFile gives course/lists for (course lists).
func libraryFile(name *syntax.Node) string {
	parts := make([]string, len(name.Items))
	for i, part := range name.Items {
		if parts[i] = part.Name(); !part.IsIdentifier() {
			parts[i] = show(part)
		}
	}
	return strings.Join(parts, "/")
}

// importForm deals with R7RS's import.
func (b *block) importForm(u *Use) error {
	for _, spec := range u.Args {
		if isLibraryName(spec) && spec.Head().Name() == "scheme" {
			continue // its names are there already
		}
		sets, err := b.librarySets(u, spec)
		if err != nil {
			return err
		}
		for _, set := range sets {
			if err := b.bindImports(set); err != nil {
				return err
			}
		}
	}
	return nil
}

// librarySets works out one part of an import, such as (prefix (course lists) l:).
func (b *block) librarySets(u *Use, spec *syntax.Node) ([]importSet, error) {
	if isLibraryName(spec) {
		return b.libraryNamed(u, spec)
	}
	if !spec.IsList() || spec.Head() == nil || len(spec.Items) < 2 {
		return nil, u.Expected(spec, "a library's name such as (scheme base)")
	}
	sets, err := b.librarySets(u, spec.Items[1])
	if err != nil {
		return nil, err
	}
	switch operator, args := spec.Head().Name(), spec.Items[2:]; {
	case operator == "only" || operator == "except" || operator == "rename":
		return selectImports(u, operator+"-in", sets, args)
	case operator == "prefix" && len(args) == 1 && args[0].IsIdentifier():
		for _, set := range sets {
			addPrefix(args[0], set.names)
			err = b.charge(len(set.names))
		}
		return sets, err
	}
	return nil, u.Expected(spec, "a library's name, or a form with only, except, prefix or rename")
}

func (b *block) libraryNamed(u *Use, name *syntax.Node) ([]importSet, error) {
	atom := func(v value.Value) *syntax.Node { return &syntax.Node{Span: name.Span, Mark: name.Mark, Value: v} }
	path := atom(value.Intern(libraryFile(name)).Value())
	switch name.Head().Name() {
	case "scheme":
		return b.importsOf(u, atom(value.Intern("r7rs").Value()))
	case "srfi":
		return b.importsOf(u, path)
	}
	library := b.declaredModule(path.Name())
	if library == nil {
		forms, err := u.Include(atom(value.ImmutableString(path.Name()+".sld")), false)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, form := range forms {
			b.add(form)
		}
		library = b.declaredModule(path.Name())
	}
	if library == nil {
		return nil, u.Errorf(name, "no library %s is defined before this, or in a file %s.sld", show(name), path.Name())
	}
	return b.importsOfModule(u, name, library)
}

// declaredModule finds a submodule of this module, or of one around it.
func (b *block) declaredModule(name string) *Module {
	for scope := b.scope; scope != nil; scope = scope.around {
		if module := scope.submodules[name]; module != nil {
			return module
		}
	}
	return nil
}
