package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// BenchmarkGrade marks a class in a process of its own: plainly, with --similar, and with the
// shido that SHIDO_PEER names, if any.
func BenchmarkGrade(b *testing.B) {
	for _, size := range []int{1000, 4000} {
		class := writeClass(b, size)
		measure := func(name, program string, flags ...string) {
			b.Run(fmt.Sprint(size, "/", name), func(b *testing.B) {
				args := append([]string{"grade", "../../examples/assignment/rubric.scm", class, "--format", "csv"}, flags...)
				for b.Loop() {
					command := exec.CommandContext(b.Context(), program, args...)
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
		if peer := os.Getenv("SHIDO_PEER"); peer != "" {
			measure("peer", peer)
		}
		measure("plain", "shido")
		measure("similar", "shido", "--similar")
	}
}

// writeClass makes submissions of which one in fifty loops, and three in ten have some other
// fault. All end with the handout's calls, and a function that about five others have too.
func writeClass(b *testing.B, size int) (folder string) {
	b.Helper()
	const calls = `
(define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
(define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))
(different '(1 3 6 4 8 0)) (different '(1 3 6 4 1 8 0)) (extract4Columns sudoku1) (extract4Quadrants sudoku1)
(merge3 '(1 3 6) '(5 4) '(1 2 3)) (checkSudoku sudoku1) (checkSudoku sudoku2)
(define (spare g) (if (< (length g) %d) (map (lambda (row) (cons (* %[1]d (car row)) (cdr row))) g) (list (+ %[1]d (caar g)))))`
	faults := []string{"neighbours-only", "fails-on-empty", "quadrants-are-rows", "skips-rows", "unclosed-bracket"}
	folder = b.TempDir()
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
		writeFiles(b, folder, map[string]string{fmt.Sprint("student", i, ".rkt"): string(text) + fmt.Sprintf(calls, i/6)})
	}
	return folder
}
