package repl

import "os"

// keysAhead is how many chunks of keys may be read before they are wanted.
const keysAhead = 0

// read waits until keys are wanted, which is only in raw mode. A read keeps the
// mode in which it began, so an earlier one would echo, and hold keys back until Enter.
func (k *keyboard) read(terminal *os.File, buffer []byte) (int, error) {
	<-k.wanted
	return terminal.Read(buffer)
}

// suspend has nothing to do: Windows has no job control.
func suspend() {}
