package macros_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/builtins"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/macros"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/parser"
	sources "github.com/shido-scheme/shido/prelude"
)

func newLibrary() *expand.Library {
	// The machine's own primitives, which are not in builtins.
	var controls native.Family
	for name := range strings.FieldsSeq("values apply dynamic-wind %try %parameterize") {
		controls.Primitives = append(controls.Primitives, native.Primitive{Signature: name})
	}
	return expand.NewLibrary(expand.Parts{
		Prelude: prelude.Load(), Libraries: sources.Libraries(), Macros: macros.Library,
		Primitives: func(path string) []native.Family {
			if path != "" {
				return builtins.Library(path)
			}
			return append(builtins.Families(), controls)
		},
	})
}

// expandText expands the forms at a new top level, and gives the last.
func expandText(t testing.TB, library *expand.Library, text string) (last expand.Form) {
	t.Helper()
	expander := expand.New(library, expand.Options{})
	forms := parser.New(source.Span{File: &source.File{Name: "test", Text: text}, End: len(text)}, parser.Options{})
	for {
		form, err := forms.Next()
		if err != nil {
			return last
		}
		if last, err = expander.Form(expander.TopLevel(), form); err != nil {
			t.Fatal(err)
		}
	}
}

const point = "(struct point (x y)) "

// Each mistake has the text that its error must mark, and part of its message.
var mistakes = []struct{ program, marked, message string }{
	{"(struct point x y)", "x", "the fields' names in brackets"},
	{"(struct (point) (x))", "(point)", "a name for the struct"},
	{"(struct point (x x))", "x", "two fields named x"},
	{"(struct point (x #:transparent))", "#:transparent", "a field's name"},
	{"(struct point (x) #:visible)", "#:visible", "an option such as #:transparent"},
	{"(struct point (x) #:guard)", "#:guard", "needs something after it"},
	{"(struct point (x) #:methods gen:dict [])", "gen:dict", "shido does not have #:methods gen:dict"},
	{"(struct point shape (x))", "shape", "a struct that is already defined"},
	{point + "(struct-copy point p [z 1])", "z", "one of the fields of point (x y)"},
	{"(define-record-type point (make-point z) point? (x point-x))", "z", "one of the fields of point (x)"},
	{"(define-record-type point (make-point x) point? x)", "x", "(field accessor)"},
	{"(match 1 [a])", "[a]", "a pattern and then a body"},
	{"(match 1 [(a b) 1])", "(a b)", "a pattern that starts with list"},
	{"(match 1 [() 1])", "()", "a pattern"},
	{"(match 1 [(cons a) 1])", "(cons a)", "needs two parts"},
	{"(match 1 [(list ...) 1])", "...", "must follow a pattern"},
	{"(match 1 [(or a b) 1])", "b", "only some bind a"},
	{"(match 1 [a #:when (odd? a)])", "(odd? a)", "needs a body"},
	{point + "(match 1 [(point x) 1])", "(point x)", "point has 2 fields (x y), but this pattern has 1"},
	{"(match* (1 2) [(a) 1])", "(a)", "a list of 2 patterns"},
	{"(for (i 10) i)", "(i 10)", "a list of clauses"},
	{"(for ([i 1 10]) i)", "[i 1 10]", "[name sequence]"},
	{"(for ([i 10] #:if (odd? i)) i)", "#:if", "#:when, #:unless"},
	{"(for ([i 10] #:when) i)", "#:when", "needs an expression"},
	{"(for/list ([i 10]) #:when (odd? i) i)", "#:when", "an expression, #:break or #:final"},
	{"(for/fold (sum 0) ([i 10]) i)", "sum", "[name initial]"},
	{"(with-handlers (exn? values) 1)", "exn?", "[predicate handler]"},
	{"(guard e 1)", "e", "(name clause ...)"},
	{"(check-equal? 1)", "(check-equal? 1)", "check-equal?"},
}

func TestMistakesAreMarked(t *testing.T) {
	library := newLibrary()
	for _, mistake := range mistakes {
		errors := expandText(t, library, mistake.program).Errors
		if len(errors) != 1 {
			t.Errorf("%s: got %d errors, want 1", mistake.program, len(errors))
		} else if got := errors[0]; got.Span.Text() != mistake.marked || !strings.Contains(got.Message, mistake.message) {
			t.Errorf("%s: got %q at %q, want %q at %q", mistake.program, got.Message, got.Span.Text(), mistake.message, mistake.marked)
		}
	}
}

// measure counts the nodes of a program's last form, and the lambdas that are not a named let's.
func measure(t *testing.T, library *expand.Library, program string) (nodes, closures int) {
	t.Helper()
	form := expandText(t, library, program)
	if len(form.Errors) > 0 {
		t.Fatalf("%s: %v", program, form.Errors[0])
	}
	core.Walk(form.Node, func(node core.Node) bool {
		switch node.(type) {
		case *core.Lambda:
			closures++
		case *core.NamedLet:
			closures--
		}
		nodes++
		return true
	})
	return nodes, closures
}

func TestCodeGrowsInStepAndMakesNoClosures(t *testing.T) {
	library := newLibrary()
	repeatable := map[string]string{
		"(match v %s)":                  "[(list (or (box a) (cons a _)) b ... c) #:when b c]",
		"(match v [(list %s) 1] [_ 2])": "(or (list 1 _) (vector _ ...) (point 1 2)) (list _ ... 1) ...",
		"(for*/list (%s) 1)":            "[a v] #:when a [b (in-list a)] #:break b",
		"(for/fold ([n 0]) (%s) n)":     "[a v] [b (in-range a)] #:unless b",
	}
	for frame, part := range repeatable {
		small, _ := measure(t, library, point+fmt.Sprintf(frame, strings.Repeat(part+" ", 10)))
		large, closures := measure(t, library, point+fmt.Sprintf(frame, strings.Repeat(part+" ", 20)))
		if large > small*21/10 || closures != 0 {
			t.Errorf("%s: %d nodes grew to %d, with %d closures", frame, small, large, closures)
		}
	}
}

// FuzzMacros looks for a use that makes a macro panic.
func FuzzMacros(f *testing.F) {
	library := newLibrary()
	for _, mistake := range mistakes {
		f.Add(mistake.program)
	}
	for _, macro := range macros.All() {
		example, _, _ := strings.Cut(macro.Example, " => ")
		f.Add(example)
	}
	f.Fuzz(func(t *testing.T, program string) { expandText(t, library, program) })
}
