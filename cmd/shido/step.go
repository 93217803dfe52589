package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/explain/page"
	"github.com/shido-scheme/shido/internal/explain/step"
	"github.com/shido-scheme/shido/internal/repl"
	"github.com/shido-scheme/shido/internal/report"
	"github.com/shido-scheme/shido/internal/source"
	"github.com/shido-scheme/shido/lexer"
)

type stepFlags struct {
	expressions, over []string
	format            choiceFlag
	output            string
	limit             countFlag
}

func (a *app) stepCommand() *cobra.Command {
	flags := stepFlags{format: choice("text", "json", "html")}
	command := &cobra.Command{
		Use:   "step [FILE] -e EXPR",
		Short: "Show evaluation by substitution, a step at a time",
		Long: "step loads the file, and then rewrites the expression until it is a value.\n" +
			"Each step marks the part to be reduced next, and names its rule.",
		Example: "  shido step -e '(map add1 (list 1 2))'\n" +
			"  shido step -e '(checkSudoku sudoku2)' --over different\n" +
			"  shido step lists.rkt -e '(sum (range 3))' --format html --output sum.html",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return a.step(paths, flags) },
	}
	command.Flags().StringArrayVarP(&flags.expressions, "eval", "e", nil, "the `EXPR` to step through; any before the last are only evaluated")
	command.Flags().StringArrayVar(&flags.over, "over", nil, "take the function `NAME` in one step; repeatable")
	command.Flags().Var(&flags.limit, "limit", "show at most this many steps (default 1000)")
	command.Flags().Var(&flags.format, "format", "what to write")
	outputFlag(command, &flags.output)
	return command
}

func (a *app) step(paths []string, flags stepFlags) error {
	if len(flags.expressions) == 0 {
		return errors.New("step needs an expression: add -e '(+ 1 (* 2 3))' or the like")
	}
	programs, err := a.openAll(paths)
	if err != nil {
		return err
	}
	config := a.config()
	// Standard output is for the steps alone.
	config.Host.Stdout, config.PrintResults = os.Stderr, false
	session := engine.New(config)
	options := step.Options{Over: flags.over, Limit: int(flags.limit)}
	onScreen := flags.format.chosen == "text" && isStandardOutput(flags.output)
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); onScreen && err == nil {
		options.Width = step.WidthFor(width)
	}

	ctx, stop := a.interruptible()
	defer stop()
	var evaluation step.Evaluation
	failure := a.do(ctx, session, func() error {
		for _, program := range programs {
			if _, err := session.RunFile(program); err != nil {
				return err
			}
		}
		text, err := lexer.Decode("-e", []byte(strings.Join(flags.expressions, "\n")))
		if err != nil {
			return err
		}
		forms, err := session.ParseForms(text)
		if err == nil {
			evaluation, err = step.Run(session, forms, options)
		}
		return err
	})
	if len(evaluation.Steps)+len(evaluation.Notes) == 0 {
		return failure
	}
	err = a.writeOutput(flags.output, func(w io.Writer) error {
		switch flags.format.chosen {
		case "json":
			return evaluation.WriteJSON(w)
		case "html":
			return page.WriteSteps(w, stepsPage(flags.expressions[len(flags.expressions)-1], evaluation, failure))
		}
		return evaluation.WriteText(w, a.color.chosen == "always" || onScreen && a.style(os.Stdout).Color)
	}, paths...)
	if err != nil {
		return err
	}
	return failure
}

// stepAtREPL is the command ,step, which takes --over and --limit before its expression.
func stepAtREPL(session *engine.Session, argument repl.Argument, out repl.Output) error {
	forms, err := argument.Forms(session)
	if err != nil {
		return err
	}
	options := step.Options{Width: step.WidthFor(out.Width)}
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
	evaluation, failure := step.Run(session, forms, options)
	return cmp.Or(evaluation.WriteText(out, out.Color), failure)
}

func stepsPage(title string, evaluation step.Evaluation, failure error) page.Steps {
	steps := page.Steps{Title: title}
	for _, s := range evaluation.Steps {
		if s.LeftOut > 0 {
			s.Rule += " (" + s.Gap() + " before this)"
		}
		steps.Steps = append(steps.Steps, page.Step{Text: s.Expr, Start: s.Start, End: s.End, Rule: s.Rule})
	}
	var remark strings.Builder
	for _, note := range evaluation.Notes {
		remark.WriteString(note + "\n")
	}
	if diagnostic := new(source.Diagnostic); errors.As(failure, &diagnostic) {
		steps.Failed = true
		report.Write(&remark, diagnostic, report.Style{})
	}
	steps.Remark = strings.TrimSpace(remark.String())
	return steps
}
