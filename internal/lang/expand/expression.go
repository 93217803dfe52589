package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// expression expands a form that must give a value. A faulty one becomes core.Bad.
func (x *expansion) expression(form *syntax.Node) core.Node {
	if err := x.descend(); err != nil {
		return x.bad(form, err)
	}
	within := x.within
	node, err := x.tryExpression(form)
	x.within = within
	x.ascend()
	if err != nil {
		return x.bad(form, err)
	}
	return x.probed(form, node)
}

func (x *expansion) expressions(forms []*syntax.Node) []core.Node {
	nodes := make([]core.Node, len(forms))
	for i, form := range forms {
		nodes[i] = x.expression(form)
	}
	return nodes
}

func (x *expansion) tryExpression(form *syntax.Node) (core.Node, error) {
	form, head, err := x.expandMacros(form)
	switch {
	case err != nil:
		return nil, err
	case form.IsIdentifier() && head.syntax != nil:
		return nil, x.formAsValue(form, head.syntax)
	case form.IsIdentifier():
		if use := x.implicit("#%reference", form, form); use != nil {
			return x.implicitExpression(use, form), nil
		}
		return x.variable(form, head)
	case form.IsKeyword():
		return nil, source.Errorf(form.Span, "the keyword %s is not an expression", show(form)).
			WithHint("for the keyword itself, write '%s", show(form))
	case form.Kind != syntax.List:
		return x.constant(form, form)
	case head.syntax == nil:
		return x.call(form, head)
	case head.syntax.core.expression == nil:
		return nil, x.misplaced(form, head.syntax)
	}
	u, err := x.use(form, head)
	if err != nil {
		return nil, err
	}
	if !fromLibrary(form) || head.syntax.Name != "begin" {
		x.within = form // a library macro's begin is no place that the user knows of
	}
	return head.syntax.core.expression(x, u)
}

// expandMacros rewrites a form until it is no longer the use of a macro. It also
// gives the meaning of the resulting identifier, or of the one that the list starts with.
func (x *expansion) expandMacros(form *syntax.Node) (*syntax.Node, meaning, error) {
	for {
		name := form
		if !form.IsIdentifier() {
			name = form.Head()
		}
		if name == nil {
			return form, meaning{}, nil
		}
		head := x.resolve(name)
		if head.syntax == nil || head.syntax.core != nil || (name == form && !head.syntax.Alone) {
			return form, head, nil
		}
		u, err := x.use(form, head)
		if err != nil {
			return nil, head, err
		}
		if form, err = u.expand(); err != nil {
			return nil, head, err
		}
	}
}

func (x *expansion) call(form *syntax.Node, head meaning) (core.Node, error) {
	if len(form.Items) == 0 {
		return nil, source.Errorf(form.Span, "() calls nothing: a procedure must follow the opening bracket").
			WithHint("for the empty list, write '()")
	}
	if form.Tail != nil {
		return nil, source.Errorf(form.Span, "a call can't have a dot in it").
			WithHint("for a pair, use cons or a quote; to pass a list of arguments, use apply")
	}
	x.within = form
	if use := x.implicit("#%app", form, form.Items...); use != nil {
		return x.implicitExpression(use, form), nil
	}
	call := &core.Call{At: placeOf(form), Procedure: x.expression(form.Items[0])}
	if bad, isBad := call.Procedure.(*core.Bad); isBad && isRefusal(bad.Error) {
		return bad, nil // it may be a form, whose parts are no expressions
	}
	reported := len(x.found)
	err := x.arguments(call, form.Items[1:])
	if head.origin == free && (err != nil || len(x.found) > reported) {
		name := head.global.Name.String()
		if _, missing := Refusal(name); missing && !x.library.has(name) {
			x.found = x.found[:reported]
			return nil, refused(form.Items[0], name)
		}
	}
	if err == nil && call.Keywords != nil {
		return passKeywordsOn(x.libraryName(form.Items[0]), call), nil
	}
	return call, err
}

func (x *expansion) arguments(call *core.Call, args []*syntax.Node) error {
	var given map[value.Symbol]bool
	call.Args = make([]core.Node, 0, len(args))
	for i := 0; i < len(args); i++ {
		if keyword := args[i]; keyword.IsKeyword() {
			if i++; i == len(args) || args[i].IsKeyword() {
				return source.Errorf(keyword.Span, "the keyword %s needs a value after it", show(keyword))
			}
			if given[keyword.Value.Symbol()] {
				return source.Errorf(keyword.Span, "the keyword %s is given twice in this call", show(keyword))
			}
			if given == nil {
				call.Keywords = make([]value.Symbol, len(args))
			}
			put(&given, keyword.Value.Symbol(), true)
			call.Keywords[len(call.Args)] = keyword.Value.Symbol()
		}
		call.Args = append(call.Args, x.expression(args[i]))
	}
	if given != nil {
		call.Keywords = call.Keywords[:len(call.Args)]
	}
	return nil
}

func (x *expansion) quoteForm(u *Use) (core.Node, error) {
	if len(u.Args) != 1 {
		return nil, u.wrongCount("one datum")
	}
	return x.constant(u.Form, u.Args[0])
}

func (x *expansion) constant(form, datum *syntax.Node) (core.Node, error) {
	if err := x.chargeDatum(datum); err != nil {
		return nil, err
	}
	return &core.Const{At: placeOf(form), Value: datum.Datum()}, nil
}

// chargeDatum pays for turning syntax into data. Macros share the nodes that
// they copy, so the data may be far bigger than the work so far.
func (x *expansion) chargeDatum(datum *syntax.Node) error {
	if err := x.descend(); err != nil {
		return err
	}
	defer x.ascend()
	for _, item := range datum.Items {
		if err := x.chargeDatum(item); err != nil {
			return err
		}
	}
	if datum.Tail != nil {
		return x.chargeDatum(datum.Tail)
	}
	return nil
}

func (x *expansion) beginForm(u *Use) (core.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.wrongCount("at least one expression")
	}
	return &core.Begin{At: placeOf(u.Form), Forms: x.expressions(u.Args)}, nil
}

func (x *expansion) begin0Form(u *Use) (core.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.wrongCount("at least one expression")
	}
	at, forms := madeUp(u.Form), x.expressions(u.Args)
	result := temporary(at, "result")
	result.KeepsSeveral = true
	forms = append(forms, &core.LocalRef{At: at, Var: result})
	return letOne(at, result, forms[0], sequence(at, forms[1:])), nil
}
