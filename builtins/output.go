package builtins

import (
	"fmt"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/format"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	outputValueTypes = native.Types{native.Any, port.OutputType}
	outputBytesTypes = native.Types{native.Bytes, port.OutputType, native.Index, native.Index}
	outputQuoteDepth = &native.Type{Contract: "(or/c 0 1)", Noun: "0 or 1", Test: func(v value.Value) bool {
		return v == value.Fixnum(0) || v == value.Fixnum(1)
	}}
)

var outputPrimitives = []native.Primitive{
	{
		Signature: "(display v [out])", Types: outputValueTypes, Prints: true,
		Help:    "Shows v for a person to read: strings and characters have no quotes.",
		Example: `(with-output-to-string (lambda () (display '("a" #\b)))) => "(a b)"`,
		Fn:      outputWith((*port.Output).Print, printer.Display),
	},
	{
		Signature: "(write v [out])", Types: outputValueTypes, Prints: true,
		Help:    "Shows v so that read can read it back.",
		Example: `(with-output-to-string (lambda () (write '("a" b)))) => "(\"a\" b)"`,
		Fn:      outputWith((*port.Output).Print, printer.Write),
	},
	{
		Signature: "(print v [out] [quote-depth])", Types: native.Types{native.Any, port.OutputType, outputQuoteDepth}, Prints: true,
		Help:    "Shows v as a top-level result is shown; in #lang racket, a list has a quote before it.",
		Example: `(with-output-to-string (lambda () (print "a"))) => "\"a\""`,
		Fn:      outputPrint,
	},
	{
		Signature: "(displayln v [out])", Types: outputValueTypes, Prints: true,
		Help:    "Displays v, then ends the line.",
		Example: `(with-output-to-string (lambda () (displayln "a"))) => "a\n"`,
		Fn:      outputWith((*port.Output).PrintLine, printer.Display),
	},
	{
		Signature: "(writeln v [out])", Types: outputValueTypes, Prints: true,
		Help:    "Writes v, then ends the line.",
		Example: `(with-output-to-string (lambda () (writeln "a"))) => "\"a\"\n"`,
		Fn:      outputWith((*port.Output).PrintLine, printer.Write),
	},
	{
		Signature: "(println v [out] [quote-depth])", Types: native.Types{native.Any, port.OutputType, outputQuoteDepth}, Prints: true,
		Help:    "Prints v, then ends the line.",
		Example: `(with-output-to-string (lambda () (println 1))) => "1\n"`,
		Fn:      outputPrintLine,
	},
	{
		Signature: "(write-simple v [out])", Types: outputValueTypes, Prints: true,
		Help:    "The same as write.",
		Example: `(with-output-to-string (lambda () (write-simple '(a b)))) => "(a b)"`,
		Fn:      outputWith((*port.Output).Print, printer.Write),
	},
	{
		Signature: "(write-shared v [out])", Types: outputValueTypes, Prints: true,
		Help:    "Like write, with a label on each part that appears more than once.",
		Example: `(let ([x (list 1)]) (with-output-to-string (lambda () (write-shared (list x x))))) => "(#0=(1) #0#)"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			options := port.PrintOptions(c, printer.Write)
			options.LabelShared = true
			return value.Void, printer.Fprint(port.OutputArg(c, args, 1), args[0], options)
		},
	},
	{
		Signature: "(newline [out])", Types: native.Types{port.OutputType},
		Help:    "Ends the line.",
		Example: `(with-output-to-string newline) => "\n"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Void, port.OutputArg(c, args, 0).WriteRunes('\n')
		},
	},
	{
		Signature: "(write-char char [out])", Types: native.Types{native.Char, port.OutputType},
		Help:    "Writes one character.",
		Example: `(with-output-to-string (lambda () (write-char #\a))) => "a"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Void, port.OutputArg(c, args, 1).WriteRunes(args[0].Char())
		},
	},
	{
		Signature: "(write-string str [out] [start] [end])", Types: native.Types{native.String, port.OutputType, native.Index, native.Index},
		Help:    "Writes the characters of str from start up to end, and gives their number.",
		Example: `(write-string "abc" (open-output-string) 1) => 2`,
		Fn:      outputString,
	},
	{
		Signature: "(write-byte byte [out])", Types: native.Types{bytesItemType, port.OutputType},
		Help:    "Writes one byte.",
		Example: `(with-output-to-string (lambda () (write-byte 65))) => "A"`,
		Fn:      outputOneByte,
	},
	{
		Signature: "(write-u8 byte [out])", Types: native.Types{bytesItemType, port.OutputType},
		Help:    "The same as write-byte.",
		Example: `(with-output-to-string (lambda () (write-u8 65))) => "A"`,
		Fn:      outputOneByte,
	},
	{
		Signature: "(write-bytes bytes [out] [start] [end])", Types: outputBytesTypes,
		Help:    "Writes the bytes from start up to end, and gives their number.",
		Example: `(write-bytes #"abc" (open-output-bytes)) => 3`,
		Fn:      outputBytes,
	},
	{
		Signature: "(write-bytevector bytes [out] [start] [end])", Types: outputBytesTypes,
		Help:    "Writes the bytes from start up to end.",
		Example: `(with-output-to-string (lambda () (write-bytevector (bytevector 65 66)))) => "AB"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			_, err := outputBytes(c, args)
			return value.Void, err
		},
	},
	{
		Signature: "(flush-output [out])", Types: native.Types{port.OutputType},
		Help:    "Sends on the output that is waiting in a buffer.",
		Example: `(void? (flush-output)) => #t`,
		Fn:      outputFlush,
	},
	{
		Signature: "(flush-output-port [out])", Types: native.Types{port.OutputType},
		Help:    "The same as flush-output.",
		Example: `(void? (flush-output-port)) => #t`,
		Fn:      outputFlush,
	},
	{
		Signature: "(format pattern v ...)", Effects: native.Pure, Prints: true,
		Help:    "A string made from pattern: ~a displays the next v, ~s writes it, ~v prints it, and ~n ends a line.",
		Example: `(format "~a and ~s" "x" "y") => "x and \"y\""`,
		Fn:      outputFormat,
	},
	{
		Signature: "(printf pattern v ...)", Types: native.Types{native.String}, Prints: true,
		Help:    "Displays what format would give.",
		Example: `(with-output-to-string (lambda () (printf "~a!" 5))) => "5!"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return outputPattern(c, port.CurrentOutput(c), args)
		},
	},
	{
		Signature: "(eprintf pattern v ...)", Types: native.Types{native.String}, Prints: true,
		Help:    "Like printf, to the current error port.",
		Example: `(with-output-to-string (lambda () (parameterize ([current-error-port (current-output-port)]) (eprintf "~a" 1)))) => "1"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return outputPattern(c, port.CurrentError(c), args)
		},
	},
	{
		Signature: "(fprintf out pattern v ...)", Types: native.Types{port.OutputType, native.String}, Prints: true,
		Help:    "Like printf, to the port out.",
		Example: `(call-with-output-string (lambda (out) (fprintf out "~b" 5))) => "101"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return outputPattern(c, port.OutputArg(c, args, 0), args[1:])
		},
	},
	{
		Signature: "print-as-expression", Effects: native.Mutation,
		Help:    "The parameter that says whether print shows a list as '(1 2), as #lang racket does.",
		Example: `(parameterize ([print-as-expression #t]) (~v '(1 2))) => "'(1 2)"`,
		Fn:      portParameter(port.AsExpressionParameter),
	},
	{
		Signature: "print-mpair-curly-braces", Effects: native.Mutation,
		Help:    "The parameter that says whether mutable pairs are shown between { and }.",
		Example: `(parameterize ([print-mpair-curly-braces #f]) (~a (mcons 1 2))) => "(1 . 2)"`,
		Fn:      portParameter(port.MutableBracesParameter),
	},
	{
		Signature: "print-graph", Effects: native.Mutation,
		Help:    "The parameter that says whether parts that appear twice get labels, even with no cycle.",
		Example: `(let ([x (list 1)]) (parameterize ([print-graph #t]) (~a (list x x)))) => "(#0=(1) #0#)"`,
		Fn:      portParameter(port.GraphParameter),
	},
}

// outputWith makes display, or one of its kin.
func outputWith(show func(*port.Output, value.Value, printer.Mode) error, mode printer.Mode) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return value.Void, show(port.OutputArg(c, args, 1), args[0], mode)
	}
}

