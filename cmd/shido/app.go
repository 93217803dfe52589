package main

import (
	"bufio"
	"context"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	tty "golang.org/x/term"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/world"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// An app is what the commands share: the flags and the standard streams.
type app struct {
	settings
	command *cobra.Command // the one that was asked for
	files   files.System
	stdin   io.Reader
	stdout  io.Writer
	flush   func() error

	screen    world.Screen // may be nil
	watching  bool
	arguments []string // for the program: those after --
}

func newApp() *app {
	a := &app{files: files.Local(), stdin: bufio.NewReader(os.Stdin), stdout: os.Stdout, flush: func() error { return nil }}
	// A person watching must see output as it is made. Anywhere else, speed counts.
	if !isTerminal(os.Stdout) {
		buffered := bufio.NewWriterSize(os.Stdout, 32<<10)
		a.stdout, a.flush = buffered, buffered.Flush
	}
	return a
}

func isTerminal(f *os.File) bool { return tty.IsTerminal(int(f.Fd())) }

// config gives the settings that the flags ask for, with the user's own files and environment.
func (a *app) config() engine.Config {
	config := engine.Config{
		Host: native.Host{
			Stdin: a.stdin, Stdout: a.stdout, Stderr: os.Stderr, Flush: a.flush,
			Files: a.files, LookupEnv: os.LookupEnv, Arguments: a.arguments, Screen: a.screen, Seed: rand.Uint64() | 1,
		},
		Limits: a.limits(), NoSudoku: a.noPrelude, Strict: a.strict,
		Language:     a.language.chosen,
		PrintResults: true, TextName: "-e",
	}
	if !a.quiet {
		config.Warn = a.tell
		config.Note = func(note *source.Diagnostic) { a.tell(report.Explain(note, nil)) }
	}
	return config
}

func (a *app) newSession() *engine.Session {
	session := engine.New(a.config())
	session.Context().Trusted = a.memory == 0
	return session
}

// interruptible gives a context that ends at Ctrl-C or at --timeout.
func (a *app) interruptible() (context.Context, context.CancelFunc) {
	return a.within(context.Background())
}

// within is interruptible for work that is part of something longer.
func (a *app) within(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt)
	if a.timeout == 0 {
		return ctx, stop
	}
	ctx, cancel := context.WithTimeout(ctx, a.timeout)
	return ctx, func() { cancel(); stop() }
}

// do runs work in a session under the limits, and explains its error.
func (a *app) do(ctx context.Context, session *engine.Session, work func() error) error {
	if err := session.Do(ctx, work); err != nil {
		return report.Explain(err, session)
	}
	return nil
}

// open reads a program that the command line names. The name - is standard input.
func (a *app) open(path string) (*source.File, error) {
	if path == "-" {
		return engine.ReadSource("stdin", a.stdin)
	}
	f, err := a.files.Open(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	defer f.Close()
	file, err := engine.ReadSource(path, f)
	return file, cannotOpen(path, err)
}

// tell writes an error, a warning or a note to standard error, after the output so far.
func (a *app) tell(d *source.Diagnostic) {
	_ = a.flush() // a closed pipe is found at the next write, or at the end
	report.Write(os.Stderr, d, a.style(os.Stderr))
}

func (a *app) style(f *os.File) term.Style {
	canColor := a.color.chosen != "never" && isTerminal(f) && obeysEscapes(f)
	return term.Style{Color: a.color.chosen == "always" || canColor && os.Getenv("NO_COLOR") == ""}
}
