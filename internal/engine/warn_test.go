package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
)

// The search for warnings should add little to the start of a sound file of 1,000 lines.
func BenchmarkWarnings(b *testing.B) {
	var text strings.Builder
	for i := range 125 {
		fmt.Fprintf(&text, `(define (walk%d lst acc)
  (cond [(null? lst) (reverse acc)]
        [(member (car lst) acc) (walk%[1]d (cdr lst) acc)]
        [else (let ([x (* 2 (car lst))])
                (walk%[1]d (cdr lst) (cons x acc)))]))
(define (use%[1]d n)
  (if (null? (walk%[1]d (range n) '())) (for/sum ([k n]) k) 0))

`, i)
	}
	for name, warn := range map[string]func(*source.Diagnostic){"off": nil, "on": func(d *source.Diagnostic) { b.Error(d) }} {
		b.Run(name, func(b *testing.B) { runRepeatedly(b, text.String(), warn) })
	}
}
