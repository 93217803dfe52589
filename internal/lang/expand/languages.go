package expand

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
)

// LanguageOf finds the language of a file, by its header or else its first form.
func (e *Expander) LanguageOf(file *source.File) (*language.Language, error) {
	name, at, body, hasHeader := token.Header(file)
	if hasHeader {
		return e.Language(name, at)
	}
	if scanner := token.NewScanner(body); scanner.NextCode().Kind == token.Open {
		opener := scanner.NextCode().Text()
		for _, candidate := range e.library.parts.Languages {
			if slices.Contains(candidate.Openers, opener) {
				return candidate, nil
			}
		}
	}
	return language.Plain, nil
}

// Language finds the language named after #lang. It notes a wrong capital, and
// refuses a language that shido lacks.
func (e *Expander) Language(name string, at source.Span) (*language.Language, error) {
	all := e.library.parts.Languages
	found := all.Named(strings.ToLower(name))
	if found == nil || found.FormByForm {
		problem := source.Errorf(at, "shido does not have the language %s%s", name, because(catalog.WhyNoLibrary(name)))
		problem.Details = []string{"it has " + english.Series(all.Names(), "and")}
		problem.Cause = &RefusalError{Name: name}
		return language.Plain, problem
	}
	if name == strings.ToLower(name) {
		return found, nil
	}
	problem := source.Errorf(at, "Racket has no language %s, since capitals matter", name).WithHint("write #lang %s", found)
	if e.Options.Strict {
		return found, problem
	}
	problem.Severity = source.Note
	e.note(noteKey{at.File, "#lang"}, problem)
	return found, nil
}

// Interactions gives a scope for forms that are typed in a language, with no file.
func (e *Expander) Interactions(l *language.Language) *Scope {
	module := &Module{Space: "interactions", Language: l}
	if _, err := e.moduleScope(module); err != nil {
		return e.top
	}
	return e.Inside(module)
}

// Language gives the language of the code in the scope.
func (s *Scope) Language() *language.Language { return s.language }

// LanguageNames gives, sorted, the names that the scope's language adds to the standard
// ones, and reports whether it is closed: then they stand in their place.
func (s *Scope) LanguageNames() (names []string, isClosed bool) {
	if s.base == nil {
		return nil, false
	}
	for _, name := range s.base.Exports() {
		if !prelude.IsPrivate(strings.TrimPrefix(name.String(), "#")) {
			names = append(names, name.String())
		}
	}
	return names, s.language.Undefined != nil
}

// fromLanguage gives what a name means in the scope's language, if that is not
// the standard meaning. A library that was required comes before the language.
func (s *Scope) fromLanguage(name value.Symbol) (bound binding, found bool) {
	if s.base == nil {
		return bound, false
	}
	bound, found = s.base.exports[name]
	bound.origin, bound.at = imported, source.Span{}
	return bound, found && !s.imports.Exports(name.String())
}

// lists reports whether, in Racket, the scope's language or a library that it requires has a name.
func (s *Scope) lists(name string) bool {
	return catalog.Set{s.language.Listed()}.Exports(name) || s.imports.Exports(name)
}

// sees reports whether a program in the scope may use a standard name, if there is one.
func (s *Scope) sees(name string) bool {
	return !prelude.IsPrivate(name) && (s.language.Undefined == nil || s.lists(name))
}

// implicit gives the use of a macro, such as #%app, that the language puts round
// the parts of a form that the user wrote. It gives nil if there is no such macro.
func (x *expansion) implicit(macro string, form *syntax.Node, parts ...*syntax.Node) *syntax.Node {
	if x.scope.base == nil || !x.scope.base.implicit[macro] || fromLibrary(form) || x.isForeign(form) || form == x.wrapped || x.scope.imports.Exports(macro) {
		return nil
	}
	name := &syntax.Node{Span: form.Span, Value: value.Intern(macro).Value()}
	return &syntax.Node{Kind: syntax.List, Span: form.Span, Mark: form.Mark, Items: append([]*syntax.Node{name}, parts...)}
}

// isForeign reports whether a macro from a module in another language made a form.
func (x *expansion) isForeign(form *syntax.Node) bool {
	m, marked := form.Mark.(*mark)
	return marked && m.home.scope != nil && m.home.scope.language != x.scope.language
}

// implicitExpression expands what implicit gave for a form, in which the form stands for itself.
func (x *expansion) implicitExpression(use, form *syntax.Node) core.Node {
	outer := x.wrapped
	x.wrapped = form
	defer func() { x.wrapped = outer }()
	return x.expression(use)
}
