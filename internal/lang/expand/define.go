package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// define binds its name even if the rest is faulty, so that one mistake gives one error.
func (b *block) define(u *Use) error {
	if len(u.Args) == 0 {
		return u.wrongCount("a name and a value")
	}
	name := u.Args[0].InnermostHead()
	if !name.IsIdentifier() {
		return u.Expected(name, "a name")
	}
	definedValue := func() core.Node {
		node, err := b.definedValue(u)
		if err != nil {
			return b.bad(u.Form, err)
		}
		return b.named(name, node)
	}
	if first := b.inFrame(name); b.isLocal && first != nil && first.local != nil {
		b.mention(name, Binds, first.binding)
		assign := func() core.Node { return &core.SetLocal{At: placeOf(u.Form), Var: first.local, Value: definedValue()} }
		b.push(item{form: u.Form, expand: assign})
		return b.checkRedefinition(name, first.at)
	}
	variable, err := b.defineVariable(name)
	if err != nil {
		return err
	}
	b.push(item{form: u.Form, targets: []target{variable}, expand: definedValue})
	if len(u.Args) == 2 && u.Args[0] == name && !b.isLocal {
		b.noteQuoted(name, u.Args[1])
	}
	return nil
}

// noteQuoted remembers the definition of a global as a quoted list of lists.
func (b *block) noteQuoted(name, init *syntax.Node) {
	if init.Head() == nil || len(init.Items) != 2 || !b.is(init.Head(), "quote") {
		return
	}
	if rows := init.Items[1]; rows.IsList() && (len(rows.Items) == 0 || rows.Items[0].IsList()) {
		bound := b.scope.names[name.Identity()]
		bound.quoted = rows
		b.scope.names[name.Identity()] = bound
	}
}

func (b *block) definedValue(u *Use) (core.Node, error) {
	header := u.Args[0]
	if header.IsIdentifier() {
		if len(u.Args) != 2 {
			return nil, badDefinition(u)
		}
		return b.expression(u.Args[1]), nil
	}
	if len(u.Args) == 1 {
		return nil, u.withUsage(u.Errorf(u.Form, "the procedure %s has no body after its parameters", show(header.InnermostHead())))
	}
	// ((f a) b) takes a first, though b is on the outside.
	var parameterLists []*syntax.Node
	for ; header.Kind == syntax.List; header = header.Items[0] {
		parameterLists = append(parameterLists, after(header, 1))
	}
	return b.curried(u, parameterLists)
}

func (x *expansion) curried(u *Use, parameterLists []*syntax.Node) (core.Node, error) {
	if len(parameterLists) == 0 {
		return x.body(u.Args[1:]), nil
	}
	if err := x.descend(); err != nil {
		return nil, err
	}
	defer x.ascend()
	last := len(parameterLists) - 1
	return x.procedure(u, u.Form, parameterLists[last], func() (core.Node, error) { return x.curried(u, parameterLists[:last]) })
}

func (b *block) defineValues(u *Use) error {
	if len(u.Args) != 2 {
		return u.wrongCount("a list of names and an expression")
	}
	names, hasRest, err := u.formals(u.Args[0])
	if err != nil {
		return err
	}
	definition := item{form: u.Form, multiple: true, hasRest: hasRest}
	for _, name := range names {
		variable, err := b.defineVariable(name)
		if err != nil {
			return err
		}
		definition.targets = append(definition.targets, variable)
	}
	definition.expand = func() core.Node {
		if len(names) == 1 {
			return b.named(names[0], b.expression(u.Args[1]))
		}
		return b.expression(u.Args[1])
	}
	b.push(definition)
	return nil
}

func (b *block) defineVariable(name *syntax.Node) (target, error) {
	if b.isLocal {
		if first := b.inFrame(name); first != nil {
			return target{}, definedTwice(name, first.at)
		}
		return target{name, binding{local: b.bindVariable(name)}}, nil
	}
	variable := binding{global: core.Global{Space: b.scope.space, Name: name.Value.Symbol()}}
	switch first, redefined := b.scope.names[name.Identity()]; {
	case name.Mark != nil && redefined && first.syntax == nil:
		variable.global = first.global
	case name.Mark != nil:
		// Only the macro that made this name up may refer to it.
		variable.global.Name = value.Uninterned(name.Name())
	case b.scope.isLibrary() && b.library.isSudoku(name.Name()):
		variable.global.Space = core.Borrower
	}
	return target{name, variable}, b.bindGlobal(name, variable)
}

func (b *block) defineSyntax(name *syntax.Node, macro binding) error {
	if !b.isLocal {
		return b.bindGlobal(name, macro)
	}
	if first := b.inFrame(name); first != nil {
		return definedTwice(name, first.at)
	}
	b.bindLocal(name, macro)
	return nil
}

func (b *block) bindGlobal(name *syntax.Node, to binding) error {
	if first, found := b.scope.names[name.Identity()]; found && first.origin == defined && !b.scope.isLate() {
		if err := b.checkRedefinition(name, first.at); err != nil {
			return err
		}
	}
	b.mention(name, Binds, to)
	to.at = name.Span
	put(&b.scope.names, name.Identity(), to)
	return nil
}

func definedTwice(name *syntax.Node, first source.Span) *source.Diagnostic {
	problem := source.Errorf(name.Span, "%s is bound twice in the same place", show(name))
	problem.Related = []source.Label{{Span: first, Text: "first bound here"}}
	return problem
}

// localForm expands local, whose body may hide the names that it defines.
func (x *expansion) localForm(u *Use) (core.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.wrongCount("a list of definitions and a body")
	}
	definitions := u.Args[0]
	if !definitions.IsList() || definitions.Head() != nil {
		problem := u.Expected(definitions, "a list of definitions")
		if definitions.Head() != nil && x.is(definitions.Head(), "define") {
			problem.Hint = "put brackets round the definitions: (local [" + show(definitions) + "] ...)"
		}
		return nil, problem
	}
	x.openFrame()
	defer x.closeFrame()
	b := block{expansion: x, isLocal: true}
	for _, definition := range definitions.Items {
		first := len(b.items)
		b.add(definition)
		if len(b.items) == first+1 && b.items[first].expand == nil {
			return nil, u.Expected(definition, "a definition")
		}
	}
	b.push(item{form: u.Form, expand: func() core.Node { return x.body(u.Args[1:]) }})
	return b.localNodes(b.placeOfBlock(placeOf(u.Form), definitions.Items, u.Form)), nil
}
