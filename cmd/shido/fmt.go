package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/format"
)

// A formatting is what fmt does with its results: it prints them, unless one of these is set.
type formatting struct{ write, list bool }

func (a *app) fmtCommand() *cobra.Command {
	var mode formatting
	command := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Indent as DrRacket does",
		Long: "fmt prints each file indented as DrRacket's Reindent All does. A folder stands for the Scheme " +
			"files in it, and no file for standard input. A file with a faulty bracket is refused.",
		Example: "  shido fmt program.rkt\n  shido fmt -w .\n  shido fmt --check handins",
		RunE:    func(_ *cobra.Command, paths []string) error { return a.formatAll(paths, mode) },
	}
	command.Flags().BoolVarP(&mode.write, "write", "w", false, "write each file back, in place of printing it")
	command.Flags().BoolVar(&mode.list, "check", false, "list the files that would change; the status is then 1")
	return command
}

// formatAll goes on after a file that is refused or cannot be opened.
func (a *app) formatAll(paths []string, mode formatting) error {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	switch {
	case mode.write && mode.list:
		return errors.New("--check changes nothing, so it can't go with -w")
	case mode.write && slices.Contains(paths, "-"):
		return errors.New("fmt -w needs a file or a folder to write")
	}
	paths, err := programsIn(paths)
	if err != nil {
		return err
	}
	status := statusFine
	for _, path := range paths {
		err := a.formatFile(path, mode)
		if failure := a.flush(); failure != nil {
			return failure
		}
		status = max(status, a.finish(err))
	}
	return exitWith(status)
}

func (a *app) formatFile(path string, mode formatting) error {
	name, data, err := a.readBytes(path)
	if err != nil {
		return cannotOpen(path, err)
	}
	indented, err := format.File(name, data, func(file *source.File) []*source.Diagnostic {
		program, _ := engine.Survey(context.Background(), a.config(), file) // part of a survey serves too
		return check.Program(program)
	})
	switch {
	case err != nil:
		return err
	case !mode.write && !mode.list:
		_, err = a.stdout.Write(indented)
		return err
	case bytes.Equal(indented, data):
		return nil
	case mode.list:
		fmt.Fprintln(a.stdout, term.Safe(name))
		return exitWith(statusError)
	}
	return a.writeOutput(path, func(w io.Writer) error {
		_, err := w.Write(indented)
		return err
	})
}

// readBytes reads a file as it is stored, or enough of it to know that it is too large.
func (a *app) readBytes(path string) (name string, data []byte, err error) {
	name, from := "stdin", a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, err
		}
		defer file.Close()
		name, from = path, file
	}
	data, err = io.ReadAll(io.LimitReader(from, meter.MaxSourceSize+1))
	return name, data, err
}
