package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/tools/grade"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// A grading is one run of the grade command.
type grading struct {
	*app
	format, idColumn                   choiceFlag
	output, item, idPattern, due       string
	rosterPath, handPath, feedbackPath string
	single, asIs, similar              bool
	isGiven                            func(flag string) bool

	assignment *grade.Assignment
	class      *submission.Class
	gradebook
}

func (a *app) gradeCommand() *cobra.Command {
	g := &grading{
		app:      a,
		format:   choice("text", "json", "csv", "html", "gradescope", "brightspace"),
		idColumn: choice("Username", "OrgDefinedId"),
	}
	command := &cobra.Command{
		Use:   "grade RUBRIC PATH...",
		Short: "Mark submissions against a rubric",
		Long: "grade marks each submission in a sandbox. A PATH is one submission's file, a download from " +
			"Brightspace, Canvas or Moodle, or a folder or zip in which each file, folder or zip is a submission.",
		Example: "  shido grade rubric.scm sudoku.rkt\n  shido grade rubric.scm class.zip --format html -o marks.html\n" +
			"  shido grade rubric.scm class.zip --roster export.csv -o import.csv",
		Args: takes(2, anyNumber, "a rubric, and then at least one file, folder or zip"),
		RunE: func(_ *cobra.Command, paths []string) error { return g.run(paths[0], paths[1:]) },
	}
	outputFlag(command, &g.output)
	flags := command.Flags()
	g.isGiven = flags.Changed
	flags.Var(&g.format, "format", "what to write")
	flags.BoolVar(&g.single, "single", false, "take each folder or zip as one submission, not as a class")
	flags.BoolVar(&g.asIs, "as-is", false, "take each entry as one submission, even if it looks like a course system's")
	flags.StringVar(&g.due, "due", "", "show Brightspace's attempts after this `TIME`, such as \"2026-09-24 23:59\", as late")
	flags.StringVar(&g.rosterPath, "roster", "", "the `FILE` that the gradebook exports; with no --format, it is written back with the marks")
	flags.StringVar(&g.handPath, "by-hand", "", "the `FILE` of points and comments given by hand; lines are added for those still to give")
	flags.StringVar(&g.feedbackPath, "feedback", "", "also write a page for each student into `FOLDER`")
	flags.BoolVar(&g.similar, "similar", false, "also list the submissions that are much alike")
	flags.StringVar(&g.item, "item", "", "for a gradebook, the grade item's `NAME` (default the rubric's title)")
	flags.Var(&g.idColumn, "id-column", "for Brightspace, the kind of id")
	flags.StringVar(&g.idPattern, "id-pattern", ".+", "for a gradebook, a `REGEXP` that finds the id in the name of a submission's file or folder")
	return command
}

func (g *grading) run(rubricPath string, paths []string) (err error) {
	ctx, stop := g.interruptible()
	defer stop()
	options := marking.Options{KeepCode: g.format.chosen == "html" || g.feedbackPath != "", Sketch: g.similar}
	options.MarksOnly = g.feedbackPath == "" && (g.fillsRoster() || g.format.chosen == "csv" || g.format.chosen == "brightspace")
	if g.assignment, err = g.openAssignment(ctx, rubricPath, options); err != nil {
		return err
	}
	if err := g.find(paths); err != nil {
		return err
	}
	defer g.class.Close()
	// Whatever is wrong with the flags or their files is found before any marking.
	write, err := g.reportWriter()
	if err == nil {
		err = g.findLate()
	}
	if err == nil {
		err = g.checkMarks()
	}
	if err != nil {
		return err
	}
	sheet, err := g.mark(ctx, paths)
	if err != nil {
		return stoppedMarking(err)
	}
	stop() // Ctrl-C ends the process again, should the output block
	if err := g.addMarks(sheet); err != nil {
		return err
	}
	g.flagEarlierMarks(sheet)
	inputs := slices.Concat(paths, teacherFiles(g.assignment), []string{g.rosterPath, g.handPath})
	if err := g.writeOutput(g.output, func(w io.Writer) error { return write(sheet, w) }, inputs...); err != nil {
		return err
	}
	g.tellTheRest(sheet)
	return g.writeFeedback(sheet)
}

