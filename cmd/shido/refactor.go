package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/format"
	"github.com/shido-scheme/shido/internal/tools/refactor"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/lexer"
)

// A change gives the edits for a file, and a sentence about them.
type change func(context.Context, *refactor.Draft) (fix source.Fix, summary string, err error)

func (a *app) stubCommand() *cobra.Command {
	return a.changing(stubs, &cobra.Command{
		Use:   "stub FILE [NAME...]",
		Short: "Write the headings of the functions that are wished for",
		Long: "stub defines each function that the file uses and nothing defines, or only those named. " +
			"It takes the parameters from the calls, and leaves the body open.",
		Example: "  shido stub checker.rkt\n  shido stub -w checker.rkt column",
		Args:    takes(1, anyNumber, "a file"),
	})
}

func (a *app) extractCommand() *cobra.Command {
	var line countFlag
	command := a.changing(func(args []string) change { return extraction(args[0], args[1], int(line)) }, &cobra.Command{
		Use:   "extract FILE NAME EXPR",
		Short: "Make a function of an expression",
		Long: "extract finds the expression in the file, and makes it the body of a new function, whose " +
			"parameters are its free variables. Each place of the same shape becomes a call.",
		Example: "  shido extract -w shapes.rkt square '(* width width)'",
		Args:    takes(3, 3, "a file, a name and an expression in quotes"),
	})
	lineFlag(command.Flags(), &line)
	return command
}

func lineFlag(flags *pflag.FlagSet, line *countFlag) {
	flags.Var(line, "line", "take the expression that starts on this line, and not the first")
}

// changing completes a command whose first argument is the file to change.
func (a *app) changing(changeFor func(args []string) change, command *cobra.Command) *cobra.Command {
	write := command.Flags().BoolP("write", "w", false, "write the file back, in place of printing it")
	command.RunE = func(_ *cobra.Command, args []string) error {
		ctx, stop := a.interruptible()
		defer stop()
		return a.change(ctx, args[0], changeFor(args[1:]), *write, a.stdout)
	}
	return command
}

func (a *app) change(ctx context.Context, path string, edit change, write bool, out io.Writer) error {
	if write && path == "-" {
		return errors.New("-w needs a file to write")
	}
	name, data, err := a.readBytes(path)
	if err != nil {
		return cannotOpen(path, err)
	}
	data, summary, err := a.changed(ctx, name, data, edit)
	switch {
	case err != nil:
		return report.Explain(err, nil)
	case !write:
		_, err = out.Write(data)
	default:
		if err = writeFile(path, data); err == nil {
			_, err = fmt.Fprintln(out, term.Safe(path+": "+summary))
		}
	}
	return err
}

func (a *app) changed(ctx context.Context, name string, data []byte, edit change) (changed []byte, summary string, err error) {
	file, err := lexer.Decode(name, data)
	if err != nil {
		return nil, "", err
	}
	draft, err := refactor.Open(ctx, a.config(), file)
	if err != nil {
		return nil, "", err
	}
	fix, summary, err := edit(ctx, draft)
	if err != nil {
		return nil, "", err
	}
	changed, err = format.Edit(data, fix)
	return changed, summary, err
}

func stubs(names []string) change {
	return func(_ context.Context, draft *refactor.Draft) (fix source.Fix, summary string, err error) {
		var headings []string
		missing := slices.Clone(names)
		for _, stub := range refactor.Stubs(draft.Code) {
			if len(names) == 0 || slices.Contains(names, stub.Name) {
				fix, headings = append(fix, stub.Edit), append(headings, stub.Heading)
				missing = slices.DeleteFunc(missing, func(name string) bool { return name == stub.Name })
			}
		}
		switch file := draft.Code.Files[0].Name; {
		case len(missing) > 0:
			return nil, "", source.Errorf(source.Span{}, "%s wishes for no function named %s", file, missing[0]).
				WithHint("outline lists what is still to write")
		case fix == nil:
			return nil, "", source.Errorf(source.Span{}, "%s uses no function that is not defined", file)
		}
		return fix, "added " + english.Series(headings, "and"), nil
	}
}

func extraction(name, expression string, line int) change {
	return func(ctx context.Context, draft *refactor.Draft) (source.Fix, string, error) {
		at, found := draft.Find(expression, line)
		if where := draft.Code.Files[0].Name; !found && line == 0 {
			return nil, "", source.Errorf(source.Span{}, "%s has no %s", where, term.OneLine(expression))
		} else if !found {
			return nil, "", source.Errorf(source.Span{}, "no %s starts on line %d of %s", term.OneLine(expression), line, where)
		}
		made, err := draft.Extract(ctx, at, name)
		return made.Fix, "added " + made.Heading + ", and called it in " + english.Count(made.Places, "place"), err
	}
}

func (a *app) stubAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		return a.changeLoaded(session, argument, stubs(strings.Fields(argument.Text())), out)
	}
	return repl.Command{Name: "stub", Usage: "[NAME]", Help: "add the wished-for functions to the loaded file", Run: run}
}

func (a *app) extractAtREPL() repl.Command {
	run := func(session *engine.Session, argument repl.Argument, out repl.Output) error {
		var line countFlag
		forms, err := formsAmongFlags(session, argument, func(flags *pflag.FlagSet) { lineFlag(flags, &line) })
		if err != nil {
			return err
		} else if len(forms) < 2 {
			return source.Errorf(argument.Span, ",extract needs a name and an expression")
		}
		return a.changeLoaded(session, argument, extraction(textOf(forms[:1]), textOf(forms[1:]), int(line)), out)
	}
	return repl.Command{Name: "extract", Usage: "NAME EXPR", Help: "make a function of an expression in the loaded file", Run: run}
}

func (a *app) changeLoaded(session *engine.Session, argument repl.Argument, edit change, out repl.Output) error {
	path, err := argument.LastFile()
	if err != nil {
		return err
	}
	if err := a.change(session.Context().Context(), path, edit, true, out); err != nil {
		return err
	}
	argument.ThenReload(out)
	return nil
}
