package main

import (
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/draw"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

func (a *app) drawCommand() *cobra.Command {
	var v view
	var choices drawChoices
	command := &cobra.Command{
		Use:   "draw [FILE] -e EXPR",
		Short: "Draw a value as boxes and pointers, or as a tree",
		Long: "draw loads the file, evaluates the expression, and draws its pairs, structs and vectors, " +
			"with sharing and cycles. Structs inside structs are drawn as a tree, and a picture as itself.",
		Example: "  shido draw -e '(cons (list 1) (list 2))'\n  shido draw --tree -e \"'(+ 1 (* 2 3))\"",
		RunE: func(*cobra.Command, []string) error {
			displayed := &lineWatcher{to: a.stdout}
			return a.show(v, displayed, drawer(displayed, choices.kind(), a.look("")))
		},
	}
	v.declare(command)
	choices.declare(command.Flags())
	return command
}

// drawChoices are the flags that say how to draw.
type drawChoices struct{ asTree, asBoxes bool }

func (c *drawChoices) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&c.asTree, "tree", false, "draw nested lists and vectors as a tree too")
	flags.BoolVar(&c.asBoxes, "boxes", false, "draw boxes, even for a tree")
}

func (c *drawChoices) kind() draw.Kind {
	switch {
	case c.asBoxes:
		return draw.AsBoxes
	case c.asTree:
		return draw.AsTree
	}
	return draw.Fitting
}

func drawAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		var choices drawChoices
		forms, err := formsAmongFlags(session, argument, choices.declare)
		if err != nil {
			return err
		}
		return withLast(session, forms, drawer(out, choices.kind(), lookOf(out)))
	}
	return repl.Command{Name: "draw", Usage: "EXPR", Help: "draw a value as boxes and pointers, or as a tree", Run: run}
}

// A lineWriter can start a fresh line after what the program displayed.
type lineWriter interface {
	io.Writer
	FreshLine()
}

func drawer(out lineWriter, kind draw.Kind, style term.Style) func(*engine.Session, core.Node) error {
	return func(session *engine.Session, form core.Node) error {
		result, err := session.RunNode(form)
		if err != nil {
			return err
		}
		out.FreshLine()
		text := draw.Value(result, kind, session.Context().Style, style)
		if picture, ok := value.As[*image.Picture](result); ok {
			if text, err = draw.Pixels(&session.Context().Meter, picture, style); err != nil {
				return err
			}
		}
		_, err = io.WriteString(out, text)
		return err
	}
}
