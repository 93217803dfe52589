package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/diagnose/report"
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
		Long: "why evaluates the expression, and looks for a call whose result is wrong though the calls\n" +
			"that it made are right. It judges by --reference, the file's tests and the sudoku prelude,\n" +
			"and otherwise asks you. With no -e, it starts from the first test that fails.",
		Example: "  shido why sudoku.rkt -e '(checkSudoku sudoku2)'\n" +
			"  shido why sort.rkt -e '(sort-list (list 3 1 2))' --reference solution.rkt",
		RunE: func(*cobra.Command, []string) error { return a.why(v, reference) },
	}
	v.declare(command)
	command.Flags().Lookup("eval").Usage = "the `EXPR` whose answer is wrong; any before the last are only evaluated"
	command.Flags().StringVar(&reference, "reference", "", "judge by the solution in `FILE`, whose text is never shown")
	return command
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
		forms, err := argument.Forms(session)
		if err != nil {
			return err
		}
		reference := ""
		for i, form := range forms {
			if form.Name() != "--reference" {
				continue
			} else if i == len(forms)-1 {
				return source.Errorf(form.Span, "--reference needs a file").WithHint("write ,why [--reference FILE] [EXPR]")
			}
			reference, forms = strings.Trim(forms[i+1].Span.Text(), `"`), append(forms[:i:i], forms[i+2:]...)
			break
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

// An interview puts an inquiry's questions to a person.
type interview struct {
	in    io.Reader
	out   io.Writer
	flush func() error
	style term.Style
	wait  func() error // for input, until Ctrl-C; may be nil
	do    func(work func() error) error
}

// hold asks until there is no question or no answer, and then writes the finding.
func (t interview) hold(inquiry *why.Inquiry) (kind why.Kind, err error) {
	var silence error // why a question got no answer
	for silence == nil {
		var claims []why.Claim
		if err := t.do(func() error { claims = inquiry.Question(); return nil }); err != nil {
			return "", err
		}
		if claims == nil {
			break
		}
		answer, err := t.ask(claims)
		if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			silence = err
		} else if err != nil {
			return "", err
		} else if err := t.do(func() error { return inquiry.Answer(answer) }); err != nil {
			return "", err
		}
	}
	err = t.do(func() error {
		finding := inquiry.Finding()
		kind = finding.Kind
		report.Write(t.out, finding.Report, t.style)
		return nil
	})
	if errors.Is(silence, context.Canceled) { // Ctrl-C is only another way to say q
		return kind, nil
	}
	return kind, err
}

// ask gives io.EOF if the person will not go on.
func (t interview) ask(claims []why.Claim) (why.Answer, error) {
	for i, claim := range claims {
		number := ""
		if len(claims) > 1 {
			number = fmt.Sprintf("%2d. ", i+1)
		}
		gap := " "
		if term.Width(number+claim.Call+" gave "+claim.Gave) > t.style.Room() {
			gap = "\n    "
		}
		fmt.Fprintf(t.out, "%s%s%s%s %s\n", number, claim.Call, gap, t.style.Paint(term.Faint, "gave"), t.style.Paint(term.Bold, claim.Gave))
	}
	prompt := "Is this right? (y, n, ? if unsure, q) " // short, to leave the line editor room
	if len(claims) > 1 {
		prompt = "All right? (y, n, ? if unsure, q) "
	}
	for {
		fmt.Fprint(t.out, prompt)
		if err := t.flush(); err != nil {
			return 0, err
		}
		line, err := t.readLine()
		if !isTerminal(os.Stdin) || err != nil { // nothing has echoed it
			fmt.Fprintln(t.out, term.Safe(line))
		}
		number, _ := strconv.Atoi(line)
		switch word := strings.ToLower(line); {
		case word == "y" || word == "yes":
			return why.AllRight, nil
		case (word == "n" || word == "no") && len(claims) == 1:
			return 1, nil
		case (word == "n" || word == "no") && err == nil:
			prompt = "Which one is wrong? (its number) "
		case number >= 1 && number <= len(claims):
			return why.Answer(number), nil
		case word == "?":
			return why.Unsure, nil
		case word == "q" || word == "quit":
			return 0, io.EOF
		case err != nil:
			return 0, err
		}
	}
}

// readLine takes no more than a line, since the REPL reads on from the same input.
func (t interview) readLine() (string, error) {
	const longest = 80
	var line []byte
	for next := make([]byte, 1); ; {
		if t.wait != nil {
			if err := t.wait(); err != nil {
				return "", err
			}
		}
		if _, err := io.ReadFull(t.in, next); err != nil || next[0] == '\n' {
			return strings.TrimSpace(string(line)), err
		} else if len(line) == longest { // this is no person's answer
			return "", io.EOF
		}
		line = append(line, next[0])
	}
}
