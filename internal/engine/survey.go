package engine

import (
	"context"
	"errors"
	"io/fs"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// A report reads no more than this for the sake of a hint, so that it is always quick.
const (
	maxRecalledSize  = 128 << 10
	maxRecalledSteps = 2_000_000
)

// Survey reads and expands a main file, and all that it requires or loads by a
// literal path. It runs nothing. Its error is a limit.
func Survey(ctx context.Context, config Config, file *source.File) (*program.Program, error) {
	l := newSurveyor(config)
	l.program.Trial = (&trial{original: l.program, config: config}).judge
	return l.program, l.survey(ctx, file)
}

// Recall surveys a file in which this session met an error, for the report. It
// leaves the session as it was, and gives what it can.
func (s *Session) Recall(file *source.File) *program.Program {
	if s == nil {
		return program.New(nil, false)
	}
	code := s.recall(s.config, file).program
	if code.Files != nil {
		code.Trial = (&trial{original: code, config: s.config, failed: s}).judge
	}
	return code
}

// recall surveys a file with what the session, which may be nil, has defined.
func (s *Session) recall(config Config, file *source.File) *loader {
	config.Limits = meter.Limits{Steps: maxRecalledSteps, Memory: config.Limits.Memory}
	l := newSurveyor(config)
	if s == nil {
		_ = l.survey(context.Background(), file) // part of a survey serves too
		return l
	}
	l.maxSize, l.expander.Options.OnlyLibraryCode = maxRecalledSize, true
	l.expander.Inherit(s.expander, s.scope)
	if file != nil && len(file.Text) <= l.maxSize {
		_ = l.survey(context.Background(), file)
		s.context.Owe(l.Steps()) // a run may be waiting for a Go func that met the error
	}
	s.assume(l.program, s.scope.Space())
	return l
}

// maxWarnings is as many as a run shows. check lists them all.
const maxWarnings = 5

// warn shows check's warnings after a run, and gives the run's error. One that has
// the same cause as the error becomes part of its report.
func (l *loader) warn(file *source.File, err error) error {
	code := l.program
	// The trees that have just run serve to find that there is nothing to say, unless some are missing.
	isWhole := code.Module != nil || err == nil && l.policy.Form == nil && !code.Unread
	code.IsCopy = true
	if code.Faulty != nil || isWhole && check.Warnings(code) == nil {
		return err
	}
	var warnings []*source.Diagnostic
	_ = l.context.Free(func() error {
		if code = l.Recall(file); err == nil || IsStop(err) && !errors.Is(err, meter.ErrDepth) {
			warnings = check.Warnings(code)
		} else {
			failure := report.Explain(err, l.Session)
			warnings, err = check.Blame(failure, code), failure
		}
		return nil
	})
	for _, warning := range warnings[:min(len(warnings), maxWarnings)] {
		l.config.Warn(warning)
	}
	return err
}

// newSurveyor makes a loader with a session of its own, which can only read files.
func newSurveyor(config Config) *loader {
	config.Host = native.Host{Files: config.Host.Files}
	s := New(config)
	s.expander.Options.NoContracts = true
	return s.newLoader(Policy{KeepGoing: true})
}

func (l *loader) survey(ctx context.Context, file *source.File) error {
	return l.Do(ctx, func() error {
		err := l.main(file)
		for _, problem := range l.program.Problems {
			l.program.Unread = l.program.Unread || errors.Is(problem, expand.ErrNotRun)
		}
		if errors.As(err, new(*source.Diagnostic)) {
			return l.giveUp(err)
		}
		return err
	})
}

// loadedBy gives the argument of a call of load, or nil.
func (l *loader) loadedBy(node core.Node) core.Node {
	if name, args := l.program.LibraryCall(node); name == "load" && len(args) == 1 {
		return args[0]
	}
	return nil
}

// follow reads the file that a call of load names, and reports whether its forms now stand for the call.
func (l *loader) follow(path core.Node, runs bool) (followed bool, err error) {
	literal, ok := path.(*core.Const)
	if !ok || !literal.Value.Is(value.KindString) {
		l.program.Unread = true
		return false, nil
	}
	file, err := l.openLoaded(literal.Span.File, literal.Value.Text(), literal.Value.Text())
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && runs {
		message := "load can't open " + literal.Value.Text() + ": " + pathError.Err.Error()
		l.program.Problems = append(l.program.Problems, &source.Diagnostic{Severity: source.Warning, Span: literal.Span, Message: message})
	}
	if err != nil || len(file.Text) > l.maxSize {
		return false, l.giveUp(err)
	}
	if ran, seen := l.loaded[l.spaceOf(file.Name)]; seen {
		return ran, nil
	}
	text, err := l.read(l.parseLoaded(file))
	if err != nil {
		return false, l.giveUp(err)
	}
	if err := l.found(text.Errors...); err != nil {
		return false, err
	}
	return true, l.forms(text, runs)
}

// giveUp notes that a file cannot be read. Only a limit ends the whole load.
func (l *loader) giveUp(err error) error {
	if IsStop(err) {
		return err
	}
	l.program.Unread = true
	if problem, ok := errors.AsType[*source.Diagnostic](err); ok {
		return l.found(problem)
	}
	return nil
}
