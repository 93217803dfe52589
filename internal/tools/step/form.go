package step

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/layout"
)

// A form is a piece of a step's text: a word, a variable, or items between brackets.
type form struct {
	text        string
	binder      *binder
	open, close string
	items       []*form
	marked      bool

	needs    string    // a name that no binder around the form may hide
	scope    []*binder // that the form is inside, outermost first
	distinct []*binder // that the form binds together, so that their names must differ

	header int  // how many items after the first stay on its line, if the others are a body
	fills  bool // as many items as fit go on each line
	isData bool
	tall   bool // it is easier to read on several lines, even if it fits one
	alone  bool // it makes the form around it tall
}

// A binder is one variable in a step's text.
type binder struct {
	name    string
	clashes bool
	text    string
}

func word(text string) *form      { return &form{text: text} }
func list(items ...*form) *form   { return &form{open: "(", close: ")", items: items} }
func clause(items ...*form) *form { return &form{open: "[", close: "]", items: items} }

func (f *form) add(items ...*form) *form {
	f.items = append(f.items, items...)
	return f
}

func (f *form) within(binders []*binder) *form {
	f.scope = slices.Concat(binders, f.scope)
	return f
}

// layOut gives a form's text, in lines of at most some columns where its words allow.
func layOut(whole *form, columns int) (step Step) {
	var flat flatText
	root := flat.add(whole)
	text := layout.Page{Columns: columns, Width: term.Width, Compact: true}.Break(flat.String(), root)
	var lines strings.Builder
	_ = text.Write(&lines)
	if step.Expr = lines.String(); flat.marked != nil {
		step.Start, step.End = text.Range(flat.marked)
	}
	return step
}

// A flatText is forms written on one line.
type flatText struct {
	strings.Builder
	marked *layout.Node
}

func (t *flatText) add(f *form) *layout.Node {
	n := &layout.Node{Start: t.Len(), Shape: layout.Shape{
		Beside: f.header, Indent: min(f.header, 1), Tall: f.tall, IsCall: f.open == "(" && !f.isData && f.header == 0,
		Fills: f.fills || !slices.ContainsFunc(f.items, func(item *form) bool { return len(item.items) > 0 }),
	}}
	t.WriteString(f.text + f.open)
	for i, item := range f.items {
		if i > 0 {
			t.WriteByte(' ')
		}
		n.Items = append(n.Items, t.add(item))
		n.Tall = n.Tall || n.Items[i].Tall || item.alone
	}
	t.WriteString(f.close)
	if n.End = t.Len(); f.marked {
		t.marked = n
	}
	return n
}

// chooseNames keeps each variable's name, unless it would capture a use of
// something else. Then it gets one that the step does not have, such as x_1.
func chooseNames(whole *form, spell func(string) string) {
	n := namer{taken: map[string]bool{}}
	n.visit(whole)
	for _, f := range n.variables {
		b := f.binder
		if b.text == "" {
			name := b.name
			for i := 1; b.clashes && n.taken[name]; i++ {
				name = b.name + "_" + strconv.Itoa(i)
			}
			n.taken[name], b.text = true, spell(name)
		}
		f.text = b.text
	}
}

type namer struct {
	scope     []*binder
	taken     map[string]bool
	variables []*form
}

func (n *namer) visit(f *form) {
	outer := len(n.scope)
	n.scope = append(n.scope, f.scope...)
	for i, b := range f.distinct {
		b.clashes = b.clashes || slices.ContainsFunc(f.distinct[:i], func(other *binder) bool { return other.name == b.name })
	}
	if f.needs != "" {
		n.reach(f.needs, nil)
	}
	if f.binder != nil {
		n.variables, n.taken[f.binder.name] = append(n.variables, f), true
		// Where a variable is being bound, it is not in scope yet.
		if slices.Contains(n.scope, f.binder) {
			n.reach(f.binder.name, f.binder)
		}
	}
	for _, item := range f.items {
		n.visit(item)
	}
	n.scope = n.scope[:outer]
}

// reach marks the binders that stand between a name and what it should mean.
func (n *namer) reach(name string, meant *binder) {
	n.taken[name] = true
	for _, b := range slices.Backward(n.scope) {
		if b == meant {
			return
		}
		b.clashes = b.clashes || b.name == name
	}
}
