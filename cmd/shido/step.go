package main

import (
	"cmp"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/internal/tools/step"
)

type stepFlags struct {
	presentation
	choices stepChoices
}

func (a *app) stepCommand() *cobra.Command {
	flags := &stepFlags{}
	command := &cobra.Command{
		Use:   "step [FILE] -e EXPR",
		Short: "Show evaluation by substitution, a step at a time",
		Long: "step loads the file, and then rewrites the expression until it is a value. " +
			"Each step marks the part to be reduced next, and names its rule.",
		Example: "  shido step -e '(map add1 (list 1 2))'\n" +
			"  shido step -e '(checkSudoku sudoku2)' --over different\n" +
			"  shido step lists.rkt -e '(sum (range 3))' --format html --output sum.html",
		RunE: func(*cobra.Command, []string) error { return a.step(flags) },
	}
	flags.declare(command)
	flags.choices.declare(command.Flags())
	return command
}

func (a *app) step(flags *stepFlags) error {
	options, style := flags.choices.options(), a.look(flags.output)
	options.ForPage = flags.format.chosen == "html"
	if flags.format.chosen == "text" {
		options.Columns = style.Columns
	}
	var evaluation step.Evaluation
	// Standard output is for the steps alone.
	displayed := &lineWatcher{to: os.Stderr}
	failure := a.show(flags.view, displayed, func(session *engine.Session, form core.Node) (err error) {
		evaluation, err = step.Run(session, form, options)
		return err
	})
	displayed.FreshLine()
	if len(evaluation.Steps)+len(evaluation.Notes) == 0 {
		return a.presentFailure(flags.presentation, failure)
	}
	return a.present(flags.presentation, failure, writers{
		"text": func(w io.Writer) error { return evaluation.WriteText(w, style.Color) },
		"json": evaluation.WriteJSON,
		"html": func(w io.Writer) error { return evaluation.Page(flags.title(), reportOf(failure)).Write(w) },
	})
}

func stepAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		var choices stepChoices
		forms, err := formsAmongFlags(session, argument, choices.declare)
		if err != nil {
			return err
		}
		options := choices.options()
		options.Columns = out.Width
		return withLast(session, forms, func(session *engine.Session, form core.Node) error {
			evaluation, failure := step.Run(session, form, options)
			return cmp.Or(failure, evaluation.WriteText(out, out.Color))
		})
	}
	return repl.Command{Name: "step", Usage: "EXPR", Help: "show evaluation by substitution, a step at a time", Run: run}
}

// stepChoices are the flags that say which steps to show.
type stepChoices struct {
	over  []string
	limit countFlag
}

func (c *stepChoices) declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&c.over, "over", nil, "take the function `NAME` in one step; repeatable")
	flags.Var(&c.limit, "limit", "show at most this many steps (default 1000)")
}

func (c *stepChoices) options() step.Options { return step.Options{Over: c.over, Limit: int(c.limit)} }
