package engine

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/report"
)

// This file names the cause of an error that a test has caught. A student who writes tests first meets few others.

// maxCauses is as many such errors as are explained in one session.
const maxCauses = 3

type testErrors struct {
	explained []source.Span
	watched   int  // the test that is being explained, or that a replay is for, counted from 1
	erred     bool // in a replay, that test met an error
}

func causeLines(c *native.Context, args native.Args) (value.Value, error) {
	s, test := sessionOf(c), tally.Of(c).Tests+1
	failure := s.machine.Caught(args[0])
	if !errors.As(failure, new(*fault.Error)) {
		return value.Null, nil
	}
	s.tests.erred = s.tests.erred || test == s.tests.watched
	if s.config.Warn == nil || len(s.tests.explained) == maxCauses || slices.Contains(s.tests.explained, failure.Span()) {
		return value.Null, nil
	}
	s.tests.explained, s.tests.watched = append(s.tests.explained, failure.Span()), test
	defer func() { s.tests.watched = 0 }()

	var lines []value.Value
	add := func(label, text string) {
		lines = append(lines, value.List(value.NewString(label), value.NewString(term.Safe(text))))
	}
	err := c.Free(func() error {
		var session report.Program = s // a direct call would make the library's table depend on itself
		d := report.Explain(failure, session)
		hint := d.Hint
		if check.Blame(d, session.Recall(failure.Span().File)); d.Hint != hint {
			return nil // the cause is a warning, which comes after the run
		}
		for _, label := range d.Related {
			add("see", phrase.Line(label.Span, d.Span.File)+": "+label.Text)
		}
		if hint != "" {
			add("hint", hint)
		}
		return nil
	})
	return value.List(lines...), err
}
