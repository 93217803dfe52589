package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Scheme makes garbage quickly and keeps little, so at Go's usual pace, a
// collection for every 4 MB, it spends a third of its time collecting. The
// command has the process to itself, and lets more garbage gather.
const (
	headroom    = 32 << 20 // bytes to allocate between two collections, at least
	smallestGap = 4 << 20  // Go's own figure, at 100 percent
)

// paceCollector sets the pace now and after each collection, unless the user has set it.
// Near the memory limit the collector works harder instead.
func paceCollector(memoryLimit int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var percent int64
	pace := func(live int64) {
		room := max(memoryLimit-live, memoryLimit/4)
		percent = max(100*min(max(headroom, live), room)/live, 25)
		debug.SetGCPercent(int(percent))
	}
	pace(smallestGap) // so that loading a long file needs no collection
	afterEachCollection(func() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(max(int64(stats.NextGC)*100/(100+percent), smallestGap))
	})
}

func afterEachCollection(f func()) {
	runtime.AddCleanup(new([32]byte), func(f func()) {
		f()
		afterEachCollection(f)
	}, f)
}
