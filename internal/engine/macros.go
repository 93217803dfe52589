package engine

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/library"
)

// A macroMachine is the sandbox in which an expander runs the code of macros.
type macroMachine struct {
	*Session
	printed strings.Builder
}

func newMacroMachine(names *expand.Library) expand.Machine {
	m := new(macroMachine)
	m.Session = newSession(library.Of(names), Config{Host: native.Host{Stdout: &m.printed}})
	m.context.Style = language.Racket.Style
	m.expander.Options.OnlyLibraryCode = true // or eval could make machines without end
	awake := native.NewProcedure("sleep", value.Arity{Max: 1}, nil, func(*native.Context, native.Args) (value.Value, error) {
		return value.Void, nil // an editor must not wait for a macro
	})
	_ = m.machine.Define(core.Global{Space: core.Library, Name: value.Intern("sleep")}, awake.Value()) // only an instruction's name can fail
	return m
}

func (m *macroMachine) Call(procedure value.Value, args ...value.Value) (value.Value, error) {
	return m.machine.Call(procedure, args...)
}

func (m *macroMachine) Perform(outer *meter.Meter, limits meter.Limits, work func() error) (done expand.Performance) {
	ctx := context.Background()
	if outer != nil && outer.Context() != nil {
		ctx, m.context.OnCheck = outer.Context(), outer.OnCheck
	}
	m.config.Limits = limits
	if err := m.Do(ctx, work); err != nil {
		done.Failure = explainMacro(err)
	}
	done.Steps, done.Printed = min(m.steps, limits.Steps), m.printed.String()
	m.printed.Reset()
	return done
}

// explainMacro turns the failure of a macro's code into an error in the text, which holds none of the machine's values.
func explainMacro(err error) *source.Diagnostic {
	if problem, isInText := errors.AsType[*source.Diagnostic](err); isInText {
		return problem
	}
	problem := report.Explain(err, nil)
	problem.Cause = nil
	stop, isStop := errors.AsType[*meter.Stop](err)
	raised, _ := errors.AsType[*fault.Error](err)
	switch {
	case isStop && errors.Is(stop, meter.ErrExit):
		problem.Message = "a macro's code can't call exit"
	case isStop:
		problem.Message, problem.Cause = "a macro's code was stopped: "+strings.TrimPrefix(stop.Message, "stopped "), errors.Join(expand.ErrRunaway, stop.Cause)
		problem.Message = strings.Replace(problem.Message, "stopped: at", "stopped at", 1)
	case errors.Is(err, fs.ErrPermission):
		problem.Message, problem.Details, problem.Cause = "a macro's code can't use files, since it also runs when a program is only checked", nil, fs.ErrPermission
	case raised != nil && errors.As(raised.Cause, new(*inspect.Unbound)):
		problem.Cause = raised.Cause
	}
	return problem
}

// showMacroOutput passes on what macros printed, as Racket does while it compiles a program.
func (s *Session) showMacroOutput(text string) error {
	_, err := port.CurrentOutput(s.context).WriteString(text)
	return err
}
