package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Provenance is where a name gets its meaning. A language's macros ask, to hold a program to its rules.
type Provenance uint8

// The provenances.
const (
	Nowhere    Provenance = iota // or, if forms come one at a time, nowhere yet
	Local                        // a parameter, or an inner definition
	Defined                      // earlier in the module, or anywhere in it once its definitions are known
	Foreseen                     // its definition is still to come
	Required                     // from a file or a library, or from the embedder
	InLanguage                   // one of the language's own names
)

// A Meaning is what a name stands for.
type Meaning struct {
	Provenance
	IsForm bool
	Info   Info
}

// Meaning tells what an identifier stands for here.
func (u *Use) Meaning(name *syntax.Node) Meaning {
	means := u.x.resolve(name)
	found := Meaning{Provenance: Required, IsForm: means.syntax != nil, Info: means.info}
	switch {
	case means.local != nil:
		found.Provenance = Local
	case means.origin == foreseen:
		found.Provenance = Foreseen
	case means.origin == defined && means.at.Known():
		found.Provenance = Defined
	case means.origin == imported && !means.at.Known():
		found.Provenance = InLanguage
	case means.origin == free && !u.x.offers(means.scope, name.Name()):
		found.Provenance = Nowhere
	}
	return found
}

// Language gives the language of the code that is being expanded.
func (u *Use) Language() *language.Language { return u.x.scope.language }

// LanguageHas reports whether a language's library exports a name.
func (u *Use) LanguageHas(l *language.Language, name string) bool {
	module, _ := u.x.library.Module(l.Library) // one that is faulty has no names
	if module == nil {
		return false
	}
	_, found := module.exports[value.Intern(name)]
	return found
}

// IsInteractive reports whether forms come one at a time, as at the REPL.
func (u *Use) IsInteractive() bool { return u.x.scope.interactive }

// IsOutermost reports whether the use is inside no other form but a begin.
func (u *Use) IsOutermost() bool { return u.x.frames == 0 && u.x.within == nil }

// Around gives the form that the use is a part of, or nil if there is none. It
// reports whether a library's macro made that form.
func (u *Use) Around() (form *syntax.Node, isLibrarys bool) {
	return u.x.within, u.x.within != nil && fromLibrary(u.x.within)
}

// Wrapped gives the form that #%app has been put round. As that macro's result, it is a plain call.
func (u *Use) Wrapped() *syntax.Node { return u.x.wrapped }

// As makes the use into one of another form, as if that had been written in its
// place. So a macro that only checks a form leaves no trace in the tree.
func (u *Use) As(name string, args ...*syntax.Node) *syntax.Node {
	form := u.List(append(syntax.Nodes{u.Name(name)}, args...)...)
	form.Mark = u.Form.Mark
	return form
}
