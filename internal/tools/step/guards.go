package step

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// evaluateGuard steps through what a language's guard is round, and then lets the machine check the value, in no step.
func (s *stepper) evaluateGuard(guard *core.Call, env *environment) (value.Value, error) {
	last := len(guard.Args) - 1
	if last < 0 {
		return s.runNode(guard, env)
	}
	v, err := s.evaluate(guard.Args[last], env)
	if err != nil {
		return v, err
	}
	checked := constant(v)
	if v, err = s.runNode(callOf(guard.Procedure, append(guard.Args[:last:last], checked)...), env); err != nil {
		return v, s.fail(checked, env)
	}
	return v, nil
}
