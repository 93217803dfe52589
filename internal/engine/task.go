package engine

import (
	"context"
	"iter"
)

// A Task is a Do that runs in slices. It can pause wherever a run can be
// cancelled: in the machine, the expander or a long primitive. Pausing costs no
// steps and changes no result.
//
// Until it is Done, the session may be looked at but must run nothing else. A
// Task that is not wanted any more must be stopped.
type Task struct {
	session *Session
	next    func() (TaskState, bool)
	yield   func(TaskState) bool
	cancel  context.CancelFunc
	enough  func() bool
	err     error
}

// A TaskState says why Resume came back.
type TaskState uint8

// The states.
const (
	Done    TaskState = iota // the work has ended; see Err
	Paused                   // the slice is over
	Waiting                  // the work called Wait
)

// Start makes a Task of what Do would run. Nothing runs before the first Resume.
func (s *Session) Start(ctx context.Context, work func() error) *Task {
	ctx, cancel := context.WithCancel(ctx)
	t := &Task{session: s, cancel: cancel}
	t.next, _ = iter.Pull(func(yield func(TaskState) bool) {
		defer cancel()
		defer func() { s.context.OnCheck = nil }()
		t.yield, s.context.OnCheck = yield, t.pauseIfDue
		t.err = s.Do(ctx, work)
	})
	return t
}

// Resume runs a slice, which lasts until enough gives true. That is asked
// whenever the meter looks at the context, so at least every 2,048 steps. If it
// is nil, the work goes on until it ends or waits.
func (t *Task) Resume(enough func() bool) TaskState {
	t.enough = enough
	state, _ := t.next()
	return state
}

func (t *Task) pauseIfDue() {
	if t.enough != nil && t.enough() {
		t.yield(Paused)
	}
}

// Wait is for the host's code that the work calls, such as a standard input or a
// source of events, when it has nothing to give yet. It pauses the task until the
// next Resume. Its error says that the task was stopped or is past its deadline.
func (t *Task) Wait() error {
	if err := t.session.context.Check(); err != nil {
		return err
	}
	t.yield(Waiting)
	return t.session.context.Check()
}

// Stop cancels the work, and lets it end.
func (t *Task) Stop() {
	t.cancel()
	t.Resume(nil)
}

// Err gives what Do gave, once the task is Done.
func (t *Task) Err() error { return t.err }
