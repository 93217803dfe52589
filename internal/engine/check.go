package engine

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/lexer"
)

// Check finds the mistakes that a main file would have if this session ran it.
// It runs nothing. Its error is a limit.
func (s *Session) Check(name, text string) ([]*source.Diagnostic, error) {
	file, err := lexer.Decode(name, []byte(text))
	if problem, ok := errors.AsType[*source.Diagnostic](err); ok {
		return []*source.Diagnostic{problem}, nil
	} else if err != nil {
		return nil, err
	}
	l := newSurveyor(s.config)
	l.expander.Inherit(s.expander, s.expander.TopLevel())
	err = l.survey(s.context.Context(), file)
	if s.context.Owe(l.Steps()); err != nil {
		return nil, err
	}
	spaces := []core.Space{core.TopLevel}
	for module := range s.instances {
		if module.Space != s.spaceOf(name) {
			spaces = append(spaces, module.Space)
		}
	}
	s.assume(l.program, spaces...)
	trial := &trial{original: l.program, config: s.config, failed: s, replays: maxReplays}
	l.program.Trial = func(target *source.Diagnostic, fix source.Fix) program.Verdict {
		if s.context.Step(0) != nil {
			return program.Untried
		}
		return trial.judge(target, fix)
	}
	return check.Program(l.program), s.context.Check()
}

// assume tells a program what the embedder has defined, and what this session has in some spaces.
func (s *Session) assume(code *program.Program, spaces ...core.Space) {
	for _, space := range slices.Concat(spaces, s.expander.HostSpaces()) {
		for name, defined := range s.machine.Defined(space) {
			code.Assume(core.Global{Space: space, Name: name}, sourceOf(defined.Procedure()))
		}
	}
}

// sourceOf gives a procedure's lambda. One that is written in Go gets a made-up one, with no body.
func sourceOf(procedure value.Procedure) core.Node {
	if written, ok := procedure.(inspect.Written); ok {
		return written.Source()
	}
	if procedure == nil {
		return nil
	}
	arities := procedure.Arities()
	if len(arities) != 1 || arities[0].Keywords != nil {
		return nil
	}
	arity, madeUp := arities[0], core.At{Generated: true}
	unknown := &core.Bad{At: madeUp}
	lambda := &core.Lambda{At: madeUp, Body: unknown}
	parameter := func(i int) *core.Var {
		if i < len(arity.Names) {
			return &core.Var{At: madeUp, Name: value.Intern(arity.Names[i])}
		}
		return &core.Var{At: madeUp, Name: value.Intern("v")}
	}
	fixed := arity.Max
	if arity.Max == value.Many {
		fixed, lambda.Rest = arity.Min, parameter(arity.Min)
	}
	for i := range fixed {
		lambda.Params = append(lambda.Params, core.Param{Var: parameter(i)})
		if i >= arity.Min {
			lambda.Params[i].Default = unknown
		}
	}
	return lambda
}
