package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

func (a *app) checkCommand() *cobra.Command {
	format := choice("text", "json")
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find mistakes without running",
		Long: "check reads each file, with what it requires and loads, and lists the mistakes that it " +
			"is sure of. It runs nothing. The status is 1 if there is an error, and 0 for warnings alone. " +
			"A folder stands for the Scheme files in it.",
		Example: "  shido check program.rkt\n  shido check --strict program.rkt\n  shido check --format json .\n  shido check --watch program.rkt",
		Args:    takes(1, anyNumber, "at least one file or folder"),
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.perform(func(ctx context.Context, paths []string) error { return a.check(ctx, paths, format.chosen) }, paths)
		},
	}
	command.Flags().Var(&format, "format", "what to write: text goes to standard error, and json to standard output")
	a.watchFlag(command, "check")
	return command
}

func (a *app) check(ctx context.Context, paths []string, format string) error {
	found, err := a.findMistakes(ctx, paths)
	if err != nil {
		return err
	}
	return a.reportMistakes(found, format)
}

func (a *app) reportMistakes(found []*source.Diagnostic, format string) error {
	if format == "json" {
		if err := check.WriteJSON(a.stdout, found); err != nil {
			return err
		}
	} else {
		for _, d := range found {
			a.tell(d)
		}
	}
	if slices.ContainsFunc(found, func(d *source.Diagnostic) bool { return d.Severity == source.Error }) {
		return exitWith(statusError)
	}
	return nil
}

func (a *app) checkAtREPL(failed func(status int)) repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		return a.jobAtREPL(session, argument, out, failed, (*app).checkAloud)
	}
	return repl.Command{Name: "check", Usage: "[FILE]", Help: "find mistakes without running", Run: run}
}

// checkAloud also says when there is nothing to report, since the REPL shows no status.
func (a *app) checkAloud(ctx context.Context, paths []string) error {
	found, err := a.findMistakes(ctx, paths)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		fmt.Fprintln(a.stdout, "no mistakes found")
	}
	return a.reportMistakes(found, "text")
}

// findMistakes checks each file by itself. A file that several of them require is reported once.
func (a *app) findMistakes(ctx context.Context, paths []string) (found []*source.Diagnostic, err error) {
	ctx, stop := a.within(ctx)
	defer stop()
	texts, err := a.openEach(paths)
	if err != nil {
		return nil, err
	}
	told := map[string]bool{}
	for _, text := range texts {
		if text.fault != nil {
			found = append(found, text.fault)
			continue
		}
		program, err := engine.Survey(ctx, a.config(), text.File)
		if err != nil {
			return nil, report.Explain(err, nil)
		}
		for _, d := range check.Program(program) {
			if !told[d.Error()] && (!a.quiet || d.Severity != source.Note) {
				found, told[d.Error()] = append(found, d), true
			}
		}
	}
	return found, nil
}
