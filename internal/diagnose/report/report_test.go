package report_test

import (
	"context"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

var update = flag.Bool("update", false, "record the reports again")

// run gives a program's error, and the session in which it happened.
func run(t *testing.T, file *source.File) (*engine.Session, error) {
	t.Helper()
	session := engine.New(engine.Config{})
	return session, session.Do(t.Context(), func() error {
		_, err := session.RunFile(file)
		return err
	})
}

// reportsOf gives the report of a run, or if that goes well, those of check.
func reportsOf(t *testing.T, file *source.File) string {
	t.Helper()
	var text strings.Builder
	if session, err := run(t, file); err != nil {
		report.Write(&text, report.Explain(err, session), term.Style{})
		return text.String()
	}
	program, err := engine.Survey(t.Context(), engine.Config{}, file)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range check.Program(program) {
		if d.Severity != source.Note {
			report.Write(&text, d, term.Style{})
		}
	}
	return text.String()
}

// TestSamples compares the report of each sample mistake with the .txt file beside it.
func TestSamples(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/mistakes/*.scm")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got := reportsOf(t, &source.File{Name: filepath.Base(path), Text: string(text)})
			recorded := strings.TrimSuffix(path, ".scm") + ".txt"
			if *update {
				save(t, recorded, []byte(got))
			}
			if want, _ := os.ReadFile(recorded); got == "" || got != string(want) {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

// TestReports runs an archive in which each program is followed by its report.
func TestReports(t *testing.T) {
	const path = "testdata/reports.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		program, want := archive.Files[i], &archive.Files[i+1].Data
		got := reportsOf(t, &source.File{Name: program.Name, Text: string(program.Data)})
		if *update {
			*want = []byte(got)
		}
		if got == "" || got != string(*want) {
			t.Errorf("%s: got\n%swant\n%s", program.Name, got, *want)
		}
	}
	if *update {
		save(t, path, txtar.Format(archive))
	}
}

func save(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCauseReachesTheOriginal(t *testing.T) {
	session, err := run(t, &source.File{Name: "a", Text: "(car 1)"})
	d := report.Explain(err, session)
	if !errors.Is(d, err) || !errors.As(d, new(*inspect.Failure)) || !errors.As(d, new(*fault.Error)) {
		t.Errorf("the cause of %v is lost", d)
	}
	if again := report.Explain(d, session); again != d {
		t.Errorf("explained twice: %v", again)
	}
	for _, err := range []error{meter.Stopf(context.Canceled, "interrupted"), fs.ErrNotExist} {
		if d := report.Explain(err, nil); !errors.Is(d, err) || d.Error() != "shido: error: "+err.Error() {
			t.Errorf("%v became %v", err, d)
		}
	}
}

// Each library procedure gets arguments that it refuses, and no report may name a private procedure.
func TestPrivateNamesStayHidden(t *testing.T) {
	for _, definition := range engine.Library().Prelude.All() {
		if strings.Contains(definition.Name, "%") {
			continue
		}
		session := engine.New(engine.Config{Limits: meter.Limits{Steps: 10_000}})
		for _, args := range []string{"5", "car '(1 2)", "5 'a \"b\""} {
			err := session.Do(t.Context(), func() error {
				_, err := session.Eval(&source.File{Name: "a", Text: "(" + definition.Name + " " + args + ")"})
				return err
			})
			if err == nil {
				continue
			}
			var text strings.Builder
			if report.Write(&text, report.Explain(err, session), term.Style{}); strings.Contains(text.String(), "%") {
				t.Errorf("a private name shows in\n%s", text.String())
			}
		}
	}
}

type brokenProgram struct{}

func (brokenProgram) AllowsUnfinished() bool { return false }

func (brokenProgram) Recall(*source.File) *program.Program { panic("broken") }

func TestFaultInAHintKeepsTheError(t *testing.T) {
	for program, want := range map[string]string{
		" (car 1)":             "a:1:2: error: car: contract violation",
		"#lang racket\n(zork)": "a:2:2: error: zork is not defined",
	} {
		_, err := run(t, &source.File{Name: "a", Text: program})
		if d := report.Explain(err, brokenProgram{}); d.Error() != want || !errors.Is(d, err) || len(d.Details) != 1 {
			t.Errorf("got %q with %q, want %q", d.Error(), d.Details, want)
		}
	}
}
