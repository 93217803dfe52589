package builtins

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/format"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

var raisingPrimitives = []native.Primitive{
	{
		Signature: "(error message detail ...)", Prints: true,
		Help:    "Raises an exn:fail, from a message and some values, or from a name, a format string and its arguments.",
		Example: `(with-handlers ([exn:fail? exn-message]) (error 'area "bad side: ~a" -1)) => "area: bad side: -1"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return raiseError(c, fault.Fail, args)
		},
	},
	{
		Signature: "(raise-user-error message detail ...)", Prints: true,
		Help:    "Like error, but raises an exn:fail:user.",
		Example: `(with-handlers ([exn:fail:user? exn-message]) (raise-user-error "no such user")) => "no such user"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return raiseError(c, fault.User, args)
		},
	},
	{
		Signature: "(raise-argument-error name expected v argument ...)", Types: native.Types{native.Symbol, native.String}, Prints: true,
		Help:    "Raises the error for an argument v of the wrong type. If arguments follow, v is the position of the wrong one.",
		Example: `(with-handlers ([exn? exn:fail:contract?]) (raise-argument-error 'area "real?" 'x)) => #t`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return raiseWrongValue(c, args, "given")
		},
	},
	{
		Signature: "(raise-result-error name expected v result ...)", Types: native.Types{native.Symbol, native.String}, Prints: true,
		Help:    "Like raise-argument-error, for a result.",
		Example: `(with-handlers ([exn? exn:fail:contract?]) (raise-result-error 'area "real?" 'x)) => #t`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return raiseWrongValue(c, args, "result")
		},
	},
	{
		Signature: "(raise-type-error name expected v argument ...)", Types: native.Types{native.Symbol, native.String}, Prints: true,
		Help:    "An older form of raise-argument-error.",
		Example: `(with-handlers ([exn? exn-message]) (raise-type-error 'f "pair" 5)) => "f: expected argument of type <pair>; given: 5"`,
		Fn:      raiseTypeError,
	},
	{
		Signature: "(raise-arguments-error name message label-and-value ...)", Types: native.Types{native.Symbol, native.String}, Prints: true,
		Help:    "Raises an exn:fail:contract, with a line for each label and value.",
		Example: `(with-handlers ([exn? exn-message]) (raise-arguments-error 'f "too big" "n" 5)) => "f: too big\n  n: 5"`,
		Fn:      raiseArgumentsError,
	},
	{
		Signature: "(raise-mismatch-error name message v ...)", Types: native.Types{native.Symbol, native.String}, Prints: true,
		Help:    "Raises an exn:fail:contract, with the values straight after the message.",
		Example: `(with-handlers ([exn? exn-message]) (raise-mismatch-error 'f "too big: " 5)) => "f: too big: 5"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return raiseWithValues(c, fault.Contract, args[0].Symbol().String()+": "+args[1].Text(), "", args[2:])
		},
	},
	{
		Signature: "(raise-range-error name container-kind index-kind index container lowest highest [other-lowest])", Prints: true,
		Types: native.Types{
			native.Symbol, native.String, native.String, native.ExactInteger, native.Any, native.ExactInteger, native.ExactInteger,
		},
		Help:    "Raises the error for an index that is out of range.",
		Example: `(with-handlers ([exn? exn:fail:contract?]) (raise-range-error 'f "list" "" 5 '(a) 0 0)) => #t`,
		Fn:      raiseRangeError,
	},
	{
		Signature: "(raise-arity-error name count argument ...)", Types: native.Types{native.Symbol, native.Index}, Prints: true,
		Help:    "Raises the error for a call with other than count arguments.",
		Example: `(with-handlers ([exn? exn:fail:contract:arity?]) (raise-arity-error 'f 2 'a)) => #t`,
		Fn:      raiseArityError,
	},
	{
		Signature: "(%raise-no-match who v)", Prints: true,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			e := raisedBy(args, fault.New(fault.Match, "no matching clause for %s", showInError(c, args[1])))
			return value.Void, e.Plainly("no pattern of this %s fits ~v", e.Who).Showing(args[1])
		},
	},
	{
		Signature: "(%error-plainly message plain v)", Types: native.Types{native.String, native.String},
		Help: "Raises an exn:fail with Racket's message. A report says plain, in which ~v shows v.",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			e := &fault.Error{Kind: fault.Fail, Problem: args[0].Text(), Bare: true, Plain: args[1].Text()}
			return value.Void, e.Showing(args[2])
		},
	},
	{
		Signature: "(%raise-blame message plain v)",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			e := &fault.Error{Kind: fault.Blame, Problem: args[0].Text(), Bare: true, Plain: args[1].Text()}
			return value.Void, e.Showing(args[2])
		},
	},
}

