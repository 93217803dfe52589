package step

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A transcriber copies a macro's use, with values in the place of the variables from outside it.
type transcriber struct {
	*writer
	use     *macroUse
	env     *environment
	binders map[identity]*binder
	scope   []*binder
	subject core.Node // if not nil, it stands in the place of the use's Subject
}

func (w *writer) macro(use *macroUse, subject core.Node, env *environment) *form {
	t := transcriber{writer: w, use: use, subject: subject, env: env, binders: map[identity]*binder{}}
	for _, bound := range use.bound {
		if t.binders[bound] == nil {
			t.binders[bound] = &binder{name: bound.name.String()}
			t.scope = append(t.scope, t.binders[bound])
		}
	}
	whole := t.copy(use.Form, false)
	if use.IsBody {
		whole = w.special("let", 1, list()).add(whole.items...)
	}
	whole.distinct = t.scope
	return whole
}

func (t transcriber) copy(n *syntax.Node, quoted bool) *form {
	switch inner := t.use.Nearby[n]; {
	case !t.spend(1):
		return list()
	case t.subject != nil && n == t.use.Subject:
		return t.code(t.subject, t.env)
	case inner != nil && (!inner.Visible || inner.Space != t.session.Scope().Space()):
		return t.copy(inner.Result, quoted) // the step lacks this macro of the program's
	case n.IsIdentifier():
		return t.identifier(n, quoted)
	case n.Kind == syntax.Atom:
		return t.atom(n.Value)
	}
	if prefix := n.QuoteMark(); prefix != "" {
		inner := t.copy(n.Items[1], prefix == "`" || prefix == "'")
		return &form{open: prefix, items: []*form{inner}, needs: n.Items[0].Name()}
	}
	copied := list()
	if n.Kind == syntax.Vector {
		copied.open = "#("
	} else if strings.HasPrefix(n.Span.Text(), "[") {
		copied = clause()
	}
	for _, item := range n.Items {
		copied.add(t.copy(item, quoted))
	}
	if n.Tail != nil {
		copied.add(word("."), t.copy(n.Tail, quoted))
	}
	if head := n.Head(); head != nil && !quoted && len(n.Items) > 2 {
		copied.header = shape.Of(head.Name()).Header()
	}
	return copied
}

func (t transcriber) identifier(n *syntax.Node, quoted bool) *form {
	id := identity{n.Value.Symbol(), core.UseOf(n)}
	// The use's binders of the same name capture nothing that they didn't as it was written.
	others := slices.DeleteFunc(slices.Clone(t.scope), func(b *binder) bool { return b == t.binders[id] })
	switch reference := t.use.names[occurrence{n.Span, id.from}].(type) {
	case *core.GlobalRef:
		if reference.Global.Name == id.name {
			return t.global(reference.Global, t.env).within(others)
		}
	case *core.LocalRef:
		if outer := t.env.find(reference.Var); outer != nil && outer.binder != nil {
			return t.local(reference.Var, t.env).within(others)
		} else if outer != nil {
			return t.value(outer.value).within(t.scope)
		}
	}
	switch {
	case quoted:
		return t.atom(n.Value)
	case t.binders[id] != nil:
		return &form{binder: t.binders[id]}
	case t.use.assigned[id] != nil:
		return t.target(t.use.assigned[id], t.env)
	}
	return t.name(n.Name())
}
