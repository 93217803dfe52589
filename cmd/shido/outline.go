package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/outline"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

type outlineFlags struct {
	format       choiceFlag
	only, output string
}

func (a *app) outlineCommand() *cobra.Command {
	flags := outlineFlags{format: choice("text", "json", "dot", "mermaid")}
	command := &cobra.Command{
		Use:   "outline [FILE]",
		Short: "Show which function uses which, without running",
		Long: "outline draws a file's functions as trees, each with its parameters and its comment,\n" +
			"and lists what is not used. With no file it shows the sudoku prelude.",
		Example: "  shido outline\n  shido outline sort.rkt --format dot | dot -Tsvg > sort.svg",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.outline(paths, flags) },
	}
	command.Flags().StringVar(&flags.only, "only", "", "show only the tree of the function `NAME`")
	command.Flags().Var(&flags.format, "format", "what to write")
	outputFlag(command, &flags.output)
	return command
}

func (a *app) outline(paths []string, flags outlineFlags) error {
	o, err := a.outlineOf(paths)
	if err != nil {
		return err
	}
	if flags.only != "" && !o.Focus(flags.only) {
		return fmt.Errorf("there is no definition of %q to outline", flags.only)
	}
	return a.writeOutput(flags.output, func(w io.Writer) (err error) {
		switch flags.format.chosen {
		case "json":
			err = o.WriteJSON(w)
		case "dot":
			_, err = io.WriteString(w, o.Dot())
		case "mermaid":
			_, err = io.WriteString(w, o.Mermaid())
		default:
			_, err = io.WriteString(w, o.Text(a.look(flags.output)))
		}
		return err
	}, paths...)
}

func (a *app) outlineOf(paths []string) (o *outline.Outline, err error) {
	session := a.newSession()
	if len(paths) == 0 && a.noPrelude {
		return nil, errors.New("outline needs a file when the prelude is left out")
	} else if len(paths) == 0 {
		return outline.OfLesson(session), nil
	}
	file, err := a.open(paths[0])
	if err != nil {
		return nil, err
	}
	ctx, stop := a.interruptible()
	defer stop()
	err = a.do(ctx, session, func() (err error) {
		o, err = outline.OfFile(session, file)
		return err
	})
	return o, err
}

func outlineAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		name := argument.Text()
		o := outline.OfSession(session, name)
		if name != "" && !o.Focus(name) {
			return source.Errorf(argument.Span, "you have defined no function named %s", name)
		}
		_, err := io.WriteString(out, o.Text(lookOf(out)))
		return err
	}
	return repl.Command{Name: "outline", Usage: "[NAME]", Help: "show which of your functions uses which", Run: run}
}
