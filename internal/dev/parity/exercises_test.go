package parity

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func exercises(t *testing.T) []string {
	t.Helper()
	paths, _ := filepath.Glob("../../../testdata/exercises/*.rkt")
	if len(paths) == 0 {
		t.Fatal("there are no exercises")
	}
	return append(paths, "../../../examples/sudoku-by-design.rkt")
}

// eachExercise compares what run prints for each exercise with its recording, which it first makes if asked to.
func eachExercise(t *testing.T, run runner, records bool) {
	t.Helper()
	for _, path := range exercises(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			got, failure := run(t, inScratchFolder(t, readFile(t, path)))
			recording := strings.TrimSuffix(path, ".rkt") + ".out"
			if records {
				if err := os.WriteFile(recording, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := readFile(t, recording); got != want || failure != "" {
				t.Errorf("it prints\n%s%s\nbut the recording is\n%s", got, failure, want)
			}
		})
	}
}

func TestExercises(t *testing.T) {
	t.Parallel()
	eachExercise(t, runShido, false)
}

// TestExerciseRecordings holds the recordings to raco test. With SHIDO_RECORD=1 it makes them.
func TestExerciseRecordings(t *testing.T) {
	needRacket(t)
	raco := func(t *testing.T, path string) (string, string) { return runTool(t, path, "raco", "test", "-q") }
	eachExercise(t, raco, os.Getenv("SHIDO_RECORD") != "")
}
