package lexer

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/token"
)

// object gives the value of something that DrRacket saved among the text.
func (l *Lexer) object(t token.Token, object source.Object) value.Value {
	if native.Pictures != nil {
		if picture, ok := native.Pictures.Pasted(object); ok {
			return picture
		}
	}
	if l.options.Note != nil {
		warning := source.Errorf(t.Span, "shido cannot use %s, and reads it as a value with nothing in it", object.Noun)
		warning.Severity = source.Warning
		l.options.Note(warning)
	}
	return value.Of(&unusable{noun: object.Noun})
}

// An unusable stands for an object, so that only the code that looks into it fails.
type unusable struct {
	value.Header
	noun string
}

// TypeName implements value.Object.
func (u *unusable) TypeName() string {
	_, name, _ := strings.Cut(u.noun, " ") // without its article
	return name
}

// Weigh implements value.Object.
func (u *unusable) Weigh(*value.Census) {}
