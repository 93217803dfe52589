package main

import (
	"context"
	"errors"
	"os"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/lexer"
)

// replCommands are the REPL's commands that other packages provide, in the order of shido --help.
func (a *app) replCommands(failed func(status int)) []repl.Command {
	return []repl.Command{
		a.checkAtREPL(failed),
		a.testAtREPL(failed),
		a.outlineAtREPL(),
		a.stubAtREPL(),
		a.extractAtREPL(),
		traceAtREPL(),
		stepAtREPL(),
		drawAtREPL(),
		a.whyAtREPL(),
	}
}

// jobAtREPL does shido's work on the files that are loaded, or on one that is named.
func (a *app) jobAtREPL(session *engine.Session, argument repl.Argument, out repl.Output, failed func(status int),
	work func(*app, context.Context, []string) error,
) error {
	paths, err := argument.Paths()
	if err != nil {
		return err
	}
	inner := *a
	inner.stdin, inner.stdout = session.Context().Stdin, out
	err = work(&inner, session.Context().Context(), paths)
	if exit, ok := errors.AsType[*meter.Exit](err); ok {
		failed(exit.Status)
		return nil
	}
	return err
}

// repl runs the files and expressions, and then what standard input holds.
func (a *app) repl(session *engine.Session, paths, expressions []string) error {
	programs, err := a.openAll(paths)
	if err != nil {
		return err
	}
	texts := make([]*source.File, len(expressions))
	for i, expression := range expressions {
		if texts[i], err = lexer.Decode("-e", []byte(expression)); err != nil {
			return err
		}
	}
	status, terminal := statusFine, a.terminal()
	failed := func(with int) {
		// A person has seen the error and gone on. A script must be told.
		if !isTerminal(os.Stdin) {
			status = max(status, with)
		}
	}
	conversation, err := repl.New(session, repl.Options{
		Terminal: terminal,
		Commands: a.replCommands(failed),
		Timeout:  a.timeout,
		Color:    a.style(os.Stdout).Color,
		Report:   func(d *source.Diagnostic) { a.tell(d); failed(statusOf(d)) },
	})
	if err != nil {
		return err
	}
	defer conversation.Close()
	if err := conversation.Load(programs, texts); err != nil {
		return err
	}
	if err := conversation.Run(); err != nil {
		return err
	}
	if len(programs) > 0 && session.IsUnfinished() {
		failed(statusError)
	}
	return exitWith(status)
}

// terminal describes where a person types, or is nil if either stream leads elsewhere.
func (a *app) terminal() *repl.Terminal {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return nil
	}
	example := "(checkSudoku sudoku1)"
	if a.noPrelude {
		example = "(map sqrt '(1 4 9))"
	}
	return &repl.Terminal{
		In: os.Stdin, Out: os.Stdout,
		Dumb:    !obeysEscapes(os.Stdout),
		History: repl.HistoryPath(),
		Banner: "Welcome to shido, a Scheme for learning functional programming.\n" +
			"Try " + example + ", or ,help for the commands. Ctrl-D leaves.\n",
	}
}