// errorPrintWidth is how much of a value an error message shows.
const errorPrintWidth = 256

func showInError(c *native.Context, v value.Value) string {
	return printer.Sprint(v, printer.Options{Mode: printer.Print, Style: c.Style, MaxLength: errorPrintWidth, Meter: &c.Meter})
}

func writeInError(v value.Value) string {
	return printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: errorPrintWidth})
}

// withValue adds a line that shows a value. A struct's own writer can only run now, while the primitive does.
func withValue(c *native.Context, e *fault.Error, label string, v value.Value) *fault.Error {
	if c.HasWriters {
		return e.WithText(label, showInError(c, v))
	}
	return e.With(label, v)
}

// showAllInError shows each value after the separator.
func showAllInError(c *native.Context, separator string, values []value.Value) (string, error) {
	var text strings.Builder
	for _, v := range values {
		shown := showInError(c, v)
		if err := c.AllocateEach(int64(len(shown)), value.CharSize); err != nil {
			return "", err
		}
		text.WriteString(separator)
		text.WriteString(shown)
	}
	return text.String(), nil
}

// raisedBy blames the procedure whose name is the first argument.
func raisedBy(args native.Args, e *fault.Error) *fault.Error { return e.By(args[0].Symbol().String()) }

func raiseError(c *native.Context, kind fault.Kind, args native.Args) (value.Value, error) {
	first, rest := args[0], args[1:]
	hasMessage := len(rest) > 0 && rest[0].Is(value.KindString)
	switch {
	case first.Is(value.KindString):
		return raiseWithValues(c, kind, first.Text(), " ", rest)
	case !first.IsTrue() && hasMessage:
		return raiseWithValues(c, kind, rest[0].Text(), " ", rest[1:])
	case !first.Is(value.KindSymbol):
		return value.Void, fault.WrongType(0, first, "(or/c symbol? string?)", "a message or a name")
	case len(rest) == 0:
		return raiseWithValues(c, kind, "error: "+first.Symbol().String(), "", nil)
	case !hasMessage:
		return raiseWithValues(c, kind, first.Symbol().String()+":", " ", rest)
	case slices.Contains(rest[0].Str().Runes, '~'):
		message, err := format.String(c, rest[0].Str().Runes, rest[1:])
		if err != nil {
			return value.Void, err
		}
		return raiseWithValues(c, kind, first.Symbol().String()+": "+message.Text(), "", nil)
	}
	// With no directive to take them, the values are irritants, as in other Schemes.
	return raiseWithValues(c, kind, first.Symbol().String()+": "+rest[0].Text(), " ", rest[1:])
}

func raiseWithValues(c *native.Context, kind fault.Kind, message, separator string, irritants []value.Value) (value.Value, error) {
	shown, err := showAllInError(c, separator, irritants)
	if err != nil {
		return value.Void, err
	}
	if err := c.AllocateEach(int64(2*len(message)), value.CharSize); err != nil {
		return value.Void, err
	}
	marks := &fault.Marks{Parts: value.Cons(value.ImmutableString(message), value.List(irritants...))}
	return value.Void, &fault.Raise{Value: kind.StructType().New(value.ImmutableString(message+shown), value.Of(marks))}
}

