package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/internal/tools/why"
	"github.com/shido-scheme/shido/lexer"
)

func (a *app) whyCommand() *cobra.Command {
	v, reference := &view{mayLackExpression: true}, ""
	command := &cobra.Command{
		Use:   "why FILE [-e EXPR]",
		Short: "Find the function at fault for a wrong answer",
		Long: "why evaluates the expression, and looks for a call whose result is wrong though the calls " +
			"that it made are right. It judges by --reference, the file's tests and the sudoku prelude, " +
			"and otherwise asks you. With no -e, it starts from the first test that fails.",
		Example: "  shido why sudoku.rkt -e '(checkSudoku sudoku2)'\n" +
			"  shido why sort.rkt -e '(sort-list (list 3 1 2))' --reference solution.rkt",
		RunE: func(*cobra.Command, []string) error { return a.why(v, reference) },
	}
	v.declare(command)
	command.Flags().Lookup("eval").Usage = "the `EXPR` whose answer is wrong; any before the last are only evaluated"
	referenceFlag(command.Flags(), &reference)
	return command
}

func referenceFlag(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "reference", "", "judge by the solution in `FILE`, whose text is never shown")
}

func (a *app) why(v *view, reference string) error {
	options, err := a.whyOptions(v.paths, reference)
	if err != nil {
		return err
	}
	text, err := lexer.Decode("-e", []byte(strings.Join(v.expressions, "\n")))
	if err != nil {
		return err
	}
	config := a.config()
	config.PrintResults, config.Unfinished = false, true
	config.Limits.Steps = 0 // here the limit is for each call
	session := engine.New(config)
	// The time limit is not for a person's thinking, so each step has its own.
	do := func(work func() error) error {
		ctx, stop := a.interruptible()
		defer stop()
		return a.do(ctx, session, work)
	}
	var inquiry *why.Inquiry
	err = do(func() error {
		for _, file := range options.Files {
			if err := why.Load(session, file, options); err != nil {
				return err
			}
		}
		forms, err := session.ParseForms(text)
		if err == nil {
			inquiry, err = beginInquiry(session, forms, options)
		}
		return err
	})
	if err != nil {
		return err
	}
	talk := interview{in: a.stdin, out: a.stdout, flush: a.flush, style: a.style(os.Stdout), do: do}
	kind, err := talk.hold(inquiry)
	if err == nil && kind != why.NothingWrong {
		return exitWith(statusError)
	}
	return err
}

func (a *app) whyOptions(paths []string, reference string) (options why.Options, err error) {
	options.Steps = a.limits().Steps
	if options.Files, err = a.openAll(paths); err == nil && reference != "" {
		options.Reference, err = a.open(reference)
	}
	return options, err
}

func beginInquiry(session *engine.Session, forms []*syntax.Node, options why.Options) (inquiry *why.Inquiry, err error) {
	if len(forms) == 0 {
		return why.Begin(session, nil, options)
	}
	err = withLast(session, forms, func(session *engine.Session, form core.Node) (err error) {
		inquiry, err = why.Begin(session, form, options)
		return err
	})
	return inquiry, err
}

func (a *app) whyAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		reference := ""
		forms, err := formsAmongFlags(session, argument, func(flags *pflag.FlagSet) { referenceFlag(flags, &reference) })
		if err != nil {
			return err
		}
		argument.End = argument.Start
		loaded, _ := argument.Paths() // there may be none
		options, err := a.whyOptions(loaded, reference)
		if err != nil {
			return source.Errorf(source.Span{}, "%v", err)
		}
		options.Steps /= 10 // the limit is for the whole command, which makes many calls
		inquiry, err := beginInquiry(session, forms, options)
		if err != nil {
			return err
		}
		c := session.Context()
		talk := interview{in: c.Stdin, out: out, flush: a.flush, style: lookOf(out), do: func(work func() error) error { return cmp.Or(work(), c.Check()) }}
		if waiter, ok := c.Stdin.(port.Waiter); ok {
			talk.wait = func() error { return waiter.Wait(c.Context()) }
		}
		_, err = talk.hold(inquiry)
		return err
	}
	return repl.Command{Name: "why", Usage: "[EXPR]", Help: "find the function at fault for a wrong answer", Run: run}
}
