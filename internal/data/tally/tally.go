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
}

// Of gives an interpreter's tally.
func Of(c *native.Context) *Tally { return native.State[Tally](c) }

// Weigh implements native.Weigher.
func (*Tally) Weigh(*value.Census) {}
