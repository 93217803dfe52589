package step

import (
	"errors"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// A macroUse is a use of one of the library's macros, such as match. What that
// expands to is of no use to a reader, so it is shown as it was written.
type macroUse struct {
	name     string
	forms    []*syntax.Node
	isBody   bool                      // the forms are definitions and expressions
	names    map[source.Span]core.Node // the uses of variables in it
	bound    []string                  // the names that it binds
	assigned map[string]*core.Var      // by a set! in it, which has no place for the name
}

const quasiquote = "quasiquote"

func isSudoku(span source.Span) bool {
	definition := engine.Library().Prelude.Find("checkSudoku")
	return definition != nil && definition.Span().File == span.File
}

// headOf gives the first word of a form's text.
func headOf(span source.Span) string {
	text := span.Text()
	if !span.InProgram() || strings.IndexAny(text, "([{") != 0 {
		return ""
	}
	text = strings.TrimSpace(text[1:])
	return text[:max(strings.IndexAny(text, " \t\r\n()[]{}'`\";"), 0)]
}

// isLibraryForm reports whether a name is a macro of the library's, other than
// the forms that the stepper has rules for.
func (p *program) isLibraryForm(name string) bool {
	switch name {
	case "", "quote", "lambda", "λ", "case-lambda", "define", "define-values", "set!", "if", "cond", "case", "and", "or", "when", "unless",
		"begin", "let", "let*", "letrec", "letrec*", "let-values", "let*-values", "letrec-values", "local", "do":
		return false
	}
	return engine.Library().IsForm(name) && !p.hides(name)
}

// macroUse gives the use that a node was expanded from, or nil.
func (p *program) macroUse(node core.Node) *macroUse {
	let, isLet := node.(*core.Let)
	if at := node.Place(); !at.Span.InProgram() || !at.Generated && !isLet {
		return nil
	}
	use, known := p.uses[node]
	if known {
		return use
	}
	span := node.Place().Span
	// The other nodes that the use made have its span too, but none stands for the whole.
	core.Walk(node, func(inner core.Node) bool {
		isPart := inner.Place().Span == span
		if isPart && node.Place().Generated {
			p.uses[inner] = nil
		}
		return isPart
	})
	switch {
	case buildsTemplate(node) && (strings.Contains(span.Text(), ",") || strings.Contains(span.Text(), "unquote")):
		if span.Start--; span.Start >= 0 && span.Text()[0] == '`' {
			use = p.readUse(quasiquote, span, node)
		}
	case isLet && let.Kind == core.Defines:
		use = p.bodyWithMacro(let)
	case node.Place().Generated && p.isLibraryForm(headOf(span)):
		if use = p.readUse(headOf(span), span, node); use != nil && len(use.forms) > 1 {
			use = nil
		}
	}
	p.uses[node] = use
	return use
}

// buildsTemplate reports whether a node is one of the calls that quasiquote makes.
func buildsTemplate(node core.Node) bool {
	call, isCall := node.(*core.Call)
	if !isCall {
		return false
	}
	name, isName := call.Procedure.(*core.GlobalRef)
	if !isName || name.Global.Space != core.Library || name.At != call.At {
		return false
	}
	switch name.Global.Name.String() {
	case "list", "cons", "append", "list->vector":
		return true
	}
	return false
}

// bodyWithMacro gives a whole body as written, if a macro such as struct makes
// some of its definitions, or several of its forms.
func (p *program) bodyWithMacro(let *core.Let) *macroUse {
	span, name := let.Span, ""
	var previous core.At
	examine := func(at core.At, defines bool) {
		if head := headOf(at.Span); at.Generated && (defines || at == previous) && p.isLibraryForm(head) {
			name = head
		}
		previous = at
	}
	for _, binding := range let.Bindings {
		examine(binding.At, !binding.IsExpression())
	}
	if rest, isBegin := let.Body.(*core.Begin); isBegin {
		for _, form := range rest.Forms {
			examine(form.Place(), false)
		}
	}
	if name == "" {
		return nil
	}
	if last := let.Body.Place().Span; last.File == span.File {
		span.End = max(span.End, last.End)
	}
	use := p.readUse(name, span, let)
	if use != nil {
		use.isBody = len(use.forms) > 1
	}
	return use
}

// readUse reads a use's text again. It gives nil if the text does not tell the
// whole story, as when it stands in the template of one of the user's macros.
func (p *program) readUse(name string, span source.Span, node core.Node) *macroUse {
	use := &macroUse{name: name, names: map[source.Span]core.Node{}, assigned: map[string]*core.Var{}}
	// A step would lack the definition of a local pattern.
	complete := !isMatch(name) || !follows(span, "define-match-expander")
	mayBeTemplate := follows(span, "syntax-rule")
	core.Walk(node, func(inner core.Node) bool {
		at := inner.Place().Span
		if at.InProgram() && !span.Contains(at) {
			// A struct's pattern, or a macro of the user's, brings in code from elsewhere.
			complete = complete && !mayBeTemplate && inner.Place().Generated && at.File == span.File && p.isInScope(inner)
		}
		switch n := inner.(type) {
		case *core.LocalRef, *core.GlobalRef:
			use.names[at] = inner
		case *core.SetLocal:
			use.assigned[n.Var.Name.String()] = n.Var
		}
		for _, variable := range core.Binds(inner) {
			if strings.EqualFold(variable.Span.Text(), variable.Name.String()) {
				use.bound = append(use.bound, variable.Name.String())
			}
		}
		return complete
	})
	reader := parser.New(span, parser.Options{FoldCase: p.session.Context().Dialect.FoldsCase()})
	for complete {
		form, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return use
		}
		use.forms, complete = append(use.forms, form), err == nil
	}
	return nil
}

// follows reports whether a word comes before a span, in the same top-level form.
func follows(span source.Span, word string) bool {
	before := span.File.Text[:span.Start]
	return strings.Contains(before[strings.LastIndex(before, "\n(")+1:], word)
}

// isInScope reports false for a global of another module's.
func (p *program) isInScope(node core.Node) bool {
	name, isGlobal := node.(*core.GlobalRef)
	return !isGlobal || name.Global.Space == core.Library || name.Global.Space == p.session.Scope().Space()
}

func (s *stepper) evaluateMacro(use *macroUse, node core.Node, env *environment) (value.Value, error) {
	if call, isCall := node.(*core.Call); isCall && use.name == quasiquote {
		if calls := callOf(call.Procedure, call.Args...); s.canShow(calls, env) {
			return s.become(node, env, "meaning of quasiquote", calls)
		}
	}
	if effect := effectOf(use.name); effect != "" {
		return value.Void, s.stopAt(node, env, cannotModel(node.Place(), use.name, effect))
	}
	if isMatch(use.name) && !use.isBody {
		return s.evaluateMatch(use, node, env)
	}
	return s.evaluateAtOnce(frame{node, env}, use.name+", in one step", frame{node, env})
}

// evaluateAtOnce has the machine run code in one step, unless that would hide an effect.
func (s *stepper) evaluateAtOnce(shown frame, rule string, code frame) (value.Value, error) {
	search := s.newEffectSearch()
	if search.inNode(code.node, code.env); search.found != nil {
		return value.Void, s.stopAt(shown.node, shown.env, search.found)
	}
	return s.atOnce(shown.node, shown.env, rule, func() (value.Value, error) { return s.runNode(code.node, code.env) })
}
