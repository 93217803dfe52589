package main

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
)

// Scheme makes garbage quickly and keeps little, so at Go's usual pace, a
// collection for every 4 MB, it spends a third of its time collecting. The
// command has the process to itself, and lets more garbage gather.
const (
	headroom    = 32 << 20 // bytes to allocate between two collections, at least
	smallestGap = 4 << 20  // Go's own figure, at 100 percent
	loadingCost = 150      // bytes that loading allocates for one byte of source, roughly
)

// paceCollector sets the pace now and after each collection, unless the user has set it.
// Near the memory limit the collector works harder instead.
func paceCollector(memoryLimit, sourceSize int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var percent int64
	pace := func(live int64) {
		room := max(memoryLimit-live, memoryLimit/4)
		// Most of what loading a long file allocates stays alive, so marking it often is wasted.
		gap := max(headroom, live, min(4*live, loadingCost*sourceSize))
		percent = max(100*min(gap, room)/live, 25)
		debug.SetGCPercent(int(percent))
	}
	pace(smallestGap) // so that loading a long file needs no collection
	afterEachCollection(func() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(max(int64(stats.NextGC)*100/(100+percent), smallestGap))
	})
}

// sizeOfPrograms passes over the arguments that are no Scheme files, such as data or a download.
func sizeOfPrograms(paths []string) (size int64) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && slices.Contains([]string{".rkt", ".scm", ".ss"}, filepath.Ext(path)) {
			size += info.Size()
		}
	}
	return size
}

func afterEachCollection(f func()) {
	runtime.AddCleanup(new([32]byte), func(f func()) {
		f()
		afterEachCollection(f)
	}, f)
}
