package builtins

import (
	"bytes"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

var portCollector = &native.Type{
	Contract: "(and/c output-port? string-port?)", Noun: "a port from open-output-string",
	Test: func(v value.Value) bool { return port.OutputType.Has(v) && portOf(v).Medium() == port.Memory },
}

var portPrimitives = []native.Primitive{
	{
		Signature: "current-input-port", Effects: native.World | native.Mutation,
		Help:    "The parameter that holds the port for read and its kin.",
		Example: `(parameterize ([current-input-port (open-input-string "1")]) (read)) => 1`,
		Fn:      portParameter(port.InputParameter),
	},
	{
		Signature: "current-output-port", Effects: native.Output,
		Help:    "The parameter that holds the port for display and its kin.",
		Example: `(output-port? (current-output-port)) => #t`,
		Fn:      portParameter(port.OutputParameter),
	},
	{
		Signature: "current-error-port", Effects: native.Output,
		Help:    "The parameter that holds the port for error messages.",
		Example: `(output-port? (current-error-port)) => #t`,
		Fn:      portParameter(port.ErrorParameter),
	},
	{
		Signature: "(port? v)", Effects: native.Pure,
		Help:    "Whether v is a port.",
		Example: `(port? (current-input-port)) => #t`,
		Fn:      dataTest(port.Type.Has),
	},
	{
		Signature: "(input-port? v)", Effects: native.Pure,
		Help:    "Whether v is an input port.",
		Example: `(input-port? (open-input-string "")) => #t`,
		Fn:      dataTest(port.InputType.Has),
	},
	{
		Signature: "(output-port? v)", Effects: native.Pure,
		Help:    "Whether v is an output port.",
		Example: `(output-port? (open-input-string "")) => #f`,
		Fn:      dataTest(port.OutputType.Has),
	},
	{
		Signature: "(textual-port? v)", Effects: native.Pure,
		Help:    "Whether v is a port; every port carries both characters and bytes.",
		Example: `(textual-port? (open-output-string)) => #t`,
		Fn:      dataTest(port.Type.Has),
	},
	{
		Signature: "(binary-port? v)", Effects: native.Pure,
		Help:    "Whether v is a port; every port carries both characters and bytes.",
		Example: `(binary-port? (open-output-bytevector)) => #t`,
		Fn:      dataTest(port.Type.Has),
	},
	{
		Signature: "(string-port? port)", Effects: native.Pure, Types: native.Types{port.Type},
		Help:    "Whether port reads or collects a string.",
		Example: `(string-port? (open-output-string)) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(portOf(args[0]).Medium() == port.Memory), nil
		},
	},
	{
		Signature: "(file-stream-port? v)", Effects: native.Pure,
		Help:    "Whether v is the port of a file or of a standard stream.",
		Example: `(file-stream-port? (open-output-string)) => #f`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			p, ok := value.As[port.Port](args[0])
			return value.Bool(ok && (p.Medium() == port.File || p.Medium() == port.Standard)), nil
		},
	},
	{
		Signature: "(port-closed? port)", Types: native.Types{port.Type},
		Help:    "Whether port has been closed.",
		Example: `(port-closed? (open-output-string)) => #f`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(portOf(args[0]).Closed()), nil
		},
	},
	{
		Signature: "(input-port-open? port)", Types: native.Types{port.Type},
		Help:    "Whether port can still be read.",
		Example: `(input-port-open? (open-input-string "")) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(port.InputType.Has(args[0]) && !portOf(args[0]).Closed()), nil
		},
	},
	{
		Signature: "(output-port-open? port)", Types: native.Types{port.Type},
		Help:    "Whether port can still be written to.",
		Example: `(output-port-open? (open-output-string)) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(port.OutputType.Has(args[0]) && !portOf(args[0]).Closed()), nil
		},
	},
	{
		Signature: "(close-port port)", Types: native.Types{port.Type},
		Help:    "Closes a port of either direction.",
		Example: `(let ([in (open-input-string "")]) (close-port in) (port-closed? in)) => #t`,
		Fn:      portClose,
	},
	{
		Signature: "(close-input-port in)", Types: native.Types{port.InputType},
		Help:    "Closes an input port.",
		Example: `(let ([in (open-input-string "")]) (close-input-port in) (port-closed? in)) => #t`,
		Fn:      portClose,
	},
	{
		Signature: "(close-output-port out)", Types: native.Types{port.OutputType},
		Help:    "Writes out what is buffered, and closes an output port.",
		Example: `(let ([out (open-output-string)]) (close-output-port out) (port-closed? out)) => #t`,
		Fn:      portClose,
	},
	{
		Signature: "(open-input-string str [name])", Types: native.Types{native.String},
		Help:    "A port that reads the characters of str.",
		Example: `(read (open-input-string "(1 2) 3")) => (1 2)`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			if err := c.AllocateEach(int64(len(args[0].Str().Runes)), value.CharSize); err != nil {
				return value.Void, err
			}
			return portResult(port.NewBytesInput(c, []byte(args[0].Text())))
		},
	},
	{
		Signature: "(open-input-bytes bytes [name])", Types: native.Types{native.Bytes},
		Help:    "A port that reads a byte string.",
		Example: `(read-byte (open-input-bytes #"A")) => 65`,
		Fn:      portFromBytes,
	},
	{
		Signature: "(open-input-bytevector bytes)", Types: native.Types{native.Bytes},
		Help:    "The same as open-input-bytes.",
		Example: `(read-u8 (open-input-bytevector (bytevector 7))) => 7`,
		Fn:      portFromBytes,
	},
	{
		Signature: "(open-output-string [name])",
		Help:      "A port that collects its output, for get-output-string.",
		Example:   `(let ([out (open-output-string)]) (write 'a out) (get-output-string out)) => "a"`,
		Fn:        portToMemory,
	},
	{
		Signature: "(open-output-bytes [name])",
		Help:      "A port that collects its output, for get-output-bytes.",
		Example:   `(get-output-bytes (open-output-bytes)) => #""`,
		Fn:        portToMemory,
	},
	{
		Signature: "(open-output-bytevector)",
		Help:      "The same as open-output-bytes.",
		Example:   `(output-port? (open-output-bytevector)) => #t`,
		Fn:        portToMemory,
	},
	{
		Signature: "(get-output-string out)", Types: native.Types{portCollector},
		Help:    "All that was written to out, as a string.",
		Example: `(let ([out (open-output-string)]) (display 12 out) (get-output-string out)) => "12"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return port.OutputArg(c, args, 0).Text()
		},
	},
	{
		Signature: "(get-output-bytes out [reset?])", Types: native.Types{portCollector},
		Help:    "All that was written to out, as bytes; reset? also empties the port.",
		Example: `(let ([out (open-output-bytes)]) (write-byte 65 out) (get-output-bytes out)) => #"A"`,
		Fn:      portCollectedBytes,
	},
	{
		Signature: "(get-output-bytevector out)", Types: native.Types{portCollector},
		Help:    "All that was written to out, as bytes.",
		Example: `(bytevector-length (get-output-bytevector (open-output-bytevector))) => 0`,
		Fn:      portCollectedBytes,
	},
	{
		Signature: "(open-output-nowhere [name])",
		Help:      "A port that drops its output.",
		Example:   `(write-string "lost" (open-output-nowhere)) => 4`,
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			return portResult(port.NewNowhere(c))
		},
	},
	{
		Signature: "(make-pipe)",
		Help:      "Two values: an input port, and an output port that feeds it.",
		Example:   `(let-values ([(in out) (make-pipe)]) (displayln "hi" out) (read-line in)) => "hi"`,
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			in, out, err := port.NewPipe(c)
			return value.Values(value.Of(in), value.Of(out)), err
		},
	},
	{
		Signature: "(file-position port [position])", Types: native.Types{port.Type, native.Index},
		Help:    "The number of bytes before the next one; with position, moves there.",
		Example: `(let ([in (open-input-string "abc")]) (file-position in 2) (read-char in)) => #\c`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if args.Has(1) {
				return value.Void, portOf(args[0]).SetPosition(args[1].Fixnum())
			}
			return value.Int(portOf(args[0]).Position()), nil
		},
	},
	{
		Signature: "(port-count-lines! port)", Types: native.Types{port.Type},
		Help:    "Makes port-next-location give an input port's line and column.",
		Example: `(void? (port-count-lines! (open-input-string ""))) => #t`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if in, ok := value.As[*port.Input](args[0]); ok {
				in.CountLines()
			}
			return value.Void, nil
		},
	},
	{
		Signature: "(port-next-location port)", Types: native.Types{port.Type},
		Help:    "Three values: the line, column and position of the next character.",
		Example: `(call-with-values (lambda () (port-next-location (open-input-string ""))) list) => (#f #f 1)`,
		Fn:      portNextLocation,
	},
}

