package step_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/step"
)

// The library's examples use every form and procedure. Each must either stop
// with an explanation, or keep its value all the way.
func TestTheLibrarysExamples(t *testing.T) {
	finished := 0
	for _, entry := range engine.Library().Entries() {
		end := strings.LastIndex(entry.Example, " => ")
		if end < 0 || strings.Contains(entry.Example, "(module ") || strings.HasPrefix(entry.Example, "(begin (define") {
			continue // a step can't stand without the definitions
		}
		l, expression := load(t, ""), entry.Example[:end]
		want := l.value(expression)
		if strings.HasPrefix(want, "error") {
			continue // it needs files, which this session lacks
		}
		l = load(t, "")
		evaluation, err := l.steps(expression, step.Options{})
		if err == nil {
			finished++
		} else if !strings.Contains(err.Error(), "substitution can't model") && !strings.Contains(err.Error(), "no written form") {
			t.Errorf("%s: %v", expression, err)
		}
		for _, s := range evaluation.Steps {
			if got := load(t, "").value(s.Expr); got != want {
				t.Errorf("%s gives %s, but a step gives %s:\n%s", expression, want, got, s.Expr)
				break
			}
		}
	}
	if finished < 500 {
		t.Errorf("only %d examples came to a value", finished)
	}
}
