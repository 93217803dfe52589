package main

import (
	"archive/zip"
	"debug/elf"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writeFiles(t testing.TB, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAutograderPacksADynamicShidoWithAWarning(t *testing.T) {
	t.Parallel()
	const machineAt, segmentsAt, segmentCountAt, segment = 18, 32, 56, 64
	program := append([]byte("\x7fELF"), make([]byte, 2*segment)...)
	program[machineAt], program[segmentsAt], program[segmentCountAt], program[segment] = byte(elf.EM_X86_64), segment, 1, byte(elf.PT_INTERP)
	pack := exec.CommandContext(t.Context(), "shido", "autograder", "rubric.scm", "--binary", "dynamic")
	pack.Dir = t.TempDir()
	writeFiles(t, pack.Dir, map[string]string{"dynamic": string(program), "rubric.scm": `(rubric 1 (question "f" (defines f) (points 1) (check (f) 1)))`})
	output, err := pack.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "warning: dynamic needs the C library") || !strings.Contains(string(output), "Wrote the autograder to autograder.zip") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestAutograderRunsWhereItIsUnpacked(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the autograder runs on Linux on x86-64")
	}
	if os.Getenv("CI") == "" {
		t.Skip("it builds a static shido; set CI=true")
	}
	t.Parallel()
	teacher, root := t.TempDir(), filepath.Join(t.TempDir(), "auto grader")
	writeFiles(t, teacher, map[string]string{
		"rubrics/it's.scm": `(rubric 1 (reference "../answers/all.rkt")
			(question "f" (defines f) (points 2) (check (f) 1)) (question "g" (defines g) (points 3) (check (g) 2)))`,
		"answers/all.rkt": "#lang racket\n(require \"f.rkt\") (define (g) 2)",
		"answers/f.rkt":   "#lang racket\n(provide f) (define (f) 1)",
	})
	writeFiles(t, root, map[string]string{"submission/work.rkt": "(define (f) 1) (define (g) 0)", "submission/notes.txt": ""})
	run := func(name string, args ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), name, args...)
		command.Dir = teacher
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
	// From the source folder, since the tests' own shido may need the C library.
	pack := exec.CommandContext(t.Context(), "shido", "autograder", filepath.Join(teacher, "rubrics/it's.scm"), "-o", filepath.Join(teacher, "autograder.zip"))
	if output, err := pack.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	archive, err := zip.OpenReader(filepath.Join(teacher, "autograder.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(filepath.Join(root, "source"), archive); err != nil {
		t.Fatal(err)
	}
	packed, err := elf.Open(filepath.Join(root, "source/shido"))
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	if libraries, _ := packed.ImportedLibraries(); len(libraries) > 0 {
		t.Errorf("the packed shido needs %q", libraries)
	}
	run("rm", "-r", "rubrics", "answers")
	run("sh", filepath.Join(root, "source/setup.sh"))
	run("cp", filepath.Join(root, "source/run_autograder"), root) // as Gradescope does
	for _, script := range []string{"run_autograder", "source/run_autograder"} {
		run("rm", "-rf", filepath.Join(root, "results"))
		run(filepath.Join(root, script))
		var results struct {
			Score float64
			Tests []struct{ Status string }
		}
		data, _ := os.ReadFile(filepath.Join(root, "results/results.json"))
		if err := json.Unmarshal(data, &results); err != nil || results.Score != 2 || len(results.Tests) != 2 || results.Tests[1].Status != "failed" {
			t.Errorf("%s wrote %s: %v", script, data, err)
		}
	}
}

func TestProgressBar(t *testing.T) {
	var terminal strings.Builder
	bar := newProgressBar(&terminal, 4, true)
	bar.show(1)
	bar.clear()
	const line = "marking [#####               ] 1/4"
	if want := "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
