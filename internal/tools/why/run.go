package why

import (
	"context"
	"errors"
	"io"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// An outcome is how a call ended: with a result, or else an error.
type outcome struct {
	result value.Value
	err    error
}

var (
	errEndless = errors.New("no answer")          // it ran out of steps, depth or memory
	errLeft    = errors.New("it was left midway") // by a jump, or because something around it ran out
)

func (o outcome) isEndless() bool { return errors.Is(o.err, errEndless) }

// A runner runs code in silence, each piece under a limit of its own.
type runner struct {
	session *engine.Session
	steps   int64 // for each piece
	work    int64 // the steps spent since the last question
	depth   int   // of the pieces that are running, since a comparison may make calls
	stopped error // by Ctrl-C, or a limit of the whole session
}

// isSpent reports whether it is time to stop judging, and say what is known.
func (r *runner) isSpent() bool {
	const mostRuns = 20
	return r.stopped != nil || r.work/mostRuns > r.steps
}

func (r *runner) try(steps int64, work func() (value.Value, error)) (o outcome) {
	if r.stopped != nil {
		return outcome{err: errEndless}
	}
	c := r.session.Context()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	host, onCheck, start, before := c.Host, c.OnCheck, c.Steps(), r.work
	c.Stdout, c.Stderr, c.Screen = io.Discard, io.Discard, nil
	c.OnCheck = func() {
		if onCheck != nil {
			onCheck()
		}
		if c.Steps()-start > steps {
			cancel()
		}
	}
	r.depth++
	o.err = r.session.Do(ctx, func() (err error) {
		o.result, err = work()
		return err
	})
	c.Host, c.OnCheck, r.work = host, onCheck, before+c.Steps()-start+1
	// To an inner piece, the limit of the one around it looks like Ctrl-C.
	if r.depth--; r.depth == 0 && (c.Context().Err() != nil || c.Steps() > c.Limits().Steps) {
		r.stopped = c.Poll()
	}
	if ctx.Err() != nil || r.stopped != nil || engine.IsStop(o.err) && !errors.Is(o.err, meter.ErrExit) {
		o.err = errEndless
	}
	return o
}

func (r *runner) evaluate(code core.Node) outcome {
	return r.try(r.steps, func() (value.Value, error) { return r.session.RunNode(code) })
}

// apply calls a procedure with the arguments of a call.
func (r *runner) apply(procedure value.Value, c *call) outcome {
	args, keywords := c.arguments()
	if keywords == nil {
		return r.try(r.steps, func() (value.Value, error) { return r.session.Machine().Call(procedure, args...) })
	}
	code := &core.Call{Procedure: &core.Const{Value: procedure}, Keywords: keywords}
	for _, arg := range args {
		code.Args = append(code.Args, &core.Const{Value: arg})
	}
	return r.evaluate(code)
}

// Load runs a program for an inquiry. It goes on past a form that fails or never
// ends, and leaves out the expressions that can change nothing.
func Load(session *engine.Session, file *source.File, options Options) error {
	r, changesState := &runner{session: session, steps: options.steps()}, false
	run := func(form core.Node) error {
		if mustRun(form, &changesState) {
			r.evaluate(form)
		}
		return r.stopped
	}
	session.EnterTopLevel()
	loaded, err := session.Load(file, engine.Policy{Form: func(form *syntax.Node) error {
		node, err := session.Expand(session.Scope(), form)
		if err != nil {
			return err
		}
		return run(node)
	}})
	if err != nil || loaded.Module == nil {
		return err
	}
	session.Enter(loaded.Module)
	err = session.Require(loaded.Module.Requires)
	defer session.Begin(loaded.Module)()
	for i := 0; i < len(loaded.Module.Forms) && err == nil; i++ {
		err = run(loaded.Module.Forms[i])
	}
	return err
}

// mustRun reports whether later calls may depend on a top-level form.
// changesState remembers whether a definition so far can change state.
func mustRun(form core.Node, changesState *bool) bool {
	if program.Any(form, program.IsCheck) && !program.Any(form, isDefine) {
		return false
	}
	changes := engine.Effects().OfCode(form).Has(native.Mutation)
	if program.Any(form, isDefine) {
		*changesState = *changesState || changes
		return true
	}
	return changes || *changesState
}

func isDefine(node core.Node) bool {
	_, is := node.(*core.Define)
	return is
}
