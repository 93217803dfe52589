package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/outline"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

type outlineFlags struct {
	format       choiceFlag
	only, output string
	test         bool
}

// declare adds the flags that the REPL has too.
func (f *outlineFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.only, "only", "", "show only the tree of the function `NAME`")
	flags.BoolVar(&f.test, "test", false, "run the file's tests, and show which pass")
}

func (a *app) outlineCommand() *cobra.Command {
	flags := outlineFlags{format: choice("text", "json", "dot", "mermaid")}
	command := &cobra.Command{
		Use:   "outline [FILE]",
		Short: "Show which function uses which, without running",
		Long: "outline draws a file's functions as trees, each with its parameters and its comment, " +
			"and lists what is still to write and what is not used. With no file it shows the sudoku prelude.",
		Example: "  shido outline\n  shido outline sort.rkt --format dot | dot -Tsvg > sort.svg",
		Args:    takes(0, 1, "one file"),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.outline(paths, flags) },
	}
	flags.declare(command.Flags())
	command.Flags().Var(&flags.format, "format", "what to write")
	outputFlag(command, &flags.output)
	return command
}

func (a *app) outline(paths []string, flags outlineFlags) error {
	ctx, stop := a.interruptible()
	defer stop()
	o, err := a.outlineOf(ctx, paths, flags.test)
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

func (a *app) outlineOf(ctx context.Context, paths []string, test bool) (o *outline.Outline, err error) {
	session := a.newSession()
	switch {
	case len(paths) > 0:
	case a.noPrelude:
		return nil, errors.New("outline needs a file when the prelude is left out")
	case test:
		return nil, errors.New("--test needs a file")
	default:
		return outline.OfLesson(session), nil
	}
	file, err := a.open(paths[0])
	if err != nil {
		return nil, err
	}
	err = a.do(ctx, session, func() (err error) {
		o, err = outline.OfFile(session, file)
		return err
	})
	if err == nil && test {
		err = a.runTests(ctx, o, file)
	}
	return o, err
}

// runTests shows only an error that stops the tests. What the program prints is dropped.
func (a *app) runTests(ctx context.Context, o *outline.Outline, file *source.File) error {
	config := a.config()
	config.Host.Stdout, config.Host.Stderr, config.Note, config.Warn, config.Unfinished = io.Discard, io.Discard, nil, nil, true
	session := engine.New(config)
	err := a.do(ctx, session, func() error { return o.RunTests(session, file) })
	if stopped := reportOf(err); stopped != nil && !errors.Is(err, context.Canceled) {
		if !exitedWell(err) {
			a.tell(stopped)
		}
		return nil
	}
	return err
}

// outlineTyped outlines what is defined now or, with tests, the loaded file.
func (a *app) outlineTyped(session *engine.Session, argument repl.Argument, name string, test bool) (*outline.Outline, error) {
	if !test {
		return outline.OfSession(session, name), nil
	}
	path, err := argument.LastFile()
	if err != nil {
		return nil, err
	}
	inner := *a
	inner.stdin = session.Context().Stdin
	return inner.outlineOf(session.Context().Context(), []string{path}, true)
}

func (a *app) outlineAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		var flags outlineFlags
		forms, err := formsAmongFlags(session, argument, flags.declare)
		if err != nil {
			return err
		}
		name := flags.only
		if len(forms) > 0 {
			name = textOf(forms)
		}
		o, err := a.outlineTyped(session, argument, name, flags.test)
		if err != nil {
			return err
		}
		if name != "" && !o.Focus(name) {
			return source.Errorf(argument.Span, "you have defined no function named %s", name)
		}
		_, err = io.WriteString(out, o.Text(lookOf(out)))
		return err
	}
	return repl.Command{Name: "outline", Usage: "[NAME]", Help: "show which function uses which", Run: run}
}
