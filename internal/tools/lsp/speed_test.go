//go:build unix

package lsp

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"
)

func BenchmarkDiagnosticsAfterAnEdit(b *testing.B) {
	const tenLines = `;; Sums the numbers that are over the limit.
(define (sum%[1]d items limit)
  (cond [(null? items) 0]
        [(> (first items) limit)
         (let ([later (sum%[1]d (rest items) limit)])
           (+ (first items) later))]
        [else (sum%[1]d (rest items) limit)]))

(displayln (for/list ([n 3]) (sum%[1]d '(1 2 3) n)))

`
	for _, lines := range []int{1000, 10_000} {
		for name, typed := range map[string]string{"sound": "1", "misspelt": "itms", "open": "(+ 1"} {
			b.Run(fmt.Sprintf("%d/%s", lines, name), func(b *testing.B) {
				var text strings.Builder
				for i := range lines / 10 {
					fmt.Fprintf(&text, tenLines, i)
				}
				e := newEditor(b).open("a.rkt", "#lang racket\n"+text.String())
				zero := textRange{position{lines/2 + 3, 23}, position{lines/2 + 3, 24}}
				before := processorTime(b)
				for b.Loop() {
					e.change("a.rkt", zero, typed)
					zero.End.Character = zero.Start.Character + len(typed)
				}
				b.ReportMetric((processorTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
				if found := e.published["a.rkt"]; (len(found) == 0) != (name == "sound") {
					b.Error("published", found)
				}
			})
		}
	}
}

// processorTime counts the collector too. A busy machine disturbs it less than the clock.
func processorTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
