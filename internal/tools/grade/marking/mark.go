package marking

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/lang/core"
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
				results[i] = m.mark(ctx, class[i].Name, class[i].Read())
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

func (m *Marker) mark(ctx context.Context, name string, work *submission.Work) *Result {
	result := &Result{Name: name, Problems: work.Problems}
	programs := m.compileAll(ctx, work, result)
	var used []*program
	for _, q := range m.questions {
		if len(programs) == 0 {
			result.Marks = append(result.Marks, Mark{Feedback: "Nothing to mark.\n"})
			continue
		}
		p := choose(programs, q)
		if !slices.Contains(used, p) {
			used = append(used, p)
			m.survey(ctx, p)
			result.Remarks = append(result.Remarks, p.remarks()...)
		}
		result.Marks = append(result.Marks, m.markQuestion(ctx, q, p))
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

func (m *Marker) compileAll(ctx context.Context, work *submission.Work, result *Result) (programs []*program) {
	for _, path := range work.Programs {
		p, err := m.compile(ctx, origin{files: work, path: path})
		if m.options.KeepCode && len(p.sources) > 0 {
			result.Code = append(result.Code, p.sources[0])
		}
		switch {
		case err != nil:
			d := explain(err, nil)
			result.Problems = append(result.Problems, strings.TrimSuffix(path+": "+d.Message+"; "+d.Hint, "; "))
		case len(p.steps) == 0 && len(p.faults) == 0:
			result.Problems = append(result.Problems, path+" is empty: it has no definitions")
		default:
			programs = append(programs, p)
			result.Problems = append(result.Problems, p.problems...)
		}
	}
	return programs
}

// choose picks the file that defines most of the question's names, then most of
// the rubric's, then has most code. It never looks at marks, so handing in many
// attempts gains nothing.
func choose(programs []*program, q *question) *program {
	relevant := func(p *program) int {
		return len(slices.DeleteFunc(q.functions(), func(name string) bool { return p.bindings[name] == core.Global{} }))
	}
	size := func(p *program) (nodes int) {
		for _, s := range p.steps {
			core.Walk(s.node, func(core.Node) bool { nodes++; return true })
		}
		return nodes
	}
	return slices.MaxFunc(programs, func(a, b *program) int {
		return cmp.Or(relevant(a)-relevant(b), len(a.bindings)-len(b.bindings), size(a)-size(b))
	})
}

// markQuestion turns to the reference's other functions only if that is worth
// more, so that they never cost a student anything.
func (m *Marker) markQuestion(ctx context.Context, q *question, p *program) Mark {
	own := m.markWith(ctx, q, p)
	if len(q.Borrows) == 0 || own.Score == q.Points {
		return own
	}
	from := p.origin
	from.borrows = spellings(q.Borrows)
	from.stubs = slices.DeleteFunc(slices.Clone(from.borrows), func(name string) bool { return p.bindings[name] != core.Global{} })
	helped, err := m.compile(ctx, from)
	if err != nil {
		return own
	}
	m.survey(ctx, helped)
	mark := m.markWith(ctx, q, helped)
	if mark.Score <= own.Score {
		return own
	}
	mark.Feedback += "Marked with the reference's " + strings.Join(from.borrows, ", ") + ", so that one fault costs marks only once.\n"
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
		if unanswered || slices.ContainsFunc(c.call.names, lacks) {
			mark.Failed = append(mark.Failed, i)
			missing = append(missing, slices.DeleteFunc(slices.Clone(c.call.names), p.has)...)
			continue
		}
		explanation := m.try(ctx, p, c)
		if explanation == nil {
			continue
		}
		switch mark.Failed = append(mark.Failed, i); {
		case c.Hidden:
			hidden++
		case len(failures) == shownFailures:
			unshown++
		default:
			failures = append(failures, explanation())
		}
	}
	passed := len(q.checks) - len(mark.Failed)
	mark.Score = q.Points * (float64(passed) / float64(len(q.checks)))

	var feedback strings.Builder
	fmt.Fprintf(&feedback, "Passed %d of %s.\n", passed, english.CountOrNo(len(q.checks), "check"))
	slices.Sort(missing)
	for _, name := range slices.Compact(missing) {
		fmt.Fprintln(&feedback, m.whyMissing(p, name))
	}
	writeFailures(&feedback, failures, unshown, hidden)
	if !unanswered {
		for _, b := range m.breaches(q, p) {
			mark.Score -= b.penalty
			fmt.Fprintln(&feedback, b)
		}
	}
	mark.Score, mark.Feedback = tidy(max(mark.Score, 0)), feedback.String()
	return mark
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
