package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// importSets works out one part of a require, such as (only-in "a.rkt" f).
// The spellings without -in are those of #%require.
func (b *block) importSets(u *Use, spec *syntax.Node) ([]importSet, error) {
	if err := b.descend(); err != nil {
		return nil, err
	}
	defer b.ascend()
	if spec.Head() == nil || spec.Tail != nil {
		return b.importsOf(u, spec)
	}
	operator, args := spec.Head().Name(), spec.Items[1:]
	switch operator {
	case "for-syntax", "for-template", "for-label", "for-meta":
		return nil, b.requireAtPhase(u, operator, args)
	case "combine-in":
		return b.combineImports(u, args)
	case "prefix-in", "prefix":
		if len(args) != 2 || !args[0].IsIdentifier() {
			return nil, u.Expected(spec, "("+operator+" prefix module)")
		}
		sets, err := b.importSets(u, args[1])
		for _, set := range sets {
			addPrefix(args[0], set.names)
		}
		return sets, err
	case "only-in", "only", "except-in", "all-except", "rename-in", "rename":
		if len(args) == 0 {
			return nil, u.Expected(spec, "("+operator+" module name ...)")
		}
		listed := args[1:]
		if operator == "rename" && len(args) == 3 {
			operator, listed = "only", []*syntax.Node{{Kind: syntax.List, Span: spec.Span, Items: []*syntax.Node{args[2], args[1]}}}
		}
		sets, err := b.candidates(u, operator, args[0], listed)
		if err != nil {
			return nil, err
		}
		return selectImports(u, operator, sets, listed)
	}
	return b.importsOf(u, spec)
}

// candidates gives the names for an operator such as only-in to select from.
func (b *block) candidates(u *Use, operator string, spec *syntax.Node, listed []*syntax.Node) ([]importSet, error) {
	if path := libraryPath(spec); path != "" && (operator == "only-in" || operator == "only") {
		return b.libraryImports(path, spec, listed...)
	}
	return b.importSets(u, spec)
}

func (b *block) combineImports(u *Use, specs []*syntax.Node) (all []importSet, err error) {
	for _, spec := range specs {
		sets, err := b.importSets(u, spec)
		if err != nil {
			return nil, err
		}
		all = append(all, sets...)
	}
	return all, nil
}

func addPrefix(prefix *syntax.Node, names []export) {
	for i := range names {
		names[i].name = value.Intern(prefix.Name() + names[i].name.String())
	}
}

// renaming reads name or [old new].
func renaming(u *Use, form *syntax.Node) (from, to *syntax.Node, err error) {
	switch {
	case form.IsIdentifier():
		return form, form, nil
	case isNameList(form) && len(form.Items) == 2:
		return form.Items[0], form.Items[1], nil
	}
	return nil, nil, u.Expected(form, "a name, or [old-name new-name]")
}

// selectImports keeps, drops or renames the listed names.
func selectImports(u *Use, operator string, sets []importSet, listed []*syntax.Node) ([]importSet, error) {
	keepsListed := operator != "except-in" && operator != "all-except"
	keepsOthers := operator != "only-in" && operator != "only"
	available := map[value.Symbol]importSet{}
	for _, set := range sets {
		reserve(&available, len(set.names))
		for i, name := range set.names {
			available[name.name] = importSet{set.path, set.names[i : i+1]}
		}
	}
	var selected []importSet
	isListed := map[value.Symbol]bool{}
	for _, form := range listed {
		from, to, err := renaming(u, form)
		if err != nil {
			return nil, err
		}
		found, provided := available[from.Value.Symbol()]
		if !provided {
			return nil, u.Errorf(from, "the module does not provide %s", show(from))
		}
		u.x.mentionRenaming(from, to, found.names[0].binding)
		isListed[from.Value.Symbol()] = true
		if keepsListed {
			path := *found.path
			path.Mark = to.Mark
			selected = append(selected, importSet{&path, []export{{to.Value.Symbol(), found.names[0].binding}}})
		}
	}
	for _, set := range sets {
		if keepsOthers {
			set.names = slices.DeleteFunc(set.names, func(name export) bool { return isListed[name.name] })
			selected = append(selected, set)
		}
	}
	return selected, u.x.charge(len(available))
}