// outputOptions serves (print v [out] [quote-depth]), where a depth of 1 means "inside a quote already".
func outputOptions(c *native.Context, args native.Args) printer.Options {
	options := port.PrintOptions(c, printer.Print)
	options.Quoted = args.Or(2, value.False) == value.Fixnum(1)
	return options
}

func outputPrint(c *native.Context, args native.Args) (value.Value, error) {
	return value.Void, printer.Fprint(port.OutputArg(c, args, 1), args[0], outputOptions(c, args))
}

func outputPrintLine(c *native.Context, args native.Args) (value.Value, error) {
	if _, err := outputPrint(c, args); err != nil {
		return value.Void, err
	}
	return value.Void, port.OutputArg(c, args, 1).WriteRunes('\n')
}

func outputString(c *native.Context, args native.Args) (value.Value, error) {
	runes := args[0].Str().Runes
	start, end, err := portRange(args, len(runes))
	if err != nil {
		return value.Void, err
	}
	return value.Int(end - start), port.OutputArg(c, args, 1).WriteRunes(runes[start:end]...)
}

func outputBytes(c *native.Context, args native.Args) (value.Value, error) {
	data := args[0].Bytes().Data
	start, end, err := portRange(args, len(data))
	if err != nil {
		return value.Void, err
	}
	n, err := port.OutputArg(c, args, 1).Write(data[start:end])
	return value.Int(n), err
}

