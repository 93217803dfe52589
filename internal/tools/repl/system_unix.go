//go:build unix

package repl

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// keysAhead is how many chunks of keys may be read before they are wanted.
const keysAhead = chunksAhead

// read takes keys as they come, so that Ctrl-C is never stuck behind a full
// queue. It waits outside Read, which would take a key from a program that has borrowed the terminal.
func (k *keyboard) read(terminal *os.File, buffer []byte) (int, error) {
	hasInput(terminal, nil)
	k.lent.Lock()
	defer k.lent.Unlock()
	if !hasInput(terminal, &unix.Timeval{}) {
		return 0, nil
	}
	return terminal.Read(buffer)
}

// hasInput reports whether a read would return at once. With no limit it waits for that.
func hasInput(terminal *os.File, limit *unix.Timeval) bool {
	var readable unix.FdSet
	readable.Set(int(terminal.Fd()))
	count, err := unix.Select(int(terminal.Fd())+1, &readable, nil, nil, limit)
	return !errors.Is(err, unix.EINTR) && (count > 0 || err != nil)
}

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
