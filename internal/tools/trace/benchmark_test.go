package trace_test

import (
	"runtime"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/trace"
)

// BenchmarkFib30 follows 2.7 million calls, beside a plain run of them.
func BenchmarkFib30(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			session := engine.New(engine.Config{})
			err := session.Do(b.Context(), func() error {
				_, err := session.Eval(&source.File{Text: fib + "(fib 30)"})
				return err
			})
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("traced", func(b *testing.B) {
		for b.Loop() {
			if _, err := traced(b, fib, "(fib 30)", trace.Options{}); err != nil {
				b.Fatal(err)
			}
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/(1<<20), "MB-of-process")
	})
}
