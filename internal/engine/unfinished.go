package engine

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// This file is what Config.Unfinished allows: a helper that is only wished for, or
// dots in the place of code, are errors only where a run reaches them.

// unfinished is what a session has allowed.
type unfinished struct {
	allowed map[*source.Diagnostic]bool
	wishes  map[*source.File][]program.Wish
	skipped map[core.Global]bool // their definitions reached an unwritten part
	untold  []string             // the parts that no note has named yet
	doubts  []string             // about their spelling
	wentOn  bool
}

// AllowsUnfinished implements report.Program.
func (s *Session) AllowsUnfinished() bool { return s != nil && s.config.Unfinished && !s.config.Strict }

// IsUnfinished reports whether the session has gone on where a plain run would have stopped.
func (s *Session) IsUnfinished() bool { return s.unfinished != nil && s.unfinished.wentOn }

func (s *Session) allowances() *unfinished {
	if s.unfinished == nil {
		s.unfinished = &unfinished{allowed: map[*source.Diagnostic]bool{}, wishes: map[*source.File][]program.Wish{}, skipped: map[core.Global]bool{}}
	}
	return s.unfinished
}

// faults gives those of the expander's errors that keep some code from running.
func (s *Session) faults(problems []*source.Diagnostic, modules []*expand.Module, forms ...core.Node) (faults []*source.Diagnostic) {
	if len(problems) == 0 || !s.AllowsUnfinished() {
		return problems
	}
	whole := s.newLoader(Policy{})
	whole.include(true, modules...)
	whole.add(core.TopLevel, true, forms...)
	isWished := map[string]bool{}
	for _, wish := range whole.program.Wishes() {
		isWished[wish.Name.String()] = true
	}
	var names []string
	for _, problem := range problems {
		var unbound *expand.UnboundError
		switch {
		case program.IsAboutDots(problem):
			problem.Message, problem.Hint = "this part is not written yet", ""
			names = append(names, definedAround(whole.program, problem.Span))
		case errors.As(problem, &unbound) && isWished[unbound.Name.Name()]:
			name := unbound.Name.Name()
			if len(names) < mostListed && !slices.Contains(names, name) {
				if guess := hint.Spelling(name, append(unbound.InScope(), whole.program.LibraryNames()...)); guess != "" {
					s.allowances().doubts = append(s.allowances().doubts, "or is "+name+" misspelt: "+guess)
				}
			}
			names = append(names, name)
		default:
			faults = append(faults, problem)
			continue
		}
		s.allowances().allowed[problem] = true
	}
	if faults == nil {
		s.allowances().untold = append(s.allowances().untold, names...)
	}
	return faults
}

// faults is the session's, unless the policy is to find every mistake.
func (l *loader) faults(problems []*source.Diagnostic, modules []*expand.Module, forms ...core.Node) []*source.Diagnostic {
	if l.policy.KeepGoing && !l.policy.Run {
		return problems
	}
	return l.Session.faults(problems, modules, forms...)
}

// listUnwritten names the parts that have been allowed, since a misspelt name may be among them.
func (s *Session) listUnwritten() {
	if u := s.unfinished; u != nil && u.untold != nil {
		s.noteUnfinished(source.Span{}, "still to write: "+english.Series(firstFew(u.untold), "and"), u.doubts...)
		u.untold, u.doubts = nil, nil
	}
}

// definedAround names the top-level definition around a place.
func definedAround(code *program.Program, at source.Span) string {
	for _, form := range code.Forms {
		if define, ok := form.Node.(*core.Define); ok && define.Span.Contains(at) && len(define.Names) > 0 {
			return define.Names[0].Global.Name.String()
		}
	}
	return "the dots on line " + english.Number(at.Line())
}

const mostListed = 12

func firstFew(names []string) (few []string) {
	for _, name := range names {
		if slices.Contains(few, name) {
			continue
		} else if len(few) == mostListed {
			return append(few, "more")
		}
		few = append(few, name)
	}
	return few
}

func (s *Session) noteUnfinished(at source.Span, message string, details ...string) {
	if s.allowances().wentOn = true; s.config.Note != nil {
		s.config.Note(&source.Diagnostic{Severity: source.Note, Span: at, Message: message, Details: details})
	}
}

// passOver gives back the error of a file's top-level form, unless it has only reached an unwritten part.
func (s *Session) passOver(err error, form source.Span, defines ...core.Global) error {
	failure, failed := errors.AsType[*inspect.Failure](err)
	if !failed || !s.AllowsUnfinished() || IsStop(err) {
		return err
	}
	reason := s.unwrittenPart(failure)
	if reason == "" {
		return err
	}
	for _, global := range defines {
		s.allowances().skipped[global] = true
	}
	s.noteUnfinished(form, "this was left out, because "+reason)
	return nil
}

func definedBy(form core.Node) (globals []core.Global) {
	if define, ok := form.(*core.Define); ok {
		for _, name := range define.Names {
			globals = append(globals, name.Global)
		}
	}
	return globals
}

// unwrittenPart says what a failed run has lacked, or gives "" for any other mistake.
func (s *Session) unwrittenPart(failure *inspect.Failure) string {
	var problem *source.Diagnostic
	var unbound *inspect.Unbound
	var undefined *expand.UnboundError
	at := failure.Span()
	i := slices.IndexFunc(failure.Frames, func(f inspect.Frame) bool { return f.Node.Place().Span.InProgram() })
	switch {
	case i < 0:
	case program.IsUnwritten(failure.Frames[i].Node):
		return "line " + english.Number(at.Line()) + " is not written yet"
	case errors.As(failure, &problem) && s.allowances().allowed[problem] && errors.As(problem, &undefined):
		return undefined.Name.Name() + " is not written yet"
	case !errors.As(failure, &unbound):
	case s.allowances().skipped[unbound.Global]:
		return unbound.Global.Name.String() + " has no value yet"
	case s.isWished(at.File, unbound.Global.Name):
		return unbound.Global.Name.String() + " is not written yet"
	}
	return ""
}

// isWished is for the languages in which the expander does not know what is defined.
func (s *Session) isWished(file *source.File, name value.Symbol) bool {
	wishes, known := s.allowances().wishes[file]
	if !known {
		wishes = report.Program(s).Recall(file).Wishes() // a direct call would make the library depend on itself
		s.allowances().wishes[file] = wishes
	}
	return slices.ContainsFunc(wishes, func(wish program.Wish) bool { return wish.Name == name })
}
