package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/tools/grade"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

type gradeFlags struct {
	format, idColumn        choiceFlag
	output, item, idPattern string
	single                  bool
}

func (a *app) gradeCommand() *cobra.Command {
	flags := gradeFlags{
		format:   choice("text", "json", "csv", "html", "gradescope", "brightspace"),
		idColumn: choice("Username", "OrgDefinedId"),
	}
	command := &cobra.Command{
		Use:   "grade RUBRIC PATH...",
		Short: "Mark submissions against a rubric",
		Long: "grade marks each submission in a sandbox. A PATH is one submission's file, or a folder or\n" +
			"zip in which each file, folder or zip is a submission.",
		Example: "  shido grade rubric.scm sudoku.rkt\n  shido grade rubric.scm class.zip --format html -o marks.html",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) < 2 {
				return errors.New("grade needs a rubric, and then at least one file, folder or zip")
			}
			return a.grade(paths[0], paths[1:], flags)
		},
	}
	outputFlag(command, &flags.output)
	command.Flags().Var(&flags.format, "format", "the kind of report")
	command.Flags().BoolVar(&flags.single, "single", false, "take each folder or zip as one submission, not as a class")
	command.Flags().StringVar(&flags.item, "item", "", "for brightspace, the grade item's `NAME` (default the rubric's title)")
	command.Flags().Var(&flags.idColumn, "id-column", "for brightspace, the kind of id")
	command.Flags().StringVar(&flags.idPattern, "id-pattern", ".+", "for brightspace, a `REGEXP` that finds the id in a submission's name")
	return command
}

func (a *app) grade(rubricPath string, paths []string, flags gradeFlags) error {
	ctx, stop := a.interruptible()
	defer stop()
	assignment, err := a.openAssignment(ctx, rubricPath, flags.format.chosen == "html")
	if err != nil {
		return err
	}
	class, err := submission.Find(paths, flags.single)
	if pathError := new(os.PathError); errors.As(err, &pathError) {
		return cannotOpen(pathError.Path, err)
	} else if err != nil {
		return err
	}
	defer class.Close()
	if len(class.Submissions) == 0 {
		return fmt.Errorf("there are no submissions in %s", strings.Join(paths, " or "))
	}
	write, err := a.reportWriter(flags, assignment.Rubric.Title, class.Submissions)
	if err != nil {
		return err
	}
	bar := newProgressBar(os.Stderr, len(class.Submissions), isTerminal(os.Stderr) && !a.quiet)
	marks, err := assignment.MarkAll(ctx, class.Submissions, bar.show)
	if bar.clear(); err != nil {
		return stoppedMarking(err)
	}
	stop() // Ctrl-C ends the process again, should the output block
	sheet := results.Sheet{Rubric: assignment.Rubric, Results: marks}
	return a.writeOutput(flags.output, func(w io.Writer) error { return write(sheet, w) }, slices.Concat(paths, teacherFiles(assignment))...)
}

func stoppedMarking(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return &source.Diagnostic{Message: "stopped at the time limit, with no report", Cause: err}
	}
	return &source.Diagnostic{Message: "interrupted, with no report", Cause: err}
}

// openAssignment counts a mistake in the rubric as wrong usage.
func (a *app) openAssignment(ctx context.Context, path string, keepCode bool) (assignment *grade.Assignment, err error) {
	if a.limits() != (meter.Limits{}) {
		return nil, errors.New("marks depend on the rubric alone: put (limits ...) there, in place of --max-steps, --max-memory or --max-depth")
	}
	file, err := a.open(path)
	if err == nil {
		options := marking.Options{Strict: a.strict, Language: a.language.chosen, KeepCode: keepCode}
		assignment, err = grade.Open(ctx, file, options)
	}
	if ctx.Err() != nil {
		return nil, stoppedMarking(ctx.Err())
	}
	if errors.As(err, new(*source.Diagnostic)) {
		a.tell(report.Explain(err, nil))
		return nil, exitWith(statusUsage)
	}
	return assignment, err
}

func teacherFiles(assignment *grade.Assignment) (paths []string) {
	for _, name := range append([]string{assignment.RubricPath}, assignment.Needs...) {
		paths = append(paths, filepath.Join(assignment.Folder, name))
	}
	return paths
}

type reportWriter func(results.Sheet, io.Writer) error

// reportWriter refuses, before any marking, a report that could not be written.
func (a *app) reportWriter(flags gradeFlags, title string, class []submission.Submission) (reportWriter, error) {
	switch flags.format.chosen {
	case "json":
		return results.Sheet.JSON, nil
	case "csv":
		return results.Sheet.CSV, nil
	case "html":
		return results.Sheet.HTML, nil
	case "gradescope":
		if len(class) > 1 {
			return nil, fmt.Errorf("gradescope's format holds one submission, but there are %d; for one student's folder or zip, add --single", len(class))
		}
		return results.Sheet.Gradescope, nil
	case "brightspace":
		return a.brightspaceWriter(flags, title, class)
	}
	return results.Sheet.Text, nil
}

func (a *app) brightspaceWriter(flags gradeFlags, title string, class []submission.Submission) (reportWriter, error) {
	pattern, err := regexp.Compile(flags.idPattern)
	if err != nil {
		return nil, fmt.Errorf("--id-pattern: %w", err)
	}
	gradebook := results.Gradebook{IDColumn: flags.idColumn.chosen, Item: cmp.Or(flags.item, title), Pattern: pattern}
	if gradebook.Item == "" {
		return nil, errors.New("the rubric has no title, so name the grade item with --item")
	}
	if !slices.ContainsFunc(class, func(s submission.Submission) bool { return gradebook.ID(s.Name) != "" }) {
		return nil, fmt.Errorf("--id-pattern fits no submission's name, such as %q", class[0].Name)
	}
	warn := func(message string) { a.tell(&source.Diagnostic{Severity: source.Warning, Message: message}) }
	return func(sheet results.Sheet, w io.Writer) error { return sheet.Brightspace(w, gradebook, warn) }, nil
}
