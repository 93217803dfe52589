package expand

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An environment is a place in the program: a scope, and the local names there.
// It stays good after the expander has moved on, since a macro's code can keep syntax.
type environment struct {
	scope *Scope // nil for the top level of whichever interpreter is expanding
	frame *frame // nil if there are no local names
}

// A frame is made only for the few places that are kept as environments. While
// it is open, its depth picks its names from the table of locals.
type frame struct {
	depth, phase int
	openIn       *expansion
	newest       *local // once it is closed, the last of its names
	outer        *frame // the next that is kept and open
}

// A mark is put on the nodes that one use of a macro makes.
type mark struct {
	macro   string
	home    environment   // where the macro was defined
	parent  syntax.Mark   // the mark that the node had in the macro's template
	use     *source.Label // the user's own macro use that led to this one; may be nil
	from    *core.MacroUse
	phase   int  // of the use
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
	kept   *frame
	captures

	parameters map[*transformer]binding // as syntax-parameterize has them now
	phase      int
	served     environment // above phase 0, the place that the code is a macro for
}

type local struct {
	binding
	id       syntax.Identity
	frame    int
	isClosed bool
	hides    *local // with the same identity
	previous *local // bound just before
}

func (l *locals) openFrame() { l.frames++ }

func (l *locals) closeFrame() {
	if kept := l.kept; kept != nil && kept.depth == l.frames {
		l.kept, *kept = kept.outer, frame{newest: l.newest}
	}
	for ; l.newest != nil && l.newest.frame == l.frames; l.newest = l.newest.previous {
		l.newest.isClosed = true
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
	env := x.environmentOf(x.scope)
	if x.frames > 0 {
		if x.kept == nil || x.kept.depth < x.frames {
			x.kept = &frame{depth: x.frames, phase: x.phase, openIn: x, outer: x.kept}
		}
		env.frame = x.kept
	}
	return env
}

func (e *Expander) environmentOf(scope *Scope) environment {
	if scope == e.top {
		return environment{}
	}
	return environment{scope: scope}
}

// A meaning is a binding, with the scope in which the search for it ended.
type meaning struct {
	binding
	scope *Scope
}

func (x *expansion) resolve(name *syntax.Node) meaning {
	id := name.Identity()
	if found := x.table[id]; found != nil {
		return meaning{found.binding, x.scope}
	}
	return x.resolveIn(environment{scope: x.scope}, id)
}

func (x *expansion) resolveIn(env environment, id syntax.Identity) meaning {
	scope, phase := cmp.Or(env.scope, x.top), x.phase
	for {
		if env.frame != nil {
			if found, ok := x.findLocal(env.frame, id); ok {
				return meaning{found, scope}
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
		scope = cmp.Or(env.scope, x.top)
		if phase != m.phase { // the macro wrote the code of another macro
			scope, env.frame = scope.shifted(phase-m.phase), nil
		}
		phase = scope.phase
		x.fuel--
	}
}

func (x *expansion) findLocal(in *frame, id syntax.Identity) (binding, bool) {
	if in.openIn == x && in.phase == x.phase {
		for found := x.table[id]; found != nil; found = found.hides {
			if found.frame <= in.depth {
				return found.binding, true
			}
			x.fuel--
		}
	}
	for found := in.newest; found != nil; found = found.previous {
		if x.fuel--; found.id != id {
			continue
		}
		if found.isClosed && found.local != nil {
			return binding{local: found.local, syntax: outOfScope}, true
		}
		return found.binding, true
	}
	return binding{}, false
}

// outOfScope is what a local variable stands for once a macro has carried its name out of its scope.
var outOfScope = &transformer{Macro: &Macro{Name: "this name", Alone: true, Expand: func(u *Use) (*syntax.Node, error) {
	problem := source.Errorf(u.Form.Span, "a macro has used the local variable %s outside its scope", show(u.Form.InnermostHead()))
	problem.MarkUse(useBehind(u.Form))
	return nil, problem
}}}

func (x *expansion) freeName(name value.Symbol, scope *Scope) binding {
	if x.provided[name] && !scope.isLibrary() && scope.phase == 0 {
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