func (g *grading) find(paths []string) (err error) {
	grouping := submission.ByStudent
	if g.single {
		grouping = submission.ByPath
	} else if g.asIs {
		grouping = submission.ByEntry
	}
	g.class, err = submission.Find(paths, grouping)
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		return cannotOpen(pathError.Path, err)
	} else if err != nil {
		return err
	}
	if len(g.class.Submissions) == 0 {
		g.class.Close()
		return fmt.Errorf("there are no submissions in %s", strings.Join(paths, " or "))
	}
	if g.class.System != "" {
		g.say(source.Note, "read as a download from %s, with work from %s", g.class.System, english.Count(len(g.class.Submissions), "student"))
	}
	return nil
}

func (g *grading) findLate() error {
	if g.due == "" {
		return nil
	}
	due, err := time.Parse("2006-01-02 15:04", strings.Replace(g.due, "T", " ", 1))
	if err != nil {
		return errors.New(`--due is a date and a time, such as "2026-09-24 23:59"`)
	}
	if g.class.System != submission.Brightspace {
		return errors.New("--due needs a download from Brightspace: Canvas's says who was late, and so does Moodle's --roster")
	}
	for i := range g.class.Submissions {
		s := &g.class.Submissions[i]
		if s.Late = s.Time.After(due); s.Time.IsZero() {
			g.say(source.Warning, "%s may be late: no date can be read in %s", s.Name, s.Entry)
		}
	}
	return nil
}

func (g *grading) mark(ctx context.Context, paths []string) (results.Sheet, error) {
	bar := newProgressBar(os.Stderr, len(g.class.Submissions), isTerminal(os.Stderr) && !g.quiet)
	marks, err := g.assignment.MarkAll(ctx, g.class.Submissions, bar.show)
	sheet := results.Sheet{Rubric: g.assignment.Rubric, Results: marks, Compared: g.similar}
	if bar.clear(); err != nil {
		return sheet, err
	}
	if g.similar {
		sheet.Copies = g.assignment.Copies(ctx, marks)
	}
	if len(paths) == 1 && g.class.System == "" && marking.SeemOneStudent(marks) {
		g.say(source.Warning, "%s was marked as a class, but no two of its entries define the same name: if it is one student's work, add --single", paths[0])
	}
	g.flagDoubts(&sheet)
	return sheet, ctx.Err()
}

func (a *app) say(severity source.Severity, format string, args ...any) {
	a.tell(&source.Diagnostic{Severity: severity, Message: fmt.Sprintf(format, args...)})
}

func stoppedMarking(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return &source.Diagnostic{Message: "stopped at the time limit, with no report", Cause: err}
	}
	return &source.Diagnostic{Message: "interrupted, with no report", Cause: err}
}

func (a *app) openAssignment(ctx context.Context, path string, options marking.Options) (assignment *grade.Assignment, err error) {
	if a.limits() != (meter.Limits{}) {
		return nil, errors.New("marks depend on the rubric alone: put (limits ...) there, in place of --max-steps, --max-memory or --max-depth")
	}
	file, err := a.open(path)
	if err == nil {
		options.Strict, options.Language, options.Warn = a.strict, a.language.chosen, a.tell
		assignment, err = grade.Open(ctx, file, options)
	}
	if ctx.Err() != nil {
		return nil, stoppedMarking(ctx.Err())
	}
	return assignment, a.asWrongUsage(err)
}

// asWrongUsage is for a mistake in one of the teacher's files.
func (a *app) asWrongUsage(err error) error {
	if errors.As(err, new(*source.Diagnostic)) {
		a.tell(report.Explain(err, nil))
		return exitWith(statusUsage)
	}
	return err
}

func teacherFiles(assignment *grade.Assignment) (paths []string) {
	for _, name := range append(assignment.Needs(), assignment.RubricPath) {
		paths = append(paths, filepath.Join(assignment.Folder, name))
	}
	return paths
}
