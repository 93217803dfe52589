package expand

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

func (x *expansion) quasiquoteForm(u *Use) (core.Node, error) {
	if len(u.Args) != 1 {
		return nil, u.wrongCount("one datum")
	}
	built, err := quasiquotation{x, u}.build(u.Args[0], 0)
	if built == nil && err == nil {
		return x.constant(u.Form, u.Args[0])
	}
	if call, isCall := built.(*core.Call); isCall && call.Span == u.Args[0].Span && !fromLibrary(u.Form) {
		call.At = standingFor(call.At, *u.remember())
	}
	return built, err
}

// A quasiquotation turns a template into calls of list and append. A level
// counts the inner quasiquotes that are open. A nil result means that a part
// has nothing unquoted in it, and so is a constant.
type quasiquotation struct {
	*expansion
	u *Use
}

// operator gives the name in (unquote x) and its kin, or "" for other items.
func (q quasiquotation) operator(items []*syntax.Node) string {
	if len(items) != 2 {
		return ""
	}
	switch name := q.libraryName(items[0]); name {
	case "unquote", "unquote-splicing", "quasiquote":
		return name
	}
	return ""
}

func (q quasiquotation) build(template *syntax.Node, level int) (core.Node, error) {
	if err := q.descend(); err != nil {
		return nil, err
	}
	defer q.ascend()
	switch template.Kind {
	case syntax.Atom:
		return q.container(template, level)
	case syntax.Vector:
		list, err := q.list(template, template.Items, nil, level)
		if list == nil {
			return nil, err
		}
		return libraryCall(madeUp(template), "list->vector", list), nil
	}
	items, tail := template.Items, template.Tail
	if tail != nil {
		return q.list(template, items, tail, level)
	}
	switch operator := q.operator(items); {
	case operator == "quasiquote":
		level++
	case operator != "" && level > 0:
		level--
	case operator == "unquote":
		return q.expression(items[1]), nil
	case operator == "unquote-splicing":
		return nil, q.u.Errorf(template, ",@ splices items into a list, so it must stand among a list's items")
	case len(items) > 2 && q.operator(items[len(items)-2:]) != "":
		// (a . ,b) is read as (a unquote b).
		items, tail = items[:len(items)-2], after(template, len(items)-2)
	}
	return q.list(template, items, tail, level)
}

// container builds a #hash() or #& literal.
func (q quasiquotation) container(template *syntax.Node, level int) (core.Node, error) {
	contents, constructor, err := q.u.Contents(template)
	if contents == nil {
		return nil, err
	}
	built, err := q.build(contents, level)
	if built == nil {
		return nil, err
	}
	return libraryCall(madeUp(template), constructor, built), nil
}

// Contents gives, as code, what is in a #& or #hash() literal that has an unquote
// inside, and the procedure that makes the literal from it. For all else it gives
// nil. The parser made the literal a constant, so its text is read again.
func (u *Use) Contents(literal *syntax.Node) (contents *syntax.Node, constructor string, err error) {
	datum, constructor, err := contentsOf(literal.Value, u.x.Options.Meter)
	if constructor == "" || err != nil {
		return nil, "", err
	}
	text, inside := literal.Span.Text(), literal.Span
	switch bracket := strings.IndexAny(text, "([{"); {
	case strings.HasPrefix(text, "#&"):
		inside.Start += len("#&")
	case strings.HasPrefix(text, "#hash") && bracket > 0:
		inside.Start += bracket
	default: // it came to eval as data
		contents, err = FromDatum(datum, literal.Span, u.x.Options.Meter)
		return contents, constructor, err
	}
	if !strings.Contains(text, ",") && !strings.Contains(text, "unquote") {
		return nil, "", nil
	}
	if literal.Mark != nil {
		return nil, "", u.Errorf(literal, "shido can't unquote inside a hash table or a box in a macro's template")
	}
	if err := u.Charge(len(text)); err != nil {
		return nil, "", err
	}
	contents, err = parser.New(inside, parser.Options{}).Next()
	return contents, constructor, err
}

// contentsOf gives a box's item or a table's list of pairs, and the procedure that takes it.
func contentsOf(v value.Value, m *meter.Meter) (contents value.Value, constructor string, err error) {
	if v.Is(value.KindBox) && v.Box().Immutable {
		return v.Box().Item, "box-immutable", nil
	}
	t, isTable := table.AsHash(v)
	if !isTable || t.Mutable {
		return value.Absent, "", nil
	}
	entries, err := t.Entries(m)
	var pairs value.ListBuilder
	for _, entry := range entries {
		pairs.Add(value.Cons(entry.Key, entry.Value))
	}
	return pairs.List(), "make-immutable-hash" + t.By.Suffix(), err
}

// A piece is an item of a quasiquoted list, or its tail.
type piece struct {
	template *syntax.Node
	built    core.Node
	spliced  bool
}

func (q quasiquotation) list(template *syntax.Node, items []*syntax.Node, tail *syntax.Node, level int) (core.Node, error) {
	pieces := make([]piece, len(items), len(items)+1)
	for i, item := range items {
		pieces[i].template = item
	}
	if tail != nil {
		pieces = append(pieces, piece{template: tail, spliced: true})
	}
	constant := true
	for i := range pieces {
		p := &pieces[i]
		var err error
		if level == 0 && !p.spliced && p.template.IsList() && q.operator(p.template.Items) == "unquote-splicing" {
			p.built, p.spliced = q.expression(p.template.Items[1]), true
		} else if p.built, err = q.build(p.template, level); err != nil {
			return nil, err
		}
		constant = constant && p.built == nil
	}
	if constant {
		return nil, nil
	}
	return joinPieces(madeUp(template), pieces), nil
}

func joinPieces(at core.At, pieces []piece) core.Node {
	var segments []core.Node
	var run *core.Call
	for _, p := range pieces {
		if p.built == nil {
			p.built = &core.Const{At: placeOf(p.template), Value: p.template.Datum()}
		}
		switch {
		case p.spliced:
			segments, run = append(segments, p.built), nil
		case run == nil:
			run = libraryCall(at, "list", p.built)
			segments = append(segments, run)
		default:
			run.Args = append(run.Args, p.built)
		}
	}
	switch {
	case len(segments) == 1:
		return segments[0]
	case len(pieces) == 2 && !pieces[0].spliced:
		return libraryCall(at, "cons", segments[0].(*core.Call).Args[0], segments[1])
	}
	return libraryCall(at, "append", segments...)
}
