package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/cover"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

func (a *app) testCommand() *cobra.Command {
	var wantsCover bool
	work := func(ctx context.Context, paths []string) error { return a.test(ctx, paths, wantsCover) }
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run check-expect and rackunit tests, and the test submodule",
		Long: "test runs each file in an interpreter of its own, then its test submodule, and counts " +
			"the checks. A file that stops with an error counts as one failed test. A folder " +
			"stands for the Scheme files in it.",
		Example: "  shido test program.rkt\n  shido test --cover program.rkt\n  shido test --watch .",
		Args:    takes(1, anyNumber, "at least one file or folder"),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.perform(work, paths) },
	}
	command.Flags().BoolVar(&wantsCover, "cover", false, "show the expressions that were never reached")
	a.watchFlag(command, "test")
	return command
}

// testAtREPL takes --cover only before the file, whose name may have spaces.
func (a *app) testAtREPL(failed func(status int)) repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		path, wantsCover := strings.CutPrefix(argument.Text(), "--cover")
		argument.Start = argument.End - len(strings.TrimSpace(path))
		return a.jobAtREPL(session, argument, out, failed, func(inner *app, ctx context.Context, paths []string) error {
			return inner.test(ctx, paths, wantsCover)
		})
	}
	return repl.Command{Name: "test", Usage: "[FILE]", Help: "run the tests, in an interpreter of their own", Run: run}
}

func (a *app) test(ctx context.Context, paths []string, wantsCover bool) error {
	programs, err := a.openEach(paths)
	if err != nil {
		return err
	}
	var total tally.Tally
	var reached *cover.Record
	if wantsCover {
		reached = new(cover.Record)
	}
	status, unfinished := statusFine, 0
	for _, program := range programs {
		session := a.newDraftSession()
		result, err := a.testFile(ctx, session, program, reached)
		if session.IsUnfinished() {
			unfinished++
		}
		if errors.Is(err, context.Canceled) || errors.Is(err, port.ErrUnwritable) {
			return err
		}
		if stopped := new(source.Diagnostic); errors.As(err, &stopped) && !exitedWell(err) {
			a.tell(stopped)
			result.Tests++
			result.Failures++
			status = max(status, statusOf(err))
		}
		total.Tests += result.Tests
		total.Failures += result.Failures
	}
	summary := english.Count(total.Tests, "test") + ", " + english.Count(total.Failures, "failure")
	if wantsCover {
		spans := reached.Unreached()
		for _, span := range spans {
			a.tell(&source.Diagnostic{Severity: source.Warning, Span: span, Message: "no test reached this"})
		}
		summary += ", " + english.Count(len(spans), "expression") + " not reached"
	}
	if unfinished > 0 {
		summary += ", " + english.Count(unfinished, "unfinished file")
	}
	fmt.Fprintln(a.stdout, summary)
	if total.Failures+unfinished > 0 {
		status = max(status, statusError)
	}
	return exitWith(status)
}

func (a *app) testFile(ctx context.Context, session *engine.Session, program opened, reached *cover.Record) (tally.Tally, error) {
	if program.fault != nil {
		return tally.Tally{}, program.fault
	}
	ctx, stop := a.within(ctx)
	defer stop()
	if reached != nil {
		reached.Watch(session)
	}
	err := a.do(ctx, session, func() error {
		_, err := session.RunFile(program.File, "test")
		return err
	})
	return *tally.Of(session.Context()), err
}

func exitedWell(err error) bool {
	exit := new(meter.Exit)
	return errors.As(err, &exit) && exit.Status == statusFine
}
