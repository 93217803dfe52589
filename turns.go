package shido

import (
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// ErrBusy means that two goroutines used one interpreter at the same time.
var ErrBusy = errors.New("the interpreter is in use by another goroutine")

func busyError() *Error {
	return &Error{Message: ErrBusy.Error(), Hint: "give each goroutine an interpreter of its own; they can share a Program", wrapped: ErrBusy}
}

// turns lets one goroutine at a time work in an interpreter. It counts the
// crossings in progress, from Go to Scheme and back, so it is odd while Scheme
// runs. While it is even any goroutine may come in, since a Go func that
// Scheme waits for may call back from whichever it likes.
type turns struct {
	crossings atomic.Int32
	overdue   atomic.Int32 // Go funcs that have returned while a call was still in progress
}

// enter takes a turn if there is one. It gives a mark for leave.
func (t *turns) enter() (mark int32, ok bool) {
	mark = t.crossings.Load()
	if mark%2 == 0 {
		return mark, t.crossings.CompareAndSwap(mark, mark+1)
	}
	return mark, servesStream() && t.crossings.CompareAndSwap(mark, mark+2)
}

// await is enter for a caller that has no way to report ErrBusy.
func (t *turns) await() (mark int32) {
	for {
		if mark, ok := t.enter(); ok {
			return mark
		}
		time.Sleep(retryInterval)
	}
}

const retryInterval = 100 * time.Microsecond

func (t *turns) leave(mark int32) { t.crossings.Store(mark) }

// lend gives up the turn while a Go func runs. It gives a mark for reclaim.
func (t *turns) lend() (mark int32) { return t.crossings.Add(1) - 1 }

// reclaim takes the turn back. If some call is still in progress, the Go func
// did not wait for it: reclaim does, and reports false.
func (t *turns) reclaim(mark int32) (alone bool) {
	if t.crossings.CompareAndSwap(mark+1, mark) {
		return !t.isContested()
	}
	t.overdue.Add(1)
	defer t.overdue.Add(-1)
	for !t.crossings.CompareAndSwap(mark+1, mark) {
		time.Sleep(retryInterval)
	}
	return false
}

// isContested reports whether the calls in progress are known to be no callbacks,
// so that each may have seen another's work half done.
func (t *turns) isContested() bool { return t.overdue.Load() > 0 }

func (t *turns) isIdle() bool { return t.crossings.Load() == 0 }

// servesStream reports whether an interpreter has called this goroutine's code as
// one of its streams or files. Those may call back too, though they are lent no
// turn: a port that is half way through a write could not take a stranger's.
func servesStream() bool {
	internal := reflect.TypeFor[turns]().PkgPath() + "/internal/"
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if caller, ok := strings.CutPrefix(frame.Function, internal); ok {
			return strings.HasPrefix(caller, "data/port.") || strings.HasPrefix(caller, "base/files.") || caller == "engine.ReadSource"
		}
	}
	return false
}
