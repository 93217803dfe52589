package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	tty "golang.org/x/term"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/repl"
	"github.com/shido-scheme/shido/lexer"
)

// A view is what trace, step, draw and why are asked to show: an expression, inside some files.
type view struct {
	paths, expressions []string
	mayLackExpression  bool // if there is a file
}

func (v *view) hasExpression() bool { return strings.TrimSpace(strings.Join(v.expressions, "")) != "" }

// title gives the expression or else the file that a view is about.
func (v *view) title() string {
	if v.hasExpression() {
		return v.expressions[len(v.expressions)-1]
	}
	return filepath.Base(v.paths[len(v.paths)-1])
}

func (v *view) declare(command *cobra.Command) {
	help := "the `EXPR` to " + command.Name() + "; any before the last are only evaluated"
	command.Flags().StringArrayVarP(&v.expressions, "eval", "e", nil, help)
	command.Args = func(_ *cobra.Command, paths []string) error {
		if v.paths = paths; !v.hasExpression() && (!v.mayLackExpression || len(paths) == 0) {
			return fmt.Errorf("%s needs an expression: add -e '(f 1 2)' or the like", command.Name())
		}
		return nil
	}
}

// runThen runs some files, with what they display going to output, and then does the work inside the last.
func (a *app) runThen(paths []string, output io.Writer, work func(*engine.Session) error) error {
	programs, err := a.openAll(paths)
	if err != nil {
		return err
	}
	config := a.config()
	config.Host.Stdout, config.PrintResults, config.Unfinished = output, false, true
	session := engine.New(config)
	ctx, stop := a.interruptible()
	defer stop()
	return a.do(ctx, session, func() error {
		for _, program := range programs {
			if _, err := session.RunFile(program); err != nil {
				return err
			}
		}
		return work(session)
	})
}

// show runs a view's files, and hands on its expression.
func (a *app) show(v view, output io.Writer, work func(*engine.Session, core.Node) error) error {
	return a.runThen(v.paths, output, func(session *engine.Session) error {
		text, err := lexer.Decode("-e", []byte(strings.Join(v.expressions, "\n")))
		if err != nil {
			return err
		}
		forms, err := session.ParseForms(text)
		if err != nil {
			return err
		}
		return withLast(session, forms, work)
	})
}

// reportOf gives the report of a failure, or nil.
func reportOf(failure error) *source.Diagnostic {
	report, _ := errors.AsType[*source.Diagnostic](failure)
	return report
}

// withLast evaluates all but the last of some forms, and hands that one on, expanded.
func withLast(session *engine.Session, forms []*syntax.Node, work func(*engine.Session, core.Node) error) error {
	node, err := session.ExpandLast(forms)
	if err != nil {
		return err
	}
	return work(session, node)
}

func lookOf(out repl.Output) term.Style { return term.Style{Color: out.Color, Columns: out.Width} }

// look gives the style for text that goes to an --output path.
func (a *app) look(path string) term.Style {
	if !isStandardOutput(path) {
		return term.Style{Color: a.color.chosen == "always"}
	}
	columns, _, _ := tty.GetSize(int(os.Stdout.Fd())) // 0 if it is not a terminal
	return term.Style{Color: a.style(os.Stdout).Color, Columns: columns}
}

// A lineWatcher lets a view start on a fresh line, whatever the program displayed.
type lineWatcher struct {
	to     io.Writer
	isOpen bool
}

func (w *lineWatcher) Write(text []byte) (int, error) {
	if len(text) > 0 {
		w.isOpen = text[len(text)-1] != '\n'
	}
	return w.to.Write(text)
}

func (w *lineWatcher) FreshLine() {
	if w.isOpen {
		fmt.Fprintln(w)
	}
}
