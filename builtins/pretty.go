package builtins

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/layout"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/shape"
)

var (
	prettyWidth = &native.Type{
		Contract: "(or/c exact-positive-integer? 'infinity)", Noun: "a number of columns, or 'infinity",
		Test: func(v value.Value) bool { return v.IsFixnum() && v.Fixnum() > 0 || isSymbolNamed(v, "infinity") },
	}
	prettyMode = &native.Type{
		Contract: "(or/c 'print 'write 'display)", Noun: "'print, 'write or 'display",
		Test: func(v value.Value) bool { return isSymbolNamed(v, "print", "write", "display") },
	}
)

var prettyPrimitives = []native.Primitive{
	{
		Signature: "(pretty-print v [out] [quote-depth] [#:newline? newline?])", Types: native.Types{native.Any, port.OutputType, outputQuoteDepth}, Prints: true,
		Help:    "Like println, over several lines if v is wider than pretty-print-columns.",
		Example: `(with-output-to-string (lambda () (pretty-print "a"))) => "\"a\"\n"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			options := outputOptions(c, args)
			return value.Void, prettyLines(c, args, options, args.Or(3, value.True))
		},
	},
	{
		Signature: "(pretty-write v [out] [#:newline? newline?])", Types: outputValueTypes, Prints: true,
		Help:    "Like writeln, over several lines if need be.",
		Example: `(parameterize ([pretty-print-columns 4]) (with-output-to-string (lambda () (pretty-write '(a b))))) => "(a\n b)\n"`,
		Fn:      prettyWith(printer.Write),
	},
	{
		Signature: "(pretty-display v [out] [#:newline? newline?])", Types: outputValueTypes, Prints: true,
		Help:    "Like displayln, over several lines if need be.",
		Example: `(with-output-to-string (lambda () (pretty-display '("a" b)))) => "(a b)\n"`,
		Fn:      prettyWith(printer.Display),
	},
	{
		Signature: "(pretty-format v [columns] [#:mode mode])", Effects: native.Pure, Types: native.Types{native.Any, prettyWidth, prettyMode}, Prints: true,
		Help:    "What pretty-print would show, as a string with no line end after it.",
		Example: `(pretty-format '(if a b c) 8 #:mode 'write) => "(if a\n  b\n  c)"`,
		Fn:      prettyFormat,
	},
	{
		Signature: "pretty-print-columns", Effects: native.Mutation,
		Help:    "The parameter that holds the width for pretty-print and its kin.",
		Example: `(pretty-print-columns) => 79`,
		Fn:      portParameter(prettyColumns),
	},
}

type prettyState struct{ columns *value.Parameter }

func (s *prettyState) Weigh(c *value.Census) { c.Add(0, value.Of(s.columns)) }

func prettyColumns(c *native.Context) *value.Parameter {
	state := native.State[prettyState](c)
	if state.columns == nil {
		state.columns = port.NewParameter("pretty-print-columns", prettyWidth, value.Int(layout.DefaultWidth))
	}
	return state.columns
}

func prettyWith(mode printer.Mode) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return value.Void, prettyLines(c, args, port.PrintOptions(c, mode), args.Or(2, value.True))
	}
}

func prettyLines(c *native.Context, args native.Args, options printer.Options, newline value.Value) error {
	out := port.OutputArg(c, args, 1)
	if err := prettyLayOut(out, args[0], options, *c.Parameter(prettyColumns(c))); err != nil || !newline.IsTrue() {
		return err
	}
	return out.WriteRunes('\n')
}

func prettyFormat(c *native.Context, args native.Args) (value.Value, error) {
	mode := printer.Print
	if choice := args.Or(2, value.False); isSymbolNamed(choice, "write") {
		mode = printer.Write
	} else if isSymbolNamed(choice, "display") {
		mode = printer.Display
	}
	out, err := port.NewStringOutput(c)
	if err == nil {
		err = prettyLayOut(out, args[0], port.PrintOptions(c, mode), args.Or(1, *c.Parameter(prettyColumns(c))))
	}
	if err != nil {
		return value.Void, err
	}
	return out.Text()
}

func prettyLayOut(out *port.Output, v value.Value, options printer.Options, columns value.Value) error {
	width := math.MaxInt32
	if columns.IsFixnum() {
		width = int(min(columns.Fixnum(), math.MaxInt32))
	}
	options.Abbreviate = true
	return layout.Fprint(out, v, options, width, shape.Printed)
}
