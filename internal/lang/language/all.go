package language

import (
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/parser"
)

// All lists shido's languages.
var All = List{
	Racket,
	{Name: "racket/base", Library: "racket/base", Style: printer.Style{Expressions: true, Places: true}},
	{Name: "scheme", Library: "scheme", Style: printer.Style{Places: true}},
	{Name: "scheme/base", Library: "scheme/base", Style: printer.Style{Places: true}},
	{
		Name: "r5rs", Library: "r5rs", Quiet: true, OneArmedIf: true, R5RSBinders: true, MutableLists: true,
		Read: parser.Options{FoldCase: true}, Style: printer.Style{FoldCase: true, Places: true, OpaquePromises: true},
	},
	{
		Name: "sicp", Aliases: []string{"planet neil/sicp"}, Library: "sicp", OneArmedIf: true, R5RSBinders: true, MutableLists: true,
		Style: printer.Style{Places: true, OpaquePromises: true},
	},
	R7RS,
	beginning, abbreviations, intermediate, intermediateLambda, advanced,
	{Name: "mzscheme", Library: "mzscheme", Extends: "racket/base", Quiet: true, OneArmedIf: true, Style: Racket.Style},
	{Name: "eopl", Aliases: []string{"eopl/eopl"}, Library: "eopl", Quiet: true, StyledByLang: true, Style: printer.Style{Places: true, Datatypes: true}},
	{Name: "plai", Library: "plai", Extends: "racket", ProvidesAll: true, Style: printer.Style{Expressions: true, Places: true, Datatypes: true}},
	Plain,
}

// Racket is the language of #lang racket.
var Racket = &Language{Name: "racket", Library: "racket", Style: printer.Style{Expressions: true, Places: true}}

// R7RS is the language of R7RS's programs and libraries.
var R7RS = &Language{
	Name: "r7rs", Openers: []string{"import", "define-library"}, Library: "r7rs", Quiet: true, AllNames: true, Late: true, OneArmedIf: true,
	Read: parser.Options{R7RS: true}, Style: printer.Style{R7RS: true},
}

// Plain is the language of the REPL, and of a file that names no other.
var Plain = &Language{Name: "plain", Library: "shido/plain", FormByForm: true, AllNames: true, OneArmedIf: true}
