package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// levelMacros are the forms of the teaching languages. Most check a use against
// the level's rules, and then become the standard form. They have private names
// so that htdp/asl itself is written with the standard ones.
func levelMacros() []expand.Macro {
	return titled("Forms", slices.Concat(levelCalls(), levelDefinitions(), levelBinders(), levelChoices(), signatureMacros(), templateMacros()))
}

// laterLevel makes the error for something that only a later level has, or gives nil if none does.
func laterLevel(u *expand.Use, at *syntax.Node, what string, has func(*language.Language) bool) *source.Diagnostic {
	for later := u.Language().Next; later != nil; later = later.Next {
		if has(later) {
			return source.Errorf(at.Span, "%s is not in %s: it comes with %s", what, u.Language().Title, later.Title).
				WithHint("if your course has reached that level, choose it in DrRacket or write #lang %s", later)
		}
	}
	return nil
}

// forbidden is laterLevel for a rule. It gives nil if this level lacks the rule.
func forbidden(u *expand.Use, rule language.Rules, at *syntax.Node, what string) error {
	if !u.Language().Forbids(rule) {
		return nil
	}
	return laterLevel(u, at, what, func(later *language.Language) bool { return !later.Forbids(rule) })
}

// isLevels reports whether a form is a use of one of the level's own forms with these names.
func isLevels(u *expand.Use, form *syntax.Node, names ...string) bool {
	head := form.Head()
	return head != nil && slices.Contains(names, head.Name()) && u.Meaning(head).IsForm
}

// needsParts checks that a use has so many parts, which are described.
func needsParts(u *expand.Use, count int, parts string) error {
	if len(u.Args) == count {
		return nil
	}
	problem := u.Malformed()
	problem.Message = u.Remembered().Macro + " takes " + parts + ", but this one has " + english.CountOrNo(len(u.Args), "part")
	return problem
}

// needsVariables checks the names that a form binds. The level's forms keep their meanings.
func needsVariables(u *expand.Use, names ...*syntax.Node) error {
	for _, name := range names {
		if !name.IsIdentifier() {
			return u.Expected(name, "a name")
		}
		if means := u.Meaning(name); means.IsForm && means.Provenance == expand.InLanguage && slices.Contains(keywords, name.Name()) {
			return u.Errorf(name, "%s is a keyword of %s, so it can't name a variable", name.Name(), u.Language().Title)
		}
	}
	return nil
}

var keywords = []string{"define", "define-struct", "lambda", "cond", "else", "if", "and", "or", "quote"}

// templateMacros are the dots that stand for what is still to write. Their parts are not looked at.
func templateMacros() (macros []expand.Macro) {
	for dots := ".."; len(dots) <= len("......"); dots += "." {
		macros = append(macros, expand.Macro{
			Name: "%" + dots, Usage: "(" + dots + " part ...)", Alone: true, Expand: expandTemplate,
			Help:    "Stands in a template for what is still to write, alone or with parts. Reaching it is an error.",
			Example: "(if #true 1 " + dots + ") => 1",
		})
	}
	return macros
}

func expandTemplate(u *expand.Use) (*syntax.Node, error) {
	return call(u, "%unfinished", quotedName(u, u.Remembered().Macro)), nil
}
