// Package repl reads forms from a terminal or a pipe, evaluates them and prints their values.
package repl

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// Options set up a REPL. Its streams are the session's.
type Options struct {
	Terminal *Terminal     // nil unless a person is typing
	Commands []Command     // beside the REPL's own
	Timeout  time.Duration // for each input; 0 means none
	Color    bool
	Report   func(*source.Diagnostic) // shows an error
}

// A Terminal is the place where a person types.
type Terminal struct {
	In, Out *os.File
	Dumb    bool   // it cannot move its cursor, so lines cannot be edited
	History string // the file that keeps the history, if any
	Banner  string
}

// A REPL is one conversation with a session.
type REPL struct {
	Options
	session *engine.Session
	out     io.Writer
	screen  *screen // nil without a terminal
	editor  *editor // nil without a terminal that can edit

	input      *input
	stdin      *programInput
	interrupts chan os.Signal
	current    source.Span                 // the start of what is being evaluated
	failed     map[source.Span]source.Span // from a definition that failed to the one that still holds
	pasted     *language.Language          // of the last #lang line since a file was loaded; may be nil
	sequel     func() error                // work that a command leaves to be done under fresh limits

	loaded    []string       // the files for ,reload
	watched   *files.Watched // those, and all that they read while they were loaded
	stale     bool           // one of these has changed
	lastFault source.Span    // the last error in one of these
}

var (
	errInterrupted = errors.New("interrupted")
	errQuit        = errors.New("quit")
)

// New makes a REPL, which takes over the session's standard input. Close it when it is done.
func New(session *engine.Session, options Options) (*REPL, error) {
	r := &REPL{Options: options, session: session, interrupts: make(chan os.Signal, 1), failed: map[source.Span]source.Span{}}
	c := session.Context()
	r.out, r.input = c.Stdout, &input{name: "stdin", supply: newPipe(c.Stdin)}
	r.watched = files.Watch(c.Files)
	stderr := c.Stderr
	if r.Terminal != nil {
		if err := r.attachTerminal(); err != nil {
			return nil, err
		}
		stderr = r.screen.watch(stderr)
	}
	r.stdin = &programInput{input: r.input, interrupt: r.interrupt}
	port.SetStreams(c, r.stdin, r.out, stderr, c.Flush)
	signal.Notify(r.interrupts, os.Interrupt)
	return r, nil
}

// Close gives back the terminal and Ctrl-C.
func (r *REPL) Close() {
	signal.Stop(r.interrupts)
	if r.editor != nil {
		r.editor.close()
	}
}

// Run evaluates each input until there is no more, and reports the errors. Its own
// error is one that ends the conversation, such as a call of exit.
func (r *REPL) Run() error {
	if r.Terminal != nil {
		_, _ = io.WriteString(r.out, r.Terminal.Banner)
	}
	for {
		next, err := r.readEntry()
		if err == nil {
			err = r.evalEntry(next)
		}
		switch {
		case errors.Is(err, errInterrupted) && r.Terminal != nil:
			r.input.drop()
		case errors.Is(err, errInterrupted):
			return &source.Diagnostic{Message: "interrupted", Cause: context.Canceled}
		case errors.Is(err, errQuit), err == io.EOF: //nolint:errorlint // only the end of the input itself
			return nil
		case err != nil:
			return err
		}
	}
}

// do runs work under the limits, and reports its error. It gives back only an
// error that stops more than this work.
func (r *REPL) do(work func() error) error {
	ctx, stop := r.interruptible(r.Timeout)
	err := r.session.Do(ctx, work)
	stop()
	if r.screen != nil {
		r.screen.freshLine(errors.Is(err, context.Canceled) && !r.stdin.interrupted)
	}
	r.stdin.interrupted = false
	if sequel := r.sequel; sequel != nil {
		r.sequel = nil
		return r.do(sequel)
	}
	if exit := new(meter.Exit); errors.As(err, &exit) {
		return exit
	}
	if err == nil || errors.Is(err, errQuit) || errors.Is(err, port.ErrUnwritable) {
		return err
	}
	if errors.Is(err, context.Canceled) && r.Terminal != nil {
		r.input.drop() // the rest of a paste
		r.input.supply.discard()
	}
	problem := r.explain(err)
	problem.Span = cmp.Or(problem.Span, r.current)
	problem.Hint = cmp.Or(r.commandMeantBy(r.current.Text()), problem.Hint)
	if problem.Span.InProgram() && r.watched.HasRead(problem.Span.File.Name) {
		r.lastFault = problem.Span
	}
	r.Report(problem)
	return nil
}

// explain gives the full report for the first errors of a paste or a pipe. A hint
// looks at every definition, which for all the errors would take quadratic time.
func (r *REPL) explain(err error) *source.Diagnostic {
	const mostWithHints = 100
	if r.input.errors++; r.input.errors > mostWithHints {
		return report.Explain(err, nil)
	}
	return report.Explain(err, r.session)
}

// interruptible gives a context that ends at Ctrl-C, or after a timeout that is not 0.
func (r *REPL) interruptible(timeout time.Duration) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopTimer := func() {}
	if timeout > 0 {
		ctx, stopTimer = context.WithTimeout(ctx, timeout)
	}
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-r.interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, func() { stopTimer(); cancel(); <-watched }
}

// interrupt is Ctrl-C, for when the terminal gives it as a key and not as a signal.
func (r *REPL) interrupt() {
	select {
	case r.interrupts <- os.Interrupt:
	default:
	}
}
