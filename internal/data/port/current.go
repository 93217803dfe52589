package port

import (
	"io"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// state is one interpreter's ports.
type state struct {
	input, output, errors *value.Parameter
	directory             *value.Parameter // made on first use, since it costs a system call

	stdin          *Input
	stdout, stderr *Output
	files          []Port // those that are open
}

func stateOf(c *native.Context) *state {
	s := native.State[state](c)
	if !c.HasPorts {
		c.HasPorts = true
		s.stdin = &Input{common: common{c: c, name: "stdin", medium: Standard}, source: newHostSource(c), lenient: true}
		s.stdout = newOutput(c, "stdout", Standard, stdoutSink{c})
		s.stderr = newOutput(c, "stderr", Standard, stderrSink{c})
		s.input = NewParameter("current-input-port", InputType, value.Of(s.stdin))
		s.output = NewParameter("current-output-port", OutputType, value.Of(s.stdout))
		s.errors = NewParameter("current-error-port", OutputType, value.Of(s.stderr))
	}
	return s
}

func (s *state) Weigh(census *value.Census) {
	census.Add(0, value.Of(s.input), value.Of(s.output), value.Of(s.errors), value.Of(s.stdin))
	if s.directory != nil {
		census.Add(0, value.Of(s.directory))
	}
	for _, file := range s.files {
		census.Add(0, value.Of(file))
	}
}

func (s *state) forget(file Port) {
	s.files = slices.DeleteFunc(s.files, func(open Port) bool { return open == file })
}

// NewParameter makes a parameter that takes only values of one type.
func NewParameter(name string, accepts *native.Type, initial value.Value) *value.Parameter {
	keep := func(_ *native.Context, args native.Args) (value.Value, error) { return args[0], nil }
	return guardedParameter(name, accepts, initial, keep)
}

func guardedParameter(name string, accepts *native.Type, initial value.Value, convert native.Func) *value.Parameter {
	arity := value.Arity{Min: 1, Max: 1, Names: []string{"new-value"}}
	guard := native.NewProcedure(name, arity, native.Types{accepts}, convert)
	return &value.Parameter{Label: name, Default: initial, Guard: guard.Value()}
}

// InputParameter gives current-input-port.
func InputParameter(c *native.Context) *value.Parameter { return stateOf(c).input }

// OutputParameter gives current-output-port.
func OutputParameter(c *native.Context) *value.Parameter { return stateOf(c).output }

// ErrorParameter gives current-error-port.
func ErrorParameter(c *native.Context) *value.Parameter { return stateOf(c).errors }

// CurrentInput gives the value of current-input-port.
func CurrentInput(c *native.Context) *Input {
	return c.Parameter(InputParameter(c)).Object().(*Input)
}

// CurrentOutput gives the value of current-output-port.
func CurrentOutput(c *native.Context) *Output {
	return c.Parameter(OutputParameter(c)).Object().(*Output)
}

// CurrentError gives the value of current-error-port.
func CurrentError(c *native.Context) *Output {
	return c.Parameter(ErrorParameter(c)).Object().(*Output)
}

// InputArg gives the optional argument i, or else the current input port.
func InputArg(c *native.Context, args native.Args, i int) *Input {
	if args.Has(i) {
		return args[i].Object().(*Input)
	}
	return CurrentInput(c)
}

// OutputArg gives the optional argument i, or else the current output port.
func OutputArg(c *native.Context, args native.Args, i int) *Output {
	if args.Has(i) {
		return args[i].Object().(*Output)
	}
	return CurrentOutput(c)
}

// PrintResult prints each value of a top-level expression on a line of the
// current output port. It leaves out #<void>.
func PrintResult(c *native.Context, result value.Value) error {
	for _, v := range result.Results() {
		if v == value.Void {
			continue
		}
		if err := CurrentOutput(c).PrintLine(v, printer.Print); err != nil {
			return err
		}
	}
	return nil
}

// SetStreams replaces the host's streams between two runs, and makes them the
// current ports again. flush may be nil.
func SetStreams(c *native.Context, stdin io.Reader, stdout, stderr io.Writer, flush func() error) {
	c.Stdin, c.Stdout, c.Stderr, c.Flush = stdin, stdout, stderr, flush
	s := stateOf(c)
	*s.stdin = Input{common: s.stdin.common, source: newHostSource(c), lenient: true}
	s.stdin.closed, s.stdout.closed, s.stderr.closed = false, false, false
	s.stdin.position = 0
	s.input.Default, s.output.Default, s.errors.Default = value.Of(s.stdin), value.Of(s.stdout), value.Of(s.stderr)
}

// Finish ends a run, however it went. It writes out what open files have
// buffered, and returns a peeked character to standard input. The ports stay open.
func Finish(c *native.Context) error {
	if !c.HasPorts {
		return nil
	}
	s := stateOf(c)
	s.stdin.giveBack()
	var first error
	for _, file := range s.files {
		if out, ok := file.(*Output); ok {
			if err := out.Flush(); first == nil {
				first = err
			}
		}
	}
	return first
}
