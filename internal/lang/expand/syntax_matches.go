package expand

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// This file is what syntax-case and syntax do when their code is run.

// A match is what a pattern's variables captured.
type match struct {
	value.Header
	subject  *syntax.Node
	from     *place
	slots    []capture
	literals []literalPair // that syntax-case* has yet to compare
}

type literalPair struct{ given, literal *syntax.Node }

func (*match) TypeName() string { return "syntax-match" }

func (m *match) Weigh(c *value.Census) {
	c.Add(96 + len(m.slots)*int(value.SizeOf[capture]()))
	weighNodes(c, m.subject)
}

// match gives a match, and whether the pattern fits.
func (o *occasion) match(p *casePattern, subject value.Value, defersLiterals bool) (_ *match, fits bool, err error) {
	made := &match{from: o.place, slots: make([]capture, len(p.variables))}
	if made.subject, err = o.syntaxOf(subject, &syntax.Node{Span: o.Form.Span, Mark: o.filler(p.home).markOver(p.context)}); err != nil {
		return nil, false, err
	}
	m := matcher{expansion: o.x, home: p.home}
	if defersLiterals {
		m.deferred = &made.literals
	}
	fits = m.match(p.pattern, made.subject, made.slots)
	for i, pair := range made.literals {
		made.literals[i].literal = o.adoptName(&object{node: pair.literal, from: &place{env: p.home}})
	}
	return made, fits, o.x.charge(nodeCost + 4*len(made.slots))
}

func syntaxMatch(o *occasion, args native.Args) (value.Value, error) {
	made, fits, err := o.match(value.Unwrap[casePattern](args[0]), args[1], args[2].IsTrue())
	if !fits {
		return value.False, err
	}
	return value.Of(made), err
}

func syntaxBind(o *occasion, args native.Args) (value.Value, error) {
	p := value.Unwrap[casePattern](args[0])
	made, fits, err := o.match(p, args[1], false)
	if fits || err != nil {
		return value.Of(made), err
	}
	e := fault.New(fault.Syntax, "binding match failed").By("with-syntax").WithText("in", written(p.written))
	if fromLibrary(p.written) {
		return value.Void, e.Plainly("#,@ needs a list, but got %s", show(made.subject))
	}
	return value.Void, e.Plainly("%s does not fit the pattern %s", show(made.subject), show(p.written))
}

func syntaxLiterals(o *occasion, args native.Args) (value.Value, error) {
	var pairs value.ListBuilder
	made := value.Unwrap[match](args[0])
	for _, pair := range made.literals {
		pairs.Add(value.Cons(made.from.object(pair.given), made.from.object(pair.literal)))
	}
	return pairs.List(), o.Charge(len(made.literals))
}

func syntaxFill(o *occasion, args native.Args) (_ value.Value, err error) {
	t := value.Unwrap[caseTemplate](args[0])
	slots := make([]capture, t.slots)
	for i, input := range t.inputs {
		made := value.Unwrap[match](args[1+i])
		if slots[input.to], err = o.adoptCapture(made.slots[input.from], made.from); err != nil {
			return value.Void, err
		}
	}
	node, err := o.filler(t.home).fill(t.template, slots)
	if err != nil {
		return value.Void, err
	}
	return o.object(node), o.x.charge(len(slots))
}

func (o *occasion) adoptCapture(old capture, from *place) (adopted capture, err error) {
	if from == o.place {
		return old, nil
	}
	if old.node != nil {
		adopted.node, err = o.adopt(old.node, from)
	}
	for i := 0; i < old.length() && err == nil; i++ {
		var inner capture
		inner, err = o.adoptCapture(old.at(i), from)
		adopted.nested = append(adopted.nested, inner)
	}
	return adopted, err
}

// badSyntax is the end of a syntax-case that has no clause for its subject.
func badSyntax(o *occasion, args native.Args) (value.Value, error) {
	form, err := o.syntaxOf(args[0], o.Form)
	if err != nil {
		return value.Void, err
	}
	e := o.syntaxError(value.False, "bad syntax", o.object(form), value.False)
	if o.isUse && form == o.Form {
		problem := o.Errorf(form, "%s fits none of the patterns of the macro %s", show(form), o.macro.Name)
		if o.macro.Usage != "" {
			problem = o.Malformed()
		}
		e.Cause = problem
	}
	return value.Void, e
}

// syntaxError makes an exn:fail:syntax in Racket's words, whose Cause is the error as shido reports it.
// The form and the part may be syntax, other data, or #f.
func (o *occasion) syntaxError(who value.Value, message string, form, part value.Value) *fault.Error {
	name := "?"
	if who.Is(value.KindSymbol) {
		name = who.Symbol().String()
	} else if held, isSyntax := value.As[*object](form); isSyntax {
		name = cmp.Or(cmp.Or(held.node.Head(), held.node).Name(), name)
	}
	e := fault.New(fault.Syntax, "%s", message).By(name)
	for i, v := range []value.Value{part, form} {
		label := [...]string{"at", "in"}[i]
		held, isSyntax := value.As[*object](v)
		switch {
		case isSyntax && e.Cause == nil && held.node.Span.InProgram():
			e.Who, e.Cause = racketPlace(held.node)+": "+name, o.Errorf(held.node, "%s: %s", name, message)
			fallthrough
		case isSyntax:
			e = e.WithText(label, written(held.node))
		case v.IsTrue():
			e = e.WithText(label, printer.Sprint(v, printer.Options{Mode: printer.Write}))
		}
	}
	return e
}

func raiseSyntaxError(o *occasion, args native.Args) (value.Value, error) {
	return value.Void, o.syntaxError(args[0], args[1].Text(), args.Or(2, value.False), args.Or(3, value.False))
}
