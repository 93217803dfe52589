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
	"github.com/shido-scheme/shido/internal/tools/trace"
)

type traceFlags struct {
	presentation
	choices traceChoices
}

func (a *app) traceCommand() *cobra.Command {
	flags := &traceFlags{}
	command := &cobra.Command{
		Use:   "trace [FILE] [-e EXPR]",
		Short: "Show which function made which value",
		Long: "trace loads the file, evaluates the expression, and draws its calls as a tree. " +
			"With no -e, it traces the file's last expression, or the one that fails. " +
			"It shows your functions and the sudoku prelude, not the insides of the library.",
		Example: "  shido trace -e '(checkSudoku sudoku2)'\n" +
			"  shido trace sort.rkt -e '(sort-list (list 3 1 2))' --only insert\n" +
			"  shido trace -e '(checkSudoku sudoku2)' --format html --output lecture.html",
		RunE: func(*cobra.Command, []string) error { return a.trace(flags) },
	}
	flags.mayLackExpression = true
	flags.declare(command)
	flags.choices.declare(command.Flags())
	return command
}

func (a *app) trace(flags *traceFlags) error {
	format := flags.format.chosen
	options := flags.choices.options()
	options.Large, options.Boxes = format != "text", format == "html"
	displayed := &lineWatcher{to: a.stdout}
	if format != "text" && isStandardOutput(flags.output) {
		displayed.to = os.Stderr
	}
	var traced *trace.Trace
	var failure error
	if flags.hasExpression() {
		failure = a.show(flags.view, displayed, func(session *engine.Session, form core.Node) (err error) {
			traced, err = trace.Run(session, form, options)
			return err
		})
	} else {
		last := len(flags.paths) - 1
		file, err := a.open(flags.paths[last])
		if failure = err; err == nil {
			failure = a.runThen(flags.paths[:last], displayed, func(session *engine.Session) (err error) {
				traced, err = trace.RunFile(session, file, options)
				return err
			})
		}
	}
	if traced == nil {
		return a.presentFailure(flags.presentation, failure)
	}
	displayed.FreshLine()
	traced.Failure = reportOf(failure)
	return a.present(flags.presentation, failure, writers{
		"text": func(w io.Writer) error {
			_, err := io.WriteString(w, traced.Text(a.look(flags.output)))
			return err
		},
		"json": traced.WriteJSON,
		"html": func(w io.Writer) error { return traced.Page().Write(w) },
	})
}

func traceAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		var choices traceChoices
		forms, err := formsAmongFlags(session, argument, choices.declare)
		if err != nil {
			return err
		}
		return withLast(session, forms, func(session *engine.Session, form core.Node) error {
			traced, failure := trace.Run(session, form, choices.options())
			out.FreshLine()
			_, err := io.WriteString(out, traced.Text(lookOf(out)))
			return cmp.Or(failure, err)
		})
	}
	return repl.Command{Name: "trace", Usage: "EXPR", Help: "show which function made which value", Run: run}
}

// traceChoices are the flags that say which calls to show.
type traceChoices struct {
	depth countFlag
	only  []string
	all   bool
}

func (c *traceChoices) declare(flags *pflag.FlagSet) {
	flags.Var(&c.depth, "depth", "show this many levels under the top call")
	flags.StringArrayVar(&c.only, "only", nil, "show only the calls of the function `NAME`; repeatable")
	flags.BoolVar(&c.all, "all", false, "unfold all recursion, and show calls of map and its kin too")
}

func (c *traceChoices) options() trace.Options {
	return trace.Options{Depth: int(c.depth), Only: c.only, All: c.all}
}
