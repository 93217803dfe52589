package shape

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/layout"
)

// Printed gives the way in which pretty-print breaks a form. It is Racket's, which
// knows fewer forms than DrRacket does and indents them differently.
func Printed(name string, isNamed bool) (form layout.Form) {
	switch name {
	case "cond":
		return layout.Form{ClauseBody: true}
	case "and", "or", "require", "provide", "import", "export":
		form.Beside, form.Aligned = 1, math.MaxInt32-1
		return form
	case "begin":
	case "case":
		form.Beside, form.ClauseBody = 1, true
	case "let", "let*", "letrec", "let-values", "let*-values", "letrec-values", "let-syntax", "letrec-syntax":
		if form.Beside, form.Clauses = 1, 1; isNamed {
			form.Beside, form.Clauses = 2, 2
		}
	case "if", "set!":
		form.Beside = 1
	case "define", "define-syntax", "lambda", "λ", "when", "unless", "class", "syntax-rules":
		form.Beside, form.Clauses = 1, 1
	case "module", "syntax-case":
		form.Beside = 2
	case "do":
		form.Beside, form.Aligned, form.Clauses = 1, 1, 2
	default:
		return form
	}
	form.Indent = 1
	return form
}
