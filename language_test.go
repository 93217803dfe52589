package shido_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// hangGuard only turns a hang into a failure. It is far above any test's time.
const hangGuard = 2 * time.Minute

// notPrograms holds modules that programs require, work for shido grade to mark,
// and programs that need a host of their own: the rules of a service, and games.
var notPrograms = []string{"support", "assignment", "trees", "service", "worlds"}

// TestRecordedOutput runs every program in a scratch folder, and compares what
// it prints with the .out file beside it.
func TestRecordedOutput(t *testing.T) {
	for _, folder := range []string{"testdata/cases", "testdata/language", "examples"} {
		for _, path := range programsIn(t, folder) {
			want, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".out")
			if err != nil {
				t.Errorf("%s has no recorded output: %v", path, err)
				continue
			}
			t.Run(filepath.ToSlash(path), func(t *testing.T) {
				t.Parallel()
				session, output := newSession(t)
				do(t, session, func() error { return runFile(session, path, "main") })
				compareLines(t, output.String(), string(want))
			})
		}
	}
}

// TestReferenceExamples runs the example of every name in the library.
func TestReferenceExamples(t *testing.T) {
	seen := map[string]bool{}
	for _, entry := range engine.Library().Entries() {
		if seen[entry.Name] {
			t.Errorf("%s is declared twice", entry.Name)
		}
		seen[entry.Name] = true
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			arrow := strings.LastIndex(entry.Example, " => ")
			if arrow < 0 || entry.Help == "" {
				t.Fatalf("needs a line of help and an example of the form EXPR => RESULT, has %q and %q", entry.Help, entry.Example)
			}
			session, output := newSession(t)
			session.Config().PrintResults = false
			do(t, session, func() error { return writeResult(session, entry.Example[:arrow], output) })
			if got, want := output.String(), entry.Example[arrow+len(" => "):]; got != want {
				t.Errorf("%s\n got %s\nwant %s", entry.Example[:arrow], got, want)
			}
		})
	}
}

// writeResult evaluates text, and leaves in output only its values as write prints them.
func writeResult(session *engine.Session, text string, output *strings.Builder) error {
	result, err := session.Eval(&source.File{Name: "example", Text: text})
	if err != nil {
		return err
	}
	output.Reset()
	for i, v := range result.Results() {
		if i > 0 {
			output.WriteString(" ")
		}
		if err := printer.Fprint(output, v, printer.Options{Mode: printer.Write}); err != nil {
			return err
		}
	}
	return nil
}

func programsIn(t *testing.T, folder string) (paths []string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(notPrograms, entry.Name()) {
			return fs.SkipDir
		}
		if extension := filepath.Ext(path); extension == ".scm" || extension == ".rkt" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs in %s: %v", folder, err)
	}
	return paths
}

// newSession makes a session that reads the checkout and writes to a scratch folder.
func newSession(t *testing.T) (*engine.Session, *strings.Builder) {
	t.Helper()
	system, err := files.Writable(files.ReadOnly(os.DirFS(".")), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	output := new(strings.Builder)
	return engine.New(engine.Config{Host: native.Host{Stdout: output, Files: system}, PrintResults: true}), output
}

func runFile(session *engine.Session, path string, submodules ...string) error {
	file, err := session.Open(path)
	if err == nil {
		_, err = session.RunFile(file, submodules...)
	}
	return err
}

// do runs work, and fails the test with the report of its error.
func do(t *testing.T, session *engine.Session, work func() error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hangGuard)
	defer cancel()
	if err := session.Do(ctx, work); err != nil {
		var text strings.Builder
		report.Write(&text, report.Explain(err, session), report.Style{})
		t.Error(text.String())
	}
}

func compareLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	differences := 0
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] && differences < 10 {
			differences++
			t.Errorf("line %d\n got %s\nwant %s", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
}
