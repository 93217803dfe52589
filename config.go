package shido

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// Config says what an Interpreter may use. The zero Config is a sandbox with no
// files or standard streams. No Config grants the environment, or lets a
// program end the process.
type Config struct {
	Stdin  io.Reader // nil: empty
	Stdout io.Writer // nil: discarded
	Stderr io.Writer // nil: discarded

	// FS has the files that require, load and file input may read. Nil means none.
	FS fs.FS
	// WriteDir is an existing folder in which programs may write, and read, laid
	// over FS. Empty means that they write no files.
	WriteDir string

	Limits Limits

	// Dialect is a name that #lang takes, such as "racket" or "r5rs". It overrides
	// the #lang line of a Program. Empty means Racket's names with R5RS and R7RS.
	Dialect string
	// NoPrelude leaves out the sudoku names, and nothing else.
	NoPrelude bool
}

// Limits bound a program, which cannot catch the error that they end it with.
// A zero field means the default. For a limit on time, use the context.
type Limits struct {
	Steps  int64 // procedure calls and like work, in each call from Go; no limit by default
	Memory int64 // bytes that the interpreter keeps alive; 2 GiB by default
	Output int64 // bytes written to streams and files, in each call from Go; no limit by default
	Depth  int64 // calls that wait for a result; 5,000,000 by default
}

func (c Config) settings() (settings engine.Config, err error) {
	if min(c.Limits.Steps, c.Limits.Memory, c.Limits.Output, c.Limits.Depth) < 0 {
		return settings, fmt.Errorf("a limit cannot be negative: %+v", c.Limits)
	}
	settings = engine.Config{
		Host:     native.Host{Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr},
		Limits:   meter.Limits(c.Limits),
		NoSudoku: c.NoPrelude,
	}
	if c.Dialect != "" && c.Dialect != language.Plain.Name {
		if settings.Language = language.All.Named(c.Dialect); settings.Language == nil {
			return settings, fmt.Errorf("there is no dialect %q", c.Dialect)
		}
	}
	settings.Host.Files, err = c.files()
	return settings, err
}

func (c Config) files() (files.System, error) {
	readable := files.None()
	if c.FS != nil {
		readable = files.ReadOnly(c.FS)
	}
	if c.WriteDir == "" {
		return readable, nil
	}
	return files.Writable(readable, c.WriteDir)
}
