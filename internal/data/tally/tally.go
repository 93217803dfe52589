// Package tally counts the unit tests that an interpreter has run.
package tally

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Tally counts each test case as a test, and each check that is outside one.
type Tally struct {
	Tests    int
	Failures int // of the tests, those in which a check failed or something was raised

	// Checks is kept only if it is not nil. A key is a check's place, as FILE:LINE:COLUMN.
	Checks map[string]Runs
}

// Runs counts how often a check was started, and how often it passed.
type Runs struct{ Started, Passed int }

// Note records that a check has started, or that it has passed.
func (t *Tally) Note(site string, passed bool) {
	if t.Checks == nil {
		return
	}
	runs := t.Checks[site]
	if passed {
		runs.Passed++
	} else {
		runs.Started++
	}
	t.Checks[site] = runs
}

// Of gives an interpreter's tally.
func Of(c *native.Context) *Tally { return native.State[Tally](c) }

// Weigh implements native.Weigher.
func (*Tally) Weigh(*value.Census) {}
