package marking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// MarkAll marks a class on all cores. It calls progress, from one goroutine at a
// time, with the number that are done. Its error is ctx's.
func (m *Marker) MarkAll(ctx context.Context, class []submission.Submission, progress func(done int)) ([]*Result, error) {
	results := make([]*Result, len(class))
	var (
		workers sync.WaitGroup
		taken   atomic.Int64
		lock    sync.Mutex
		done    int
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(class) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				results[i] = m.Mark(ctx, class[i].Owner, class[i].Read())
				lock.Lock()
				done++
				progress(done)
				lock.Unlock()
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}

// Mark marks one submission.
func (m *Marker) Mark(ctx context.Context, owner submission.Owner, work *submission.Work) *Result {
	steps := m.allowance()
	allowed := &budget{steps: steps, spare: steps}
	ctx, cancel := backstop(ctx, 2*float64(steps))
	defer cancel()
	result := &Result{Owner: owner, Digest: work.Digest()}
	for _, problem := range work.Problems {
		result.problem(Files, problem)
	}
	programs := m.compileAll(ctx, work, allowed, result)
	result.Empty = len(programs) == 0
	var used []*program
	for _, q := range m.questions {
		if result.Empty {
			result.Marks = append(result.Marks, Mark{Feedback: "Nothing to mark.\n"})
			continue
		}
		p := m.choose(programs, q, work)
		if !slices.Contains(used, p) {
			used = append(used, p)
			m.survey(ctx, p)
			m.flagProgram(p, result)
			result.Remarks = append(result.Remarks, p.remarks()...)
		}
		result.Marks = append(result.Marks, m.markQuestion(ctx, q, p))
	}
	m.flagLimits(result)
	for _, name := range m.names {
		if slices.ContainsFunc(used, func(p *program) bool { return p.binds(name) }) {
			result.Defined = append(result.Defined, name)
		}
	}
	if m.options.Sketch {
		result.sketch = sketchOf(used...)
	}
	var unused []string
	for _, p := range programs {
		if !slices.ContainsFunc(used, func(marked *program) bool { return marked.includes(p.path) }) {
			unused = append(unused, p.path)
		}
	}
	if len(unused) > 0 {
		result.Remarks = append(result.Remarks, "Not marked, since another file has as much or more: "+strings.Join(unused, ", ")+"\n")
	}
	return result
}

func (m *Marker) compileAll(ctx context.Context, work *submission.Work, allowed *budget, result *Result) (programs []*program) {
	for _, path := range work.Programs {
		p, err := m.compile(ctx, origin{files: work, path: path, budget: allowed, memo: engine.Memo{}})
		if m.options.KeepCode && len(p.sources) > 0 {
			result.Code = append(result.Code, p.sources[0])
		}
		switch {
		case err != nil:
			d, reason := explain(err, nil), NotScheme
			if limitIn(err) != "" {
				reason = LimitMet
			} else if errors.As(err, new(*expand.RefusalError)) {
				reason = Language
			}
			result.problem(reason, strings.TrimSuffix(path+": "+d.Message+"; "+d.Hint, "; "))
		case len(p.steps) == 0 && len(p.faults) == 0:
			result.problem(NoDefinitions, path+" is empty: it has no definitions")
		default:
			programs = append(programs, p)
			for _, problem := range p.problems {
				result.problem(Language, problem)
			}
		}
	}
	return programs
}

// choose picks the file that defines most of the question's names, then most of
// the rubric's, then has most code. It never looks at marks, so handing in many
// attempts gains nothing.
func (m *Marker) choose(programs []*program, q *question, work *submission.Work) *program {
	if len(programs) == 1 {
		return programs[0]
	}
	relevant := func(p *program) int {
		return len(slices.DeleteFunc(q.functions(), func(name string) bool { return !p.binds(name) }))
	}
	size := func(p *program) (nodes int) {
		for _, s := range p.steps {
			core.Walk(s.node, func(core.Node) bool { nodes++; return true })
		}
		return nodes
	}
	isOutdated := func(old *program) bool {
		return slices.ContainsFunc(programs, func(p *program) bool {
			return work.Follows(p.path, old.path) && slices.ContainsFunc(m.names, func(name string) bool { return p.binds(name) && old.binds(name) })
		})
	}
	return slices.MaxFunc(slices.DeleteFunc(slices.Clone(programs), isOutdated), func(a, b *program) int {
		return cmp.Or(relevant(a)-relevant(b), len(a.bindings)-len(b.bindings), size(a)-size(b))
	})
}

// markQuestion turns to the reference's other functions only if that is worth
// more, so that they never cost a student anything.
func (m *Marker) markQuestion(ctx context.Context, q *question, p *program) Mark {
	if q.ByHand {
		return Mark{Feedback: "To be marked by hand.\n"}
	}
	own := m.markWith(ctx, q, p)
	if len(q.Borrows) == 0 || own.Score == q.Points {
		return own
	}
	helped, err := m.compile(ctx, m.borrowing(p, spellings(q.Borrows)))
	if err != nil {
		return own
	}
	m.survey(ctx, helped)
	mark := m.markWith(ctx, q, helped)
	if mark.Score <= own.Score {
		own.Feedback += m.whyNoHelp(helped)
		return own
	}
	mark.Feedback += "Marked with the reference's " + strings.Join(helped.borrows, ", ") + ", so that one fault costs marks only once.\n"
	return mark
}

// shownFailures is as many as a student can use at a time.
const shownFailures = 3

func (m *Marker) markWith(ctx context.Context, q *question, p *program) (mark Mark) {
	lacks := func(name string) bool { return !p.has(name) }
	missing := slices.DeleteFunc(q.functions(), p.has)
	unanswered := len(missing) > 0 && len(missing) == len(q.functions())
	var failures []failure
	hidden, unshown := 0, 0
	for i, c := range q.checks {
		if unanswered || slices.ContainsFunc(c.names(), lacks) {
			mark.Failed = append(mark.Failed, i)
			missing = append(missing, slices.DeleteFunc(slices.Clone(c.names()), p.has)...)
			continue
		}
		p.budget.met = ""
		timed, cancel := backstop(ctx, m.stepsFor(c))
		if explanation := m.apply(timed, q, p, c); explanation != nil {
			mark.limit = cmp.Or(mark.limit, p.budget.met)
			switch mark.Failed = append(mark.Failed, i); {
			case c.Hidden:
				hidden++
			case len(failures) == shownFailures || m.options.MarksOnly:
				unshown++
			default:
				failures = append(failures, p.budget.explain(explanation))
			}
		}
		cancel()
	}
	passed := len(q.checks) - len(mark.Failed)
	mark.Score = q.Points * q.share(mark.Failed)

	var feedback strings.Builder
	fmt.Fprintf(&feedback, "Passed %d of %s.\n", passed, english.CountOrNo(len(q.checks), "check"))
	slices.Sort(missing)
	for _, name := range slices.Compact(missing) {
		fmt.Fprintln(&feedback, m.whyMissing(p, name))
	}
	writeFailures(&feedback, failures, unshown, hidden)
	if !unanswered {
		for _, b := range m.breaches(ctx, q, p) {
			mark.Broken = slices.Compact(append(mark.Broken, b.rule))
			mark.Score -= b.penalty
			fmt.Fprintln(&feedback, b)
		}
	}
	mark.Score, mark.Feedback = tidy(max(mark.Score, 0)), feedback.String()
	return mark
}

// share gives the part of a question's weight that is left without some checks.
func (q *question) share(failed []int) float64 {
	var passed, all float64
	for i, c := range q.checks {
		if all += c.Weight; !slices.Contains(failed, i) {
			passed += c.Weight
		}
	}
	return passed / all
}

func writeFailures(feedback *strings.Builder, failures []failure, unshown, hidden int) {
	headline := func(f failure) string { return strings.SplitN(f.report, "\n", 2)[0] }
	for i, f := range failures {
		if f.report != "" && i > 0 && headline(failures[i-1]) == headline(f) {
			f.report = "the same error"
		}
		feedback.WriteString(f.String())
	}
	if unshown > 0 {
		fmt.Fprintf(feedback, "%s failed.\n", english.CountOrNo(unshown, "more check"))
	}
	if hidden > 0 {
		fmt.Fprintf(feedback, "%s failed.\n", english.CountOrNo(hidden, "hidden check"))
	}
}
