package expand

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A requirable is a library as a program sees it: the standard names that the
// catalog lists for its path, under the names of its module, if it has one.
type requirable struct {
	path   string
	module *LibraryModule
}

// findLibrary gives the library at a path, or refuses it at the place where it is written.
func (x *expansion) findLibrary(path string, written *syntax.Node) (requirable, error) {
	if module := x.providedLibraries[path]; module != nil && !x.scope.isLibrary() {
		return requirable{path, module}, nil
	}
	module, err := x.library.Module(path)
	if err != nil || module != nil || catalog.Has(path) {
		return requirable{path, module}, err
	}
	problem := source.Errorf(written.Span, "shido does not have the library %s%s", path, because(catalog.WhyNoLibrary(path)))
	problem.Cause = &RefusalError{Name: path}
	if strings.HasSuffix(written.Name(), ".rkt") || strings.HasSuffix(written.Name(), ".scm") {
		problem.Hint = "a file's name goes in double quotes: (require \"" + path + "\")"
	}
	return requirable{}, problem
}

// requireLibrary brings in a whole library. Its standard names need no binding of their own.
func (b *block) requireLibrary(path string, written *syntax.Node) error {
	library, err := b.findLibrary(path, written)
	if err != nil {
		return err
	}
	if !slices.Contains(b.scope.imports, path) {
		b.scope.imports = append(slices.Clip(b.scope.imports), path)
	}
	names := b.exportsOf(library, library.ownNames())
	if err := b.charge(len(names)); err != nil {
		return err
	}
	return b.bindImports(importSet{written, names})
}

func (r requirable) ownNames() []value.Symbol {
	if r.module == nil {
		return nil
	}
	return r.module.Exports()
}

func (r requirable) own(name value.Symbol) (bound binding, found bool) {
	if r.module != nil {
		bound, found = r.module.exports[name]
	}
	return bound, found
}

func (r requirable) names() []value.Symbol {
	names := r.ownNames()
	for _, name := range catalog.Names(r.path) {
		if _, replaced := r.own(value.Intern(name)); !replaced {
			names = append(names, value.Intern(name))
		}
	}
	return names
}

func (x *expansion) exportsOf(library requirable, names []value.Symbol) []export {
	exports := make([]export, len(names))
	for i, name := range names {
		bound, isOwn := library.own(name)
		if !isOwn {
			bound = x.freeName(name, x.library.scope)
		}
		exports[i] = export{name, bound}
	}
	return exports
}

// libraryImports gives all of a library's names or, if some are listed, only those of them
// that it has, since Racket's larger libraries have thousands.
func (b *block) libraryImports(path string, written *syntax.Node, listed ...*syntax.Node) ([]importSet, error) {
	library, err := b.findLibrary(path, written)
	if err != nil {
		return nil, err
	}
	var names []value.Symbol
	for _, form := range listed {
		if name := form.InnermostHead(); name.IsIdentifier() {
			if _, isOwn := library.own(name.Value.Symbol()); isOwn || (catalog.Set{path}).Exports(name.Name()) {
				names = append(names, name.Value.Symbol())
			}
		}
	}
	if len(listed) == 0 {
		names = library.names()
	}
	return []importSet{{written, b.exportsOf(library, names)}}, b.charge(len(names))
}

// libraryPath gives racket/list for racket/list and (lib "racket/list.rkt"), and "" for a file.
// DrRacket has each teachpack again under teachpack/.
func libraryPath(path *syntax.Node) string {
	return strings.TrimPrefix(collectionPath(path), "teachpack/")
}

func collectionPath(path *syntax.Node) string {
	if path.Head() == nil || path.Head().Name() != "lib" || len(path.Items) < 2 || !path.Items[1].IsString() {
		return path.Name()
	}
	name := path.Items[1].Value.Text()
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".rkt"), ".ss")
	if len(path.Items) > 2 {
		folders := ""
		for _, folder := range path.Items[2:] {
			if folder.IsString() {
				folders += folder.Value.Text() + "/"
			}
		}
		return folders + name
	}
	if !strings.Contains(name, "/") && name != path.Items[1].Value.Text() {
		return "mzlib/" + name
	}
	return name
}
