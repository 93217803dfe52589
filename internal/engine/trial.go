package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// What the trials for one program may cost in all, and one replay.
const (
	maxTriedBytes = 512 << 10
	startUpBytes  = 8 << 10 // what a trial costs besides its text
	maxReplays    = 8
	replaySteps   = 500_000
	replayDepth   = 20_000
	replayMemory  = 32 << 20
)

// A trial tries fixes on copies of a program. Each copy is checked and, if that can
// have no effect outside, replayed in an interpreter of its own.
type trial struct {
	original *program.Program
	config   Config
	failed   *Session // in which the program ran; nil if nothing is to run

	before         *outcome
	bytes, replays int
}

// An outcome is what comes of one version of the program.
type outcome struct {
	found []*source.Diagnostic
	ran   bool  // to its end or to an error, within the budget
	err   error // of that run

	testErred, testEnded bool // what became of the test whose error is being explained
}

func (t *trial) judge(target *source.Diagnostic, fix source.Fix) program.Verdict {
	for _, file := range t.original.Files {
		t.bytes += startUpBytes + len(file.Text)
	}
	if t.bytes > maxTriedBytes {
		return program.Untried
	}
	if t.before == nil {
		t.before = t.try(t.original.Files[0], t.config, true)
	}
	main, config, edited := t.original.Files[0], t.config, fix.Apply()
	if fix.File().Name == main.Name {
		main = edited
	} else if config.Host.Files != nil {
		config.Host.Files = files.Overlay(config.Host.Files, map[string]string{edited.Name: edited.Text})
	}
	// undo gives the start of a place in the copy as a place in the original.
	undo := func(at source.Span) source.Span {
		if at.Known() && at.File.Name == edited.Name {
			return source.Span{File: fix.File(), Start: fix.Undo(at.Start), End: fix.Undo(at.Start)}
		}
		return at
	}
	after := t.try(main, config, t.before.ran)
	for _, d := range after.found {
		at := undo(d.Span)
		stays := d.Message == target.Message && touches(target.Span, at)
		// A new warning about the edit itself means that it has turned an error into a wrong answer.
		misleads := d.Severity == source.Warning && touches(fix.Span(), at) &&
			!slices.ContainsFunc(t.before.found, func(old *source.Diagnostic) bool { return old.Message == d.Message })
		if stays || misleads || d.Severity == source.Error && t.isNew(at, target, fix) {
			return program.Harms
		}
	}
	switch {
	case t.before.testErred && (after.testErred || after.ran && !after.testEnded):
		return program.Harms
	case t.before.testErred && after.testEnded:
		return program.Cures
	case !after.ran:
		return program.Passes
	}
	return t.compareRuns(target, fix, after.err, undo)
}

// isNew reports whether an error at a place is the fix's doing. A faulty form may have hidden it.
func (t *trial) isNew(at source.Span, target *source.Diagnostic, fix source.Fix) bool {
	known := slices.ContainsFunc(t.before.found, func(d *source.Diagnostic) bool {
		return d.Severity == source.Error && startTogether(d.Span, at) && !startTogether(d.Span, target.Span)
	})
	wasHidden := slices.ContainsFunc(t.original.Faulty, func(faulty source.Span) bool { return touches(faulty, at) })
	for _, form := range t.original.Forms {
		wasHidden = wasHidden || program.Any(form.Node, func(node core.Node) bool {
			bad, isBad := node.(*core.Bad)
			return isBad && touches(bad.Span, at)
		})
	}
	return !known && (!wasHidden || touches(fix.Span(), at))
}

// compareRuns asks that the copy get further than the program did. What it meets in a later form is another mistake.
func (t *trial) compareRuns(target *source.Diagnostic, fix source.Fix, err error, undo func(source.Span) source.Span) program.Verdict {
	failure, failed := errors.AsType[*inspect.Failure](err)
	earlier, failedBefore := errors.AsType[*inspect.Failure](t.before.err)
	if !failedBefore {
		// It did not start, or went through. Only a failure by way of the changed form tells against the fix.
		changed := cmp.Or(t.original.FormAt(fix.Span()), fix.Span())
		if failed && slices.ContainsFunc(failure.Frames, func(f inspect.Frame) bool { return touches(changed, undo(f.Node.Place().Span)) }) {
			return program.Harms
		}
		return program.Passes
	}
	reached := math.MaxInt
	if failed {
		reached = t.formIndex(undo(outermost(failure)))
	}
	switch stood := t.formIndex(outermost(earlier)); {
	case reached > stood:
		return program.Cures
	case reached < stood || slices.ContainsFunc(earlier.Frames, func(f inspect.Frame) bool {
		return target.Severity == source.Error && touches(f.Node.Place().Span, target.Span)
	}):
		return program.Harms
	}
	return program.Passes
}

func outermost(failure *inspect.Failure) source.Span {
	if len(failure.Frames) == 0 {
		return source.Span{}
	}
	return failure.Frames[len(failure.Frames)-1].Node.Place().Span
}

func (t *trial) formIndex(at source.Span) int {
	return slices.IndexFunc(t.original.Forms, func(form program.Form) bool { return touches(form.Node.Place().Span, at) })
}

// touches reports whether a place starts within a span. Each may be in its own reading of the file.
func touches(span, at source.Span) bool {
	return span.Known() && at.Known() && span.File.Name == at.File.Name && span.Start <= at.Start && at.Start < max(span.End, span.Start+1)
}

func startTogether(a, b source.Span) bool { return touches(a, b) && a.Start == b.Start }

func (t *trial) try(main *source.File, config Config, replay bool) *outcome {
	l := t.failed.recall(config, main)
	l.program.IsCopy = true
	result := &outcome{found: check.Program(l.program)}
	if !replay || t.failed == nil || t.replays == maxReplays || !l.canReplay() {
		return result
	}
	t.replays++
	config.Host, config.Note, config.Warn = native.Host{Files: config.Host.Files}, nil, nil
	config.Limits = meter.Limits{Steps: atMost(replaySteps, config.Limits.Steps), Depth: atMost(replayDepth, config.Limits.Depth), Memory: atMost(replayMemory, config.Limits.Memory)}
	s := New(config)
	s.tests.watched = t.failed.tests.watched
	result.err = s.Do(context.Background(), func() error {
		_, err := s.RunFile(main, t.failed.submodules...)
		return err
	})
	result.testErred, result.testEnded = s.tests.erred, tally.Of(s.context).Tests >= s.tests.watched
	t.failed.context.Owe(s.Steps())
	result.ran = !IsStop(result.err) || errors.Is(result.err, meter.ErrDepth)
	return result
}

// atMost gives a budget, or a lower limit if there is one.
func atMost(budget, limit int64) int64 { return min(budget, cmp.Or(limit, budget)) }

// canReplay reports whether the program keeps to its interpreter. What it prints is thrown away.
func (l *loader) canReplay() bool {
	return !l.program.Unread && !slices.ContainsFunc(l.program.Forms, func(form program.Form) bool {
		return l.loadedBy(form.Node) == nil && Effects().OfCode(form.Node).Has(native.World)
	})
}
