package expand

import (
	"cmp"
	"errors"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A procedure is the code of a macro that is not made of rules. It holds no
// value, so interpreters can share it: each stage works that out for itself.
type procedure struct {
	code       core.Node
	home       environment
	position   int  // of this macro's value among those that the code gives
	count      int  // of those values
	isLibrarys bool // one of the library's macros wrote the code, or it is the library's own
	sets       bool // it also takes (set! name value)
}

func (b *block) defineSyntaxForm(u *Use) error {
	const parts = "a name and (syntax-rules ...) or a procedure"
	if len(u.Args) < 2 {
		return u.wrongCount(parts)
	}
	header, form := u.Args[0], u.Args[1]
	name := header.InnermostHead()
	switch {
	case !name.IsIdentifier():
		return u.Expected(name, "a name")
	case name != header:
		form = procedureOf(u.asMacro(), header, u.Args[1:])
	case len(u.Args) > 2:
		return b.defineMacro(name, nil, u.wrongCount(parts))
	}
	macro, fault := b.macroOf(u, name, form, b.here())
	if u.macro.Name == "define-syntax-parameter" {
		macro = b.newParameter(name, macro)
	}
	return cmp.Or(b.defineSyntax(name, macro), fault)
}

// procedureOf gives the lambda that a definition's header and body stand for.
func procedureOf(u *Use, header *syntax.Node, body syntax.Nodes) *syntax.Node {
	for ; header.Kind == syntax.List; header = header.Items[0] {
		body = syntax.Nodes{u.As("lambda", append(syntax.Nodes{after(header, 1)}, body...)...)}
	}
	return body[0]
}

// defineMacroForm deals with define-macro and defmacro, whose procedures take and give plain data.
func (b *block) defineMacroForm(u *Use) error {
	if len(u.Args) < 2 {
		return u.Malformed()
	}
	header, body := u.asMacro().Args[0], u.Args[1:]
	if u.macro.Name == "defmacro" {
		header, body = u.Build("($1 . $2)", header, body[0]), body[1:]
	}
	name := header.InnermostHead()
	if !name.IsIdentifier() {
		return u.Expected(name, "a name")
	}
	if len(body) == 0 || name == header && len(body) > 1 {
		return b.defineMacro(name, nil, u.Malformed())
	}
	macro, fault := b.macroOf(u, name, u.As("%unhygienic", procedureOf(u, header, body)), b.here())
	return cmp.Or(b.defineSyntax(name, macro), fault)
}

func (b *block) defineSyntaxes(u *Use) error {
	if len(u.Args) != 2 || !isNameList(u.Args[0]) {
		return u.Malformed()
	}
	macros, fault := b.proceduralMacros(u, u.Args[0].Items, u.Args[1], b.here())
	for i, name := range u.Args[0].Items {
		fault = cmp.Or(b.defineSyntax(name, macros[i]), fault)
	}
	return fault
}

// macroOf makes the macro that follows a name in define-syntax and its kin. It gives one even with an error.
func (x *expansion) macroOf(definer *Use, name, form *syntax.Node, home environment) (binding, error) {
	for form.Head() != nil {
		head := x.resolve(form.Head())
		isRules := x.is(form.Head(), "syntax-rules")
		if !isRules && (head.syntax == nil || head.syntax.rules == nil || head.syntax.procedure != nil) {
			break
		}
		u, err := x.use(form, head)
		var rules []*rule
		switch {
		case err == nil && isRules:
			rules, err = x.syntaxRules(u)
		case err == nil:
			if form, err = u.expand(); err == nil {
				continue
			}
		}
		return x.newMacro(name, home, rules, err), err
	}
	macros, err := x.proceduralMacros(definer, syntax.Nodes{name}, form, home)
	return macros[0], err
}

// proceduralMacros makes a macro of each value of an expression. It gives them even with an error.
func (x *expansion) proceduralMacros(definer *Use, names syntax.Nodes, form *syntax.Node, home environment) ([]binding, error) {
	shared := procedure{home: home, count: len(names), isLibrarys: fromLibrary(form) || x.scope.isLibrary()}
	refusal := x.scope.refusal
	err := x.forSyntax(definer, home, func() error {
		if refusal != nil && !shared.isLibrarys {
			return refusal
		}
		if shared.code = x.expression(form); len(names) == 1 {
			shared.code = x.named(names[0], shared.code)
		}
		return nil
	})
	if err == nil {
		err = x.vet(shared.code)
	}
	macros := make([]binding, len(names))
	for i, name := range names {
		p := shared
		p.position = i
		if err == nil {
			macros[i], err = x.proceduralMacro(definer, name, &p)
		}
		if err != nil {
			macros[i] = x.newMacro(name, home, nil, err)
			macros[i].syntax.Alone = true
		}
	}
	return macros, err
}

func (x *expansion) proceduralMacro(definer *Use, name *syntax.Node, p *procedure) (binding, error) {
	macro := binding{syntax: &transformer{Macro: &Macro{Name: name.Name(), Expand: p.expand, Alone: true}, rules: &ruleSet{home: p.home}, procedure: p}}
	if x.scope.isLibrary() {
		return macro, nil // whoever uses it works out its value
	}
	err := x.perform(definer, p.home, p, func(o *occasion) error {
		v, err := o.valueOf(p)
		if special, isSpecial := value.As[*specialTransformer](v); isSpecial && special.target != nil {
			macro = x.resolve(o.adoptName(special.target)).binding
			macro.origin = defined
		} else {
			p.sets = isSpecial
		}
		return err
	})
	return macro, err
}

func (p *procedure) expand(u *Use) (result *syntax.Node, err error) {
	u.goHome(p.home)
	err = u.x.perform(u, u.x.here(), p, func(o *occasion) error {
		o.isUse = true
		v, err := o.valueOf(p)
		if special, isSpecial := value.As[*specialTransformer](v); isSpecial {
			v = special.procedure
		}
		switch {
		case err != nil:
			return err
		case !v.IsProcedure():
			return u.Errorf(u.Form, "%s stands for %s, which is not a macro's procedure", u.macro.Name, shown(v))
		}
		if v, err = o.stage.Call(v, o.object(u.Form)); err != nil {
			return err
		}
		returned, isSyntax := value.As[*object](v)
		if !isSyntax {
			return u.Errorf(u.Form, "the macro %s must give a syntax object, but gave %s", u.macro.Name, shown(v)).
				WithHint("make its result with #' or datum->syntax")
		}
		result, err = o.adopt(returned.node, returned.from)
		return err
	})
	if err != nil && !errors.As(err, new(*MalformedError)) && !u.x.scope.interactive {
		u.x.scope.incomplete = true // it may have been about to define names
	}
	return result, err
}

// valueOf gives what a macro's code evaluates to on this stage.
func (o *occasion) valueOf(p *procedure) (value.Value, error) {
	v, known := o.stage.values[p.code]
	if !known {
		defer o.stage.enter(o.at(p.home))()
		var err error
		if v, err = o.stage.RunNode(p.code); err != nil {
			return v, err
		}
		put(&o.stage.values, p.code, v)
	}
	if results := v.Results(); len(results) != p.count {
		return v, source.Errorf(p.code.Place().Span, "the number of macros to define is %d, but the number of values here is %d", p.count, len(results))
	}
	return v.Results()[p.position], nil
}

// rulesAsProcedure expands a syntax-rules that is only a part of a macro's code.
func (x *expansion) rulesAsProcedure(u *Use) (core.Node, error) {
	if x.phase == 0 {
		return nil, x.misplaced(u.Form, u.macro)
	}
	return x.expression(u.asMacro().As("%rules-procedure", u.Args...)), nil
}

// A specialTransformer is a second name for an identifier, or a macro's procedure that takes set! too.
type specialTransformer struct {
	value.Header
	target    *object
	procedure value.Value
}

func (s *specialTransformer) TypeName() string {
	if s.target != nil {
		return "rename-transformer"
	}
	return "set!-transformer"
}

func (s *specialTransformer) Weigh(c *value.Census) {
	if c.Add(48, s.procedure); s.target != nil {
		c.Add(0, value.Of(s.target))
	}
}

// assignByMacro expands (set! name value) where the name is that of a macro which takes it.
func (x *expansion) assignByMacro(form *syntax.Node, head meaning) (core.Node, error) {
	expanded, err := (&Use{Form: form, Args: form.Items[1:], x: x, macro: head.syntax}).expand()
	if err != nil {
		return nil, err
	}
	return x.expression(expanded), nil
}
