// Package outline shows which function of a program uses which, without running it.
package outline

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

// An Outline is a program's definitions, and how they use each other.
type Outline struct {
	Definitions []*Definition // the program's own in order, then those that it takes from elsewhere
	Roots       []*Definition // the tops of the trees
	Unused      []*Definition
	Datatypes   []*Datatype

	ran bool // its tests have been run
}

// A Definition is a function or a variable.
type Definition struct {
	Name       string
	Parameters []string // as written, with [brackets] for an optional one
	IsFunction bool
	Comment    string      // the first sentence of the comment directly above it, whatever that says
	Purpose    string      // the first sentence of what it is for
	Contract   string      // its signature, such as Number -> String
	Span       source.Span // unknown if it comes from another file
	From       string      // "prelude" or another file's name, if it is not the program's own
	Outer      *Definition // the function that it is defined inside
	Uses       []*Definition
	Recursive  bool // it uses itself, directly or through others
	Lacks      Lack
	Tests      int // the checks that name it
	Passed     int // of those, once they have been run

	hidden bool     // a macro named it
	checks []string // their places
}

// A Lack is what is still to write of a definition, or "".
type Lack string

// The lacks.
const (
	Wished     Lack = "wished"     // it is used, and not defined
	Unfinished Lack = "unfinished" // its body has dots
)

// Path is a name that tells inner definitions apart, such as sort/insert.
func (d *Definition) Path() string {
	if d.Outer != nil {
		return d.Outer.Path() + "/" + d.Name
	}
	return d.Name
}

func (d *Definition) isTopLevel() bool { return d.Outer == nil && d.From == "" }

// arrange makes the outline. Entries are the definitions that the program runs or provides.
func arrange(definitions, entries []*Definition) *Outline {
	o := &Outline{Definitions: definitions}
	markRecursion(definitions)
	hasUser := map[*Definition]bool{}
	for _, d := range definitions {
		for _, used := range d.Uses {
			hasUser[used] = hasUser[used] || used != d && !used.encloses(d)
		}
	}
	inTree := map[*Definition]bool{}
	// The second pass finds the functions that only use one another.
	for _, firstPass := range []bool{true, false} {
		for _, d := range definitions {
			if d.isTopLevel() && !inTree[d] && (d.IsFunction || d.hasParts()) && (!firstPass || !hasUser[d]) {
				o.Roots = append(o.Roots, d)
				reach(d, inTree)
			}
		}
	}
	o.findUnused(entries)
	return o
}

// findUnused takes a file that runs and provides nothing to be about its trees.
func (o *Outline) findUnused(entries []*Definition) {
	if len(entries) == 0 {
		entries = slices.DeleteFunc(slices.Clone(o.Roots), func(d *Definition) bool { return !d.hasParts() })
	}
	if len(entries) == 0 {
		entries = o.Roots
	}
	used := map[*Definition]bool{}
	for _, entry := range entries {
		reach(entry, used)
	}
	for _, d := range o.Definitions {
		if !used[d] && d.From == "" && d.Lacks != Wished && (d.Outer == nil || used[d.Outer]) {
			o.Unused = append(o.Unused, d)
		}
	}
	o.Roots = slices.DeleteFunc(o.Roots, func(d *Definition) bool { return !used[d] && !d.hasParts() })
}

// hasParts reports whether d uses a function other than itself.
func (d *Definition) hasParts() bool {
	return slices.ContainsFunc(d.Uses, func(used *Definition) bool { return used != d && (used.IsFunction || used.From != "") })
}

func (d *Definition) encloses(inner *Definition) bool {
	return inner.Outer != nil && (inner.Outer == d || d.encloses(inner.Outer))
}

func reach(from *Definition, reached map[*Definition]bool) {
	if !reached[from] {
		reached[from] = true
		for _, used := range from.Uses {
			reach(used, reached)
		}
	}
}

// Focus narrows the outline to one definition and what it uses, and reports whether there is one of that name.
func (o *Outline) Focus(name string) bool {
	i := slices.IndexFunc(o.Definitions, func(d *Definition) bool { return d.Path() == name })
	if i < 0 { // #lang r5rs reads names in lower case
		i = slices.IndexFunc(o.Definitions, func(d *Definition) bool { return d.Path() == strings.ToLower(name) })
	}
	if i < 0 {
		return false
	}
	o.Roots, o.Unused, o.Datatypes = []*Definition{o.Definitions[i]}, nil, nil
	reached := map[*Definition]bool{}
	reach(o.Roots[0], reached)
	o.Definitions = slices.DeleteFunc(o.Definitions, func(d *Definition) bool { return !reached[d] })
	return true
}

// markRecursion finds the definitions that lie on a cycle, by Tarjan's method.
func markRecursion(definitions []*Definition) {
	const finished = 1 << 30
	var open []*Definition
	height := map[*Definition]int{} // in open, from 1
	var visit func(d *Definition) (lowest int)
	visit = func(d *Definition) (lowest int) {
		if height[d] != 0 {
			return height[d]
		}
		open = append(open, d)
		height[d], lowest = len(open), len(open)
		for _, used := range d.Uses {
			lowest = min(lowest, visit(used))
		}
		if lowest < height[d] {
			return lowest
		}
		cycle := open[lowest-1:]
		for _, member := range cycle {
			member.Recursive = len(cycle) > 1 || slices.Contains(member.Uses, member)
			height[member] = finished
		}
		open = open[:lowest-1]
		return finished
	}
	for _, d := range definitions {
		visit(d)
	}
}
