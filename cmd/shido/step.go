package main

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/internal/tools/step"
)

type stepFlags struct {
	view
	over   []string
	format choiceFlag
	output string
	limit  countFlag
}

func (a *app) stepCommand() *cobra.Command {
	flags := &stepFlags{format: choice("text", "json", "html")}
	command := &cobra.Command{
		Use:   "step [FILE] -e EXPR",
		Short: "Show evaluation by substitution, a step at a time",
		Long: "step loads the file, and then rewrites the expression until it is a value.\n" +
			"Each step marks the part to be reduced next, and names its rule.",
		Example: "  shido step -e '(map add1 (list 1 2))'\n" +
			"  shido step -e '(checkSudoku sudoku2)' --over different\n" +
			"  shido step lists.rkt -e '(sum (range 3))' --format html --output sum.html",
		RunE: func(*cobra.Command, []string) error { return a.step(flags) },
	}
	flags.declare(command)
	command.Flags().StringArrayVar(&flags.over, "over", nil, "take the function `NAME` in one step; repeatable")
	command.Flags().Var(&flags.limit, "limit", "show at most this many steps (default 1000)")
	command.Flags().Var(&flags.format, "format", "what to write")
	outputFlag(command, &flags.output)
	return command
}

func (a *app) step(flags *stepFlags) error {
	options, style := step.Options{Over: flags.over, Limit: int(flags.limit), ForPage: flags.format.chosen == "html"}, a.look(flags.output)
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
		return a.failedPage(flags.view, flags.format, flags.output, failure)
	}
	err := a.writeOutput(flags.output, func(w io.Writer) error {
		switch flags.format.chosen {
		case "json":
			return evaluation.WriteJSON(w)
		case "html":
			return evaluation.Page(flags.title(), reportOf(failure)).Write(w)
		}
		return evaluation.WriteText(w, style.Color)
	}, flags.paths...)
	if err != nil {
		return err
	}
	return failure
}

func stepAtREPL() repl.Command {
	return repl.Command{Name: "step", Usage: "EXPR", Help: "evaluate by substitution, a step at a time", Run: stepTyped}
}

// stepTyped takes --over and --limit before the expression.
func stepTyped(session *engine.Session, argument repl.Argument, out repl.Output) error {
	forms, err := argument.Forms(session)
	if err != nil {
		return err
	}
	options := step.Options{Columns: out.Width}
	for ; len(forms) > 1 && strings.HasPrefix(forms[0].Name(), "--"); forms = forms[2:] {
		switch flag, given := forms[0].Name(), forms[1]; {
		case flag == "--over" && given.IsIdentifier():
			options.Over = append(options.Over, given.Name())
		case flag == "--limit" && given.Value.IsFixnum() && given.Value.Fixnum() > 0:
			options.Limit = int(given.Value.Fixnum())
		default:
			return source.Errorf(forms[0].Span, ",step takes --over NAME and --limit N before its expression")
		}
	}
	return withLast(session, forms, func(session *engine.Session, form core.Node) error {
		evaluation, failure := step.Run(session, form, options)
		return cmp.Or(failure, evaluation.WriteText(out, out.Color))
	})
}
