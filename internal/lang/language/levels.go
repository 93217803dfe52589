package language

import (
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/parser"
)

// Rules are what a level of a course forbids, in forms that later levels have too.
// The zero Rules forbid nothing.
type Rules uint8

// The rules.
const (
	TopLevelTests  Rules = 1 << iota // a test stands outside every function
	Parameters                       // a function has at least one
	Unchanging                       // a structure's fields have no setters, and a let has no name
	NamedFunctions                   // lambda is only for a definition, and a call starts with a name
	FirstOrder                       // a function is only ever called, and a variable never
	TwoOperands                      // + and its kin take at least two
	NoQuotedLists                    // quote is only for a symbol or ()
)

// Forbids reports whether the language has a rule.
func (l *Language) Forbids(rule Rules) bool { return l.Rules&rule != 0 }

// The teaching languages of How to Design Programs. Each is the next with less in it.
var (
	beginning          = level("htdp/bsl", "Beginning Student", abbreviations, NoQuotedLists, printer.Style{Conses: true})
	abbreviations      = level("htdp/bsl+", "Beginning Student with List Abbreviations", intermediate, FirstOrder|TwoOperands, printer.Style{})
	intermediate       = level("htdp/isl", "Intermediate Student", intermediateLambda, NamedFunctions, printer.Style{})
	intermediateLambda = level("htdp/isl+", "Intermediate Student with Lambda", advanced, Parameters|Unchanging, printer.Style{})
	advanced           = level("htdp/asl", "Advanced Student", nil, TopLevelTests, printer.Style{Sharing: true})
)

func level(name, title string, next *Language, rules Rules, style printer.Style) *Language {
	if next != nil {
		rules |= next.Rules
	}
	style.Expressions, style.Constructors, style.Decimals = true, true, true
	return &Language{
		Name: name, Title: title, Library: name, Next: next, Rules: rules, Style: style,
		Read: parser.Options{ExactDecimals: true}, Undefined: notDefined,
	}
}

func notDefined(name string) string { return name + " is not defined" }
