package meter

import (
	"syscall/js"
	"time"
)

const (
	// turn is how long a run keeps the only thread to itself.
	turn = 40 * time.Millisecond
	// patience outlasts a collection, which goes before the event loop.
	patience = 250 * time.Millisecond
)

// eventLoop is the one that the whole process shares.
var eventLoop struct {
	visited time.Time
	awaited bool // it has been asked to call back, and has not yet
}

// shareThread lets the event loop run now and then. Nothing preempts a goroutine
// under wasm, so no timer would fire otherwise, and no message arrive.
func shareThread() {
	if time.Since(eventLoop.visited) < turn {
		return
	}
	defer func() { eventLoop.visited = time.Now() }()
	if eventLoop.awaited {
		// JavaScript is waiting for this very run, so only Go's own timers can fire.
		time.Sleep(time.Millisecond)
		return
	}
	calledBack := make(chan struct{})
	var callback js.Func
	callback = js.FuncOf(func(js.Value, []js.Value) any {
		callback.Release()
		eventLoop.awaited = false
		close(calledBack)
		return nil
	})
	eventLoop.awaited = true
	js.Global().Call("setTimeout", callback, 0)
	select {
	case <-calledBack:
	case <-time.After(patience):
	}
}
