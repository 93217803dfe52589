package main

import (
	"io"
	"path/filepath"
	"testing"
)

// BenchmarkLessons runs the sudoku lessons. Its CPU profile is default.pgo, which
// guides the compiler; docs/performance.md has the command. The benchmark
// programs are left out, so that what they measure is not what was trained on.
func BenchmarkLessons(b *testing.B) {
	lessons, err := filepath.Glob("../../examples/sudoku/*.rkt")
	if err != nil || len(lessons) == 0 {
		b.Fatalf("no lessons: %v", err)
	}
	for b.Loop() {
		for _, lesson := range lessons {
			app := newApp()
			app.stdout = io.Discard
			command := app.rootCommand()
			command.SetArgs([]string{lesson})
			if err := command.Execute(); err != nil {
				b.Fatal(err)
			}
		}
	}
}
