package marking

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
)

const (
	maxFaults = 20
	// A file's top level may cost this many checks' worth of steps. Past that its
	// expressions are passed over, and past twice that all but its functions.
	topLevelAllowance = 10
)

// survey runs a program once, to learn which of its forms fail. One that meets a
// limit is never run again, and may have filled the memory, so the survey starts over.
func (m *Marker) survey(ctx context.Context, p *program) {
	ctx, cancel := backstop(ctx, 4*m.loading())
	defer cancel()
	seen := map[*step]bool{}
	allowance, spent := topLevelAllowance*m.rubric.Limits.Steps, int64(0)
	for !p.surveyed && ctx.Err() == nil {
		p.surveyed = true
		loaded := m.load(ctx, p, nil, func(s *sitting, form *step, err error) bool {
			if seen[form] {
				return true
			}
			seen[form], form.failed = true, err != nil
			cost := min(s.Steps(), m.rubric.Limits.Steps)
			if limit := limitIn(err); limit != "" {
				p.limit = cmp.Or(p.limit, limit)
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
		if p.surveyed && !p.isTeachers() && p.lenders == nil && p.observer == nil && allStateless(p.steps) {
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
	fault := s.explain(err)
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
