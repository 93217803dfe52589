package shido_test

import (
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/shido-scheme/shido"
)

// wasteful programs make the host hold more than they keep alive: garbage, a stack, or work for the census.
var wasteful = map[string]string{
	"churning pairs":   `(define kept (make-list (quotient limit 36) 0)) (for ([i (quotient limit 8000)]) (make-list 1000 i)) (hoard values)`,
	"churning vectors": `(define kept (make-bytes (quotient limit 2))) (for ([i 20]) (make-vector (quotient limit 80) i)) (hoard values)`,
	"churning giants":  `(for ([i 20]) (make-bytes (* 2 (quotient limit 5)) 1)) (hoard values)`,
	"deep data":        `(let loop ([kept 0]) (loop (cons kept kept)))`,
	"deep recursion":   `(let down () (+ 1 (down)))`,
}

// BenchmarkHostileMemory reports the most that Go holds from the system, as a multiple of the limit.
func BenchmarkHostileMemory(b *testing.B) {
	const limit = 64 << 20
	run := func(name, source string) {
		b.Run(name, func(b *testing.B) {
			var worst int64
			for b.Loop() {
				in := newInterpreter(b, shido.Config{Limits: shido.Limits{Memory: limit, Depth: 1e9}})
				define(b, in, "limit", limit)
				define(b, in, "ignore-in-go", func(any) {})
				evaluate(b, in, hostileHelpers)
				for range 3 { // symbols take several collections to go
					debug.FreeOSMemory()
				}
				worst = max(worst, peakOf(heldBytes, func() { _, _ = in.Eval(b.Context(), source) }))
			}
			b.ReportMetric(float64(worst)/limit, "limits")
		})
	}
	for name, source := range wasteful {
		run(name, source)
	}
	for _, bytesPerCall := range []int{450, 600, 800, 1200} {
		run(fmt.Sprint("huge form ", bytesPerCall), "(lambda (f) "+strings.Repeat("(f f)", limit/bytesPerCall)+")")
	}
	for _, program := range hostilePrograms {
		if errors.Is(program.want, shido.ErrMemory) {
			run(program.name, program.source)
		}
	}
}

func heldBytes() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// peakOf gives how far a measure rose during some work.
func peakOf(measure func() int64, work func()) int64 {
	before, done, peak := measure(), make(chan struct{}), make(chan int64, 1)
	go func() {
		for most := before; ; most = max(most, measure()) {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(time.Millisecond):
			}
		}
	}()
	func() {
		defer close(done)
		work()
	}()
	return max(<-peak, measure()) - before
}
