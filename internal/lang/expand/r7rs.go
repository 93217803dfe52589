package expand

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/language"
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
	rules := *language.R7RS
	rules.Late = false // unlike a program, a library is complete
	return b.expandSubmodule(&submodule{
		form: u.Form, culprit: b.culprit, name: libraryFile(u.Args[0]), language: &rules, body: u.Args[1:],
		declarations: map[string]string{"export": "provide", "include-library-declarations": "include"},
	})
}

const standardLibraries = "base case-lambda char complex cxr eval file inexact lazy load process-context r5rs read repl time write"

// IsStandardLibrary reports whether a form names one of R7RS's libraries, such as (scheme base).
func IsStandardLibrary(name *syntax.Node) bool {
	return isLibraryName(name) && len(name.Items) == 2 && name.Head().Name() == "scheme" &&
		slices.Contains(strings.Fields(standardLibraries), name.Items[1].Name())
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
		if IsStandardLibrary(spec) {
			if b.scope.language.Library == language.R7RS.Library {
				continue // its names are there already
			}
			if err := b.requireLibrary(language.R7RS.Library, spec); err != nil {
				return err
			}
			continue
		}
		sets, err := b.librarySets(u, spec)
		if err == nil {
			err = b.bindAllImports(sets)
		}
		if err != nil {
			return err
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
	switch family := name.Head().Name(); {
	case IsStandardLibrary(name):
		return b.libraryImports(language.R7RS.Library, path)
	case path.Name() == "scheme/list": // the large language's name for it
		return b.libraryImports("srfi/1", path)
	case family == "scheme":
		problem := u.Errorf(name, "R7RS has no library %s", show(name))
		problem.Details = []string{"after scheme it takes " + english.Series(strings.Fields(standardLibraries), "or")}
		return nil, problem
	case family == "srfi":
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
