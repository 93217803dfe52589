package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Scheme makes garbage quickly and keeps little, so at Go's usual pace, a
// collection for every 4 MB, it spends a third of its time collecting. The
// command has the process to itself, and lets more garbage gather.
const (
	headroom    = 32 << 20 // bytes to allocate between two collections, at least
	smallestGap = 4 << 20  // Go's own figure, at 100 percent
)

// paceCollector sets the pace after each collection, unless the user has set it.
// Near the memory limit the collector works harder instead.
func paceCollector(memoryLimit int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	afterEachCollection(func() {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		live := max(int64(sample[0].Value.Uint64()), smallestGap)
		room := max(memoryLimit-live, memoryLimit/4)
		gap := min(max(headroom, live), room)
		debug.SetGCPercent(int(max(100*gap/live, 25)))
	})
}

func afterEachCollection(f func()) {
	runtime.AddCleanup(new([32]byte), func(f func()) {
		f()
		afterEachCollection(f)
	}, f)
}
