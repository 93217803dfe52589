package tree

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// maxRereads keeps the time linear. A form is known to be open only at the end
// of the text; after this many, the rest is read warily at once.
const maxRereads = 8

// Read gives the tree of a file's text.
func Read(file *source.File) *Tree {
	r := newReader(file)
	for rereads := 0; ; {
		forms, repairs, start := len(r.Root.Items), len(r.Repairs), r.scanner.Rest().Start
		r.wary = rereads == maxRereads
		ranOut := r.form()
		if ranOut && !r.wary {
			rereads++
			r.Root.Items, r.Repairs, r.wary = r.Root.Items[:forms], r.Repairs[:repairs], true
			r.scanFrom(start)
			r.form()
		}
		if len(r.Root.Items) == forms {
			return &r.Tree
		}
	}
}

// ReadStart gives the tree of a text of which more is to come, as at a prompt.
// Whatever is open stays open to the end.
func ReadStart(file *source.File) *Tree {
	r := newReader(file)
	for forms := -1; forms < len(r.Root.Items); {
		forms = len(r.Root.Items)
		r.form()
	}
	return &r.Tree
}

type reader struct {
	Tree
	scanner *token.Scanner
	open    *Node // the innermost list or mark that waits for more
	depth   int
	lastEnd int    // of the last token that is not a comment
	spare   []Node // nodes are made a block at a time
	wary    bool   // the form is known to be broken, so a bracket at the margin ends it
}

func newReader(file *source.File) *reader {
	r := &reader{Tree: Tree{Root: &Node{Span: source.Span{File: file, End: len(file.Text)}}}}
	r.open = r.Root
	r.scanFrom(0)
	return r
}

func (r *reader) scanFrom(offset int) {
	r.scanner = token.NewScanner(source.Span{File: r.Root.File, Start: offset, End: r.Root.End})
}

// form reads one item of the root, and reports whether the text ended inside it.
func (r *reader) form() (ranOut bool) {
	for {
		next := r.scanner.Next()
		if next.Kind == token.End || r.wary && r.open != r.Root && next.Kind == token.Open && next.AtMargin() {
			ranOut = ranOut || r.open != r.Root
			r.abandonUpTo(r.Root)
			r.scanFrom(next.Start)
			return ranOut
		}
		ranOut = next.Unclosed
		if r.take(next); r.open == r.Root {
			return ranOut
		}
	}
}

func (r *reader) take(t token.Token) {
	switch {
	case t.Kind == token.Close:
		r.close(t)
	case t.Kind == token.Comment:
		if r.add(t); t.Unclosed {
			r.repair(t.Replace(blank(t.Text())))
		}
	case t.Kind != token.Open && t.Kind != token.Prefix && t.Kind != token.DatumComment && t.Kind != token.CaseSwitch:
		r.atom(t)
	case r.depth == meter.MaxNesting:
		r.addStray(t)
	default:
		r.open, r.depth, r.lastEnd = r.add(t), r.depth+1, t.End
	}
}

// atom ends a runaway string or |name| with its line.
func (r *reader) atom(t token.Token) {
	text := t.Text()
	swallowsForms := r.wary && t.Kind == token.String && strings.Contains(text, "\n(") && !strings.HasPrefix(text, "#<<")
	if t.Unclosed || swallowsForms {
		if length := strings.IndexAny(text, "\r\n"); length >= 0 && r.wary {
			t.End = t.Start + length
			r.scanFrom(t.End)
		}
		r.repair(t.Replace("0" + blank(t.Text())[1:]))
	}
	r.add(t)
	r.endDatum(t.End)
}

// close ends the innermost list. A bracket of another kind ends the list around
// that one too, if it fits there: the student has yet to type the first.
func (r *reader) close(t token.Token) {
	list := listAround(r.open)
	if list == nil {
		r.abandonUpTo(r.Root)
		r.addStray(t)
		return
	}
	if outer := listAround(list.Parent); closerOf(list) != t.Text() && outer != nil && closerOf(outer) == t.Text() && r.wary {
		list = outer
	}
	r.abandonUpTo(list)
	if closerOf(list) != t.Text() {
		r.repair(t.Replace(closerOf(list)))
	}
	list.Closed = true
	r.pop(t.End)
	r.endDatum(t.End)
}

func (r *reader) addStray(t token.Token) {
	t.Kind = token.Close
	r.add(t)
	r.repair(t.Replace(blank(t.Text())))
}

// abandonUpTo ends what is open inside a node.
func (r *reader) abandonUpTo(outer *Node) {
	for r.open != outer {
		node, end := r.open, r.open.firstEnd
		if len(node.Items) > 0 {
			end = node.Items[len(node.Items)-1].End
		}
		if node.IsList() {
			r.repair(source.Span{File: node.File, End: r.lastEnd}.After(closerOf(node)))
		} else if node.Part(0) == nil {
			r.repair(node.First().Replace("0" + blank(node.First().Text())[1:]))
		}
		r.pop(end)
	}
}

// endDatum gives the datum that has just ended to the marks that wait for one.
func (r *reader) endDatum(end int) {
	for r.lastEnd = end; r.open != r.Root && !r.open.IsList(); {
		wasComment := r.open.IsComment()
		if r.pop(end); wasComment {
			return
		}
	}
}

func (r *reader) pop(end int) {
	r.open.End = end
	r.open, r.depth = r.open.Parent, r.depth-1
}

func (r *reader) add(t token.Token) *Node {
	if len(r.spare) == 0 {
		r.spare = make([]Node, 64)
	}
	node := &r.spare[0]
	*node, r.spare = Node{Kind: t.Kind, Span: t.Span, Parent: r.open, firstEnd: t.End}, r.spare[1:]
	r.open.Items = append(r.open.Items, node)
	return node
}

func (r *reader) repair(edit source.Edit) { r.Repairs = append(r.Repairs, edit) }

// listAround gives the node if it is a list, or else the innermost list that holds it, or nil.
func listAround(node *Node) *Node {
	for node != nil && !node.IsList() {
		node = node.Parent
	}
	return node
}

func closerOf(list *Node) string { return string(rune(token.Token{Span: list.First()}.Closer())) }

// blank gives as many spaces as the text has bytes.
func blank(text string) string { return strings.Repeat(" ", len(text)) }
