package hint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

const mistakes = "../../../testdata/mistakes/"

var (
	mark     = regexp.MustCompile(` *;=> (.*)`)
	headline = regexp.MustCompile(`(?m)^\S+: (error|warning|note): `)
	excerpt  = regexp.MustCompile(`(?m)^ +\d+ \|.*`)
)

// A folder holds programs by name.
type folder map[string]string

func unpack(t *testing.T, paths ...string) folder {
	t.Helper()
	programs := folder{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			programs[file.Name] = string(file.Data)
		}
	}
	return programs
}

// An outcome is what a plain run and check say of a program.
type outcome struct {
	stderr       string
	failure      *source.Diagnostic
	run, checked []*source.Diagnostic
}

// try takes one of the programs, with perhaps an edited file in place of its own.
func (f folder) try(t *testing.T, name string, edited *source.File) (o outcome) {
	t.Helper()
	texts := map[string]string{}
	for other, text := range f {
		if other == name || strings.Contains(f[name], `"`+other+`"`) {
			texts[other] = mark.ReplaceAllString(text, "")
		}
	}
	if edited != nil {
		texts[edited.Name] = edited.Text
	}
	var stderr strings.Builder
	tell := func(d *source.Diagnostic) {
		o.run = append(o.run, d)
		report.Write(&stderr, d, term.Style{})
	}
	config := engine.Config{
		Host: native.Host{Stderr: &stderr, Files: files.Overlay(files.None(), texts)}, Limits: meter.Limits{Depth: 1000, Steps: 1e6},
		Warn: tell, Note: func(d *source.Diagnostic) { tell(report.Explain(d, nil)) },
	}
	file, session := &source.File{Name: name, Text: texts[name]}, engine.New(config)
	if err := session.Do(t.Context(), func() error {
		_, err := session.RunFile(file, "main")
		return err
	}); err != nil {
		o.failure = report.Explain(err, session)
		tell(o.failure)
	}
	o.stderr = stderr.String()
	code, err := engine.Survey(t.Context(), config, file)
	if err != nil {
		t.Fatal(err)
	}
	o.checked = check.Program(code)
	return o
}

func TestAPlainRunNamesTheCauseOnce(t *testing.T) {
	programs := unpack(t, mistakes+"subtle.txtar", mistakes+"more.txtar")
	for name, text := range programs {
		got, reports := programs.try(t, name, nil), 0
		if at := mark.FindStringSubmatchIndex(text); at != nil {
			reports = 1
			line := 1 + strings.Count(text[:at[0]], "\n")
			if !strings.Contains(got.stderr, fmt.Sprintf(" %d |", line)) && !strings.HasPrefix(got.stderr, fmt.Sprintf("%s:%d:", name, line)) {
				t.Errorf("%s: line %d is not shown in\n%s", name, line, got.stderr)
			}
			for words := range strings.SplitSeq(text[at[2]:at[3]], " | ") {
				if words, banned := strings.CutPrefix(words, "!"); strings.Contains(excerpt.ReplaceAllString(got.stderr, ""), words) == banned {
					t.Errorf("%s: %q is missing, or must be, in\n%s", name, words, got.stderr)
				}
			}
		}
		if len(headline.FindAllString(got.stderr, -1)) != reports || len(got.checked) > reports {
			t.Errorf("%s: want %d reports, but check gave %v, and the run\n%s", name, reports, got.checked, got.stderr)
		}
	}
}

// everySample gives all the faulty programs of the suite.
func everySample(t *testing.T) folder {
	t.Helper()
	programs := unpack(t, mistakes+"subtle.txtar", mistakes+"more.txtar")
	for name, text := range unpack(t, "../report/testdata/reports.txtar") {
		if extension := filepath.Ext(name); extension == ".scm" || extension == ".rkt" {
			programs["report-"+name] = text
		}
	}
	paths, _ := filepath.Glob(mistakes + "*.scm")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		programs[filepath.Base(path)] = string(text)
	}
	for _, test := range rules {
		programs[test.rule] = test.program
	}
	return programs
}

// Each sample has one mistake, so an edit must leave it with fewer reports, and none that is new.
func TestNoEditMakesThingsWorse(t *testing.T) {
	programs, edits := everySample(t), 0
	for name := range programs {
		before := programs.try(t, name, nil)
		var applied []string
		places := map[string]bool{}
		for _, d := range slices.Concat(before.run, before.checked) {
			if d.Fix == nil || slices.Contains(applied, d.Fix.Apply().Text) {
				continue
			}
			if places[d.Error()] {
				t.Errorf("%s: check, and so an editor, has another edit than the run: %q", name, d.Hint)
			}
			edits, places[d.Error()] = edits+1, true
			applied = append(applied, d.Fix.Apply().Text)
			after := programs.try(t, name, d.Fix.Apply())
			for _, left := range slices.Concat(after.run, after.checked) {
				isOld := func(old *source.Diagnostic) bool { return old.Message == left.Message }
				if left.Message == d.Message || !slices.ContainsFunc(slices.Concat(before.run, before.checked), isOld) {
					t.Errorf("%s: after the hint %q\n%s\nthere is %v", name, d.Hint, d.Fix.Apply().Text, left)
				}
			}
		}
	}
	if t.Log(edits, "edits in", len(programs), "programs"); edits < len(programs)/2 {
		t.Errorf("only %d edits were offered for %d programs", edits, len(programs))
	}
}
