package marking

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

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
	output *recorder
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

func newSitting(own fs.FS) *sitting {
	output := new(recorder)
	host := native.Host{Stdout: output}
	if own != nil {
		host.Files = files.ReadOnly(own)
	}
	return &sitting{engine.New(engine.Config{Host: host, NoSudoku: true}), output}
}

// readingLimits bound reading and expanding a whole program.
func readingLimits() meter.Limits { return meter.Limits{Steps: 50_000_000, Memory: 128 << 20} }

// backstop is for work that steps fail to bound. It allows a hundred times what
// the steps should take, so that a busy machine changes no mark.
func backstop(limits meter.Limits) time.Duration {
	return 30*time.Second + time.Duration(limits.Steps)*time.Microsecond
}

func (s *sitting) do(ctx context.Context, limits meter.Limits, work func() error) error {
	ctx, cancel := context.WithTimeout(ctx, backstop(limits))
	defer cancel()
	s.Config().Limits = limits
	return s.Do(ctx, work)
}

func (s *sitting) run(ctx context.Context, form *step, limits meter.Limits) (result value.Value, err error) {
	err = s.do(ctx, limits, func() error {
		result, err = s.RunCode(form.code, core.TopLevel)
		return err
	})
	return result, err
}

// sit loads a program, which may be nil, and makes ready to run an expression.
// Its error is that of a given, after which it goes on.
func (m *Marker) sit(ctx context.Context, p *program, e *expression) (s *sitting, err error) {
	if p == nil {
		s = newSitting(nil)
	} else {
		s = m.reuseOrLoad(ctx, p, e)
		for _, name := range e.names {
			if p.has(name) {
				s.copyGlobal(rubricGlobal(name), p.bindings[name])
			}
		}
	}
	for _, given := range e.givens {
		if _, failed := s.run(ctx, given, m.rubric.Limits); err == nil {
			err = failed
		}
	}
	return s, err
}

func (m *Marker) reuseOrLoad(ctx context.Context, p *program, e *expression) *sitting {
	s := p.loaded
	if s == nil || !e.stateless || !allStateless(e.givens) {
		return m.load(ctx, p, func(*sitting, *step, error) bool { return true })
	}
	s.Machine().Forget(rubricSpace)
	*s.output = recorder{}
	return s
}

// copyGlobal leaves the target undefined if it fails, and a check then says so.
func (s *sitting) copyGlobal(to, from core.Global) {
	if v, err := s.Machine().Lookup(from); err == nil && !v.IsAbsent() {
		_ = s.Machine().Define(to, v)
	}
}

// load runs a program in a new sitting, for as long as after, which hears of each step, says so.
func (m *Marker) load(ctx context.Context, p *program, after func(*sitting, *step, error) bool) *sitting {
	s := newSitting(p.files)
	if p.module != nil {
		s.Enter(p.module)
	} else {
		s.Scope().Adopt(p.scope)
	}
	if len(p.borrows) > 0 {
		for _, form := range m.reference.steps {
			_, _ = s.run(ctx, form, m.rubric.Limits) // they have all run well before
		}
	}
	lend := func() {
		for _, name := range p.borrows {
			if global, bound := p.bindings[name]; bound {
				s.copyGlobal(global, m.reference.bindings[name])
			}
		}
	}
	lend()
	for _, form := range p.steps {
		if form.skipped {
			continue
		}
		_, err := s.run(ctx, form, m.rubric.Limits)
		if lend(); !after(s, form, err) {
			break
		}
	}
	return s
}

const (
	maxFaults = 20
	// A file's top level may cost this many checks' worth of steps. Past that its
	// expressions are passed over, and past twice that all but its functions.
	topLevelAllowance = 10
)

// survey runs a program once, to learn which of its forms fail. One that meets a
// limit is never run again, and may have filled the memory, so the survey starts over.
func (m *Marker) survey(ctx context.Context, p *program) {
	seen := map[*step]bool{}
	allowance, spent := topLevelAllowance*m.rubric.Limits.Steps, int64(0)
	for !p.surveyed && ctx.Err() == nil {
		p.surveyed = true
		loaded := m.load(ctx, p, func(s *sitting, form *step, err error) bool {
			if seen[form] {
				return true
			}
			seen[form], form.failed = true, err != nil
			cost := min(s.Steps(), m.rubric.Limits.Steps)
			if errors.As(err, new(*meter.Stop)) && !errors.Is(err, meter.ErrExit) {
				form.skipped, p.surveyed, cost = true, false, m.rubric.Limits.Steps
			}
			if err != nil {
				p.addFailure(form, err, s)
			}
			if (spent+cost)/allowance > spent/allowance {
				p.skipCostly(seen, spent+cost >= 2*allowance)
			}
			spent += cost
			return p.surveyed
		})
		// The reference serves many goroutines, and a sitting only one.
		if p.surveyed && !p.isReference && len(p.borrows) == 0 && allStateless(p.steps) {
			p.loaded = loaded
		}
	}
}

func (p *program) addFailure(form *step, err error, s *sitting) {
	var refusal *source.Diagnostic
	isKnown := errors.As(err, &refusal) && slices.ContainsFunc(p.faults, func(d *source.Diagnostic) bool { return d.Span == refusal.Span })
	if isKnown || len(p.faults) >= maxFaults {
		return
	}
	fault := explain(err, s.Session)
	if at := form.node.Place().Span; !fault.Span.InProgram() {
		fault.Span = at
	} else if !at.Contains(fault.Span) {
		fault.Details = append(fault.Details, "while running the form at "+at.String())
	}
	p.faults = append(p.faults, fault)
}

func (p *program) skipCostly(seen map[*step]bool, definitionsToo bool) {
	told := false
	for _, form := range p.steps {
		define, isDefinition := form.node.(*core.Define)
		if seen[form] || isDefinition && (!definitionsToo || isFunction(define.Value)) {
			continue
		}
		seen[form], form.failed, form.skipped = true, true, true
		if !told {
			told = true
			p.faults = append(p.faults, source.Errorf(form.node.Place().Span, "the top level has taken too long, so this and later forms like it were not run"))
		}
	}
}

func isFunction(node core.Node) bool {
	switch node.(type) {
	case *core.Lambda, *core.CaseLambda:
		return true
	}
	return false
}
