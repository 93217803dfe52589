package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
)

// Ten times the source should take ten times as long to run, with the search for warnings.
func BenchmarkLongFile(b *testing.B) {
	for _, kind := range []struct{ name, header string }{{"plain", ""}, {"racket", "#lang racket\n"}} {
		for _, count := range []int{5_000, 50_000} {
			b.Run(fmt.Sprint(kind.name, "/", count), func(b *testing.B) {
				runRepeatedly(b, kind.header+definitions(count), func(d *source.Diagnostic) { b.Error(d) })
			})
		}
	}
}

// definitions gives a program of count functions, each of which uses the one before.
func definitions(count int) string {
	var text strings.Builder
	text.WriteString("(define (f0 x) x)\n")
	for i := 1; i < count; i++ {
		fmt.Fprintf(&text, "(define (f%d x)\n  (if (< x %[1]d) (+ x 1) (f%d (- x 1))))\n", i, i-1)
	}
	return fmt.Sprintf("%s(f%d 3)\n", &text, count-1)
}

func runRepeatedly(b *testing.B, text string, warn func(*source.Diagnostic)) {
	b.Helper()
	b.ReportAllocs()
	file := &source.File{Name: "sound.scm", Text: text}
	for b.Loop() {
		session := engine.New(engine.Config{Warn: warn})
		if err := session.Do(b.Context(), func() error {
			_, err := session.RunFile(file)
			return err
		}); err != nil {
			b.Fatal(err)
		}
	}
}
