package expand

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Work is counted in units of about one copied pointer. Each form brings fuel in
// proportion to its size, so only macros that run away use up the reserve.
const (
	nodeCost       = 8
	moduleCost     = 16 * nodeCost
	fuelPerNode    = 64 * nodeCost
	fullReserve    = 16 << 20
	minimumReserve = 1 << 18
	bytesPerUnit   = 16
	unitsPerStep   = 4 * nodeCost
	unitsPerPoll   = 1024

	// maxNesting bounds the Go stack, here and in all that walk the core tree.
	maxNesting = 5 * meter.MaxNesting / 2
	// A submodule is bigger than other forms, and its Space has the names of all those around it.
	maxSubmoduleNesting = 100
)

type budget struct {
	fuel      int
	reserve   int
	unbilled  int  // work that the meter has not been told of
	isPrepaid bool // the forms are part of one whose fuel was added already
	isDrained bool // a runaway has taken the fuel that later forms brought

	culprit   *syntax.Node       // the use of a macro that a runaway is blamed on
	runaway   *source.Diagnostic // ends the current top-level form
	abandoned *core.Bad          // stands for all that the runaway left unexpanded, which may be millions of forms
	stopped   error              // the meter's, which ends everything
}

func newBudget(options *Options) budget {
	reserve := fullReserve
	if m := options.Meter; m != nil {
		reserve = int(max(minimumReserve, min(fullReserve, m.Limits().Memory/bytesPerUnit)))
	}
	if options.Runaways != nil {
		reserve >>= *options.Runaways
	}
	return budget{fuel: reserve, reserve: reserve}
}

// startForm begins a pass over a top-level form. Each runaway halves the
// reserve, so that a file full of them takes little longer than one.
func (x *expansion) startForm(form *syntax.Node) {
	if x.runaway != nil {
		x.reserve /= 2
		x.fuel, x.runaway, x.isDrained = x.reserve, nil, true
	}
	if x.isDrained && !x.isPrepaid {
		x.allow(form)
	}
	x.topForm, x.culprit = form.Span, nil
}

// allow adds the fuel for a form of the program's text.
func (x *expansion) allow(form *syntax.Node) {
	x.fuel += fuelPerNode
	for _, item := range form.Items {
		x.allow(item)
	}
}

// charge counts work. Once it has failed, it keeps failing.
func (x *expansion) charge(units int) error {
	x.fuel -= units
	if x.unbilled += units; x.unbilled >= unitsPerPoll && x.stopped == nil {
		x.Options.Meter.Churn(int64(x.unbilled * bytesPerUnit))
		x.stopped = x.Options.Meter.Step(int64(x.unbilled / unitsPerStep))
		x.unbilled = 0
	}
	if x.fuel < 0 {
		x.runAway()
	}
	switch {
	case x.stopped != nil:
		return x.stopped
	case x.runaway != nil:
		return x.runaway
	}
	return nil
}

// descend charges for a node and goes one level deeper. If it succeeds, call ascend.
func (x *expansion) descend() error {
	if x.nesting >= maxNesting {
		x.runAway()
	}
	if err := x.charge(nodeCost); err != nil {
		return err
	}
	x.nesting++
	return nil
}

func (x *expansion) ascend() { x.nesting-- }

func (x *expansion) runAway() {
	switch {
	case x.runaway != nil:
		return
	case x.culprit == nil:
		x.runaway = source.Errorf(x.topForm, "this form is too big, or nested too deeply, to expand")
	default:
		x.runaway = source.Errorf(x.culprit.Span, "expanding %s does not stop, or makes too much code", show(x.culprit.InnermostHead()))
		x.runaway.Details = []string{"a macro is expanded before the program runs, so only its patterns can end its recursion"}
	}
	x.runaway.Cause = ErrRunaway
	if x.Options.Runaways != nil {
		*x.Options.Runaways++
	}
}
