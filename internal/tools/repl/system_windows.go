package repl

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes makes a console obey escape sequences.
func enableEscapes(console *os.File) {
	var mode uint32
	if handle := windows.Handle(console.Fd()); windows.GetConsoleMode(handle, &mode) == nil {
		_ = windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}

// suspend has nothing to do: Windows has no job control.
func suspend() {}
