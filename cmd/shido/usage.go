package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/repl"
)

const anyNumber = math.MaxInt

// takes checks how many arguments a command has. what says in words what they are.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s needs %s", command.Name(), what)
		case len(args) > most:
			return fmt.Errorf("%s takes only %s, but got %s", command.Name(), what, english.Count(len(args), "argument"))
		}
		return nil
	}
}

// misuse words an error in the use of a command. It has a hint only if a flag is misspelt.
func misuse(err error, flags *pflag.FlagSet) *source.Diagnostic {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() != "" {
			return &source.Diagnostic{Message: "there is no flag -" + unknown.GetSpecifiedName()}
		}
		var known []string
		flags.VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
		typed := "--" + unknown.GetSpecifiedName()
		return &source.Diagnostic{Message: "there is no flag " + typed, Hint: hint.Spelling(typed, known)}
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return &source.Diagnostic{Message: "--" + bare.GetFlag().Name + " needs something after it"}
	}
	if wrong, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return &source.Diagnostic{Message: fmt.Sprintf("--%s cannot be %q: %v", wrong.GetFlag().Name, wrong.GetValue(), wrong.Unwrap())}
	}
	return &source.Diagnostic{Message: err.Error()}
}

// formsAmongFlags reads what is typed after a command of the REPL, with the flags that
// declare gives it on the command line too. It sets those, and gives the other forms.
func formsAmongFlags(session *engine.Session, argument repl.Argument, declare func(*pflag.FlagSet)) (rest []*syntax.Node, err error) {
	forms, err := argument.Forms(session)
	if err != nil {
		return nil, err
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Usage = func() {}
	declare(flags)
	var words []string
	wantsValue := false
	for _, form := range forms {
		word := strings.Trim(form.Span.Text(), `"`)
		name, isFlag := strings.CutPrefix(form.Span.Text(), "--")
		if !isFlag && !wantsValue {
			rest = append(rest, form)
			continue
		}
		flag := flags.Lookup(name)
		words, wantsValue = append(words, word), isFlag && flag != nil && flag.NoOptDefVal == ""
	}
	if err := flags.Parse(words); err != nil {
		var offered []string
		flags.VisitAll(func(flag *pflag.Flag) { offered = append(offered, synopsis(flag)) })
		problem := misuse(err, flags)
		problem.Span = argument.Span
		if problem.Hint == "" {
			problem.Hint = "this command takes " + english.Series(offered, "and")
		}
		return nil, problem
	}
	return rest, nil
}

// textOf gives forms as they were typed.
func textOf(forms []*syntax.Node) string {
	texts := make([]string, len(forms))
	for i, form := range forms {
		texts[i] = form.Span.Text()
	}
	return strings.Join(texts, " ")
}
