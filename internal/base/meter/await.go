package meter

import "time"

// Work that cannot count its steps may take leastAwaited in each run, and
// timePerStep more for each step of the limit.
const (
	leastAwaited = time.Second
	timePerStep  = 200 * time.Nanosecond
)

// Await does work that can neither count its steps nor be interrupted, such as
// a backtracking search. The work may only read the program's data, and must
// end by itself: a cancelled run leaves it behind, and then gets an error.
func (m *Meter) Await(work func()) error {
	if m == nil {
		work()
		return nil
	}
	start := time.Now()
	// After a nested call is cancelled, the outer one goes on and may change the data.
	if m.ctx == nil || m.ctx.Done() == nil || len(m.outer) > 0 {
		work()
	} else {
		m.awaitOrAbandon(work)
	}
	if err := m.Check(); err != nil {
		return err
	}
	if m.awaited += time.Since(start); int64((m.awaited-leastAwaited)/timePerStep) > m.limits.Steps {
		return m.outOfSteps()
	}
	return nil
}

func (m *Meter) awaitOrAbandon(work func()) {
	done := make(chan struct{})
	var panicked any
	go func() {
		defer close(done)
		defer func() { panicked = recover() }()
		work()
	}()
	select {
	case <-done:
		if panicked != nil {
			panic(panicked) // here, where the interpreter turns it into an error
		}
	case <-m.ctx.Done():
		m.abandoned = done
	}
}

// outwait keeps a run from changing data that abandoned work still reads.
func (m *Meter) outwait() {
	select {
	case <-m.abandoned:
		m.abandoned = nil
	case <-m.ctx.Done(): // so the run does nothing
	}
}
