// Package language describes the languages that a file can be written in. A
// language is only data: its names and forms are those of a library.
package language

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/parser"
)

// A Language says how a file is read, which names it starts with, what it may
// not do, and how its values print. With its other fields left out, it has Racket's rules.
type Language struct {
	Name    string   // after #lang
	Aliases []string // other spellings, such as those of older courses
	Openers []string // a file with no #lang line is in this language if it starts with one of these forms

	// Library is the path of the library that a file starts with. If that exports
	// the macros #%module-begin, #%app or #%reference, they are put round the file's
	// body, each call and each use of a variable.
	Library string
	Extends string // one of the catalog's libraries, whose names a file starts with too

	Read  parser.Options // the reader's switches
	Style printer.Style  // of the whole run, if this is the main file's language
	Quiet bool           // the values of top-level expressions are not printed

	StyledByLang bool // only a #lang line sets up Style: in a (module ...) form, print shows expressions

	FormByForm   bool // a file is no module, and runs at the top level
	ProvidesAll  bool // a module provides whatever it defines
	AllNames     bool // a standard name that Library lacks gets no note
	Late         bool // a name may be defined again, and one that is not defined is an error only when it is reached
	OneArmedIf   bool // if needs no else
	R5RSBinders  bool // parameters are plain names, and the values in a letrec can't use each other
	MutableLists bool // in Racket its lists are of mutable pairs, which Racket's own procedures refuse

	// A level of a course has a Title, as in DrRacket's menu. What it lacks or forbids is refused with the first later level that allows it.
	Title string
	Rules Rules
	Next  *Language

	// Undefined, if set, closes the language: a standard name that Library lacks
	// is not there at all. It words the error for any name that is not.
	Undefined func(name string) string
}

func (l *Language) String() string { return l.Name }

// Listed gives the path under which the catalog lists the language's standard names.
func (l *Language) Listed() string { return cmp.Or(l.Extends, l.Library) }

// InModuleForm gives the language of a file that names l in a (module ...) form, and has no #lang line.
func (l *Language) InModuleForm() *Language {
	if !l.StyledByLang {
		return l
	}
	unstyled := *l
	unstyled.Style.Expressions = true
	return &unstyled
}

// Fold gives names that were typed outside a program, as the language would read them.
func (l *Language) Fold(names ...string) []string {
	if !l.Read.FoldCase {
		return names
	}
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = strings.ToLower(name)
	}
	return folded
}

// A List is some languages.
type List []*Language

// Named finds a language by its name or an alias, or gives nil.
func (all List) Named(name string) *Language {
	for _, l := range all {
		if l.Name == name || slices.Contains(l.Aliases, name) {
			return l
		}
	}
	return nil
}

// Names lists the names that #lang takes.
func (all List) Names() (names []string) {
	for _, l := range all {
		if !l.FormByForm {
			names = append(names, l.Name)
		}
	}
	return names
}
