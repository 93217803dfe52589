package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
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
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	old, err := os.Stat(target)
	switch {
	case err != nil:
		return cannotOpen(path, replaceFile(target, nil, write))
	case isAmong(old, inputs):
		return fmt.Errorf("the output would replace %s, which is also the input", path)
	case old.Mode().IsRegular():
		return cannotOpen(path, replaceFile(target, old, write))
	}
	// A device or a pipe must stay what it is.
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotOpen(path, err)
	}
	return cannotOpen(path, fill(device, write))
}

func isAmong(file fs.FileInfo, paths []string) bool {
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && os.SameFile(file, other) {
			return true
		}
	}
	return false
}

// replaceFile writes a draft beside the file, and renames it. The old file, if any, gives its mode.
func replaceFile(path string, old fs.FileInfo, write func(io.Writer) error) error {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".shido-%x", rand.Uint64()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := fill(draft, write); err != nil {
		return err
	}
	return os.Rename(name, path)
}

// fill writes a file and closes it.
func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}
