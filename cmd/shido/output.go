package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
)

// outputFlag adds --output to a command. Give its value to writeOutput.
func outputFlag(command *cobra.Command, path *string) {
	command.Flags().StringVarP(path, "output", "o", "", "write to `FILE` in place of standard output")
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// writeOutput lets write fill a file, which is replaced whole or not at all.
// With no path, or -, it writes to standard output. The file may not be one of the inputs.
func (a *app) writeOutput(path string, write func(io.Writer) error, inputs ...string) error {
	if isStandardOutput(path) {
		return write(a.stdout)
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	if isAmong(path, inputs) {
		return fmt.Errorf("the output would replace %s, which is also the input", path)
	}
	return writeFile(path, content.Bytes())
}

func isAmong(path string, paths []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(paths, func(otherPath string) bool {
		other, err := os.Stat(otherPath)
		return err == nil && os.SameFile(file, other)
	})
}

// writeFile replaces a file whole or not at all, if the user may write to it.
func writeFile(path string, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	old, err := os.Stat(target)
	switch {
	case err != nil:
		err = replaceFile(target, nil, content)
	case !old.Mode().IsRegular():
		err = writeInPlace(path, content) // a device or a pipe must stay what it is
	case old.Mode().Perm()&0o222 == 0:
		return &fileError{verb: "write", path: path, cause: errors.New("the file is read-only")}
	default:
		// A rename asks only for the folder's permission, so try the file's first.
		if err = writeInPlace(target, nil); err == nil {
			err = replaceFile(target, old, content)
		}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Op == "open" {
		return cannotOpen(path, err)
	}
	return cannot("write", path, err)
}

// replaceFile writes a draft beside the file, and renames it. The old file, if any, gives its mode.
func replaceFile(path string, old fs.FileInfo, content []byte) error {
	// A request to stop waits for this one write, so that no draft is left behind.
	stopped, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer release()
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".shido-%x", rand.Uint64()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := fill(draft, content); err != nil {
		return err
	}
	if err := stopped.Err(); err != nil {
		return &source.Diagnostic{Message: "interrupted, with " + path + " as it was", Cause: err}
	}
	return os.Rename(name, path)
}

// writeInPlace writes to a file that exists, and empties nothing first.
func writeInPlace(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return fill(file, content)
}

// fill writes a file and closes it.
func fill(file *os.File, content []byte) error {
	_, err := file.Write(content)
	return errors.Join(err, file.Close())
}
