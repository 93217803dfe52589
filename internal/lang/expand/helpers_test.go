package expand_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// The tests have a small library of their own, so that they don't change with shido's.
var primitives = strings.Fields("+ - * = < > car cdr cons list append null? apply foldl values first nil set-car! remove %secret")

var preludeFiles = fstest.MapFS{
	"sudoku.scm": {Data: []byte("(define (different lst) (merge3 lst))\n(define (merge3 a) (car a))\n(define sudoku1 1)\n")},
	"other.scm": {Data: []byte(`;; Usage: (stream item)
(define-syntax-rule (stream item) (%secret (lambda () item)))
(define-syntax-rule (with name body) (lambda (name) body))
`)},
}

type recordInfo struct{ names []*syntax.Node }

func (r recordInfo) Exports() []*syntax.Node { return r.names }

var macros = []expand.Macro{
	{Name: "record", Usage: "(record name)", Expand: func(u *expand.Use) (*syntax.Node, error) {
		if len(u.Args) != 1 || !u.Args[0].IsIdentifier() {
			return nil, u.Malformed()
		}
		name := u.Args[0]
		predicate := u.NameLike(name, name.Name()+"?")
		info := recordInfo{[]*syntax.Node{u.Anchor(predicate)}}
		return u.Build("(begin (define $1 1) ... $2)", syntax.Nodes{name, predicate}, u.Attach(name, info)), nil
	}},
	{Name: "predicate-of", Expand: func(u *expand.Use) (*syntax.Node, error) {
		if len(u.Args) != 1 || u.Info(u.Args[0]) == nil {
			return nil, u.Malformed()
		}
		return u.Info(u.Args[0]).Exports()[0], nil
	}},
}

func newLibrary(t testing.TB) *expand.Library {
	index, err := prelude.NewIndex(preludeFiles)
	if err != nil {
		t.Fatal(err)
	}
	family := native.Family{}
	for _, name := range primitives {
		family.Primitives = append(family.Primitives, native.Primitive{Signature: name})
	}
	return expand.NewLibrary(expand.Parts{
		Languages: language.All, Prelude: index, NewMachine: engine.Parts().NewMachine,
		Libraries:  fstest.MapFS{"srfi/1.scm": {Data: []byte("(define (remove drop? lst) lst)\n")}},
		Primitives: func(path string) []native.Family { return map[string][]native.Family{"": {family}}[path] },
		Macros:     func(path string) []expand.Macro { return map[string][]expand.Macro{"": macros}[path] },
	})
}

func read(name, text string) (expand.Source, error) {
	file := &source.File{Name: name, Text: text}
	result := expand.Source{Space: core.Space(name), Language: language.Plain}
	header, _, body, found := parser.Header(file)
	if found {
		result.Language = language.All.Named(header)
	} else {
		body = source.Span{File: file, End: len(text)}
	}
	for p := parser.New(body, parser.Options{}); ; {
		form, err := p.Next()
		if errors.Is(err, io.EOF) {
			return result, nil
		} else if err != nil {
			return result, err
		}
		result.Forms = append(result.Forms, form)
	}
}

// A session expands programs, and keeps what came of the last one.
type session struct {
	*expand.Expander
	t      testing.TB
	module *expand.Module
	nodes  []core.Node
	errors []*source.Diagnostic
	notes  []*source.Diagnostic
}

func newSession(t testing.TB, files map[string]string) *session {
	s := &session{t: t}
	s.Expander = expand.New(newLibrary(t), expand.Options{
		Note: func(note *source.Diagnostic) { s.notes = append(s.notes, note) },
		Require: func(_ *source.File, path string) (expand.Source, error) {
			if text, found := files[path]; found {
				return read(path, text)
			}
			return expand.Source{}, fs.ErrNotExist
		},
	})
	return s
}

func (s *session) run(text string) *session {
	s.t.Helper()
	file, err := read("main", text)
	if err != nil {
		s.t.Fatalf("reading %s: %v", text, err)
	}
	if !file.IsModule() {
		s.TopLevel().Declare(file.Forms)
		return s.runIn(s.TopLevel(), file.Forms)
	}
	if s.module, err = s.Module(file); err != nil {
		s.t.Fatal(err)
	}
	s.nodes, s.errors = s.module.Forms, s.module.Errors
	return s
}

