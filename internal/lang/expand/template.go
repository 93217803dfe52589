package expand

import (
	"strconv"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// A template is a pattern variable, or else a node to copy with its items filled in.
type template struct {
	written    *syntax.Node
	isVariable bool
	splices    bool // it is (~@ . items), inside a list
	slot       int
	items      []templateItem
	tail       *template
}

type templateItem struct {
	*template
	loops []*loop // one for each ellipsis after the item, the outermost first
}

// A loop is one ellipsis. Each round takes the next capture from every slot in
// sources, and puts it in the matching slot of targets.
type loop struct{ sources, targets []int }

// template compiles a template that lies inside the given loops. In an escaped
// one, (... template), an ellipsis is only a name.
func (c *ruleCompiler) template(written *syntax.Node, loops []*loop, escaped bool) (*template, error) {
	if err := c.descend(); err != nil {
		return nil, err
	}
	defer c.ascend()
	switch {
	case !escaped && c.isEllipsis(written):
		return nil, source.Errorf(written.Span, "%s must follow the part of the template that it repeats", show(written))
	case written.IsIdentifier():
		return c.nameTemplate(written, loops)
	case !escaped && written.IsList() && len(written.Items) == 2 && c.isEllipsis(written.Items[0]):
		return c.template(written.Items[1], loops, true)
	}
	compiled := &template{written: written}
	var err error
	for rest := written.Items; len(rest) > 0; {
		first, item := rest[0], templateItem{}
		for rest = rest[1:]; !escaped && len(rest) > 0 && c.isEllipsis(rest[0]); rest = rest[1:] {
			item.loops = append(item.loops, &loop{})
		}
		splices := !escaped && first.Head() != nil && first.Head().Name() == "~@"
		if splices {
			first = after(first, 1)
		}
		if item.template, err = c.template(first, append(loops, item.loops...), escaped); err != nil {
			return nil, err
		}
		item.splices = splices
		if len(item.loops) > 0 && len(item.loops[0].sources) == 0 {
			return nil, source.Errorf(first.Span, "... can't repeat %s, since no variable in it has that many ... in the pattern", show(first))
		}
		compiled.items = append(compiled.items, item)
	}
	if written.Tail != nil {
		compiled.tail, err = c.template(written.Tail, loops, escaped)
	}
	return compiled, err
}

// nameTemplate threads a pattern variable through the innermost loops around it.
func (c *ruleCompiler) nameTemplate(name *syntax.Node, loops []*loop) (*template, error) {
	if _, known := c.variables[name.Identity()]; !known && c.meet != nil {
		c.meet(name)
	}
	variable, isVariable := c.variables[name.Identity()]
	if variable.depth > len(loops) {
		return nil, source.Errorf(name.Span, "%s is followed by ... in the pattern, so it needs as many in the template", show(name))
	}
	slot := variable.slot
	for _, around := range loops[len(loops)-variable.depth:] {
		around.sources, around.targets = append(around.sources, slot), append(around.targets, c.slots)
		slot = c.slots
		c.slots++
	}
	return &template{written: name, isVariable: isVariable, slot: slot}, c.charge(variable.depth)
}

// fill makes the form that a template stands for.
func (u *Use) fill(t *template, slots []capture) (*syntax.Node, error) {
	if t.isVariable {
		return slots[t.slot].node, u.x.charge(1)
	}
	if err := u.x.charge(nodeCost); err != nil {
		return nil, err
	}
	node := &syntax.Node{Kind: t.written.Kind, Span: t.written.Span, Value: t.written.Value, Mark: u.markOver(t.written.Mark)}
	if !node.Span.InProgram() {
		node.Span = u.Form.Span
	}
	if len(t.items) > 0 {
		node.Items = make([]*syntax.Node, 0, len(t.items))
	}
	for _, item := range t.items {
		if err := u.fillItems(node, item.template, item.loops, slots); err != nil {
			return nil, err
		}
	}
	if t.tail == nil {
		return node, nil
	}
	tail, err := u.fill(t.tail, slots)
	switch {
	case err != nil || len(node.Items) == 0:
		return tail, err
	case tail.Kind == syntax.List:
		node.Items, node.Tail = append(node.Items, tail.Items...), tail.Tail
	default:
		node.Tail = tail
	}
	return node, u.x.charge(len(tail.Items))
}

// fillItems adds to a list one item for each round of the loops.
func (u *Use) fillItems(list *syntax.Node, t *template, loops []*loop, slots []capture) error {
	if len(loops) == 0 {
		item, err := u.fill(t, slots)
		switch {
		case err != nil || !t.splices:
			list.Items = append(list.Items, item)
			return err
		case !item.IsList():
			return u.Errorf(u.Form, "~@ needs a list, but the macro %s gives it %s", u.macro.Name, show(item))
		}
		list.Items = append(list.Items, item.Items...)
		return u.x.charge(len(item.Items))
	}
	outer := loops[0]
	first := slots[outer.sources[0]]
	if t.isVariable && !t.splices && first.nested == nil {
		list.Items = append(list.Items, first.run...)
		return u.x.charge(1 + len(first.run))
	}
	for _, slot := range outer.sources {
		if other := slots[slot].length(); other != first.length() {
			return u.Errorf(u.Form, "the macro %s repeats two runs of parts side by side, but one has %d and the other %d", u.macro.Name, first.length(), other)
		}
	}
	if err := u.x.charge(len(outer.sources) * (1 + first.length())); err != nil {
		return err
	}
	for round := range first.length() {
		for i, slot := range outer.sources {
			slots[outer.targets[i]] = slots[slot].at(round)
		}
		if err := u.fillItems(list, t, loops[1:], slots); err != nil {
			return err
		}
	}
	return nil
}

// markOver gives this use's mark for a node that had the given one in the template.
func (u *Use) markOver(parent syntax.Mark) syntax.Mark {
	if u.keepsMarks {
		return parent
	}
	if parent == nil {
		return u.mark
	}
	if u.marks[parent] == nil {
		put(&u.marks, parent, &mark{macro: u.mark.macro, home: u.mark.home, parent: parent, use: u.mark.use, from: u.mark.from, phase: u.mark.phase})
	}
	return u.marks[parent]
}

// hasMade reports whether markOver gave a mark.
func (u *Use) hasMade(m *mark) bool { return m == u.mark || u.marks[m.parent] == m }

// A templateKey is a Go macro's template, and which of its parts are runs.
type templateKey struct {
	text  string
	parts int
	runs  uint64
}

// Build fills in a template, which must be a constant. $1, $2 and so on stand
// for the parts; one that is syntax.Nodes goes before an ellipsis, as in
// syntax-rules. Every other identifier is as Name makes it.
//
//	u.Build("(let ([$1 $2] ...) (cons $3 tmp))", syntax.Nodes(names), syntax.Nodes(inits), first)
func (u *Use) Build(template string, parts ...syntax.Part) *syntax.Node {
	key := templateKey{text: template, parts: len(parts)}
	slots := make([]capture, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Node:
			slots[i].node = part
		case syntax.Nodes:
			slots[i].run = part
			key.runs |= 1 << i
		}
	}
	var built *syntax.Node
	compiled, err := u.x.library.template(key)
	if err == nil {
		built, err = u.fill(compiled.template, append(slots, make([]capture, compiled.slots-len(slots))...))
	}
	if err != nil {
		u.failure = err
		return u.List()
	}
	return built
}

func (l *Library) template(key templateKey) (*rule, error) {
	if cached, found := l.templates.Load(key); found {
		return cached.(*rule), nil
	}
	file := &source.File{Name: "template", Text: key.text, Library: true}
	written, err := parser.New(source.Span{File: file, End: len(key.text)}, parser.Options{}).Next()
	if err != nil {
		return nil, err
	}
	compiler := ruleCompiler{expansion: New(l, Options{}).begin(l.scope)}
	for i := range key.parts {
		compiler.addVariable(&syntax.Node{Value: value.Intern("$" + strconv.Itoa(i+1)).Value()}, int(key.runs>>i&1))
	}
	compiled, err := compiler.template(written, nil, false)
	if err != nil {
		return nil, err
	}
	result := &rule{template: compiled, slots: compiler.slots}
	l.templates.Store(key, result)
	return result, nil
}
