package trace

import (
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// An author is who wrote a procedure, as far as a reader of the program knows.
type author uint8

const (
	nobody  author = iota // a macro made it up, or it is inside the library
	user                  // the lesson's functions too
	library               // one of its public procedures
)

type authors struct {
	lesson []source.Span
	known  map[*core.Lambda]author
}

func newAuthors() *authors {
	a := &authors{known: map[*core.Lambda]author{}}
	for _, d := range lessonDefinitions() {
		a.lesson = append(a.lesson, d.Span())
	}
	return a
}

// lessonDefinitions gives the lesson's public definitions. Callers share the slice.
var lessonDefinitions = sync.OnceValue(func() []prelude.Definition {
	return slices.DeleteFunc(slices.Clone(engine.Library().Prelude.All()), func(d prelude.Definition) bool {
		return !d.IsLesson() || prelude.IsPrivate(d.Name)
	})
})

// of gives the author of what is called. The library counts only where the user wrote the call.
func (a *authors) of(call *inspect.Call) author {
	who, found := a.known[call.Lambda]
	if !found {
		who = a.wrote(call.Lambda, call.Procedure.Procedure().Name())
		if len(a.known) < maxFrames { // eval can make new procedures without end
			a.known[call.Lambda] = who
		}
	}
	if who == library && (call.Site == nil || call.Site.Place().Generated || !a.isUsers(call.Site.Place().Span)) {
		return nobody
	}
	return who
}

func (a *authors) wrote(lambda *core.Lambda, name string) author {
	if a.isUsers(lambda.Span) {
		if lambda.Generated && !isDefinedBy(lambda.Span, name) {
			return nobody
		}
		return user
	}
	d := engine.Library().Prelude.Find(name)
	if d == nil || prelude.IsPrivate(name) || !d.Span().Contains(lambda.Span) {
		return nobody
	}
	return library
}

func (a *authors) isUsers(span source.Span) bool {
	return span.InProgram() || slices.ContainsFunc(a.lesson, func(d source.Span) bool { return d.Contains(span) })
}

// isDefinedBy reports whether a form such as define/match, or a macro of the user's, made a function with a name.
func isDefinedBy(form source.Span, name string) bool {
	head, _, _ := strings.Cut(form.Text(), " ")
	return name != "" && (strings.HasPrefix(head, "(define") || strings.Contains(head, "lambda"))
}

const maxLambda = 32 // columns

// procedureName gives a procedure's name, or for one that has none, the start of its text.
func procedureName(v value.Value) string {
	procedure := v.Procedure()
	var span source.Span
	var lambda *core.Lambda
	if written, ok := procedure.(inspect.Written); ok {
		span = written.Source().Place().Span
		lambda, _ = written.Source().(*core.Lambda)
	}
	switch name := procedure.Name(); {
	case name != "" && (span.InProgram() || !prelude.IsPrivate(name)):
		return term.Safe(name)
	case lambda != nil && span.InProgram() && strings.HasPrefix(span.Text(), "(define"):
		return shortened(curried(lambda), maxLambda)
	case span.InProgram():
		return shortened(term.OneLine(span.Text()), maxLambda)
	}
	return "#<procedure>"
}

// curried writes the inner function of (define ((f a) b) ...), which has no text of its own.
func curried(lambda *core.Lambda) string {
	var names []string
	for _, param := range lambda.Params {
		names = append(names, param.Var.Name.String())
	}
	if lambda.Rest != nil {
		names = append(names, ".", lambda.Rest.Name.String())
	}
	return term.Safe("(lambda (" + strings.Join(names, " ") + ") …)")
}

// shortened cuts a text at a space, so that it ends with whole words and closes its brackets.
func shortened(text string, columns int) string {
	cut := term.Cut(text, columns)
	if cut == text || !strings.HasSuffix(text, ")") {
		return cut
	}
	for end := strings.LastIndexByte(cut, ' '); end > 0; end = strings.LastIndexByte(cut[:end], ' ') {
		open := strings.Count(cut[:end], "(") - strings.Count(cut[:end], ")")
		if closed := cut[:end] + " …" + strings.Repeat(")", max(open, 1)); term.Width(closed) <= columns {
			return closed
		}
	}
	return cut
}
