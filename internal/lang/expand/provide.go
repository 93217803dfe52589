package expand

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/base/order"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// provideForm waits until the module's definitions are known. Outside a module
// every name is visible anyway.
func (b *block) provideForm(u *Use) error {
	if b.scope.interactive {
		return b.tolerate("provide", u.Errorf(u.Form, "provide does nothing outside a module, and Racket refuses it there").
			WithHint("start the file with #lang racket"))
	}
	b.provides = append(b.provides, u)
	return nil
}

func (x *expansion) exportAll(module *Module) {
	position := map[value.Symbol]int{} // in module.exports
	for _, u := range x.provides {
		x.startForm(u.Form)
		x.within = u.Form
		for _, spec := range u.Args {
			exports, err := x.exports(u, spec)
			reserve(&position, len(exports))
			module.exports = slices.Grow(module.exports, len(exports))
			for _, next := range exports {
				if first, taken := position[next.name]; !taken {
					position[next.name] = len(module.exports)
					module.exports = append(module.exports, next)
				} else if !module.exports[first].same(next.binding) {
					err = u.Errorf(spec, "two different things are provided as %s", next.name)
				}
			}
			if err != nil {
				module.Forms = append(module.Forms, x.bad(spec, err))
			}
		}
	}
	if x.scope.language.ProvidesAll {
		all, _ := x.allDefined(nil) // the error is the meter's, which finish reports
		module.exports = append(module.exports, slices.DeleteFunc(all, func(next export) bool {
			_, taken := position[next.name]
			return taken
		})...)
	}
}

// exports works out one part of a provide.
func (x *expansion) exports(u *Use, spec *syntax.Node) ([]export, error) {
	if err := x.descend(); err != nil {
		return nil, err
	}
	defer x.ascend()
	if spec.IsIdentifier() {
		return x.exportAs(spec, spec)
	}
	if spec.Head() == nil || spec.Tail != nil {
		return nil, u.Expected(spec, "a name")
	}
	switch operator, args := spec.Head().Name(), spec.Items[1:]; {
	case operator == "all-defined-out" || operator == "all-defined":
		return x.allDefined(spec.Head().Mark)
	case operator == "all-from-out" || operator == "all-from":
		return gatherExports(u, args, x.allFrom)
	case operator == "combine-out" || operator == "protect-out":
		return gatherExports(u, args, x.exports)
	case operator == "rename-out":
		return gatherExports(u, args, x.renameOut)
	case operator == "rename" && len(args) == 2:
		return x.renameOut(u, after(spec, 1))
	case operator == "contract-out":
		return gatherExports(u, args, x.contractOut)
	case operator == "struct-out" && len(args) == 1:
		return x.structOut(u, args[0])
	case operator == "except-out" && len(args) > 0:
		return x.exceptOut(u, args)
	case operator == "prefix-out" && len(args) == 2 && args[0].IsIdentifier():
		exports, err := x.exports(u, args[1])
		addPrefix(args[0], exports)
		return exports, err
	case operator == "for-syntax":
		return nil, x.provideForSyntax(u, args)
	case operator == "for-label":
		return nil, nil
	}
	return nil, u.Expected(spec, "a name, or a form such as (all-defined-out) or (struct-out name)")
}

func gatherExports(u *Use, specs []*syntax.Node, each func(*Use, *syntax.Node) ([]export, error)) (all []export, err error) {
	for _, spec := range specs {
		exports, err := each(u, spec)
		if all = append(all, exports...); err != nil {
			return all, err
		}
	}
	return all, u.x.charge(len(all))
}

func (x *expansion) exportAs(name, outside *syntax.Node) ([]export, error) {
	means := x.resolve(name)
	if means.origin == free && slices.Contains(provideParts, name.Name()) {
		return nil, nil
	}
	x.mentionRenaming(name, outside, means.binding)
	if means.syntax == nil {
		var err error
		if means.global, err = x.globalOf(name, means); err != nil {
			return nil, err
		}
	}
	return []export{{outside.Value.Symbol(), means.binding}}, nil
}

// provideParts are known by their spelling. A course hands them to a teaching language with provide itself.
var provideParts = []string{"all-defined-out", "all-from-out", "struct-out", "rename-out", "except-out"}

// allDefined leaves out the names that macros made up for themselves.
func (x *expansion) allDefined(mark syntax.Mark) (exports []export, err error) {
	for id, bound := range x.scope.names {
		if bound.origin == defined && id.Mark == mark {
			exports = append(exports, export{id.Name, bound})
		}
	}
	order.Sort(exports, func(a, b export) int { return cmp.Compare(a.name.String(), b.name.String()) })
	return exports, x.charge(len(x.scope.names))
}

func (x *expansion) allFrom(u *Use, path *syntax.Node) ([]export, error) {
	exports, required := x.imported[show(path)]
	if libraryPath(path) == x.scope.language.Library || slices.Contains(x.scope.imports, libraryPath(path)) {
		library, err := x.findLibrary(libraryPath(path), path)
		if err != nil {
			return nil, err
		}
		exports, required = x.exportsOf(library, library.names()), true
	}
	if !required {
		return nil, u.Errorf(path, "all-from-out needs a module that this one requires, and %s is not one", show(path))
	}
	isHidden := func(name export) bool {
		bound, found := x.scope.names[syntax.Identity{Name: name.name, Mark: path.Mark}]
		return found && !bound.same(name.binding)
	}
	return slices.DeleteFunc(slices.Clone(exports), isHidden), x.charge(len(exports))
}

func (x *expansion) renameOut(u *Use, form *syntax.Node) ([]export, error) {
	from, to, err := renaming(u, form)
	if err != nil {
		return nil, err
	}
	return x.exportAs(from, to)
}

func (x *expansion) structOut(u *Use, name *syntax.Node) ([]export, error) {
	info := u.Info(name)
	if info == nil {
		return nil, u.Errorf(name, "struct-out needs the name of a struct, and %s is not one", show(name))
	}
	return gatherExports(u, append([]*syntax.Node{name}, info.Exports()...), x.exports)
}

func (x *expansion) exceptOut(u *Use, specs []*syntax.Node) ([]export, error) {
	exports, err := x.exports(u, specs[0])
	if err != nil {
		return nil, err
	}
	unwanted, err := gatherExports(u, specs[1:], x.exports)
	if err != nil {
		return nil, err
	}
	isUnwanted := func(name export) bool {
		return slices.ContainsFunc(unwanted, func(other export) bool { return other.same(name.binding) })
	}
	if err := x.charge(len(exports) * len(unwanted) / nodeCost); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(exports, isUnwanted), nil
}

// Provided gives the variables that a module provides.
func (m *Module) Provided() []core.Global {
	globals := make([]core.Global, len(m.exports))
	for i, e := range m.exports {
		globals[i] = e.global
	}
	return globals
}
