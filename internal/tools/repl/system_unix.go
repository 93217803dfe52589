//go:build unix

package repl

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// enableEscapes has nothing to do: these terminals always obey escape sequences.
func enableEscapes(*os.File) {}

// suspend does what Ctrl-Z does outside raw mode, and returns when the shell resumes the job.
func suspend() {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-resumed:
	case <-time.After(time.Second / 4): // with no shell to resume it, a job is not stopped
	}
}
