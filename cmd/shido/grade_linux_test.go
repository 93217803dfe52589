package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// BenchmarkGrade marks a class in a process of its own. One submission in fifty
// loops, three in ten have some other fault, and all end with the handout's calls.
func BenchmarkGrade(b *testing.B) {
	const calls = `
(define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
(define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))
(different '(1 3 6 4 8 0)) (different '(1 3 6 4 1 8 0)) (extract4Columns sudoku1) (extract4Quadrants sudoku1)
(merge3 '(1 3 6) '(5 4) '(1 2 3)) (checkSudoku sudoku1) (checkSudoku sudoku2)`
	faults := []string{"neighbours-only", "fails-on-empty", "quadrants-are-rows", "skips-rows", "unclosed-bracket"}
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			class := b.TempDir()
			for i := range size {
				sample := "correct"
				if i%50 == 49 {
					sample = "endless-loop"
				} else if i%10 < 3 {
					sample = faults[i/10%len(faults)]
				}
				text, err := os.ReadFile("../../examples/assignment/class/" + sample + ".rkt")
				if err != nil {
					b.Fatal(err)
				}
				writeFiles(b, class, map[string]string{fmt.Sprint("student", i, ".rkt"): string(text) + calls})
			}
			for b.Loop() {
				command := exec.CommandContext(b.Context(), "shido", "grade", "../../examples/assignment/rubric.scm", class, "--format", "csv")
				report, err := command.Output()
				if rows := bytes.Count(report, []byte("\n")); err != nil || rows != size+1 {
					b.Fatalf("%d rows: %v", rows, err)
				}
				state := command.ProcessState
				b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
			}
		})
	}
}
