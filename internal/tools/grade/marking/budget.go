package marking

import (
	"context"
	"errors"
	"time"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/engine"
)

// A budget is what one submission may cost in all: every file, check and second try.
type budget struct {
	steps    int64  // that are left
	spare    int64  // for explaining failures, which must cost no marks
	runaways int    // the macros that did not stop, each of which leaves less room for the next
	met      string // the last limit that was met
}

// readingLimits bound reading and expanding a whole program.
func readingLimits() meter.Limits { return meter.Limits{Steps: 50_000_000, Memory: 128 << 20} }

// backstop is for work that steps fail to bound. It allows a hundred times what
// the steps should take, so that a busy machine changes no mark.
func backstop(ctx context.Context, steps float64) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 30*time.Second+time.Duration(min(steps, mostSteps))*time.Microsecond)
}

// mostSteps has a backstop that is still a Duration.
const mostSteps = 1e15

// stepsFor gives enough to load a program and use every step of a check.
func (m *Marker) stepsFor(c *check) float64 {
	return m.loading() + float64(c.Limits.Steps)*float64(max(c.Samples, 1))
}

func (m *Marker) loading() float64 { return topLevelAllowance * float64(m.rubric.Limits.Steps) }

// allowance is enough to read a program, and to load it and use every step for each check.
func (m *Marker) allowance() int64 {
	steps := float64(readingLimits().Steps) + 4*m.loading()
	for _, q := range m.questions {
		tries := 1.0
		if q.Borrows != nil {
			tries++
		}
		for _, c := range q.checks {
			steps += tries * m.stepsFor(c)
		}
	}
	return int64(min(steps, mostSteps))
}

// spend does a session's work, if anything is left. A nil budget has no end.
func (b *budget) spend(ctx context.Context, session *engine.Session, work func() error) (err error) {
	switch {
	case b == nil:
		return session.Do(ctx, work)
	case b.steps <= 0:
		err = meter.Stopf(meter.ErrSteps, "stopped: the submission has used up all its steps")
	default:
		err = session.Do(ctx, work)
		b.steps -= min(session.Steps(), session.Config().Limits.Steps)
	}
	if limit := limitIn(err); limit != "" {
		b.met = limit
	}
	return err
}

// explain pays for an explanation from the spare steps.
func (b *budget) explain(explanation func() failure) failure {
	b.steps, b.spare = b.spare, b.steps
	defer func() { b.steps, b.spare = b.spare, b.steps }()
	return explanation()
}

// limitIn words the limit that an error is, or gives "".
func limitIn(err error) string {
	if stop, isStop := errors.AsType[*meter.Stop](err); isStop && !errors.Is(err, meter.ErrExit) {
		return stop.Message
	}
	return ""
}