// portRange checks the start and end in (f sequence [port] [start] [end]).
func portRange(args native.Args, length int) (start, end int, err error) {
	first, last := args.Or(2, value.Int(0)), args.Or(3, value.Int(length))
	var e *fault.Error
	switch {
	case first.Fixnum() > int64(length):
		e = fault.Violation("starting index is out of range").With("starting index", first)
	case last.Fixnum() > int64(length):
		e = fault.Violation("ending index is out of range").With("ending index", last)
	case last.Fixnum() < first.Fixnum():
		e = fault.Violation("ending index is smaller than starting index").With("ending index", last).With("starting index", first)
	default:
		return int(first.Fixnum()), int(last.Fixnum()), nil
	}
	return 0, 0, e.WithText("valid range", fmt.Sprintf("[0, %d]", length)).With("byte string", args[0])
}

func outputOneByte(c *native.Context, args native.Args) (value.Value, error) {
	_, err := port.OutputArg(c, args, 1).Write([]byte{byte(args.Int(0))})
	return value.Void, err
}

func outputFlush(c *native.Context, args native.Args) (value.Value, error) {
	return value.Void, port.OutputArg(c, args, 0).Flush()
}

// outputFormat also takes the destination that other Schemes put first: #f for
// a string, #t for the current output port, or a port.
func outputFormat(c *native.Context, args native.Args) (value.Value, error) {
	if len(args) > 1 && args[1].Is(value.KindString) {
		switch {
		case args[0] == value.False:
			args = args[1:]
		case args[0] == value.True:
			return outputPattern(c, port.CurrentOutput(c), args[1:])
		case port.OutputType.Has(args[0]):
			return outputPattern(c, port.OutputArg(c, args, 0), args[1:])
		}
	}
	if !args[0].Is(value.KindString) {
		return value.Void, native.String.Mismatch(args, 0)
	}
	return format.String(c, args[0].Str().Runes, args[1:])
}

func outputPattern(c *native.Context, out *port.Output, args native.Args) (value.Value, error) {
	return value.Void, format.Write(c, out, args[0].Str().Runes, args[1:])
}
