package expand

import (
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A block is a run of definitions and expressions: a body, a module or a
// top-level begin. The first pass finds its names, and the second expands the
// rest, so that each definition can use all the others.
type block struct {
	*expansion
	isLocal bool
	items   []item
	last    *Use // the final form, if it is a definition
}

// An item is what the first pass leaves of a definition or an expression.
type item struct {
	form     *syntax.Node
	expand   func() core.Node // gives the value
	targets  []target
	hasRest  bool // the last target takes the remaining values
	multiple bool // written with define-values

	topForm, culprit *syntax.Node
}

// A target is a variable that a definition gives a value.
type target struct {
	name *syntax.Node
	binding
}

// add is the first pass over one form.
func (b *block) add(form *syntax.Node) {
	err := b.descend()
	if err == nil {
		err = b.classify(form)
		b.ascend()
	}
	if err != nil {
		b.fail(form, err)
	}
}

// fail reports an error, and adds an item that raises it when it is run.
func (b *block) fail(form *syntax.Node, err error) {
	bad := b.bad(form, err)
	b.push(item{form: form, expand: func() core.Node { return bad }})
	b.last = nil
}

func (b *block) classify(form *syntax.Node) error {
	form, head, err := b.expandMacros(form)
	if err != nil {
		return err
	}
	if form.Kind != syntax.List || head.syntax == nil || head.syntax.core.definition == nil {
		b.push(item{form: form})
		b.last = nil
		return nil
	}
	if b.isLocal && head.syntax.core.globalOnly {
		return b.misplaced(form, head.syntax)
	}
	u, err := b.use(form, head)
	if err != nil {
		return err
	}
	if head.syntax.core.expression == nil {
		b.last = u
	}
	return head.syntax.core.definition(b, u)
}

func (b *block) push(next item) {
	next.culprit = b.culprit
	b.items = append(b.items, next)
}

// splice adds the forms of a begin.
func (b *block) splice(u *Use) error {
	for _, form := range u.Args {
		b.add(form)
	}
	return nil
}

// valueOf is the second pass over one item.
func (b *block) valueOf(it item) core.Node {
	if it.expand == nil {
		return b.expression(it.form)
	}
	if err := b.descend(); err != nil {
		return b.bad(it.form, err)
	}
	within := b.within
	b.within = it.form
	node := it.expand()
	b.within = within
	b.ascend()
	return node
}

// body expands the forms of a body, of which there is at least one.
func (x *expansion) body(forms []*syntax.Node) core.Node {
	x.openFrame()
	defer x.closeFrame()
	b := block{expansion: x, isLocal: true}
	for _, form := range forms {
		b.add(form)
	}
	if b.last != nil || len(b.items) == 0 {
		last := forms[len(forms)-1]
		b.fail(last, b.noResult(last))
	}
	node := b.localNodes(b.placeOfBlock(placeOfAll(forms), forms, nil))
	if let, ok := node.(*core.Let); ok && len(b.items[0].targets) > 0 {
		if err := x.checkDefinitions(let.Bindings); err != nil {
			return x.bad(forms[0], err)
		}
	}
	return node
}

func (b *block) localNodes(at core.At) core.Node {
	definitions := len(b.items)
	for definitions > 0 && len(b.items[definitions-1].targets) == 0 && !b.items[definitions-1].multiple {
		definitions--
	}
	bindings := make([]core.Binding, definitions)
	for i, it := range b.items[:definitions] {
		bindings[i] = core.Binding{At: placeOf(it.form), Init: b.valueOf(it), Multiple: it.multiple}
		for _, target := range it.targets {
			bindings[i].Vars = append(bindings[i].Vars, target.local)
		}
		if last := len(it.targets) - 1; it.hasRest {
			bindings[i].Vars, bindings[i].Rest = bindings[i].Vars[:last], bindings[i].Vars[last]
		}
	}
	var results []core.Node
	for _, it := range b.items[definitions:] {
		results = append(results, b.valueOf(it))
	}
	if definitions == 0 {
		return sequence(at, results)
	}
	return &core.Let{At: at, Kind: core.Defines, Bindings: bindings, Body: sequence(at, results)}
}

// globalForms expands the forms of a module, or one form at the top level.
func (x *expansion) globalForms(forms []*syntax.Node) []core.Node {
	b := block{expansion: x}
	for _, form := range forms {
		x.startForm(form)
		if !x.isPrepaid {
			x.allow(form)
		}
		first := len(b.items)
		b.add(form)
		for i := first; i < len(b.items); i++ {
			b.items[i].topForm = form
		}
	}
	nodes := make([]core.Node, len(b.items))
	for i, it := range b.items {
		if i == 0 || it.topForm != b.items[i-1].topForm {
			x.startForm(it.topForm)
		}
		x.culprit = it.culprit
		nodes[i] = it.globalNode(b.valueOf(it))
	}
	return nodes
}

func (it item) globalNode(result core.Node) core.Node {
	if len(it.targets) == 0 && !it.multiple {
		return result
	}
	definition := &core.Define{At: placeOf(it.form), Value: result}
	for _, target := range it.targets {
		definition.Names = append(definition.Names, &core.GlobalRef{At: placeOf(target.name), Global: target.global})
	}
	if it.hasRest {
		definition.Value = gatherRest(madeUp(it.form), result, len(it.targets))
	}
	return definition
}

// gatherRest makes an expression with n values, of which the last is a list of
// all that remain of the producer's.
func gatherRest(at core.At, producer core.Node, n int) core.Node {
	variables, results := make([]*core.Var, n), make([]core.Node, n)
	for i := range n {
		variables[i] = temporary(at, "value")
		results[i] = &core.LocalRef{At: at, Var: variables[i]}
	}
	received := core.Binding{At: at, Vars: variables[:n-1], Rest: variables[n-1], Init: producer, Multiple: true}
	return &core.Let{At: at, Bindings: []core.Binding{received}, Body: libraryCall(at, "values", results...)}
}
