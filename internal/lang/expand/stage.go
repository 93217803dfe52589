package expand

import (
	"errors"
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Machine runs the code of macros. It is apart from the one that runs the
// program, and has no files, streams or host functions, so that any text is safe to expand.
type Machine interface {
	Context() *native.Context
	// Perform does work within limits, and ends when outer is cancelled. The other methods are called inside it.
	Perform(outer *meter.Meter, limits meter.Limits, work func() error) Performance
	RunNode(core.Node) (value.Value, error)
	Require([]*Module) error
	Call(procedure value.Value, args ...value.Value) (value.Value, error)
	Memory() int64
}

// A Performance is what came of some work on a Machine.
type Performance struct {
	Steps   int64
	Printed string
	Failure *source.Diagnostic // caused by the meter's ErrSteps or the like, if it met a limit
}

// The limits of a Machine. Its steps come out of the expansion's fuel, so macros
// that call one another share them.
const (
	stepsPerUnit    = 4
	million         = 1_000_000
	performanceCost = 32 * nodeCost
	maxMacroMemory  = 256 << 20
	maxMacroDepth   = 1_000_000
	maxMacroOutput  = 1 << 20
)

// ErrNotRun is the Cause of the error for a macro that Options.OnlyLibraryCode kept from running.
var ErrNotRun = errors.New("the macro's code was not run")

// A stage is a Machine and what has been run on it. As in Racket, each file starts with a fresh one.
type stage struct {
	Machine
	*listener
	prepared map[*Scope]int                   // how many of each scope's preparations
	stopped  map[core.Node]*source.Diagnostic // code that met a limit, and gets no second try
}

// A listener is how the primitives on a machine find the expansion that they serve.
type listener struct {
	expander    *Expander // of the program, if this is the machine that runs it
	current     *occasion
	values      map[core.Node]value.Value // of the macros' code
	temporaries int
}

func (l *listener) Weigh(c *value.Census) {
	for code, v := range l.values {
		c.Add(bindingSize, v)
		core.Weigh(c, code)
	}
}

// Serve lets the program that a machine runs work with syntax objects too.
func (e *Expander) Serve(c *native.Context) { native.State[listener](c).expander = e }

func (l *listener) enter(o *occasion) (leave func()) {
	outer := l.current
	l.current = o
	return func() { l.current = outer }
}

// perform does some work on the stage, for a form that stands at env.
func (x *expansion) perform(u *Use, env environment, p *procedure, work func(*occasion) error) error {
	if err := x.mayPerform(u, p); err != nil {
		return err
	}
	if x.stage == nil {
		machine := x.library.parts.NewMachine(x.library)
		x.stage = &stage{Machine: machine, listener: native.State[listener](machine.Context())}
	}
	o := &occasion{Use: u, stage: x.stage, place: &place{env: env}}
	defer x.stage.enter(o)()
	done := x.stage.Perform(x.Options.Meter, x.macroLimits(), func() error {
		if !x.Options.OnlyLibraryCode {
			if err := o.prepare(x.scope); err != nil {
				return err
			}
		}
		return work(o)
	})
	if err := x.billFor(done); err != nil {
		return err
	}
	if done.Failure == nil {
		return x.charge(int(done.Steps / stepsPerUnit))
	}
	return x.blame(u, p, done)
}

func (x *expansion) mayPerform(u *Use, p *procedure) error {
	switch {
	case x.Options.OnlyLibraryCode && !p.isLibrarys:
		return source.Errorf(u.Form.Span, "a macro that runs code can't be used here").CausedBy(ErrNotRun)
	case x.stage != nil && x.stage.stopped[p.code] != nil:
		return x.stage.stopped[p.code]
	case x.scope.isLibrary() && x.scope.module != nil && p.home.scope != nil && p.home.scope.space == x.scope.space:
		return source.Errorf(u.Form.Span, "a library can use its own procedural macros only inside a define")
	}
	return x.charge(performanceCost)
}

// macroLimits leaves half of the interpreter's own steps, so that there are enough to report a macro that loops.
func (x *expansion) macroLimits() meter.Limits {
	limits := meter.Limits{Steps: math.MaxInt64, Memory: maxMacroMemory, Depth: maxMacroDepth}
	if outer := x.Options.Meter; outer != nil {
		limits = outer.Limits()
		limits.Steps = (limits.Steps - outer.Steps()) / 2
	}
	return meter.Limits{
		Steps:  max(1, min(limits.Steps, int64(max(1, x.fuel*stepsPerUnit/million))*million)),
		Memory: min(limits.Memory, maxMacroMemory), Depth: min(limits.Depth, maxMacroDepth), Output: maxMacroOutput,
	}
}

// billFor passes a performance's steps and output on to the interpreter that is expanding.
func (x *expansion) billFor(done Performance) error {
	if x.stopped == nil {
		x.stopped = x.Options.Meter.Step(done.Steps)
	}
	if x.stopped == nil {
		x.stopped = x.Options.Meter.Check()
	}
	if x.stopped == nil && done.Printed != "" && x.Options.OnOutput != nil {
		x.stopped = x.Options.OnOutput(done.Printed)
	}
	return x.charge(len(done.Printed))
}

// blame points a failure at the user's text.
func (x *expansion) blame(u *Use, p *procedure, done Performance) error {
	problem := done.Failure
	if !problem.Span.InProgram() {
		problem.Span = u.Form.Span
	}
	if u.macro.core == nil {
		problem.MarkUse(&source.Label{Span: u.Form.Span, Text: "in this use of the macro " + u.macro.Name})
	}
	x.explainPhase(problem)
	if !errors.Is(problem, ErrRunaway) {
		x.fuel -= min(int(done.Steps/stepsPerUnit), x.fuel/2)
		return problem
	}
	if x.fuel /= 2; p.code != nil { // so that a file full of such macros takes little longer than one
		put(&x.stage.stopped, p.code, problem)
	}
	return problem
}

// prepare makes those of a scope's preparations that the stage has not seen.
func (o *occasion) prepare(scope *Scope) (err error) {
	if !scope.Prepares() {
		return nil
	}
	err = o.prepare(scope.parent)
	for made := o.stage.prepared[scope]; err == nil && made < len(scope.preparations); made++ {
		put(&o.stage.prepared, scope, made+1)
		switch next := scope.preparations[made]; {
		case next.module != nil:
			err = o.stage.Require([]*Module{next.module})
		case next.scope != nil:
			err = o.prepare(next.scope)
		default:
			leave := o.stage.enter(o.at(o.x.environmentOf(scope)))
			_, err = o.stage.RunNode(next.form)
			leave()
		}
	}
	return err
}
