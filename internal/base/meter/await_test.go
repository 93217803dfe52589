package meter

import (
	"context"
	"errors"
	"testing"
)

func TestCancelledRunLeavesWorkBehindAndTheNextWaitsForIt(t *testing.T) {
	var m Meter
	ctx, cancel := context.WithCancel(t.Context())
	m.Start(ctx, Limits{})
	release, finished := make(chan struct{}), false
	err := m.Await(func() {
		cancel()
		<-release
		finished = true
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want %v", err, context.Canceled)
	}
	go close(release)
	if m.Start(t.Context(), Limits{}); !finished {
		t.Error("a run began while the work went on")
	}
}

func TestAwaitedPanicReachesTheCaller(t *testing.T) {
	var m Meter
	m.Start(t.Context(), Limits{})
	defer func() {
		if panicked := recover(); panicked != "fault" {
			t.Errorf("recovered %v", panicked)
		}
	}()
	_ = m.Await(func() { panic("fault") })
}
