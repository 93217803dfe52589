package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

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
