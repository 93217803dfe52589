//go:build !unix

package main

import "os"

// peakBytes is 0: only Unix reports a finished process's memory.
func peakBytes(*os.ProcessState) int64 { return 0 }
