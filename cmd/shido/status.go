package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
)

// The exit statuses.
const (
	statusFine        = 0
	statusError       = 1 // in the program, or a failed check
	statusUsage       = 2 // or a file that cannot be opened
	statusLimit       = 3
	statusInterrupted = 130
)

// exitWith ends a command that has already said all there is to say.
func exitWith(status int) error { return &meter.Exit{Status: status} }

// A fileError is a file named on the command line that cannot be used.
type fileError struct{ path, reason, hint string }

func (e *fileError) Error() string { return fmt.Sprintf("cannot open %q: %s", e.path, e.reason) }

// cannotOpen words an error of the file system, and gives any other as it is.
func cannotOpen(path string, err error) error {
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return &fileError{path: path, reason: pathError.Err.Error()}
	}
	return err
}

// finish reports a command's error, and gives the exit status. An error of the
// program is a diagnostic; anything else is about the command line.
func (a *app) finish(err error) int {
	if flushed := a.flush(); err == nil && flushed != nil {
		err = &source.Diagnostic{Message: "cannot write the output: " + flushed.Error(), Cause: flushed}
	}
	var exit *meter.Exit
	var diagnostic *source.Diagnostic
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return statusFine
	case errors.As(err, &exit):
		return exit.Status
	case errors.As(err, &diagnostic):
		a.tell(diagnostic)
		return statusOf(err)
	}
	if file := new(fileError); errors.As(err, &file) {
		a.tell(&source.Diagnostic{Message: err.Error(), Hint: file.hint})
		return statusUsage
	}
	a.tell(&source.Diagnostic{Message: err.Error()})
	fmt.Fprintln(os.Stderr, "Run shido --help for the usage.")
	return statusUsage
}

func statusOf(err error) int {
	if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	for _, limit := range []error{meter.ErrSteps, meter.ErrMemory, meter.ErrDepth, meter.ErrOutput, meter.ErrText, context.DeadlineExceeded} {
		if errors.Is(err, limit) {
			return statusLimit
		}
	}
	return statusError
}
