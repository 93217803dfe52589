package expand

import (
	"cmp"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Macro is a library macro written in Go. A Name that starts with % is hidden from users.
type Macro struct {
	Name    string
	Title   string // its heading in the reference, if that is not Forms
	Usage   string // (NAME part ...)
	Help    string
	Example string // EXPRESSION => RESULT
	// Expand gives the form to put in the use's place: an expression, a
	// definition or a begin of them.
	Expand func(u *Use) (*syntax.Node, error)
	// Alone lets the name also be used outside brackets; Use.Form is then the identifier.
	Alone bool
}

// A transformer is what the name of a core form or of a macro is bound to.
type transformer struct {
	*Macro
	core        *coreForm // nil for a macro
	rules       *ruleSet  // nil unless it was made by define-syntax or its kin
	isParameter bool
	procedure   *procedure // nil unless it runs code
	home        *Scope     // of the library that has it, if it is written in Go
}

// A Use is one use of a Macro. The nodes that it makes have the span of the whole use.
type Use struct {
	Form *syntax.Node   // the whole use, which has no dot
	Args []*syntax.Node // what follows the macro's name

	x          *expansion
	macro      *transformer
	mark       *mark
	marks      map[syntax.Mark]*mark // for nodes that were marked already in the template
	keepsMarks bool                  // what it fills in is already at home
	failure    error                 // from a method that cannot return one
}

func (x *expansion) use(form *syntax.Node, head meaning) (*Use, error) {
	u := &Use{Form: form, x: x, macro: head.syntax}
	name := form
	if form.Kind == syntax.List {
		name, u.Args = form.Items[0], form.Items[1:]
	}
	x.mention(name, Reads, head.binding)
	if u.macro.rules == nil {
		if form.Tail != nil {
			return nil, u.withUsage(u.Errorf(form, "%s can't have a dot in it", u.macro.Name))
		}
		x.fuel -= len(u.Args) // for checking them, even if none is then expanded
	}
	if x.Options.OnForm != nil && head.global.Space.IsLibrary() && !fromLibrary(name) {
		x.Options.OnForm(value.Intern(u.macro.Name), form.Span)
	}
	return u, x.checkImported(name, head)
}

func (u *Use) expand() (*syntax.Node, error) {
	x := u.x
	if x.culprit == nil || (u.Form.Mark == nil && u.macro.rules != nil) {
		x.culprit = u.Form
	}
	if err := x.charge(2 * nodeCost); err != nil {
		return nil, err
	}
	u.mark = &mark{macro: u.macro.Name, home: environment{scope: cmp.Or(u.macro.home, x.library.scope)}, use: useBehind(u.Form), from: u.remember(), phase: x.phase}
	result, err := u.macro.Expand(u)
	if u.failure != nil {
		return nil, u.failure
	}
	u.became(result)
	return result, err
}

// goHome makes the use that of a macro which was defined in Scheme, at home.
func (u *Use) goHome(home environment) {
	u.mark.home = home
	if isUsers := home.scope == nil || !home.scope.isLibrary(); isUsers && u.mark.use == nil {
		u.mark.use = &source.Label{Span: u.Form.Span, Text: "in this use of the macro " + u.macro.Name}
	}
}

// asMacro lets the use of a core form make nodes.
func (u *Use) asMacro() *Use {
	u.mark = &mark{macro: u.macro.Name, home: environment{scope: u.x.library.scope}, use: useBehind(u.Form), phase: u.x.phase}
	return u
}

// made gives a node the place and the mark of this use.
func (u *Use) made(node syntax.Node) *syntax.Node {
	u.x.fuel -= nodeCost + len(node.Items)
	node.Span, node.Mark = u.Form.Span, u.mark
	return &node
}

// Name makes an identifier that means the library's binding, private ones too,
// unless this same use binds it.
func (u *Use) Name(name string) *syntax.Node {
	return u.made(syntax.Node{Value: value.Intern(name).Value()})
}

// Fresh makes an identifier that differs from every other.
func (u *Use) Fresh(name string) *syntax.Node {
	fresh, own := u.Name(name), *u.mark
	fresh.Mark = &own
	return fresh
}

// NameLike makes an identifier as if it had been written where model was, as
// point-x is for point.
func (u *Use) NameLike(model *syntax.Node, name string) *syntax.Node {
	like := u.Name(name)
	like.Span, like.Mark = model.Span, model.Mark
	u.x.fuel -= len(name) / bytesPerUnit
	return like
}

// List makes a list.
func (u *Use) List(items ...*syntax.Node) *syntax.Node {
	return u.made(syntax.Node{Kind: syntax.List, Items: items})
}

// Literal makes an expression that gives v, which may be any value that programs cannot change.
func (u *Use) Literal(v value.Value) *syntax.Node {
	atom := u.made(syntax.Node{Value: v})
	if atom.IsIdentifier() || atom.IsKeyword() {
		return u.List(u.Name("quote"), atom)
	}
	return atom
}

// Is reports whether node is an identifier that means the library's name:
// nothing of the user's hides it. The library need not define the name.
func (u *Use) Is(node *syntax.Node, name string) bool { return u.x.is(node, name) }

// LibraryName gives the name for which Is holds, or "".
func (u *Use) LibraryName(node *syntax.Node) string { return u.x.libraryName(node) }

// Has reports whether the library defines a name.
func (u *Use) Has(name string) bool { return u.x.library.has(name) }

// Charge counts n nodes of work against the expansion's budget. Making nodes is
// charged already, but a function that walks the user's forms must charge for
// each, and return the error.
func (u *Use) Charge(n int) error { return u.x.charge(n * nodeCost) }

// Errorf makes a syntax error at a part of the use. Chain WithHint to it.
func (u *Use) Errorf(at *syntax.Node, format string, args ...any) *source.Diagnostic {
	problem := source.Errorf(at.Span, format, args...)
	problem.Cause = &MalformedError{Name: u.macro.Name, Form: u.Form}
	return problem
}

// Expected makes the error "NAME needs WHAT here, but found ...", with the macro's usage under it.
func (u *Use) Expected(at *syntax.Node, what string) *source.Diagnostic {
	written := u.asWritten()
	problem := u.Errorf(at, "%s needs %s here, but found %s", written.Name, what, describe(at))
	problem.Details = written.usageLines()
	return problem
}

// asWritten gives the form that the user wrote, if this one is what a library macro made of it.
func (u *Use) asWritten() *transformer {
	if fromLibrary(u.Form) && !prelude.IsPrivate(u.Form.Mark.Macro()) {
		return cmp.Or(u.x.library.transformer(u.Form.Mark.Macro()), u.macro)
	}
	return u.macro
}

// Malformed makes the error for a use with missing or extra parts, which shows the macro's usage.
func (u *Use) Malformed() *source.Diagnostic {
	return u.withUsage(u.Errorf(u.Form, "this %s has a part missing, extra or out of place", u.macro.Name))
}

// wrongCount is Malformed with the parts named.
func (u *Use) wrongCount(parts string) *source.Diagnostic {
	return u.withUsage(u.Errorf(u.Form, "%s takes %s, but this one has %s", u.macro.Name, parts, english.CountOrNo(len(u.Args), "part")))
}

func (u *Use) withUsage(problem *source.Diagnostic) *source.Diagnostic {
	problem.Details = append(problem.Details, u.macro.usageLines()...)
	return problem
}

func (t *transformer) usageLines() (lines []string) {
	for line := range strings.Lines(t.Usage) {
		lines = append(lines, "usage: "+strings.TrimSpace(line))
	}
	return lines
}

// WithExpansion calls visit with what one of the user's macros makes of a form.
// It reports false if the form is no use of such a macro.
func (u *Use) WithExpansion(form *syntax.Node, visit func(*syntax.Node) error) (isMacro bool, err error) {
	head := u.x.resolve(form.Head())
	if head.syntax == nil || head.syntax.rules == nil {
		return false, nil
	}
	if err := u.x.descend(); err != nil {
		return true, err
	}
	defer u.x.ascend()
	inner, err := u.x.use(form, head)
	if err == nil {
		form, err = inner.expand()
	}
	if err != nil {
		return true, err
	}
	return true, visit(form)
}
