package repl

import (
	"fmt"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// atTopLevel gives what stands for a form of a pasted module, where there is no module.
func atTopLevel(form *syntax.Node) []*syntax.Node {
	switch head := headName(form); {
	case head == "provide":
		return nil
	case head == "module+" && len(form.Items) > 1 && form.Items[1].Name() == "main":
		return form.Items[2:]
	case head == "module+":
		return nil
	}
	return []*syntax.Node{form}
}

// formsAhead gives the forms that have arrived and are still to be evaluated. Those
// of a pasted file may define a name that its earlier lines use.
func (r *REPL) formsAhead() (forms []*syntax.Node) {
	const farthest = 256 << 10
	r.input.foreseen = true
	ahead := r.newParser(r.input.peek(min(len(r.input.rest()), farthest)))
	for {
		form, err := ahead.Next()
		if err != nil {
			return forms
		}
		forms = append(forms, form)
	}
}

// beginFile answers a #lang line. The forms after it are evaluated one by one, as all
// others are, but a module's macros and structs may be used above their definitions.
func (r *REPL) beginFile(name string, at source.Span) error {
	pasted, err := r.session.Expander().Language(name, at)
	if err != nil {
		return err
	}
	r.pasted = pasted
	r.printAs(pasted)
	forms := r.formsAhead()
	r.session.Scope().Declare(notUsedEarlier(forms))
	for _, form := range forms {
		switch headName(form) {
		case "define-syntax", "define-syntax-rule", "struct", "define-struct":
			// A fault in the form is reported when its turn comes.
			if _, err := r.session.Expander().Form(r.session.Scope(), form); engine.IsStop(err) {
				return err
			}
		}
	}
	return nil
}

// printAs makes values print with a quote or without, as a file in the language would print them.
func (r *REPL) printAs(pasted *language.Language) {
	c := r.session.Context()
	if c.Style.Expressions == pasted.Style.Expressions {
		return
	}
	example := "(1 2)"
	if c.Style = language.Plain.Style; pasted.Style.Expressions {
		c.Style, example = pasted.Style, "'(1 2)"
	}
	if r.screen != nil {
		fmt.Fprintln(r.out, r.styled(term.Faint, fmt.Sprintf("; lists now print as %s, as in #lang %s", example, pasted)))
	}
}

// notUsedEarlier gives the definitions of those names that no form above them needs at
// once. Any other name keeps its old meaning until its turn, as if it had been typed.
func notUsedEarlier(forms []*syntax.Node) (definitions []*syntax.Node) {
	used := map[string]bool{}
	for _, form := range forms {
		name := form.DefinedName()
		if name == "" {
			addNames(used, form)
			continue
		}
		if form.Items[1].IsIdentifier() && headName(form.Items[2]) != "lambda" {
			addNames(used, form.Items[2])
		}
		if !used[name] {
			definitions = append(definitions, form)
		}
	}
	return definitions
}

func addNames(names map[string]bool, form *syntax.Node) {
	if form.IsIdentifier() {
		names[form.Name()] = true
	}
	for _, item := range form.Items {
		addNames(names, item)
	}
}
