package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

func (a *app) checkCommand() *cobra.Command {
	format := choice("text", "json")
	command := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find mistakes without running",
		Long: "check reads each file, with what it requires and loads, and lists the mistakes that it\n" +
			"is sure of. It runs nothing. The status is 1 if there is an error, and 0 for warnings alone.",
		Example: "  shido check program.rkt\n  shido check --strict program.rkt\n  shido check --format json *.scm",
		Args:    needsFiles,
		RunE:    func(_ *cobra.Command, paths []string) error { return a.check(paths, format.chosen) },
	}
	command.Flags().Var(&format, "format", "text goes to standard error, and json to standard output")
	return command
}

func (a *app) check(paths []string, format string) error {
	found, err := a.findMistakes(paths)
	if err != nil {
		return err
	}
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

// findMistakes checks each file by itself. A file that several of them require is reported once.
func (a *app) findMistakes(paths []string) (found []*source.Diagnostic, err error) {
	ctx, stop := a.interruptible()
	defer stop()
	told := map[string]bool{}
	for _, path := range paths {
		file, err := a.open(path)
		if undecodable := new(source.Diagnostic); errors.As(err, &undecodable) {
			found = append(found, undecodable)
			continue
		} else if err != nil {
			return nil, err
		}
		program, err := engine.Survey(ctx, a.config(), file)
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
