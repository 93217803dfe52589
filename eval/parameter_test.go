package eval_test

import (
	"fmt"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
)

const twoParameters = "(define p (make-parameter 0)) (define q (make-parameter 0 values))"

func TestParameterizeIsATailPosition(t *testing.T) {
	for _, turn := range []string{
		"(parameterize ([p n]) (spin (- n 1)))",
		"(parameterize ([p n] [q n]) (parameterize ([q 0]) (apply spin (list (- n 1)))))",
		"(parameterize ([p n]) (let/cc k (spin (- n 1))))",
		"(parameterize ([p n]) (spin (with-handlers ([number? sub1]) (raise n))))",
	} {
		expect(t, limitedTo(meter.Limits{Depth: 20, Memory: 1 << 20}), twoParameters+
			"(define (spin n) (if (= n 0) (p) "+turn+")) (list (spin 30000) (p))", "(1 0)")
	}
}

func TestParameterizeNestsInLinearTime(t *testing.T) {
	session := limitedTo(meter.Limits{})
	expect(t, session, twoParameters+"(define (nest n) (if (= n 0) 0 (+ (q) (parameterize ([p n]) (nest (- n 1)))))) 0", "0")
	steps := func(n int) int64 {
		expect(t, session, fmt.Sprintf("(parameterize ([q 1]) (nest %d))", n), fmt.Sprint(n))
		return session.Steps()
	}
	if few, many := steps(1000), steps(10_000); many > 10*few {
		t.Errorf("%d steps for 1,000 levels, and %d for 10,000", few, many)
	}
}
