package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/dialect"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Language finds the dialect named after #lang. It notes a wrong capital, and
// refuses a language that shido lacks.
func (e *Expander) Language(name string, at source.Span) (dialect.Dialect, error) {
	if name == "planet neil/sicp" { // what older courses call it
		return dialect.SICP, nil
	}
	found, known := dialect.Named(strings.ToLower(name))
	if !known || !found.IsModule() {
		problem := source.Errorf(at, "shido does not have the language %s%s", name, because(catalog.WhyNoLibrary(name)))
		problem.Details = []string{"it has racket, racket/base, scheme, scheme/base, r5rs and sicp"}
		problem.Cause = &RefusalError{Name: name}
		return dialect.Plain, problem
	}
	if name == found.String() {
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

// Refusal gives the message for a name that Racket has and shido does not. At
// the top level a name is found unbound only when it is run, so ask then.
func Refusal(name string) (message string, refused bool) {
	if !(catalog.Set{"racket", "r5rs", "sicp", "rackunit", "r7rs"}).Promises(name) {
		return "", false
	}
	return refusalMessage(name), true
}

func refusalMessage(name string) string {
	return "shido does not have Racket's " + name + because(catalog.WhyNoName(name))
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return ": " + reason
}

func refused(at *syntax.Node, name string) *source.Diagnostic {
	return &source.Diagnostic{Span: at.Span, Message: refusalMessage(name), Cause: &RefusalError{Name: name}}
}

// checkImported notes a library name that the module's language lacks in Racket.
func (x *expansion) checkImported(name *syntax.Node, means meaning) error {
	scope := means.scope
	if means.origin != free || scope.interactive || scope.isLibrary() || scope.incomplete || scope.dialect == dialect.Plain {
		return nil
	}
	spelling := name.Name()
	if scope.imports.Exports(spelling) {
		return nil
	}
	problem := source.Errorf(name.Span, "%s is not in #lang %s", spelling, scope.dialect)
	library := catalog.Smallest(spelling)
	switch {
	case spelling == "set-car!" || spelling == "set-cdr!":
		problem.Message += ", whose pairs never change"
		problem.Hint = "use mcons, with " + strings.Replace(spelling, "-", "-m", 1)
	case library == "":
	case scope.dialect == dialect.R5RS || scope.dialect == dialect.SICP:
		problem.Hint = "add (#%require (only " + library + " " + spelling + "))"
	default:
		problem.Hint = "add (require " + library + ")"
	}
	return x.tolerate(spelling, problem)
}

// checkBorrowing notes a sudoku name in a file that is expected to define it.
func (x *expansion) checkBorrowing(name *syntax.Node, scope *Scope) error {
	if scope.interactive && (scope.homework == nil || scope.homework != name.Span.File) {
		return nil
	}
	problem := source.Errorf(name.Span, "%s is not defined in this file: it is shido's own, which Racket does not have", name.Name())
	return x.tolerate(name.Name(), problem)
}

// checkOneArmedIf notes an if with no else in a language where Racket needs one.
func (x *expansion) checkOneArmedIf(u *Use) error {
	scope := x.resolve(u.Form.Items[0]).scope
	if scope.dialect == dialect.Plain || slices.Contains(scope.imports, "r5rs") || slices.Contains(scope.imports, "sicp") {
		return nil
	}
	problem := u.Errorf(u.Form, "this if has no else branch, which #lang %s needs", scope.dialect)
	return x.tolerate("if", problem.WithHint("add one, or write (when %s ...)", show(u.Args[0])))
}

// checkRedefinition notes a second definition of a name.
func (x *expansion) checkRedefinition(name *syntax.Node, first source.Span) error {
	problem := source.Errorf(name.Span, "%s is defined twice, which Racket refuses", show(name))
	problem.Related = []source.Label{{Span: first, Text: "first defined here"}}
	return x.tolerate(fmt.Sprint("definition at ", name.Span.Start), problem)
}
