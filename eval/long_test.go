package eval_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
)

// A rubric may count steps, and a choice costs none, however many arms it has.
func TestLongChoicesCostNoSteps(t *testing.T) {
	for _, c := range []struct{ around, repeated string }{
		{"(case x ... [else 0])", "[(1) 1]"},
		{"(case x [(...) 1] [else 0])", "1"},
		{"(cond ... [else 0])", "[(= x 1) 1]"},
		{"(begin ... x)", "(when (> x 0) (set! x (+ x 1)))"},
		{"(begin (when (> x 0) ...) (let loop () x))", "(set! x (+ x 1))"},
	} {
		steps := func(times int) int64 {
			session := limitedTo(meter.Limits{})
			body := strings.Replace(c.around, "...", strings.Repeat(c.repeated+" ", times), 1)
			expect(t, session, "(define (f x) "+body+") 'defined", "defined")
			expect(t, session, "(f 0)", "0")
			return session.Steps()
		}
		for _, times := range []int{300, 600, 3000} {
			if got, want := steps(times), steps(1); got != want {
				t.Errorf("%s with %d of %s took %d steps, want %d", c.around, times, c.repeated, got, want)
			}
		}
	}
}

// Looking at all the later operands for each one would take minutes.
func TestALongSumOfAnAssignedVariableCompiles(t *testing.T) {
	expect(t, limitedTo(meter.Limits{}), "(let ([x 0]) (set! x 1) (+ "+strings.Repeat("x ", 400_000)+"))", "400000")
}

func TestALongChoiceCanBeCancelled(t *testing.T) {
	session := limitedTo(meter.Limits{})
	expect(t, session, "(define (f x) (cond "+strings.Repeat("[(= x 1) 1]", 30_000)+" [else 0])) (f 0)", "0")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	looks := 0
	session.Context().OnCheck = func() {
		if looks++; looks == 30 {
			cancel()
		}
	}
	err := session.Do(ctx, func() error {
		_, err := session.Eval(&source.File{Name: "test.scm", Text: "(f 0)"})
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it gave %v after %d looks at the context", err, looks)
	}
}
