package expand

import (
	"fmt"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An object is a syntax object: a node as a Scheme value.
type object struct {
	value.Header
	node *syntax.Node
	from *place
}

// A place is where the identifiers of an object have their meaning. Each
// occasion has its own, which is how an object is known to be from an earlier one.
type place struct {
	env environment
	// introduced are the marks of the occasion's own, which syntax-local-introduce takes off again.
	introduced map[syntax.Mark]bool
}

// An occasion is one run of some code: a macro's use or definition, or the program itself.
type occasion struct {
	*Use
	*place
	stage   *stage // nil for the program
	isUse   bool
	fillers map[environment]*Use // for the templates that were written at each home
}

// occasionOf gives the occasion that a primitive is called on.
func occasionOf(c *native.Context) *occasion {
	l := native.State[listener](c)
	if l.current == nil {
		l.current = &occasion{place: new(place)}
	}
	if o := l.current; o.stage == nil { // each call by the program has fuel of its own
		x := l.expander.begin(l.expander.top)
		x.topForm = c.CallSite()
		o.Use = &Use{x: x, Form: &syntax.Node{Span: x.topForm}, macro: x.library.syntax["syntax"], mark: &mark{macro: "syntax"}}
	}
	return l.current
}

// at gives an occasion for code that is run on the way, and is no use of a macro.
func (o *occasion) at(env environment) *occasion {
	return &occasion{Use: o.Use, stage: o.stage, place: &place{env: env}}
}

func (p *place) object(node *syntax.Node) value.Value { return value.Of(&object{node: node, from: p}) }

// filler gives the Use that marks what this occasion brings in from a home.
func (o *occasion) filler(home environment) *Use {
	filler := o.fillers[home]
	if filler == nil {
		own := mark{macro: o.macro.Name, home: home, phase: o.x.phase}
		if o.isUse {
			own.use, own.from = o.mark.use, o.mark.from
		}
		filler = &Use{mark: &own, keepsMarks: !o.isUse && home == o.env}
		put(&o.fillers, home, filler)
	}
	filler.x, filler.Form, filler.macro = o.x, o.Form, o.macro
	return filler
}

// adopt gives a node that means on this occasion what it meant where it is from.
func (o *occasion) adopt(node *syntax.Node, from *place) (*syntax.Node, error) {
	if from == o.place {
		return node, nil
	}
	return o.remark(node, o.filler(from.env).markOver)
}

func (o *occasion) nodeOf(v value.Value) (*syntax.Node, error) {
	held := value.Unwrap[object](v)
	return o.adopt(held.node, held.from)
}

// adoptName is adopt for an identifier, or for the outermost node alone.
func (o *occasion) adoptName(held *object) *syntax.Node {
	if held.from == o.place {
		return held.node
	}
	adopted := *held.node
	adopted.Mark = o.filler(held.from.env).markOver(adopted.Mark)
	return &adopted
}

// remark copies a node with other marks.
func (o *occasion) remark(node *syntax.Node, change func(syntax.Mark) syntax.Mark) (_ *syntax.Node, err error) {
	if err := o.x.descend(); err != nil {
		return nil, err
	}
	defer o.x.ascend()
	copied := *node
	copied.Mark, copied.Items = change(node.Mark), make([]*syntax.Node, len(node.Items))
	for i, item := range node.Items {
		if copied.Items[i], err = o.remark(item, change); err != nil {
			return nil, err
		}
	}
	if node.Tail != nil {
		copied.Tail, err = o.remark(node.Tail, change)
	}
	return &copied, err
}

// introduce makes what the macro brought in seem the user's, and the other way round.
func (o *occasion) introduce(held *object) (*syntax.Node, error) {
	return o.remark(held.node, func(old syntax.Mark) syntax.Mark {
		m, marked := old.(*mark)
		switch {
		case marked && held.from.introduced[old]:
			return m.parent
		case held.from != o.place:
			return old
		case marked && o.fillers[m.home] != nil && o.fillers[m.home].hasMade(m):
			return m.parent
		}
		added := o.filler(o.env).markOver(old)
		if added != old {
			put(&o.introduced, added, true)
		}
		return added
	})
}

// syntaxOf turns data into syntax, whose new nodes have the mark and the span of like.
func (o *occasion) syntaxOf(v value.Value, like *syntax.Node) (_ *syntax.Node, err error) {
	if value.IsA[*object](v) {
		return o.nodeOf(v)
	}
	if err := o.x.descend(); err != nil {
		return nil, err
	}
	defer o.x.ascend()
	node := &syntax.Node{Span: like.Span, Mark: like.Mark}
	add := func(part value.Value) {
		var item *syntax.Node
		item, err = o.syntaxOf(part, like)
		node.Items = append(node.Items, item)
	}
	switch {
	case v.Is(value.KindVector):
		node.Kind = syntax.Vector
		for items := v.Vector().Items; len(items) > 0 && err == nil; items = items[1:] {
			add(items[0])
		}
	case v.IsPair() || v.IsNull():
		for node.Kind = syntax.List; v.IsPair() && err == nil; v = v.Pair().Cdr {
			add(v.Pair().Car)
		}
		if err != nil || v.IsNull() {
			break
		}
		if node.Tail, err = o.syntaxOf(v, like); err == nil && node.Tail.Kind == syntax.List {
			node.Items, node.Tail = append(node.Items, node.Tail.Items...), node.Tail.Tail
			err = o.x.charge(len(node.Items))
		}
	default:
		node.Value, err = o.atom(v)
	}
	return node, err
}

// atom gives a value that is about to go into syntax, or to come out of it.
func (o *occasion) atom(v value.Value) (value.Value, error) {
	if o.stage == nil {
		return v, nil
	}
	return o.x.portable(v, o.Form.Span)
}

// portable copies data that goes from one machine to the other, so that they share nothing that can change.
func (x *expansion) portable(v value.Value, at source.Span) (_ value.Value, err error) {
	if err := x.descend(); err != nil {
		return v, err
	}
	defer x.ascend()
	part := func(v value.Value) value.Value {
		if err == nil {
			v, err = x.portable(v, at)
		}
		return v
	}
	switch kind := v.Kind(); {
	case kind == value.KindString && !v.Str().Immutable:
		return value.ImmutableString(v.Text()), x.charge(len(v.Str().Runes))
	case kind == value.KindBytes:
		return (&value.Bytes{Data: []byte(string(v.Bytes().Data)), Immutable: true}).Value(), x.charge(len(v.Bytes().Data) / bytesPerUnit)
	case kind == value.KindPair:
		var list value.ListBuilder
		for ; v.IsPair() && err == nil; v = v.Pair().Cdr {
			list.Add(part(v.Pair().Car))
		}
		v = list.WithTail(part(v))
	case kind == value.KindVector:
		vector := &value.Vector{Immutable: true}
		for _, item := range v.Vector().Items {
			vector.Items = append(vector.Items, part(item))
		}
		v = vector.Value()
	case kind == value.KindBox:
		v = (&value.Box{Item: part(v.Box().Item), Immutable: true}).Value()
	case value.IsA[*table.Table](v) && !value.Unwrap[table.Table](v).Mutable:
		copied, err := value.Unwrap[table.Table](v).Map(x.Options.Meter, func(v value.Value) (value.Value, error) { return x.portable(v, at) })
		if err != nil {
			return v, err
		}
		return value.Of(copied), nil
	case kind == value.KindObject && (v.Object().TypeName() == "regexp" || v.Object().TypeName() == "image"):
	case kind == value.KindObject, kind == value.KindStruct, kind == value.KindMutablePair, v.IsProcedure():
		return v, source.Errorf(at, "only plain data can pass between a macro and the program, and %s is not that", shown(v)).
			WithHint("put in the code that makes it, or its name")
	}
	return v, err
}

// unwrap takes off the outermost layer of an object, as syntax-e does.
func (o *occasion) unwrap(held *object) (value.Value, error) {
	node := held.node
	if node.Kind == syntax.Atom {
		return o.atom(node.Value)
	}
	items := make([]value.Value, len(node.Items))
	for i, item := range node.Items {
		items[i] = held.from.object(item)
	}
	err := o.x.charge(nodeCost * len(items) / 2)
	switch {
	case node.Kind == syntax.Vector:
		return (&value.Vector{Items: items, Immutable: true}).Value(), err
	case node.Tail != nil:
		return value.ListWithTail(items, held.from.object(node.Tail)), err
	}
	return value.List(items...), err
}

func (o *occasion) datumOf(node *syntax.Node) (value.Value, error) {
	if err := o.x.chargeDatum(node); err != nil {
		return value.Void, err
	}
	return o.atom(node.Datum())
}

func shown(v value.Value) string {
	return printer.Sprint(v, printer.Options{Mode: printer.Print, MaxLength: shownLength})
}

func (*object) TypeName() string { return "syntax" }

// Printed implements printer.Printable.
func (s *object) Printed(printer.Mode) string {
	if !s.node.Span.InProgram() {
		return "#<syntax " + written(s.node) + ">"
	}
	return "#<syntax:" + racketPlace(s.node) + " " + written(s.node) + ">"
}

// racketPlace counts columns from 0.
func racketPlace(node *syntax.Node) string {
	line, column := node.Span.Position()
	return fmt.Sprintf("%s:%d:%d", node.Span.File.Name, line, column-1)
}

// written gives a form as Racket's messages show it.
func written(form *syntax.Node) string {
	const most = 256
	parts := most
	var sketch func(*syntax.Node) value.Value // it is no longer than a message, however big the form
	sketch = func(node *syntax.Node) value.Value {
		if parts--; node.Kind == syntax.Atom {
			return node.Value
		}
		var items []value.Value
		for i := 0; i < len(node.Items) && parts > 0; i++ {
			items = append(items, sketch(node.Items[i]))
		}
		switch {
		case node.Kind == syntax.Vector:
			return value.NewVector(items)
		case node.Tail != nil && parts > 0:
			return value.ListWithTail(items, sketch(node.Tail))
		}
		return value.List(items...)
	}
	return printer.Sprint(sketch(form), printer.Options{Mode: printer.Write, MaxLength: most})
}

func (s *object) Weigh(c *value.Census) {
	c.Add(48)
	weighNodes(c, s.node)
}

// weighNodes does not recurse, since a program can nest syntax as deep as it likes.
func weighNodes(c *value.Census, pending ...*syntax.Node) {
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; node != nil && value.FirstSight(c, node) {
			c.Add(int(value.SizeOf[syntax.Node]())+8*len(node.Items), value.Span(&node.Value, 1)...)
			pending = append(append(pending, node.Items...), node.Tail)
		}
	}
}
