package builtins

import (
	"errors"
	"io"
	"math"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	inputOnly     = native.Types{port.InputType}
	inputAndSkip  = native.Types{port.InputType, native.Index}
	inputAmount   = native.Types{native.Index, port.InputType}
	inputLookout  = native.Types{native.Index, native.Index, port.InputType}
	inputLineMode = &native.Type{
		Contract: "(or/c 'linefeed 'return 'return-linefeed 'any 'any-one)", Noun: "a kind of line end, such as 'any",
		Test: func(v value.Value) bool { return v.Is(value.KindSymbol) && inputLineEnds(v) != 0 },
	}
	inputLines       = native.Types{port.InputType, inputLineMode}
	inputWholeLines  = native.Types{port.InputType, inputLineMode, native.Any}
	inputIntoBytes   = native.Types{inputBytesTarget, port.InputType, native.Index, native.Index}
	inputBytesTarget = &native.Type{
		Contract: "(and/c bytes? (not/c immutable?))", Noun: "a mutable byte string",
		Test: func(v value.Value) bool { return v.Is(value.KindBytes) && !v.Bytes().Immutable },
	}
)

var inputPrimitives = []native.Primitive{
	{
		Signature: "eof", Effects: native.Pure,
		Help:    "The value that a read gives at the end of the input.",
		Example: `(eq? eof (read (open-input-string ""))) => #t`,
		Fn:      dataConstant(value.EOF),
	},
	{
		Signature: "(eof-object)", Effects: native.Pure,
		Help:    "Gives eof.",
		Example: `(eof-object? (eof-object)) => #t`,
		Fn:      dataConstant(value.EOF),
	},
	{
		Signature: "(eof-object? v)", Effects: native.Pure,
		Help:    "Whether v marks the end of the input.",
		Example: `(eof-object? (read-line (open-input-string ""))) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(args[0] == value.EOF), nil
		},
	},
	{
		Signature: "(read [in])", Types: inputOnly,
		Help:    "The next datum, such as a number or a list, or eof.",
		Example: `(read (open-input-string "(a 1) b")) => (a 1)`,
		Fn:      readDatum,
	},
	{
		Signature: "(read-line [in] [mode])", Types: inputLines,
		Help:    "The next line, without its line end, or eof.",
		Example: `(read-line (open-input-string "one\ntwo")) => "one"`,
		Fn:      inputOneLine((*port.Input).ReadLine),
	},
	{
		Signature: "(read-bytes-line [in] [mode])", Types: inputLines,
		Help:    "The next line as bytes, or eof.",
		Example: `(read-bytes-line (open-input-string "one\ntwo")) => #"one"`,
		Fn:      inputOneLine((*port.Input).ReadBytesLine),
	},
	{
		Signature: "(read-char [in])", Types: inputOnly,
		Help:    "The next character, or eof.",
		Example: `(read-char (open-input-string "abc")) => #\a`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			r, err := port.InputArg(c, args, 0).ReadChar()
			return inputResult(value.Char(r), err)
		},
	},
	{
		Signature: "(peek-char [in] [skip-bytes])", Types: inputAndSkip,
		Help:    "The next character, or eof, which stays to be read.",
		Example: `(let ([in (open-input-string "ab")]) (peek-char in) (read-char in)) => #\a`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			r, _, err := port.InputArg(c, args, 0).PeekChar(inputCount(args, 1))
			return inputResult(value.Char(r), err)
		},
	},
	{
		Signature: "(read-string count [in])", Types: inputAmount,
		Help:    "The next count characters, or fewer at the end, or eof.",
		Example: `(read-string 2 (open-input-string "abc")) => "ab"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return inputResult(port.InputArg(c, args, 1).ReadString(inputCount(args, 0)))
		},
	},
	{
		Signature: "(peek-string count skip-bytes [in])", Types: inputLookout,
		Help:    "Like read-string, but the characters stay to be read.",
		Example: `(peek-string 2 1 (open-input-string "abc")) => "bc"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return inputResult(port.InputArg(c, args, 2).PeekString(inputCount(args, 0), inputCount(args, 1)))
		},
	},
	{
		Signature: "(read-byte [in])", Types: inputOnly,
		Help:    "The next byte, or eof.",
		Example: `(read-byte (open-input-string "A")) => 65`,
		Fn:      inputByte,
	},
	{
		Signature: "(read-u8 [in])", Types: inputOnly,
		Help:    "The same as read-byte.",
		Example: `(read-u8 (open-input-string "A")) => 65`,
		Fn:      inputByte,
	},
	{
		Signature: "(peek-byte [in] [skip-bytes])", Types: inputAndSkip,
		Help:    "The next byte, or eof, which stays to be read.",
		Example: `(peek-byte (open-input-string "AB") 1) => 66`,
		Fn:      inputPeekByte,
	},
	{
		Signature: "(peek-u8 [in])", Types: inputOnly,
		Help:    "The same as peek-byte.",
		Example: `(peek-u8 (open-input-string "A")) => 65`,
		Fn:      inputPeekByte,
	},
	{
		Signature: "(read-bytes count [in])", Types: inputAmount,
		Help:    "The next count bytes, or fewer at the end, or eof.",
		Example: `(read-bytes 2 (open-input-string "abc")) => #"ab"`,
		Fn:      inputBytes,
	},
	{
		Signature: "(read-bytevector count [in])", Types: inputAmount,
		Help:    "The same as read-bytes.",
		Example: `(bytevector-length (read-bytevector 5 (open-input-string "abc"))) => 3`,
		Fn:      inputBytes,
	},
	{
		Signature: "(peek-bytes count skip-bytes [in])", Types: inputLookout,
		Help:    "Like read-bytes, but the bytes stay to be read.",
		Example: `(peek-bytes 2 1 (open-input-string "abc")) => #"bc"`,
		Fn:      inputPeekBytes,
	},
	{
		Signature: "(read-bytes! bytes [in] [start] [end])", Effects: native.World | native.Mutation, Types: inputIntoBytes,
		Help:    "Reads into bytes, from start up to end, and gives the number read, or eof.",
		Example: `(read-bytes! (make-bytes 5) (open-input-string "abc")) => 3`,
		Fn:      inputFillBytes,
	},
	{
		Signature: "(read-bytevector! bytes [in] [start] [end])", Effects: native.World | native.Mutation, Types: inputIntoBytes,
		Help:    "The same as read-bytes!.",
		Example: `(read-bytevector! (make-bytevector 2) (open-input-string "abc")) => 2`,
		Fn:      inputFillBytes,
	},
	{
		Signature: "(char-ready? [in])", Types: inputOnly,
		Help:    "Whether read-char would answer without waiting.",
		Example: `(char-ready? (open-input-string "a")) => #t`,
		Fn:      inputReady,
	},
	{
		Signature: "(byte-ready? [in])", Types: inputOnly,
		Help:    "Whether read-byte would answer without waiting.",
		Example: `(byte-ready? (open-input-string "a")) => #t`,
		Fn:      inputReady,
	},
	{
		Signature: "(u8-ready? [in])", Types: inputOnly,
		Help:    "The same as byte-ready?.",
		Example: `(u8-ready? (open-input-string "a")) => #t`,
		Fn:      inputReady,
	},
	{
		Signature: "(port->string [in] [#:close? close?])", Types: inputOnly,
		Help:    "All the rest of the input, as one string.",
		Example: `(port->string (open-input-string "a b")) => "a b"`,
		Fn:      inputAllText,
	},
	{
		Signature: "(port->bytes [in] [#:close? close?])", Types: inputOnly,
		Help:    "All the rest of the input, as bytes.",
		Example: `(port->bytes (open-input-string "a b")) => #"a b"`,
		Fn:      inputAllBytes,
	},
	{
		Signature: "(port->lines [in] [#:line-mode mode] [#:close? close?])", Types: inputWholeLines,
		Help:    "The list of all the lines that are left.",
		Example: `(port->lines (open-input-string "a\nb\n")) => ("a" "b")`,
		Fn:      inputAllLines((*port.Input).ReadLine),
	},
	{
		Signature: "(port->bytes-lines [in] [#:line-mode mode] [#:close? close?])", Types: inputWholeLines,
		Help:    "The list of all the lines that are left, as bytes.",
		Example: `(port->bytes-lines (open-input-string "a\nb\n")) => (#"a" #"b")`,
		Fn:      inputAllLines((*port.Input).ReadBytesLine),
	},
	{
		Signature: "(copy-port in out)", Effects: native.World | native.Output, Types: native.Types{port.InputType, port.OutputType},
		Help:    "Writes all the rest of in to out.",
		Example: `(call-with-output-string (lambda (out) (copy-port (open-input-string "a b") out))) => "a b"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return value.Void, port.InputArg(c, args, 0).CopyTo(port.OutputArg(c, args, 1))
		},
	},
}

// inputEverything is more than any port holds, and small enough to add to.
const inputEverything = math.MaxInt / 4

// inputCount gives an optional count, which is 0 if it was left out.
func inputCount(args native.Args, i int) int {
	return int(min(args.Or(i, value.Fixnum(0)).Fixnum(), inputEverything))
}

// inputResult turns the end of the input into eof.
func inputResult(v value.Value, err error) (value.Value, error) {
	if errors.Is(err, io.EOF) {
		return value.EOF, nil
	}
	return v, err
}

func inputLineEnds(mode value.Value) port.LineEnds {
	switch mode.Symbol().String() {
	case "linefeed":
		return port.Linefeed
	case "return":
		return port.Return
	case "return-linefeed":
		return port.ReturnLinefeed
	case "any-one":
		return port.Linefeed | port.Return
	case "any":
		return port.AnyLineEnd
	}
	return 0
}

type inputLineReader func(*port.Input, port.LineEnds) (value.Value, error)

func inputOneLine(readLine inputLineReader) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		ends := port.Linefeed
		if args.Has(1) {
			ends = inputLineEnds(args[1])
		}
		return inputResult(readLine(port.InputArg(c, args, 0), ends))
	}
}

func inputAllLines(readLine inputLineReader) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		in, ends := port.InputArg(c, args, 0), port.AnyLineEnd
		if args.Has(1) {
			ends = inputLineEnds(args[1])
		}
		var lines value.ListBuilder
		for {
			line, err := readLine(in, ends)
			if errors.Is(err, io.EOF) {
				return lines.List(), inputCloseIfAsked(in, args, 2)
			}
			if err == nil {
				err = c.AllocateEach(2, value.PairSize)
			}
			if err != nil {
				return value.Void, err
			}
			lines.Add(line)
		}
	}
}

func inputAllText(c *native.Context, args native.Args) (value.Value, error) {
	in := port.InputArg(c, args, 0)
	text, err := in.ReadString(inputEverything)
	if errors.Is(err, io.EOF) {
		text = value.NewString("")
	} else if err != nil {
		return value.Void, err
	}
	return text, inputCloseIfAsked(in, args, 1)
}

func inputAllBytes(c *native.Context, args native.Args) (value.Value, error) {
	in := port.InputArg(c, args, 0)
	data, err := in.ReadBytes(inputEverything)
	if err != nil && !errors.Is(err, io.EOF) {
		return value.Void, err
	}
	all, err := port.NewBytes(c, data)
	if err != nil {
		return value.Void, err
	}
	return all, inputCloseIfAsked(in, args, 1)
}

func inputCloseIfAsked(in *port.Input, args native.Args, i int) error {
	if args.Or(i, value.False).IsTrue() {
		return in.Close()
	}
	return nil
}

func inputByte(c *native.Context, args native.Args) (value.Value, error) {
	data, err := port.InputArg(c, args, 0).ReadBytes(1)
	if err != nil {
		return inputResult(value.Void, err)
	}
	return value.Int(int(data[0])), nil
}

func inputPeekByte(c *native.Context, args native.Args) (value.Value, error) {
	skip := inputCount(args, 1)
	data, err := port.InputArg(c, args, 0).Peek(skip + 1)
	if len(data) <= skip {
		return value.EOF, err
	}
	return value.Int(int(data[skip])), nil
}

func inputBytes(c *native.Context, args native.Args) (value.Value, error) {
	data, err := port.InputArg(c, args, 1).ReadBytes(inputCount(args, 0))
	if err != nil {
		return inputResult(value.Void, err)
	}
	return port.NewBytes(c, data)
}

func inputPeekBytes(c *native.Context, args native.Args) (value.Value, error) {
	count, skip := inputCount(args, 0), inputCount(args, 1)
	data, err := port.InputArg(c, args, 2).Peek(skip + count)
	if err != nil || count > 0 && len(data) <= skip {
		return value.EOF, err
	}
	return port.NewBytes(c, data[min(skip, len(data)):])
}

func inputFillBytes(c *native.Context, args native.Args) (value.Value, error) {
	target := args[0].Bytes().Data
	start, end, err := portRange(args, len(target))
	if err != nil {
		return value.Void, err
	}
	data, err := port.InputArg(c, args, 1).ReadBytes(end - start)
	return inputResult(value.Int(copy(target[start:], data)), err)
}

func inputReady(c *native.Context, args native.Args) (value.Value, error) {
	ready, err := port.InputArg(c, args, 0).Ready()
	return value.Bool(ready), err
}