// pickWrongValue reads the arguments after the second: one value, or a position and all the values.
func pickWrongValue(args native.Args) (wrong value.Value, others []value.Value, err error) {
	all := args[3:]
	switch {
	case len(all) == 0:
		return args[2], nil, nil
	case !native.Index.Has(args[2]):
		return value.Void, nil, native.Index.Mismatch(args, 2)
	case args.Int(2) >= len(all):
		return value.Void, nil, fault.Violation("position index >= provided argument count").
			With("position index", args[2]).With("provided argument count", value.Int(len(all)))
	}
	position := args.Int(2)
	return all[position], slices.Concat(all[:position], all[position+1:]), nil
}

func raiseWrongValue(c *native.Context, args native.Args, label string) (value.Value, error) {
	wrong, others, err := pickWrongValue(args)
	if err != nil {
		return value.Void, err
	}
	e := withValue(c, fault.Violation("contract violation").WithText("expected", args[1].Text()), label, wrong)
	if len(others) > 0 {
		shown, err := showAllInError(c, "\n   ", others)
		if err != nil {
			return value.Void, err
		}
		e = e.WithText("argument position", english.Ordinal(args.Int(2)+1)).WithText("other arguments...", shown)
	}
	return value.Void, raisedBy(args, e)
}

func raiseTypeError(c *native.Context, args native.Args) (value.Value, error) {
	wrong, others, err := pickWrongValue(args)
	if err != nil {
		return value.Void, err
	}
	message := fmt.Sprintf("%s: expected argument of type <%s>; given: %s", args[0].Symbol(), args[1].Text(), showInError(c, wrong))
	if len(others) > 0 {
		message += "; other arguments:"
	}
	return raiseWithValues(c, fault.Contract, message, " ", others)
}

func raiseArgumentsError(c *native.Context, args native.Args) (value.Value, error) {
	e := fault.Violation("%s", args[1].Text())
	for i := 2; i < len(args); i += 2 {
		if !args[i].Is(value.KindString) {
			return value.Void, native.String.Mismatch(args, i)
		}
		if i+1 == len(args) {
			return value.Void, fault.Violation("missing value after field string").With("field string", args[i])
		}
		if err := c.AllocateEach(int64(len(args[i].Str().Runes))+errorPrintWidth, value.CharSize); err != nil {
			return value.Void, err
		}
		e = withValue(c, e, args[i].Text(), args[i+1])
	}
	return value.Void, raisedBy(args, e)
}

func raiseRangeError(c *native.Context, args native.Args) (value.Value, error) {
	containerKind, indexKind, index, lowest, highest := args[1].Text(), args[2].Text(), args[3], args[5], args[6]
	if value.BothFixnums(lowest, highest) && highest.Fixnum() < lowest.Fixnum() {
		e := fault.Violation("%sindex is out of range for empty %s", indexKind, containerKind)
		return value.Void, raisedBy(args, e.With("index", index))
	}
	e := fault.Violation("%sindex is out of range", indexKind).With(indexKind+"index", index)
	if start, least := lowest, args.Or(7, value.False); value.BothFixnums(index, start) && least.IsFixnum() &&
		least.Fixnum() <= index.Fixnum() && index.Fixnum() < start.Fixnum() {
		e.Problem, lowest = indexKind+"index is smaller than starting index", least
		e = e.With("starting index", start)
	}
	e = e.WithText("valid range", fmt.Sprintf("[%s, %s]", showInError(c, lowest), showInError(c, highest)))
	return value.Void, raisedBy(args, withValue(c, e, containerKind, args[4]))
}

func raiseArityError(c *native.Context, args native.Args) (value.Value, error) {
	e := fault.New(fault.Arity, "arity mismatch;\n the expected number of arguments does not match the given number").
		With("expected", args[1]).With("given", value.Int(len(args)-2))
	shown, err := showAllInError(c, "\n   ", args[2:])
	if err != nil {
		return value.Void, err
	}
	if shown != "" {
		e = e.WithText("arguments...", shown)
	}
	return value.Void, raisedBy(args, e)
}