func (s *session) runIn(scope *expand.Scope, forms []*syntax.Node) *session {
	s.nodes, s.errors = nil, nil
	for _, form := range forms {
		expanded, err := s.Form(scope, form)
		if err != nil {
			s.t.Fatal(err)
		}
		s.nodes, s.errors = append(s.nodes, expanded.Node), append(s.errors, expanded.Errors...)
	}
	return s
}

// last writes the last form's tree, and fails the test if there were errors.
func (s *session) last() string {
	s.t.Helper()
	if len(s.errors) > 0 {
		s.t.Errorf("unexpected errors:\n%s", report(s.errors))
	}
	return new(treeWriter).node(s.nodes[len(s.nodes)-1])
}

func report(diagnostics []*source.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		line, column := d.Span.Position()
		lines = append(lines, fmt.Sprintf("%d:%d: %s", line, column, d.Message))
		if d.Hint != "" {
			lines = append(lines, "hint: "+d.Hint)
		}
	}
	return strings.Join(lines, "\n")
}

// A treeWriter writes a core tree as Scheme. Locals are numbered as they first
// appear, and a global has its space in front unless that is the top level.
type treeWriter struct{ locals []*core.Var }

func (w *treeWriter) local(v *core.Var) string {
	if !slices.Contains(w.locals, v) {
		w.locals = append(w.locals, v)
	}
	return fmt.Sprint(v.Name, ".", slices.Index(w.locals, v)+1)
}

func writeGlobal(g core.Global) string {
	name := g.Name.String()
	if g.Name != value.Intern(name) {
		name += "'"
	}
	if g.Space == core.TopLevel {
		return name
	}
	return strings.TrimPrefix(string(g.Space), "#%") + ":" + name
}

func (w *treeWriter) node(node core.Node) string {
	var parts []string
	if _, isCall := node.(*core.Call); !isCall {
		parts = []string{strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", node), "*core."))}
	}
	switch n := node.(type) {
	case *core.Const:
		return printer.Sprint(n.Value, printer.Options{Mode: printer.Print, Style: language.Racket.Style})
	case *core.LocalRef:
		return w.local(n.Var)
	case *core.GlobalRef:
		return writeGlobal(n.Global)
	case *core.SetLocal:
		parts = append(parts, w.local(n.Var))
	case *core.SetGlobal:
		parts = append(parts, writeGlobal(n.Global))
	case *core.Define:
		for _, name := range n.Names {
			parts = append(parts, writeGlobal(name.Global))
		}
	case *core.NamedLet:
		parts = append(parts, w.local(n.Name))
	case *core.Lambda:
		var vars []*core.Var
		for _, param := range n.Params {
			vars = append(vars, param.Var)
		}
		parts = append(parts, n.Name.String()+w.variables(vars, n.Rest))
	case *core.Let:
		for _, binding := range n.Bindings {
			parts = append(parts, w.variables(binding.Vars, binding.Rest))
		}
	}
	core.EachChild(node, func(child core.Node) { parts = append(parts, w.node(child)) })
	return "(" + strings.Join(parts, " ") + ")"
}

func (w *treeWriter) variables(vars []*core.Var, rest *core.Var) string {
	var names []string
	for _, v := range vars {
		names = append(names, w.local(v))
	}
	if rest != nil {
		names = append(names, ".", w.local(rest))
	}
	return "[" + strings.Join(names, " ") + "]"
}

type example struct{ program, want string }

func checkTrees(t *testing.T, files map[string]string, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := newSession(t, files).run(e.program).last(); got != e.want {
			t.Errorf("%s\n got %s\nwant %s", e.program, got, e.want)
		}
	}
}

func checkErrors(t *testing.T, files map[string]string, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := report(newSession(t, files).run(e.program).errors); got != e.want {
			t.Errorf("%s\n got %s\nwant %s", e.program, got, e.want)
		}
	}
}
