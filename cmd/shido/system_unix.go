//go:build !windows

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// prepareProcess makes a write to a closed pipe an error. As a signal it would
// end the process with the program's open files unwritten.
func prepareProcess() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// obeysEscapes reports whether a terminal can show colour and move its cursor.
func obeysEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }
