package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An environment is a place in the program: a scope, and the frames of local
// names that were open there. Those frames are still open wherever a macro that
// was defined there can be used, so their number is enough.
type environment struct {
	scope  *Scope // nil for the top level of whichever interpreter is expanding
	frames int
}

// A mark is put on the nodes that one use of a macro makes.
type mark struct {
	macro   string
	home    environment   // where the macro was defined
	parent  syntax.Mark   // the mark that the node had in the macro's template
	use     *source.Label // the user's own macro use that led to this one; may be nil
	from    *core.MacroUse
	anchors bool // it only fixes the meaning of an identifier that stands elsewhere
}

func (m *mark) Macro() string { return m.macro }

// useBehind gives the use of a user's macro that made a node, or nil.
func useBehind(node *syntax.Node) *source.Label {
	if m, marked := node.Mark.(*mark); marked {
		return m.use
	}
	return nil
}

// fromLibrary reports whether one of the library's macros made the node.
func fromLibrary(node *syntax.Node) bool {
	m, marked := node.Mark.(*mark)
	return marked && m.home.scope != nil && m.home.scope.isLibrary()
}

// locals are the local names in scope. One table serves all frames, so that
// finding a name takes the same time however deep the code is nested.
type locals struct {
	table  map[syntax.Identity]*local
	newest *local
	frames int
	captures
}

type local struct {
	binding
	id       syntax.Identity
	frame    int
	hides    *local // with the same identity
	previous *local // bound just before
}

func (l *locals) openFrame() { l.frames++ }

func (l *locals) closeFrame() {
	for ; l.newest != nil && l.newest.frame == l.frames; l.newest = l.newest.previous {
		if l.newest.hides == nil {
			delete(l.table, l.newest.id)
		} else {
			l.table[l.newest.id] = l.newest.hides
		}
	}
	l.frames--
}

func (x *expansion) bindLocal(name *syntax.Node, to binding) {
	x.mention(name, Binds, to)
	id := name.Identity()
	to.at = name.Span
	x.newest = &local{binding: to, id: id, frame: x.frames, hides: x.table[id], previous: x.newest}
	put(&x.table, id, x.newest)
}

func (x *expansion) bindVariable(name *syntax.Node) *core.Var {
	variable := &core.Var{At: placeOf(name), Name: name.Value.Symbol()}
	x.bindLocal(name, binding{local: variable})
	x.noteBinding(variable)
	return variable
}

// inFrame gives the innermost frame's binding of a name, or nil.
func (l *locals) inFrame(name *syntax.Node) *local {
	if found := l.table[name.Identity()]; found != nil && found.frame == l.frames {
		return found
	}
	return nil
}

// here gives the environment of the form that is being expanded.
func (x *expansion) here() environment {
	if x.scope == x.top {
		return environment{frames: x.frames}
	}
	return environment{x.scope, x.frames}
}

// A meaning is a binding, with the scope in which the search for it ended.
type meaning struct {
	binding
	scope *Scope
}

func (x *expansion) resolve(name *syntax.Node) meaning {
	return x.resolveIn(x.here(), name.Identity())
}

func (x *expansion) resolveIn(env environment, id syntax.Identity) meaning {
	for {
		scope := env.scope
		if scope == nil {
			scope = x.top
		}
		if env.frames > 0 {
			for found := x.table[id]; found != nil; found = found.hides {
				if found.frame <= env.frames {
					return meaning{found.binding, scope}
				}
				x.fuel--
			}
		}
		if found, ok := scope.find(id); ok {
			return meaning{found, scope}
		}
		m, marked := id.Mark.(*mark)
		if !marked {
			return meaning{x.freeName(id.Name, scope), scope}
		}
		env, id.Mark = m.home, m.parent
		x.fuel--
	}
}

func (x *expansion) freeName(name value.Symbol, scope *Scope) binding {
	if x.provided[name] && !scope.isLibrary() {
		return binding{global: core.Global{Space: core.Host, Name: name}}
	}
	found, isOwn := scope.fromLanguage(name)
	if !isOwn {
		found = binding{global: core.Global{Space: core.Library, Name: name}, origin: free}
	}
	if !isOwn && (scope.isLibrary() || scope.sees(name.String())) {
		found.syntax = x.library.transformer(name.String())
	}
	if !scope.isLibrary() {
		x.Options.Assume.noteFree(name, found, scope)
	}
	return found
}

// libraryName gives the library's name that a node means, or "".
func (x *expansion) libraryName(node *syntax.Node) string {
	if !node.IsIdentifier() {
		return ""
	}
	if global := x.resolve(node).global; global.Space == core.Library {
		return global.Name.String()
	}
	return ""
}

// is reports whether a node means the library's name, such as else.
func (x *expansion) is(node *syntax.Node, name string) bool { return x.libraryName(node) == name }
