// Package format interprets the pattern strings of format, printf and error.
package format

import (
	"io"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

const (
	// shortLength is where ~e, ~.a, ~.s and ~.v cut a value short.
	shortLength = 256
	// maxArgumentsShown is the most arguments that an error lists.
	maxArgumentsShown = 50
)

// String fills in a pattern, and gives a new Scheme string.
func String(c *native.Context, pattern []rune, args []value.Value) (value.Value, error) {
	out, err := port.NewStringOutput(c)
	if err == nil {
		err = Write(c, out, pattern, args)
	}
	if err != nil {
		return value.Void, err
	}
	return out.Text()
}

// Write fills in a pattern. It writes nothing if the arguments do not fit it.
func Write(c *native.Context, out *port.Output, pattern []rune, args []value.Value) error {
	if err := c.Step(int64(len(pattern) / 8)); err != nil {
		return err
	}
	if problem := check(pattern, args); problem != nil {
		return listArguments(c, problem, args)
	}
	for len(pattern) > 0 {
		var next piece
		next, pattern = cut(pattern)
		var err error
		if next.tag == 0 {
			err = out.WriteRunes(next.text...)
		} else {
			err, args = fill(c, out, next, args[0]), args[1:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A piece is some text, or a directive that takes an argument, or a mistake.
type piece struct {
	text    []rune
	tag     rune // in lower case
	short   bool
	mistake string
}

// cut takes the first piece off a pattern.
func cut(pattern []rune) (first piece, rest []rune) {
	length := 0
	for length < len(pattern) && pattern[length] != '~' {
		length++
	}
	if length > 0 {
		return piece{text: pattern[:length]}, pattern[length:]
	}
	if len(pattern) == 1 {
		return piece{mistake: "cannot end in `~`"}, nil
	}
	tag, rest := unicode.ToLower(pattern[1]), pattern[2:]
	switch {
	case strings.ContainsRune("asvcbox", tag):
		return piece{tag: tag}, rest
	case tag == 'e':
		return piece{tag: 'v', short: true}, rest
	case tag == '.' && len(rest) > 0 && strings.ContainsRune("asvASV", rest[0]):
		return piece{tag: unicode.ToLower(rest[0]), short: true}, rest[1:]
	case tag == '.':
		return piece{mistake: "tag `~.` not followed by `a`, `s`, or `v`"}, nil
	case tag == 'n' || tag == '%':
		return piece{text: []rune{'\n'}}, rest
	case tag == '~':
		return piece{text: pattern[:1]}, rest
	case unicode.IsSpace(tag):
		return piece{}, skipSpace(pattern[1:])
	}
	return piece{mistake: "tag `~" + string(pattern[1]) + "` not allowed"}, nil
}

// skipSpace drops white space, up to a second line end.
func skipSpace(text []rune) []rune {
	lineEnds := 0
	for i, r := range text {
		if r == '\r' || r == '\n' && (i == 0 || text[i-1] != '\r') {
			lineEnds++
		}
		if lineEnds == 2 || !unicode.IsSpace(r) {
			return text[i:]
		}
	}
	return nil
}

func check(pattern []rune, args []value.Value) *fault.Error {
	var misfit *fault.Error
	needed := 0
	for len(pattern) > 0 {
		var next piece
		if next, pattern = cut(pattern); next.mistake != "" {
			return fault.Violation("ill-formed pattern string").WithText("explanation", next.mistake).
				Plainly("in this format string, %s; ~a shows a value, and ~~ is a tilde", plainMistake(next.mistake))
		}
		if next.tag == 0 {
			continue
		}
		if needed < len(args) && misfit == nil {
			misfit = checkArgument(next.tag, args[needed])
		}
		needed++
	}
	if needed != len(args) {
		return fault.Violation("format string requires %d arguments, given %d", needed, len(args)).
			Plainly("this format string has %s, such as ~a, but it got %s", english.Count(needed, "place"), english.Count(len(args), "value"))
	}
	return misfit
}

func plainMistake(mistake string) string {
	if tag, ok := strings.CutPrefix(mistake, "tag "); ok {
		return strings.Replace(tag, " not ", " is not ", 1)
	}
	return "the last `~` has nothing after it"
}

func checkArgument(tag rune, arg value.Value) *fault.Error {
	needed := ""
	switch {
	case tag == 'c' && !arg.IsChar():
		needed = "character"
	case radix(tag) != 0 && !native.ExactInteger.Has(arg) && !arg.Is(value.KindRatio):
		needed = "exact integer"
	default:
		return nil
	}
	return fault.Violation("format string requires a %s, given something else", needed).With("bad argument", arg)
}

// listArguments ends the last line of an error with the arguments, as Racket does.
func listArguments(c *native.Context, e *fault.Error, args []value.Value) error {
	if len(args) == 0 || len(args) > maxArgumentsShown {
		return e
	}
	options := printer.Options{Mode: printer.Print, Style: c.Style, MaxLength: max(shortLength/len(args), 4)}
	list := "; arguments were:"
	for _, arg := range args {
		list += " " + printer.Sprint(arg, options)
	}
	if len(e.Fields) == 0 {
		e.Problem += list
		return e
	}
	last := &e.Fields[len(e.Fields)-1]
	if !last.Value.IsAbsent() {
		last.Text, last.Value = printer.Sprint(last.Value, options), value.Absent
	}
	last.Text += list
	return e
}

func radix(tag rune) int {
	switch tag {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x':
		return 16
	}
	return 0
}

func fill(c *native.Context, out *port.Output, directive piece, arg value.Value) error {
	mode := printer.Display
	switch directive.tag {
	case 's':
		mode = printer.Write
	case 'v':
		mode = printer.Print
	case 'b', 'o', 'x':
		text, err := number.Text(&c.Meter, arg, radix(directive.tag))
		if err == nil {
			_, err = io.WriteString(out, text)
		}
		return err
	}
	if directive.short {
		options := port.PrintOptions(c, mode)
		options.MaxLength = shortLength
		return printer.Fprint(out, arg, options)
	}
	return out.Print(arg, mode)
}
