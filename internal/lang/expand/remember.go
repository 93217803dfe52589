package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// mostRemembered bounds the parts of a use of the program's own macro that is
// kept, since a macro that recurses on its parts would keep their square.
const mostRemembered = 100

// MacroUse serves core.UseOf.
func (m *mark) MacroUse() *core.MacroUse { return m.from }

// Remembered gives what the tree will remember of this use, for the macro to add what it knows.
func (u *Use) Remembered() *core.MacroUse { return u.mark.from }

// IsWhole reports whether this use is all that the remembered one has become so far.
func (u *Use) IsWhole() bool { return u.mark.from.Result == u.Form }

// remember starts the record of a use that is about to be expanded.
func (u *Use) remember() *core.MacroUse {
	x, isLibrarys := u.x, u.macro.rules == nil || u.macro.rules.home.scope != nil && u.macro.rules.home.scope.isLibrary()
	if outer := core.UseOf(u.Form); isLibrarys && outer.IsLibrarys() {
		return outer
	}
	if x.macroUses == nil {
		x.macroUses = map[*syntax.Node]*core.MacroUse{}
	}
	use := &core.MacroUse{Macro: u.macro.Name, Library: isLibrarys, Space: x.scope.space, Nearby: x.macroUses}
	if isLibrarys || len(u.Args) <= mostRemembered {
		use.Form, use.Result = u.Form, u.Form
	}
	if name := u.Form.Head(); !isLibrarys && use.Form != nil && name != nil {
		global, _ := x.scope.find(syntax.Identity{Name: name.Value.Symbol()})
		use.Visible, x.macroUses[u.Form] = global.syntax == u.macro, use
	}
	return use
}

// became ends that record.
func (u *Use) became(result *syntax.Node) {
	if u.IsWhole() {
		u.mark.from.Result = result
	}
}

// standingFor gives at for a node that is the whole of a use.
func standingFor(at core.At, use core.MacroUse) core.At {
	at.From, at.Whole = &use, true
	return at
}

// placeOfBlock is at, unless one of the library's macros has spliced forms or
// definitions among those written. No node stands for such a use, so the whole
// block stands for it, as whole writes it.
func (b *block) placeOfBlock(at core.At, written syntax.Nodes, whole *syntax.Node) core.At {
	for _, it := range b.items {
		if use := core.UseOf(it.form); use.IsLibrarys() && (it.expand != nil || use.Result != it.form) {
			if slices.ContainsFunc(written, fromLibrary) {
				break
			}
			kept := core.MacroUse{Macro: use.Macro, Library: true, Form: whole, Nearby: use.Nearby}
			if whole == nil {
				kept.Form, kept.IsBody = &syntax.Node{Kind: syntax.List, Span: at.Span, Items: written}, true
			}
			return standingFor(at, kept)
		}
	}
	return at
}
