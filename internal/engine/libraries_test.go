package engine_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/library"
)

func folder(texts map[string]string) fstest.MapFS {
	made := fstest.MapFS{}
	for name, text := range texts {
		made[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return made
}

// outputOf runs a program, and gives what it printed, followed by its error and hint.
func outputOf(t *testing.T, config engine.Config, text string) string {
	t.Helper()
	var out strings.Builder
	config.Host.Stdout, config.PrintResults = &out, true
	session := engine.New(config)
	err := session.Do(t.Context(), func() error {
		_, err := session.RunFile(&source.File{Name: "main.rkt", Text: text})
		return err
	})
	if err != nil {
		out.WriteString("error: " + err.Error())
	}
	if problem, ok := err.(*source.Diagnostic); ok && problem.Hint != "" { //nolint:errorlint // a session gives it unwrapped
		out.WriteString("; " + problem.Hint)
	}
	return strings.TrimSpace(out.String())
}

var toyLibraries = map[string]string{
	"toy/shapes.scm": `;;; Shapes
(require (only-in racket/base [list plain-list]))
(struct disc (radius) #:transparent)
;; A disc.
(define (circle radius) (disc (%double radius)))
(define (list . items) (plain-list 'shapes items))
(define-syntax-rule (twice shape) (%pair-up shape))
`,
	"toy/shapes.helpers.scm": ";;; Helpers\n(define (%pair-up shape) (list shape shape))\n",
	"friends/main.scm":       ";;; Friends\n(require (only-in toy/shapes twice))\n(provide twice)\n(define (circle) 'friends)\n",
}

// counted counts the files that are opened.
type counted struct {
	files  fs.FS
	opened *int
}

func (c counted) Open(name string) (fs.File, error) {
	file, err := c.files.Open(name)
	if err == nil {
		*c.opened++
	}
	return file, err
}

func toyParts(libraries fs.FS) expand.Parts {
	parts := engine.Parts()
	standard := parts.Primitives
	parts.Libraries = libraries
	parts.Primitives = func(path string) []native.Family {
		if path != "toy/shapes" {
			return standard(path)
		}
		double := func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Int(2 * args.Int(0)), nil
		}
		return []native.Family{{Primitives: []native.Primitive{{Signature: "(%double n)", Fn: double}, {Signature: "(diameter n)", Fn: double}}}}
	}
	return parts
}

func TestALibraryIsOneFile(t *testing.T) {
	t.Parallel()
	config := engine.Config{Library: library.New(toyParts(folder(toyLibraries)))}
	config.Host.Files = files.ReadOnly(folder(map[string]string{"again.rkt": "#lang racket (require toy/shapes) (provide (all-from-out toy/shapes))"}))
	expectOutputs(t, config, map[string]string{
		"(require toy/shapes) (twice (circle 1))":                                    "(shapes (#(struct:disc 2) #(struct:disc 2)))",
		"#lang racket (require toy/shapes) (match (circle 4) [(disc r) r])":          "8",
		`#lang racket (require "again.rkt") (diameter 2)`:                            "4",
		"#lang racket (require (prefix-in s: toy/shapes) friends) (circle) (s:list)": "'friends\n'(shapes ())",
		"#lang racket (require friends) (twice (list))":                              "'(shapes (() ()))",
		"#lang racket (require toy/shapes) (define (circle) 1) (circle)":             "1",
		"#lang racket (diameter 1)":                                                  "…diameter is not defined; add (require toy/shapes)",
		"#lang racket (require toy/shapes) %double":                                  "…%double is not defined",
		"#lang racket (require toy/shapes) (set! circle 1)":                          "…to have a circle of your own, define it",
		"#lang racket (require toy/shapes friends)":                                  "…(except-in friends circle)",
		"#lang racket (require toy/shapes.helpers)":                                  "…shido does not have the library toy/shapes.helpers",
	})
	entry, _ := config.Library.Describe(core.Global{Space: core.LibrarySpace("toy/shapes"), Name: value.Intern("circle")})
	if entry.Library != "toy/shapes" || entry.Help != "A disc." {
		t.Errorf("circle is described as %+v", entry)
	}
}

func TestALibraryCostsNothingUntilRequired(t *testing.T) {
	t.Parallel()
	opened := 0
	config := engine.Config{Library: library.New(toyParts(counted{folder(toyLibraries), &opened}))}
	if got := outputOf(t, config, "#lang racket (map add1 '(1))"); got != "'(2)" || opened != 0 {
		t.Errorf("got %s, and opened %d files", got, opened)
	}
	if outputOf(t, config, "#lang racket (require friends)"); opened == 0 {
		t.Error("opening files is not counted")
	}
}

// Every library opens, uses only names that exist, and has help with a true example for each of its own.
func TestEveryLibrary(t *testing.T) {
	t.Parallel()
	names := engine.Library()
	if len(names.Syntax.Paths()) == 0 {
		t.Fatal("there are no libraries")
	}
	for _, path := range names.Syntax.Paths() {
		module, err := names.Syntax.Module(path)
		if err != nil {
			t.Fatal(err)
		}
		checkDefinitions(t, module)
		entries, _ := names.EntriesOf(path)
		for _, entry := range entries {
			split := strings.LastIndex(entry.Example, " => ")
			if entry.Help == "" || split < 0 {
				t.Errorf("%s in %s needs help and an example", entry.Name, path)
				continue
			}
			var config engine.Config
			if config.Host.Files, err = files.Writable(files.None(), t.TempDir()); err != nil {
				t.Fatal(err)
			}
			got := outputOf(t, config, "(require "+path+") (write "+entry.Example[:split]+")")
			if want := entry.Example[split+len(" => "):]; got != want {
				t.Errorf("%s in %s: %s, but got %s", entry.Name, path, entry.Example, got)
			}
		}
	}
}

func checkDefinitions(t *testing.T, module *expand.LibraryModule) {
	t.Helper()
	session := engine.New(engine.Config{})
	for _, entry := range module.Index.All() {
		definition, err := module.Definition(entry.Name)
		if err != nil || module.Index.Find(entry.Name).Span() != entry.Span() {
			t.Errorf("%s is faulty, or defined twice: %v", entry.Span(), err)
		}
		if definition == nil {
			continue
		}
		core.Walk(definition, func(node core.Node) bool {
			if ref, ok := node.(*core.GlobalRef); ok {
				_ = session.Do(t.Context(), func() error {
					if v, err := session.Machine().Lookup(ref.Global); err != nil || v.IsAbsent() {
						t.Errorf("%s: %s has no value: %v", ref.Span, ref.Global.Name, err)
					}
					return nil
				})
			}
			return true
		})
	}
}
