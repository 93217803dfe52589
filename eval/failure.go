package eval

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A failure keeps this many frames from each end of the stack, after folding.
const (
	innerFrames = 48
	outerFrames = 8
)

func (m *Machine) failure(e *exception) *inspect.Failure {
	failure := &inspect.Failure{Cause: e.cause, Attempt: e.attempt.describe(), Frames: framesOf(e.frames)}
	switch {
	case e.inner == nil:
	case e.inner.Cause == nil: // only a better place
		failure.Frames[0].Node = e.inner.Frames[0].Node
	default:
		failure.Attempt = e.inner.Attempt
		failure.Frames = append(e.inner.Frames[:min(len(e.inner.Frames), innerFrames):min(len(e.inner.Frames), innerFrames)], failure.Frames...)
	}
	return failure
}

// Caught gives the failure that a %try has caught, by the procedure that would pass it on.
func (m *Machine) Caught(passOn value.Value) *inspect.Failure {
	return m.failure(value.Unwrap[exception](value.Unwrap[native.Procedure](passOn).Holds[0]))
}

func (a attempt) describe() *inspect.Attempt {
	if a.by == nil && a.procedure == (value.Value{}) {
		return nil
	}
	described := &inspect.Attempt{Procedure: a.procedure, Args: a.args}
	switch {
	case a.by == nil:
	case a.by.site.primitive != nil:
		for _, o := range a.by.site.operands {
			described.Operands = append(described.Operands, o.node)
		}
	default:
		described.Operands = a.by.site.node.(*core.Call).Args
	}
	return described
}

// A fold is a run of frames of one clause.
type fold struct {
	fp      *value.Value
	site    *site
	calls   int64
	changed uint64 // a bit for each of the first arguments
	skipped int64
}

// framesOf describes a stack of any depth in a bounded number of frames.
func framesOf(stack frames) []inspect.Frame {
	folds := make([]fold, 0, innerFrames+outerFrames)
	stack.each(func(fp *value.Value, waiting *instruction) bool {
		site, last := waiting.site, len(folds)-1
		switch {
		case site.node == nil:
		case last >= 0 && folds[last].site.clause == site.clause:
			folds[last].add(fp)
		default:
			if len(folds) == cap(folds) {
				folds[innerFrames+1].skipped += folds[innerFrames].skipped + folds[innerFrames].calls
				folds = append(folds[:innerFrames], folds[innerFrames+1:]...)
			}
			folds = append(folds, fold{fp: fp, site: site, calls: 1})
		}
		return true
	})
	described := make([]inspect.Frame, len(folds))
	for i, f := range folds {
		described[i] = f.describe()
	}
	return described
}

func (f *fold) describe() inspect.Frame {
	clause := f.site.clause
	frame := inspect.Frame{Lambda: clause.lambda, Node: f.site.node, Calls: f.calls, Skipped: f.skipped}
	for p := range clause.parameters {
		frame.Args = append(frame.Args, clause.argument(f.fp, p))
		frame.Unchanged = append(frame.Unchanged, p < 64 && f.changed>>p&1 == 0)
	}
	return frame
}

func (f *fold) add(fp *value.Value) {
	f.calls++
	clause := f.site.clause
	for p := range min(len(clause.parameters), 64) {
		if v := clause.argument(fp, p); v != clause.argument(f.fp, p) || value.IsA[*released](v) {
			f.changed |= 1 << p
		}
	}
}

// argument gives the value of a frame's parameter p.
func (c *clause) argument(fp *value.Value, p int) value.Value {
	v := *at(fp, c.parameters[p])
	if c.boxed[p] && v.Is(value.KindBox) {
		return v.Box().Item
	}
	return v
}

// callSite gives the innermost place in the user's program that is being evaluated.
func (m *Machine) callSite() (span source.Span) {
	inProgram := func(_ *value.Value, waiting *instruction) bool {
		if node := waiting.site.node; node != nil && node.Place().Span.InProgram() {
			span = node.Place().Span
		}
		return !span.Known()
	}
	if m.fp != nil && (m.pc == nil || inProgram(m.fp, m.pc)) {
		m.framesBelow(m.fp).each(inProgram)
	}
	return span
}
