package marking

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// libraryPrefix marks the library's version of a name that students are asked to
// write too. That is the one that must-not-use bans, and must-use does not count.
const libraryPrefix = "library "

// A follower goes from some functions into all the definitions that they refer to.
type follower struct {
	*program
	roots   []string
	asked   []string               // the rubric's names
	writers map[core.Global][]int  // the steps that define or set a global
	formAt  map[source.Span]string // the library's forms
	visited map[int]bool
	uses    map[string]source.Span
}

// follow finds a place for each of the library's names, and the rubric's, that the roots use.
func (m *Marker) follow(p *program, roots []string) *follower {
	f := &follower{
		program: p, roots: roots, asked: m.followed(), writers: map[core.Global][]int{},
		formAt: map[source.Span]string{}, visited: map[int]bool{}, uses: map[string]source.Span{},
	}
	for _, form := range p.forms {
		f.formAt[form.at] = form.name
	}
	for i, s := range p.steps {
		for _, global := range s.defines {
			f.writers[global] = append(f.writers[global], i)
		}
		if set, ok := s.node.(*core.SetGlobal); ok {
			f.writers[set.Global] = append(f.writers[set.Global], i)
		}
	}
	for _, root := range roots {
		if global, bound := p.bindings[root]; bound {
			f.follow(global, len(p.steps))
		}
	}
	return f
}

// banned gives a place where a name is used, in the sense that must-not-use has.
func (f *follower) banned(name string) source.Span {
	if slices.Contains(f.asked, name) && inLibrary(name) {
		name = libraryPrefix + name
	}
	return f.uses[name]
}

func (f *follower) isRoot(name string) bool { return slices.Contains(f.roots, name) }

// follow visits the last of the first few steps to give a global its value, if there is one.
func (f *follower) follow(global core.Global, few int) (found bool) {
	for _, i := range slices.Backward(f.writers[global]) {
		if i >= few {
			continue
		}
		if f.visit(i); !f.steps[i].failed {
			return true
		}
	}
	return false
}

func (f *follower) visit(i int) {
	if f.visited[i] || f.steps[i].handout != "" {
		return
	}
	f.visited[i] = true
	f.walk(i)
	whole := f.steps[i].node.Place().Span
	if !whole.Known() {
		return
	}
	first, _ := slices.BinarySearchFunc(f.forms, formUse{at: whole}, byPlace)
	for _, form := range f.forms[first:] {
		if !whole.Contains(form.at) {
			break
		}
		f.use(form.name, form.at)
	}
}

func byPlace(a, b formUse) int {
	return cmp.Or(strings.Compare(a.at.File.Name, b.at.File.Name), a.at.Start-b.at.Start)
}

// walk follows the uses in step i. In a file that is run form by form, the
// number of steps before a use tells the library's reverse from one that is defined later.
func (f *follower) walk(i int) {
	core.Walk(f.steps[i].node, func(node core.Node) bool {
		if name, isForm := f.formAt[node.Place().Span]; isForm {
			f.use(name, node.Place().Span) // it may stand in the template of a student's macro
		}
		return true
	})
	for use := range survey.Uses(f.steps[i].node) {
		ref, reads := use.Node().(*core.GlobalRef)
		switch {
		case use.Global.Space == survey.Nowhere: // a missing function has lost its own marks, but calling it counts as using it
			f.useMissing(use.Global.Name.String(), use.Span())
		case reads && use.InProcedure():
			f.reference(ref, len(f.steps))
		case reads:
			f.reference(ref, i)
		}
	}
}

func (f *follower) reference(n *core.GlobalRef, few int) {
	for name, global := range f.bindings {
		if global == n.Global {
			f.use(name, n.Span)
			if slices.Contains(f.borrows, name) {
				return
			}
		}
	}
	if name := n.Global.Name.String(); isHandout(n.Global.Space) {
		f.use(name, n.Span)
	}
	if f.follow(n.Global, few) || !n.Global.Space.IsLibrary() && n.Global.Space != core.TopLevel {
		return
	}
	// What a library macro calls behind the scenes has the span of the macro's use.
	if _, isMacros := f.formAt[n.Span]; isMacros {
		return
	}
	if name := n.Global.Name.String(); !slices.Contains(f.asked, name) || !inLibrary(name) {
		f.use(name, n.Span)
	} else {
		f.use(libraryPrefix+name, n.Span)
	}
}

func (f *follower) useMissing(spelling string, at source.Span) {
	for _, name := range f.asked {
		if strings.EqualFold(name, spelling) {
			f.use(name, at)
		}
	}
}

func (f *follower) use(name string, at source.Span) {
	if !f.uses[name].Known() {
		f.uses[name] = at
	}
}
