package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/tools/why"
)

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
