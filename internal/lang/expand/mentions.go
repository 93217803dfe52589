package expand

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Referent is what a name stands for. Two names stand for one thing if their Referents are equal.
type Referent struct {
	Local  *core.Var
	Global core.Global // of a library's macro too
	Macro  *Macro
}

// A Role is what a Mention does with its name.
type Role uint8

// The roles.
const (
	Reads Role = iota
	Sets
	Binds
	Aliases // gives a second name, as in rename-in
)

// A Mention is an identifier in a program, with its meaning. The core tree has
// none for macros, nor for the names in a provide or a require.
type Mention struct {
	Referent
	Role Role
	// Name is not always the text at Span: point-x is bound where its struct's name stands.
	Name string
	Span source.Span

	mark   syntax.Mark
	scope  *Scope
	newest *local
}

func (b binding) referent() Referent {
	referent := Referent{Local: b.local, Global: b.global}
	if b.syntax != nil {
		referent.Macro = b.syntax.Macro
	}
	return referent
}

func (x *expansion) mention(name *syntax.Node, role Role, of binding) {
	if x.Options.OnMention == nil || !name.Span.InProgram() || madeUpByLibrary(name) {
		return
	}
	x.Options.OnMention(Mention{
		Referent: of.referent(), Role: role, Name: name.Name(), Span: name.Span,
		mark: name.Mark, scope: x.scope, newest: x.newest,
	})
}

func (x *expansion) mentionRenaming(from, to *syntax.Node, of binding) {
	if x.mention(from, Reads, of); to != from {
		x.mention(to, Aliases, of)
	}
}

// madeUpByLibrary reports whether a library's macro made an identifier, or anchored it.
func madeUpByLibrary(name *syntax.Node) bool {
	m, marked := name.Mark.(*mark)
	return fromLibrary(name) || marked && m.anchors
}

// InScope gives the names that have a meaning where the mention stands, but for the standard ones.
func (m Mention) InScope() map[string]Referent {
	names := map[string]Referent{}
	add := func(id syntax.Identity, bound binding) {
		if _, hidden := names[id.Name.String()]; !hidden && (id.Mark == nil || id.Mark == m.mark) {
			names[id.Name.String()] = bound.referent()
		}
	}
	for bound := m.newest; bound != nil; bound = bound.previous {
		add(bound.id, bound.binding)
	}
	for scope := m.scope; scope != nil; scope = scope.parent {
		for id, bound := range scope.names {
			add(id, bound)
		}
	}
	if m.scope.base != nil {
		for name := range m.scope.base.exports {
			if bound, found := m.scope.fromLanguage(name); found && !strings.HasPrefix(name.String(), "#%") {
				add(syntax.Identity{Name: name}, bound)
			}
		}
	}
	return names
}

// Space gives that of the module or the top level in which the mention stands.
func (m Mention) Space() core.Space { return m.scope.space }

// MayUse reports whether a standard name could stand there, with no note that the language lacks it.
func (m Mention) MayUse(name string) bool {
	return m.scope.sees(name) && (m.scope.interactive || m.scope.language.AllNames || m.scope.lists(name))
}
