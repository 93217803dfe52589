package step

import (
	"strings"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A transcriber copies a macro's use, with values in the place of the variables from outside it.
type transcriber struct {
	*writer
	use     *macroUse
	env     *environment
	binders map[string]*binder
	scope   []*binder
	subject core.Node // if not nil, it stands in the place of the use's first part
}

func (w *writer) macro(use *macroUse, subject core.Node, env *environment) *form {
	t := transcriber{writer: w, use: use, subject: subject, env: env, binders: map[string]*binder{}}
	for _, name := range use.bound {
		if t.binders[name] == nil {
			t.binders[name] = &binder{name: name}
			t.scope = append(t.scope, t.binders[name])
		}
	}
	if !use.isBody {
		return t.copy(use.forms[0], false)
	}
	body := w.special("let", 1, list())
	for _, written := range use.forms {
		body.add(t.copy(written, false))
	}
	return body
}

func (t transcriber) copy(n *syntax.Node, quoted bool) *form {
	if !t.spend(1) {
		return list()
	}
	switch {
	case t.subject != nil && n == t.use.forms[0].Items[1]:
		return t.code(t.subject, t.env)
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
		copied.header = headerOf(head.Name())
	}
	return copied
}

func (t transcriber) identifier(n *syntax.Node, quoted bool) *form {
	reference := t.use.names[n.Span]
	if local, isLocal := reference.(*core.LocalRef); isLocal {
		if outer := t.env.find(local.Var); outer == nil {
			reference = nil
		} else if outer.binder != nil {
			return &form{binder: outer.binder}
		}
	}
	global, isGlobal := reference.(*core.GlobalRef)
	switch {
	case isGlobal && global.Global.Name == n.Value.Symbol():
		return t.global(global.Global, t.env)
	case reference != nil && !isGlobal:
		return t.code(reference, t.env).within(t.scope)
	case quoted:
		return t.atom(n.Value)
	case t.binders[n.Name()] != nil:
		return &form{binder: t.binders[n.Name()]}
	case t.use.assigned[n.Name()] != nil:
		return t.target(t.use.assigned[n.Name()], t.env)
	}
	return t.name(n.Name())
}

// headerOf gives the number of parts that stay on the first line of a form with a body, or 0.
func headerOf(name string) int {
	switch name {
	case "for/fold", "for*/fold":
		return 2
	case "lambda", "λ", "case", "when", "unless":
		return 1
	}
	for _, prefix := range []string{"match", "for/", "for*", "let", "define", "with-", "parameterize"} {
		if strings.HasPrefix(name, prefix) {
			return 1
		}
	}
	return 0
}
