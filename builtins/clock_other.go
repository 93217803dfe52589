//go:build !unix

package builtins

import "time"

// clockProcessor gives elapsed time, the nearest that every system has.
func clockProcessor() time.Duration { return clockSinceStart() }
