package marking

import (
	"context"
	"io/fs"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A sitting is an interpreter that serves one check, or all the checks of a stateless program.
type sitting struct {
	*engine.Session
	output, complaints recorder
	budget             *budget // may be nil
	memo               engine.Memo
	seal               *step // nil if the program has no way to jump

	handouts map[core.Space]*program // which program's copy of each has run
}

// A recorder keeps output only while a check wants it.
type recorder struct {
	on   bool
	text strings.Builder
}

func (r *recorder) Write(p []byte) (int, error) {
	if r.on {
		r.text.Write(p)
	}
	return len(p), nil
}

func newSitting(readable fs.FS) *sitting {
	s := new(sitting)
	host := native.Host{Stdout: &s.output, Stderr: &s.complaints, Files: files.ReadOnly(readable)}
	s.Session = engine.New(engine.Config{Host: host, NoSudoku: true})
	return s
}

// serve ties a sitting to a program's budget and observer.
func (s *sitting) serve(from origin) {
	if s.budget, s.memo = from.budget, from.memo; s.budget != nil {
		s.Expander().Options.Runaways = &s.budget.runaways
	}
	if from.observer != nil {
		from.observer.Watch(s.Session)
	}
}

func (s *sitting) explain(err error) *source.Diagnostic {
	s.Config().Memo = s.memo
	defer func() { s.Config().Memo = nil }()
	return explain(err, s.Session)
}

func (s *sitting) do(ctx context.Context, limits meter.Limits, work func() error) error {
	s.Config().Limits = limits
	return s.budget.spend(ctx, s.Session, work)
}

func (s *sitting) run(ctx context.Context, form *step, limits meter.Limits) (value.Value, error) {
	return s.runSealed(ctx, form, limits, false)
}

func (s *sitting) runSealed(ctx context.Context, form *step, limits meter.Limits, sealed bool) (result value.Value, err error) {
	err = s.do(ctx, limits, func() error {
		thunk, err := s.Machine().Link(form.code, core.TopLevel)
		if err == nil {
			result, err = s.call(thunk, nil, sealed)
		}
		return err
	})
	return result, err
}

// call calls a procedure. A continuation from an earlier run can end this one with any
// value, so the result of a sealed call counts only if it was returned.
func (s *sitting) call(procedure value.Value, args []value.Value, sealed bool) (value.Value, error) {
	if !sealed || s.seal == nil {
		return s.Machine().Call(procedure, args...)
	}
	seal, err := s.RunCode(s.seal.code, core.TopLevel)
	if err != nil {
		return value.Void, err
	}
	result := value.Absent
	done := native.NewProcedure("done", value.Arity{Max: value.Many}, nil, func(_ *native.Context, results native.Args) (value.Value, error) {
		result = value.Values(results...)
		return value.Void, nil
	})
	if _, err := s.Machine().Call(seal, done.Value(), procedure, value.List(args...)); err != nil {
		return value.Void, err
	}
	if result.IsAbsent() {
		return value.Void, &source.Diagnostic{Message: "the call never returned: a continuation led out of the check"}
	}
	return result, nil
}

// sit loads a program, which may be nil, and makes ready to run an expression of a check.
// Its error is that of a given, after which it goes on.
func (m *Marker) sit(ctx context.Context, p *program, c *check, e *expression) (s *sitting, err error) {
	if p == nil {
		s = newSitting(m.deskOf(origin{files: m.teacher}, nil))
	} else {
		s = m.reuseOrLoad(ctx, p, c, e)
		for _, name := range e.names {
			if p.has(name) {
				s.copyGlobal(rubricGlobal(name), p.bindings[name])
			}
		}
		if w, isWatched := p.observer.(*watcher); isWatched {
			w.forget()
		}
	}
	for _, given := range e.givens {
		if s.handouts[given.handout] != nil {
			continue
		}
		if _, failed := s.runSealed(ctx, given, m.rubric.Limits, true); err == nil {
			err = failed
		}
	}
	return s, err
}

func (m *Marker) reuseOrLoad(ctx context.Context, p *program, c *check, e *expression) *sitting {
	s := p.loaded
	if s == nil || !e.stateless || !allStateless(e.givens) {
		s = m.load(ctx, p, c, func(*sitting, *step, error) bool { return true })
		if !allStateless(p.steps) {
			s.seal = m.seal
		}
		return s
	}
	s.Machine().Forget(rubricSpace)
	s.output = recorder{}
	return s
}

// copyGlobal leaves the target undefined if it fails, and a check then says so.
func (s *sitting) copyGlobal(to, from core.Global) {
	if v, err := s.Machine().Lookup(from); err == nil && !v.IsAbsent() {
		_ = s.Machine().Define(to, v)
	}
}

// load runs a program in a new sitting, for as long as after, which hears of each step, says so. The check may be nil.
func (m *Marker) load(ctx context.Context, p *program, c *check, after func(*sitting, *step, error) bool) *sitting {
	s := newSitting(m.deskOf(p.origin, c))
	s.serve(p.origin)
	if p.module != nil {
		s.Enter(p.module)
	} else {
		s.Scope().Adopt(p.scope)
	}
	m.loadLenders(ctx, s, p)
	s.complaints.on = p.withTests
	for _, form := range p.steps {
		if form.skipped {
			continue
		}
		err := s.take(ctx, p, form, m.rubric.Limits)
		if s.lend(p); !after(s, form, err) {
			break
		}
	}
	return s
}

// take runs one of a program's steps. A module that was handed out runs for only the first program to require it.
func (s *sitting) take(ctx context.Context, p *program, form *step, limits meter.Limits) error {
	if form.handout != "" {
		if s.handouts == nil {
			s.handouts = map[core.Space]*program{}
		}
		if first := s.handouts[form.handout]; first != nil && first != p {
			return nil
		}
		s.handouts[form.handout] = p
	}
	_, err := s.run(ctx, form, limits)
	return err
}
