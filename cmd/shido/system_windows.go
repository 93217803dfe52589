package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// prepareProcess lets a double click open the REPL, where cobra would turn it away.
func prepareProcess() { cobra.MousetrapHelpText = "" }

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

// obeysEscapes asks a console to show colour and move its cursor, and reports whether it can.
func obeysEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return os.Getenv("TERM") != "dumb" && windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