func portOf(v value.Value) port.Port { return v.Object().(port.Port) }

// portResult gives a newly opened port to the program.
func portResult[P port.Port](opened P, err error) (value.Value, error) {
	if err != nil {
		return value.Void, err
	}
	return value.Of(opened), nil
}

func portParameter(get func(*native.Context) *value.Parameter) native.Func {
	return func(c *native.Context, _ native.Args) (value.Value, error) { return value.Of(get(c)), nil }
}

func portClose(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Void, portOf(args[0]).Close()
}

func portFromBytes(c *native.Context, args native.Args) (value.Value, error) {
	data := args[0].Bytes().Data
	if err := c.AllocateEach(int64(len(data)), 1); err != nil {
		return value.Void, err
	}
	return portResult(port.NewBytesInput(c, bytes.Clone(data)))
}

func portToMemory(c *native.Context, _ native.Args) (value.Value, error) {
	return portResult(port.NewStringOutput(c))
}

func portCollectedBytes(c *native.Context, args native.Args) (value.Value, error) {
	out := port.OutputArg(c, args, 0)
	collected, err := port.NewBytes(c, out.Contents())
	if args.Or(1, value.False).IsTrue() {
		out.Reset()
	}
	return collected, err
}

func portNextLocation(_ *native.Context, args native.Args) (value.Value, error) {
	if in, ok := value.As[*port.Input](args[0]); ok {
		if at, counted := in.Location(); counted {
			return value.Values(value.Int(at.Line+1), value.Int(at.Column), value.Int(at.Offset+1)), nil
		}
	}
	return value.Values(value.False, value.False, value.Int(portOf(args[0]).Position()+1)), nil
}
