package why

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/differ"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A cure is a definition that has only to be replaced by the reference's for the answer to be right.
type cure struct {
	of       *definition
	expected value.Value
}

// findCure is for calls that can't be judged one by one, for their effects or their number. It runs
// the whole program afresh for each suspect, with the reference's version in its place. It may give nil.
func (q *Inquiry) findCure() (found *cure) {
	doubts := q.doubts()
	if q.options.Reference == nil || q.top.of.effects.Has(native.World) ||
		!slices.ContainsFunc(doubts, func(s suspicion) bool { return s.doubt == hasEffects || s.doubt == tooMany }) || q.isDecided(doubts) {
		return nil
	}
	q.work = 0
	defer func() { q.work = 0 }()
	steps := q.steps
	if q.top.isEndless() {
		steps /= 10 // or the program may only be a little slower
	}
	want := q.runAfresh([]*source.File{q.options.Reference}, steps)
	if want.err != nil || q.scan(want.result).hasCode || q.areSame(want, q.top.outcome) {
		return nil
	}
	// The answer may owe something to what was typed at the REPL.
	if again := q.runAfresh(q.options.Files, q.steps); (again.err == nil || q.top.err == nil) && !q.areSame(again, q.top.outcome) {
		return nil
	}
	for _, d := range q.top.of.reach() {
		isSuspect := d == q.focus.of || slices.ContainsFunc(doubts, func(s suspicion) bool { return s.of == d })
		switch {
		case q.isSpent():
			return nil
		case !isSuspect || d.model == nil || !q.areSame(want, q.runAfresh(q.withModel(d), q.steps)):
		case found != nil || d.modelGoesRoundAPart():
			return nil
		default:
			found = &cure{d, want.result}
		}
	}
	return found
}

// modelGoesRoundAPart reports whether the reference does without something that d uses, which may be the fault.
func (d *definition) modelGoesRoundAPart() bool {
	used := map[value.Symbol]bool{d.global.Name: true}
	for use := range program.Uses(d.model.Value) {
		used[use.Global.Name] = true
	}
	return slices.ContainsFunc(d.mentions, func(m *definition) bool { return !used[m.global.Name] })
}

// withModel gives the program's files, with the reference's text for one definition.
func (q *Inquiry) withModel(d *definition) []*source.File {
	changed := slices.Clone(q.options.Files)
	for i, p := range q.programs {
		for _, form := range p.Forms {
			define, ok := form.Node.(*core.Define)
			if ok && len(define.Names) == 1 && define.Names[0].Global == d.global && define.Span.File == changed[i] {
				changed[i] = source.Fix{define.Span.Replace(d.model.Span.Text())}.Apply()
			}
		}
	}
	return changed
}

// runAfresh evaluates the expression in a new interpreter that has loaded some files.
func (q *Inquiry) runAfresh(loaded []*source.File, steps int64) (o outcome) {
	scratch := q.scratch(q.session.AllowsUnfinished())
	r := &runner{session: scratch, steps: steps}
	err := scratch.Do(q.session.Context().Context(), func() error {
		for _, file := range loaded {
			if err := Load(scratch, file, q.options); err != nil {
				return err
			}
		}
		o = r.try(steps, func() (value.Value, error) { return scratch.Eval(&source.File{Text: q.top.of.place.Text()}) })
		return nil
	})
	if q.work += scratch.Steps(); err != nil {
		return outcome{err: err}
	}
	return o
}

// scratch makes an interpreter like the program's, but which changes nothing outside itself.
func (q *Inquiry) scratch(isUnfinished bool) *engine.Session {
	config := *q.session.Config()
	config.Host = native.Host{Files: files.Frozen(config.Host.Files)}
	config.Note, config.Warn, config.Memo, config.Unfinished = nil, nil, nil, isUnfinished
	return engine.New(config)
}

// areSame compares the results of two interpreters.
func (q *Inquiry) areSame(a, b outcome) bool {
	if a.err != nil || b.err != nil {
		return false
	}
	difference, err := differ.First(&q.session.Context().Meter, a.result, b.result, differ.Options{ByName: true, Tolerance: tolerance})
	return difference == nil && err == nil
}
