package expand

import (
	"errors"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func placeOf(form *syntax.Node) core.At {
	from := core.UseOf(form)
	return core.At{Span: form.Span, Generated: form.Mark != nil, Use: useBehind(form), From: from, Whole: from != nil && from.Result == form}
}

// madeUp is the place of a node that stands for no text of its own.
func madeUp(form *syntax.Node) core.At {
	return core.At{Span: form.Span, Generated: true, Use: useBehind(form), From: core.UseOf(form)}
}

// placeOfAll is the place of a run of forms, which must not be empty.
func placeOfAll(forms []*syntax.Node) core.At {
	first, last := forms[0], forms[len(forms)-1]
	at := placeOf(first)
	if last.Span.File == at.Span.File && last.Mark == first.Mark && last.Span.End > at.Span.End {
		at.Span.End = last.Span.End
	}
	return at
}

// temporary makes a variable that no identifier refers to.
func temporary(at core.At, name string) *core.Var {
	return &core.Var{At: at, Name: value.Intern(name)}
}

func letOne(at core.At, variable *core.Var, init, body core.Node) *core.Let {
	return &core.Let{At: at, Bindings: []core.Binding{{At: at, Vars: []*core.Var{variable}, Init: init}}, Body: body}
}

func sequence(at core.At, nodes []core.Node) core.Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return &core.Begin{At: at, Forms: nodes}
}

func libraryCall(at core.At, name string, args ...core.Node) *core.Call {
	procedure := &core.GlobalRef{At: at, Global: core.Global{Space: core.Library, Name: value.Intern(name)}}
	return &core.Call{At: at, Procedure: procedure, Args: args}
}

// after gives what is left of a list without its first n items.
func after(list *syntax.Node, n int) *syntax.Node {
	items := list.Items[n:]
	if len(items) == 0 && list.Tail != nil {
		return list.Tail
	}
	rest := &syntax.Node{Kind: syntax.List, Span: list.Span, Items: items, Tail: list.Tail, Mark: list.Mark}
	if len(items) > 0 && list.Span.Contains(items[0].Span) {
		rest.Span.Start = items[0].Span.Start
	}
	return rest
}

func isRefusal(problem *source.Diagnostic) bool {
	var refusal *RefusalError
	return errors.As(problem, &refusal)
}
