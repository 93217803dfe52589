package parser

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/lexer"
)

func atomNode(span source.Span, v value.Value) *syntax.Node {
	return &syntax.Node{Kind: syntax.Atom, Span: span, Value: v}
}

func (r *formReader) atom(t lexer.Token) (*syntax.Node, error) {
	if t.Value.IsAbsent() {
		return r.labels.reference(t.Token)
	}
	if t.Value.Is(value.KindString) && r.labels == nil {
		return atomNode(t.Span, r.intern(t)), nil
	}
	return atomNode(t.Span, t.Value), nil
}

// intern makes a program's strings of one spelling eq?, as they are in Racket. Course files rely on it.
func (r *formReader) intern(t lexer.Token) value.Value {
	if first, seen := r.strings[t.Text()]; seen {
		return first
	}
	if r.strings == nil {
		r.strings = map[string]value.Value{}
	}
	r.strings[t.Text()] = t.Value
	return t.Value
}

func (r *formReader) firstPiece(d *datum) piece { return r.pieces[d.Tokens[0].Pos.Offset] }

// build makes the node for one datum of the grammar.
func (r *formReader) build(d *datum) (*syntax.Node, error) {
	first := r.firstPiece(d)
	switch {
	case d.Ready:
		return r.nodes[first.from], nil
	case d.Prefixed != nil:
		inner, err := r.build(d.Prefixed)
		if err != nil {
			return nil, err
		}
		return r.prefixed(first.Token, inner), nil
	}
	items, err := r.buildAll(d.Items)
	if err != nil {
		return nil, err
	}
	if d.Dotted != nil && (len(items) == 0 || first.End-first.Start > len("(")) {
		return nil, misplacedDot(r.pieces[d.Dotted.Tokens[0].Pos.Offset-1].Span)
	}
	list, err := r.bracketed(first, r.pieces[d.Tokens[len(d.Tokens)-1].Pos.Offset], items)
	if err == nil && d.Dotted != nil {
		err = r.addDotted(list, d)
	}
	return list, err
}

// bracketed makes a list, or the literal that a prefix such as #hash asks for.
func (r *formReader) bracketed(opener, closer piece, items []*syntax.Node) (*syntax.Node, error) {
	list := &syntax.Node{Kind: syntax.List, Span: opener.Span, Items: items}
	list.Span.End = closer.End
	if prefix := strings.TrimRight(opener.Text(), "([{"); prefix != "" {
		return r.literal(prefix, list)
	}
	return list, nil
}

func (r *formReader) buildAll(data []*datum) ([]*syntax.Node, error) {
	nodes := make([]*syntax.Node, 0, len(data))
	for _, d := range data {
		if run := r.firstPiece(d); d.Ready {
			nodes = append(nodes, r.nodes[run.from:run.to]...)
			continue
		}
		node, err := r.build(d)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// addDotted finishes (a . b), (a . (b c)), which is (a b c), and (a . < . b), which is (< a b).
func (r *formReader) addDotted(list *syntax.Node, d *datum) error {
	dotted, err := r.build(d.Dotted)
	switch {
	case err != nil:
		return err
	case len(d.Infixed) > 0:
		after, err := r.buildAll(d.Infixed)
		list.Items = slices.Concat([]*syntax.Node{dotted}, list.Items, after)
		return err
	}
	return r.setTail(list, dotted)
}

func (r *formReader) setTail(list, tail *syntax.Node) error {
	if tail.Kind != syntax.List {
		list.Tail = tail
		return nil
	}
	list.Items, list.Tail = append(list.Items, tail.Items...), tail.Tail
	return r.meter.Check()
}

func (r *formReader) prefixed(prefix token.Token, inner *syntax.Node) *syntax.Node {
	span := prefix.Span
	span.End = inner.Span.End
	text := prefix.Text()
	switch {
	case text == "#&":
		return atomNode(span, (&value.Box{Item: inner.Datum(), Immutable: r.labels == nil}).Value())
	case strings.HasSuffix(text, "="):
		return atomNode(span, r.labels.define(prefix, inner.Datum()))
	}
	name := atomNode(prefix.Span, value.Intern(abbreviated(text)).Value())
	return &syntax.Node{Kind: syntax.List, Span: span, Items: []*syntax.Node{name, inner}}
}

// abbreviated gives the name that a quote mark stands for.
func abbreviated(mark string) string {
	switch mark {
	case "`":
		return "quasiquote"
	case ",":
		return "unquote"
	case ",@":
		return "unquote-splicing"
	case "#'":
		return "syntax"
	case "#`":
		return "quasisyntax"
	case "#,":
		return "unsyntax"
	case "#,@":
		return "unsyntax-splicing"
	}
	return "quote" // straight or curly
}
