package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
)

func (a *app) rootCommand() *cobra.Command {
	var expressions []string
	var interactive bool
	command := &cobra.Command{
		Use:   "shido [FILE...] [-- ARG...]",
		Short: "A Scheme for learning and teaching functional programming",
		Long: "shido runs Scheme and Racket programs. With no file it opens the REPL. " +
			"Files run in order, and - is standard input.",
		Example: "  shido\n  shido program.rkt\n  shido -e '(checkSudoku sudoku1)'\n  shido -i program.rkt",
		Version: version(),
		Args:    cobra.ArbitraryArgs,

		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(_ *cobra.Command, paths []string) {
			paceCollector(cmp.Or(a.limits().Memory, meter.DefaultMemory), sizeOfPrograms(paths))
		},
		RunE: func(command *cobra.Command, paths []string) error {
			if dash := command.ArgsLenAtDash(); dash > 0 {
				paths, a.arguments = paths[:dash], paths[dash:]
			}
			a.screen = a.browserScreen()
			switch {
			case interactive && a.watching:
				return errors.New("--watch does not go with the REPL, which says by itself when a loaded file has changed")
			case interactive, len(paths)+len(expressions) == 0 && !a.watching:
				return a.repl(a.newDraftSession(), paths, expressions)
			}
			return a.perform(func(ctx context.Context, paths []string) error { return a.run(ctx, paths, expressions) }, paths)
		},
	}
	command.Flags().StringArrayVarP(&expressions, "eval", "e", nil, "evaluate `EXPR` inside the last file, and print it; repeatable")
	command.Flags().BoolVarP(&interactive, "interactive", "i", false, "open the REPL inside the last file")
	command.Flags().BoolVar(&a.noBrowser, "no-browser", false, "for a world's window, only print the address")
	a.watchFlag(command, "run")
	a.declare(command.PersistentFlags())
	return command
}

// run runs the files, and then the expressions inside the last one. A main
// submodule runs only if there are no expressions.
func (a *app) run(ctx context.Context, paths, expressions []string) error {
	ctx, stop := a.within(ctx)
	defer stop()
	programs, err := a.openAll(paths)
	if err != nil {
		return err
	}
	submodules, newSession := []string{"main"}, a.newSession
	if len(expressions) > 0 {
		submodules, newSession = nil, a.newDraftSession
	}
	session := newSession()
	// One call makes the limits count for the whole command.
	return a.do(ctx, session, func() error {
		for _, program := range programs {
			if _, err := session.RunFile(program, submodules...); err != nil {
				return err
			}
		}
		for _, expression := range expressions {
			if _, err := session.EvalText(expression); err != nil {
				return err
			}
		}
		return nil
	})
}

// newDraftSession makes a session in which the finished parts of an unfinished file can be tried.
func (a *app) newDraftSession() *engine.Session {
	config := a.config()
	config.Unfinished = true
	return engine.New(config)
}

// An opened is a program's text, or else the reason why its file holds none.
type opened struct {
	*source.File
	fault *source.Diagnostic
}

// openEach is openAll for files and folders, where a file that is no program costs only itself.
func (a *app) openEach(paths []string) ([]opened, error) {
	paths, err := programsIn(paths)
	if err != nil {
		return nil, err
	}
	programs := make([]opened, len(paths))
	for i, path := range paths {
		if programs[i].File, err = a.open(path); err != nil && !errors.As(err, &programs[i].fault) {
			return nil, err
		}
	}
	return programs, nil
}

// openAll reads every file before any runs, so that a mistyped name costs nothing.
func (a *app) openAll(paths []string) ([]*source.File, error) {
	programs := make([]*source.File, len(paths))
	for i, path := range paths {
		var err error
		if programs[i], err = a.open(path); err != nil {
			return nil, err
		}
	}
	return programs, nil
}
