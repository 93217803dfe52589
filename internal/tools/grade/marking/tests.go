package marking

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/tally"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
)

// isTest reports whether a step is a check of rackunit's or of a teaching language's.
func (s *step) isTest() bool {
	if s.defines != nil {
		return false
	}
	for use := range survey.Uses(s.node) {
		if use.Local == nil && slices.Contains([]string{"%add-test!", "%run-check", "%run-test"}, use.Global.Name.String()) {
			return true
		}
	}
	return false
}

// A testRun is how a program's own tests went.
type testRun struct {
	*program
	tally.Tally
	stopped bool   // at a limit
	failure string // the place of the first; may be empty
}

var placeOfReport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(.{1,200}?:\d+):\d+: error: `) })

// testFrom compiles a program with its tests, and runs them.
func (m *Marker) testFrom(ctx context.Context, from origin) testRun {
	from.withTests = true
	p, err := m.compile(ctx, from)
	if err != nil {
		return testRun{}
	}
	m.survey(ctx, p)
	return m.runTests(ctx, p)
}

func (m *Marker) runTests(ctx context.Context, p *program) testRun {
	run := testRun{program: p}
	s := m.load(ctx, p, nil, func(_ *sitting, _ *step, err error) bool {
		run.stopped = limitIn(err) != ""
		return !run.stopped
	})
	run.Tally = *tally.Of(s.Context())
	// The rest of the report would tell what the reference gives.
	if match := placeOfReport().FindStringSubmatch(s.complaints.text.String()); match != nil {
		run.failure = match[1]
	}
	return run
}

// testOnReference lends more than the tested names if that helps: a sound test may fail on another function of the student's.
func (m *Marker) testOnReference(ctx context.Context, p *program, tested []string) testRun {
	run := m.testFrom(ctx, m.borrowing(p, tested))
	others := slices.DeleteFunc(slices.Clone(m.names), func(name string) bool { return slices.Contains(tested, name) || !p.binds(name) })
	if run.Failures == 0 || len(others) == 0 {
		return run
	}
	if helped := m.testFrom(ctx, m.borrowing(p, slices.Concat(tested, others))); helped.Tests >= run.Tests && helped.Failures < run.Failures {
		return helped
	}
	return run
}

// missesFault says why the student's tests earn nothing for a faulty version, or gives "".
func (m *Marker) missesFault(ctx context.Context, q *question, p *program, c *check) string {
	if p.onReference[q] == nil {
		run := m.testOnReference(ctx, p, spellings(q.Tested))
		p.onReference[q] = &run
	}
	sound := p.onReference[q]
	switch {
	case sound.Tests == 0:
		return "you have no tests that run"
	case sound.Failures > 0 && sound.failure != "":
		return fmt.Sprintf("your tests must pass on a correct solution, but the one at %s fails", sound.failure)
	case sound.Failures > 0:
		return "your tests must pass on a correct solution, but one fails"
	}
	faulty := *sound.program
	faulty.lenders = []*program{m.reference, c.faulty}
	// The faulty version may never stop, which is no cost of the student's.
	faulty.budget = &budget{steps: 2 * topLevelAllowance * m.rubric.Limits.Steps}
	if run := m.runTests(ctx, &faulty); run.Failures > 0 || run.stopped {
		return ""
	}
	return fmt.Sprintf("it passes your %s", english.Count(sound.Tests, "test"))
}
