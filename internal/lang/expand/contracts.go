package expand

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A name that is provided with a contract has a guard: a procedure that takes the
// name of a module, and gives the value with that module to blame for its misuse.

// provideContractForm deals with provide/contract, the older spelling of contract-out.
func (b *block) provideContractForm(u *Use) error {
	spec := *u.Form
	spec.Items = append([]*syntax.Node{{Span: spec.Span, Value: value.Intern("contract-out").Value()}}, u.Args...)
	u.Args = []*syntax.Node{&spec}
	return b.provideForm(u)
}

// contractOut provides the names of one clause, and defines their guards at the end of the module.
func (x *expansion) contractOut(u *Use, clause *syntax.Node) (exports []export, err error) {
	if clause.Head() == nil || clause.Tail != nil {
		return nil, u.Expected(clause, "a clause such as [name contract]")
	}
	reader := x.library.transformer("%contract-clause")
	if reader == nil {
		return nil, refused(clause, "contract-out")
	}
	listed, err := (&Use{Form: clause, Args: clause.Items, x: x, macro: reader}).expand()
	if err != nil {
		return nil, err
	}
	for _, entry := range listed.Items {
		name, outside := entry.Items[0], entry.Items[1]
		provided, err := x.exportAs(name, outside)
		if err != nil {
			return exports, err
		}
		if len(entry.Items) > 2 {
			provided[0].guard = x.defineGuard(outside, entry.Items[2])
		}
		exports = append(exports, provided...)
	}
	return exports, nil
}

// defineGuard gives nil, with a note, if the contract has a part that shido lacks.
func (x *expansion) defineGuard(name, form *syntax.Node) *core.Global {
	reported := len(x.found)
	maker := x.expression(form)
	for _, problem := range x.found[reported:] {
		if isRefusal(problem.Diagnostic) {
			x.found = x.found[:reported]
			x.record(&source.Diagnostic{Severity: source.Note, Span: problem.Span, Message: "the contract of " + show(name) + " is not checked, since " + problem.Message}, "contract")
			return nil
		}
	}
	at := madeUp(form)
	guard := &core.GlobalRef{At: at, Global: core.Global{Space: x.scope.space, Name: value.Uninterned(name.Name())}}
	x.scope.module.Forms = append(x.scope.module.Forms, &core.Define{At: at, Names: []*core.GlobalRef{guard}, Value: maker})
	return &guard.Global
}

// guarded is the use of a name that has a guard.
func (x *expansion) guarded(name *syntax.Node, means meaning) core.Node {
	at, plain := madeUp(name), &core.GlobalRef{At: placeOf(name), Global: means.global}
	return &core.Call{
		At:        standingFor(at, core.MacroUse{Macro: "contract-out", Library: true, Form: name, Result: name, Guarded: plain}),
		Procedure: &core.GlobalRef{At: at, Global: *means.guard},
		Args:      []core.Node{&core.Const{At: at, Value: means.scope.party()}},
	}
}

// Party names the module that the use is in, as Racket's contracts do.
func (u *Use) Party() *syntax.Node { return u.Literal(u.x.scope.party()) }

// Location gives the file, line and column of a node, as Racket's contracts do.
func (u *Use) Location(node *syntax.Node) *syntax.Node {
	if !node.Span.InProgram() {
		return u.Literal(value.False)
	}
	place := racketPlace(node)
	if file, _ := u.x.scope.path(); strings.HasSuffix(file, node.Span.File.Name) {
		place = strings.TrimSuffix(file, node.Span.File.Name) + place
	}
	return u.Literal(value.ImmutableString(place))
}

func (s *Scope) party() value.Value {
	switch file, submodules := s.path(); {
	case s.module == nil:
		return value.Intern("top-level").Value()
	case submodules == "":
		return value.Intern(file).Value()
	case file == "":
		return value.Intern(strings.TrimSpace(submodules)).Value()
	default:
		return value.Intern("(" + file + submodules + ")").Value()
	}
}

// path gives the scope's file, and the names of the submodules that lead to it, each after a space.
func (s *Scope) path() (file, submodules string) {
	if s.module == nil {
		return "", ""
	}
	for m := s.module; m != nil && m.Name != ""; m = m.enclosing {
		submodules = " " + m.Name + submodules
	}
	return strings.TrimSuffix(string(s.module.Space), submodules), submodules
}
