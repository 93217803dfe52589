package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/draw"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

func (a *app) drawCommand() *cobra.Command {
	var v view
	command := &cobra.Command{
		Use:     "draw [FILE] -e EXPR",
		Short:   "Draw a value's pairs as boxes and pointers",
		Long:    "draw loads the file, evaluates the expression, and draws its pairs, with sharing and cycles.",
		Example: "  shido draw -e '(cons (list 1) (list 2))'",
		RunE: func(*cobra.Command, []string) error {
			displayed := &lineWatcher{to: a.stdout}
			return a.show(v, displayed, drawer(displayed, a.look("")))
		},
	}
	v.declare(command)
	return command
}

func drawAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		forms, err := argument.Forms(session)
		if err != nil {
			return err
		}
		return withLast(session, forms, drawer(out, lookOf(out)))
	}
	return repl.Command{Name: "draw", Usage: "EXPR", Help: "draw a value's pairs as boxes and pointers", Run: run}
}

// A lineWriter can start a fresh line after what the program displayed.
type lineWriter interface {
	io.Writer
	FreshLine()
}

func drawer(out lineWriter, style term.Style) func(*engine.Session, core.Node) error {
	return func(session *engine.Session, form core.Node) error {
		result, err := session.RunNode(form)
		if err != nil {
			return err
		}
		out.FreshLine()
		_, err = io.WriteString(out, draw.Value(result, session.Context().Style, style))
		return err
	}
}
