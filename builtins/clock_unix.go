//go:build unix

package builtins

import (
	"syscall"
	"time"
)

func clockProcessor() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return clockSinceStart()
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
