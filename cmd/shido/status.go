package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
)

// The exit statuses.
const (
	statusFine        = 0
	statusError       = 1 // in the program, or a failed check
	statusUsage       = 2 // or a file that cannot be opened or written
	statusLimit       = 3
	statusInterrupted = 130
)

// exitWith ends a command that has already said all there is to say.
func exitWith(status int) error { return &meter.Exit{Status: status} }

// A fileError is a file named on the command line that cannot be used.
type fileError struct {
	verb, path, hint string
	cause            error
}

func (e *fileError) Error() string { return fmt.Sprintf("cannot %s %q: %v", e.verb, e.path, e.cause) }
func (e *fileError) Unwrap() error { return e.cause }

func cannotOpen(path string, err error) error { return cannot("open", path, err) }

// cannot words an error of the file system, and gives any other as it is.
func cannot(verb, path string, err error) error {
	if cause := systemCause(err); cause != nil {
		return &fileError{verb: verb, path: path, cause: cause}
	}
	return err
}

// systemCause gives what the system said, without the path, or nil for another kind of error.
func systemCause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return nil
}

// finish reports a command's error, and gives the exit status. An error of the
// program is a diagnostic; anything else is about the command line.
func (a *app) finish(err error) int {
	// The buffer keeps its first failure, whether or not the command looked at it.
	if failure := a.flush(); failure != nil && !isClosedPipe(failure) {
		if own, ok := errors.AsType[*source.Diagnostic](err); ok && !errors.Is(err, failure) && !errors.Is(err, meter.ErrExit) {
			a.tell(own)
		}
		a.tell(&source.Diagnostic{Message: fmt.Sprint("cannot write the output: ", cmp.Or(systemCause(failure), failure))})
		return statusUsage
	}
	var exit *meter.Exit
	var diagnostic *source.Diagnostic
	switch {
	case err == nil || isClosedPipe(err):
		return statusFine
	case errors.As(err, &exit):
		return exit.Status
	case errors.As(err, &diagnostic):
		a.tell(diagnostic)
		return statusOf(err)
	}
	if file := new(fileError); errors.As(err, &file) {
		a.tell(&source.Diagnostic{Message: err.Error(), Hint: cmp.Or(file.hint, meantBy(a.command, file))})
		return statusUsage
	}
	problem := misuse(err, a.command.Flags())
	problem.Hint = cmp.Or(problem.Hint, a.command.CommandPath()+" --help shows the usage")
	a.tell(problem)
	return statusUsage
}

func statusOf(err error) int {
	if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	if errors.Is(err, port.ErrUnwritable) {
		return statusUsage
	}
	for _, limit := range []error{meter.ErrSteps, meter.ErrMemory, meter.ErrDepth, meter.ErrOutput, meter.ErrText, context.DeadlineExceeded} {
		if errors.Is(err, limit) {
			return statusLimit
		}
	}
	return statusError
}
