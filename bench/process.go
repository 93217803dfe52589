package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// executor runs commands as child processes. CPU time counts every thread, so
// a collector that works in parallel is paid for.
func (w workspace) executor(ctx context.Context, timeout time.Duration) executor {
	return func(command []string) (sample, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		var stdout, stderr strings.Builder
		child := exec.CommandContext(ctx, command[0], command[1:]...)
		child.Stdout, child.Stderr = &stdout, &stderr
		// Guile keeps what it compiles in this folder.
		child.Env = append(os.Environ(), "XDG_CACHE_HOME="+w.scratch)

		if err := child.Run(); err != nil {
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return sample{}, fmt.Errorf("took more than %v", timeout)
			}
			return sample{}, fmt.Errorf("%w\n%s", err, strings.TrimSpace(stderr.String()))
		}
		return sample{
			output:    strings.ReplaceAll(stdout.String(), "\r\n", "\n"),
			cpu:       child.ProcessState.UserTime() + child.ProcessState.SystemTime(),
			peakBytes: peakBytes(child.ProcessState),
		}, nil
	}
}
