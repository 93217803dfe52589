package shido

import (
	"context"
	"runtime"
	"runtime/metrics"
)

// Go lets its heap double between two collections, so a program that stays
// near its limit would cost the host well over twice that. When a census finds
// such a program, the interpreter has Go collect as well.
const (
	leastCollected = 4 << 20 // as small as Go's heap ever gets
	// A collection walks the host's data too. It is worth that only while the
	// program's is a good part of the heap, and then takes about as long as the census did.
	mostHeapPerLive = 4
)

func (in *Interpreter) collectWithCensus() {
	meter := &in.session.Context().Meter
	measure := meter.Measure
	meter.Measure = func() (int64, error) {
		live, err := measure()
		kept := live + meter.Held
		if err == nil && in.session.Busy() && kept > max(leastCollected, meter.Limits().Memory/4) && liveHeap() < mostHeapPerLive*kept {
			collect(meter.Context())
		}
		return live, err
	}
}

func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// collect waits for a collection, unless the run is cancelled first.
func collect(ctx context.Context) {
	done := make(chan struct{})
	go func() {
		runtime.GC()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}
