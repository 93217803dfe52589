package native

import (
	"errors"
	"iter"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A worker is a coroutine for a primitive that may meet a struct's own methods.
// When the primitive needs one called, the worker hands that call to the
// machine, and is resumed with the result. So the machine never waits in Go,
// and exceptions, limits and escapes work in a method as they do anywhere.
type worker struct {
	value.Header
	next  func() (asks, alive bool)
	stop  func()
	yield func(asks bool) bool

	procedure *Procedure
	args      Args
	result    value.Value // of the primitive, or of the call that it waits for
	err       error

	held     int64      // what the primitive has allocated so far
	resumer  *Procedure // the one way to go on from where it waits, or nil
	measured bool
}

// workerSize is mostly the goroutine's stack.
const workerSize = 8 << 10

// Workers are those of one run of the machine.
type Workers struct {
	running, idle *worker
	waiting       map[*worker]bool
	crowd         int // how many may wait before those that never will go on are dismissed
}

var errDismissed = errors.New("the method did not return")

// WaitFor calls a procedure on behalf of the running primitive, which must be
// declared with Prints or Compares.
func (c *Context) WaitFor(procedure value.Value, args ...value.Value) (value.Value, error) {
	w := c.Workers.running
	if w == nil {
		return value.Void, value.ErrNotRunning
	}
	_, _ = c.TailCall(procedure, args...) // proceed gives the outcome
	if !w.yield(true) {
		return value.Void, errDismissed
	}
	return w.result, nil
}

func (p *Procedure) callOnWorker(c *Context, args Args) (value.Value, error) {
	if c.Workers.idle == nil {
		if err := c.hire(); err != nil {
			return value.Void, err
		}
	}
	w := c.Workers.idle
	c.Workers.idle, w.procedure, w.args = nil, p, append(w.args[:0], args...)
	return w.proceed(c)
}

func (c *Context) hire() error {
	if err := c.thinWorkers(); err != nil {
		return err
	}
	w := new(worker)
	w.next, w.stop = iter.Pull(func(yield func(bool) bool) {
		for w.yield = yield; ; {
			if w.result, w.err = w.procedure.Fn(c, w.args); !yield(false) {
				return
			}
		}
	})
	c.Workers.idle = w
	return c.Allocate(workerSize)
}

// proceed runs the primitive until it ends, or needs a call made.
func (w *worker) proceed(c *Context) (value.Value, error) {
	team := &c.Workers
	team.running = w
	asks, _ := w.next()
	team.running = nil
	if asks {
		if team.waiting == nil {
			team.waiting = map[*worker]bool{}
		}
		team.waiting[w], w.held, w.resumer = true, c.Held, w.newResumer()
		c.Request.Then = w.resumer.Value()
		return value.Void, ErrTailCall
	}
	result := w.result
	clear(w.args)
	if w.result = value.Void; team.idle != nil {
		team.idle.stop()
	}
	team.idle = w
	return result, w.err
}

func (w *worker) newResumer() (resumer *Procedure) {
	resumer = NewProcedure(w.procedure.Label, value.Arity{Max: value.Many}, nil, func(c *Context, results Args) (value.Value, error) {
		if w.resumer != resumer {
			return value.Void, fault.New(fault.Continuation, "attempt to cross a continuation barrier").
				Plainly("a struct's own method can return to %s only once, and in the same top-level form", resumer.Label)
		}
		delete(c.Workers.waiting, w)
		w.resumer, w.result, c.Held = nil, results.Or(0, value.Void), w.held
		return w.proceed(c)
	})
	resumer.Holds = []value.Value{value.Of(w)}
	return resumer
}

// thinWorkers dismisses the workers that no frame or continuation can resume,
// as after a method that raised an exception. The census knows which they are.
func (c *Context) thinWorkers() error {
	const smallestCrowd = 1024
	team := &c.Workers
	if len(team.waiting) < max(team.crowd, smallestCrowd) {
		return nil
	}
	for w := range team.waiting {
		w.measured = false
	}
	live, err := c.Measure()
	if err != nil {
		return err
	}
	for w := range team.waiting {
		if !w.measured {
			team.dismiss(w)
		}
	}
	team.crowd = 2 * int(live/workerSize)
	return nil
}

func (team *Workers) dismiss(w *worker) {
	delete(team.waiting, w)
	w.resumer = nil
	w.stop()
}

// Dismiss ends every worker, since a goroutine is never garbage.
func (team *Workers) Dismiss() {
	if team.idle != nil {
		team.idle.stop()
	}
	for w := range team.waiting {
		team.dismiss(w)
	}
}

// TypeName implements value.Object.
func (*worker) TypeName() string { return "worker" }

// Weigh implements value.Object.
func (w *worker) Weigh(c *value.Census) {
	w.measured = true
	c.Add(workerSize+int(w.held), w.args...)
}
