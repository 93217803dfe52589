package main

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// settings are the flags that every command takes.
type settings struct {
	language                 languageFlag
	strict, quiet, noPrelude bool
	noBrowser                bool // only where a page may open
	color                    choiceFlag
	timeout                  time.Duration
	steps, depth             countFlag
	memory                   sizeFlag
}

func (s *settings) declare(flags *pflag.FlagSet) {
	s.color = choice("auto", "always", "never")
	flags.Var(&s.language, "lang", "the language, in place of the #lang line: "+languages())
	flags.BoolVar(&s.strict, "strict", false, "refuse what Racket refuses, rather than run it with a note")
	flags.BoolVar(&s.quiet, "quiet", false, "leave out notes, and the warnings of a run")
	flags.BoolVar(&s.noPrelude, "no-prelude", false, "leave out the sudoku prelude: the assignment's functions and grids")
	flags.Var(&s.color, "color", "colour the output")
	flags.Func("timeout", "stop after this `TIME`, such as 2s or 500ms", s.setTimeout)
	flags.Var(&s.steps, "max-steps", "stop after this many calls and loop turns")
	flags.Var(&s.memory, "max-memory", "stop when the program keeps this much alive (default 2GB)")
	flags.Var(&s.depth, "max-depth", "stop when this many calls are waiting (default 5000000)")
}

func (s *settings) limits() meter.Limits {
	return meter.Limits{Steps: int64(s.steps), Memory: int64(s.memory), Depth: int64(s.depth)}
}

func (s *settings) setTimeout(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	if s.timeout, err = time.ParseDuration(text); err != nil || s.timeout <= 0 {
		return errors.New("give a time such as 2s or 500ms")
	}
	return nil
}

func languages() string {
	return english.Series(append(language.All.Names(), language.Plain.Name), "or")
}

type languageFlag struct{ chosen *language.Language }

func (f *languageFlag) Type() string   { return "NAME" }
func (f *languageFlag) String() string { return "" }

func (f *languageFlag) Set(name string) error {
	if f.chosen = language.All.Named(strings.ToLower(name)); f.chosen == nil {
		return errors.New("choose " + languages())
	}
	return nil
}

// A choiceFlag is one of a few words, at first the first.
type choiceFlag struct {
	chosen  string
	choices []string
}

func choice(choices ...string) choiceFlag { return choiceFlag{choices[0], choices} }

func (f *choiceFlag) Type() string   { return strings.Join(f.choices, "|") }
func (f *choiceFlag) String() string { return f.chosen }

func (f *choiceFlag) Set(word string) error {
	if !slices.Contains(f.choices, word) {
		return errors.New("choose " + english.Series(f.choices, "or"))
	}
	f.chosen = word
	return nil
}

// A countFlag is a positive number, such as 1000000, 1,000,000 or 1e6.
type countFlag int64

func (f *countFlag) Type() string   { return "N" }
func (f *countFlag) String() string { return "" }

func (f *countFlag) Set(text string) error {
	n, ok := scaled(strings.NewReplacer(",", "", "_", "").Replace(text), 1)
	if !ok {
		return errors.New("give a positive number, such as 1000000")
	}
	*f = countFlag(n)
	return nil
}

// A sizeFlag is a number of bytes, such as 256MB. Its units are powers of 1024.
type sizeFlag int64

func (f *sizeFlag) Type() string   { return "SIZE" }
func (f *sizeFlag) String() string { return "" }

func (f *sizeFlag) Set(text string) error {
	number, unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1.0
	for i, prefix := range []string{"K", "M", "G", "T"} {
		if cut, found := strings.CutSuffix(number, prefix); found {
			number, unit = cut, math.Pow(1024, float64(i+1))
			break
		}
	}
	n, ok := scaled(strings.TrimSpace(number), unit)
	if !ok {
		return errors.New("give a size such as 256MB")
	}
	*f = sizeFlag(n)
	return nil
}

func scaled(number string, unit float64) (n int64, ok bool) {
	f, err := strconv.ParseFloat(number, 64)
	return int64(f * unit), err == nil && f*unit >= 1 && f*unit < 1<<62
}
