package main

import (
	"os"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/lexer"
)

// replCommands are the REPL's commands that other packages provide.
func (a *app) replCommands() []repl.Command {
	return []repl.Command{
		traceAtREPL(),
		stepAtREPL(),
		outlineAtREPL(),
		drawAtREPL(),
	}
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
	conversation, err := repl.New(session, repl.Options{
		Terminal: terminal,
		Commands: a.replCommands(),
		Timeout:  a.timeout,
		Color:    a.style(os.Stdout).Color,
		Report: func(d *source.Diagnostic) {
			a.tell(d)
			// A person has seen the error and gone on. A script must be told.
			if !isTerminal(os.Stdin) {
				status = max(status, statusOf(d))
			}
		},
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
