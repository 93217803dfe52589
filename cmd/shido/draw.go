package main

import (
	"io"

	"github.com/spf13/cobra"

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
	var asTree, asBoxes bool
	command := &cobra.Command{
		Use:     "draw [FILE] -e EXPR",
		Short:   "Draw a value as boxes and pointers, or as a tree",
		Long:    "draw loads the file, evaluates the expression, and draws its pairs, structs and vectors,\nwith sharing and cycles. Structs inside structs are drawn as a tree, and a picture as itself.",
		Example: "  shido draw -e '(cons (list 1) (list 2))'\n  shido draw --tree -e \"'(+ 1 (* 2 3))\"",
		RunE: func(*cobra.Command, []string) error {
			displayed := &lineWatcher{to: a.stdout}
			return a.show(v, displayed, drawer(displayed, drawKind(asTree, asBoxes), a.look("")))
		},
	}
	v.declare(command)
	command.Flags().BoolVar(&asTree, "tree", false, "draw nested lists and vectors as a tree too")
	command.Flags().BoolVar(&asBoxes, "boxes", false, "draw boxes, even for a tree")
	return command
}

func drawKind(asTree, asBoxes bool) draw.Kind {
	switch {
	case asBoxes:
		return draw.AsBoxes
	case asTree:
		return draw.AsTree
	}
	return draw.Fitting
}

func drawAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		forms, err := argument.Forms(session)
		if err != nil {
			return err
		}
		kind := draw.Fitting
		if len(forms) > 1 {
			if kind = drawKind(forms[0].Name() == "--tree", forms[0].Name() == "--boxes"); kind != draw.Fitting {
				forms = forms[1:]
			}
		}
		return withLast(session, forms, drawer(out, kind, lookOf(out)))
	}
	return repl.Command{Name: "draw", Usage: "EXPR", Help: "draw a value's pairs as boxes and pointers", Run: run}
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
