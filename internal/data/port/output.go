package port

import (
	"errors"
	"io"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// bytesPerStep is how much input or output counts as one step.
const bytesPerStep = 32

// An Output is an output port: an io.Writer that charges the meter, and whose
// errors are fit to return from a primitive.
type Output struct {
	common
	sink    sink
	scratch [64]byte // for encoding short texts without allocating
}

// A sink is where an Output's bytes go.
type sink interface {
	io.WriteCloser
	Flush() error
	weigh(c *value.Census)
}

func newOutput(c *native.Context, name string, medium Medium, to sink) *Output {
	return &Output{common: common{c: c, name: name, medium: medium}, sink: to}
}

// NewNowhere makes a port that drops what it is given.
func NewNowhere(c *native.Context) (*Output, error) {
	return newOutput(c, "nowhere", Other, nowhereSink{}), c.Allocate(portSize)
}

// TypeName implements value.Object.
func (out *Output) TypeName() string { return "output-port:" + out.name }

// Weigh implements value.Object.
func (out *Output) Weigh(c *value.Census) {
	c.Add(portSize)
	out.sink.weigh(c)
}

func (out *Output) Write(data []byte) (int, error) {
	if out.closed {
		return 0, closedError("output", out)
	}
	if err := out.c.Step(int64(len(data) / bytesPerStep)); err != nil {
		return 0, err
	}
	n, err := out.sink.Write(data)
	out.position += int64(n)
	return n, err
}

// WriteString implements io.StringWriter.
func (out *Output) WriteString(text string) (int, error) {
	return out.Write(append(out.scratch[:0], text...))
}

// WriteRunes writes characters as UTF-8.
func (out *Output) WriteRunes(runes ...rune) error {
	const batchSize = 4096
	encoded := out.scratch[:0]
	for _, r := range runes {
		if len(encoded) >= batchSize {
			if _, err := out.Write(encoded); err != nil {
				return err
			}
			encoded = encoded[:0]
		}
		encoded = utf8.AppendRune(encoded, r)
	}
	_, err := out.Write(encoded)
	return err
}

// Print shows a value as display, write or print does.
func (out *Output) Print(v value.Value, mode printer.Mode) error {
	if mode == printer.Display && v.Is(value.KindString) {
		return out.WriteRunes(v.Str().Runes...)
	}
	options := PrintOptions(out.c, mode)
	if _, isHosts := out.sink.(stdoutSink); isHosts {
		options.Substitute = out.c.Substitute
	}
	return printer.Fprint(out, v, options)
}

// PrintLine is Print and a newline.
func (out *Output) PrintLine(v value.Value, mode printer.Mode) error {
	if err := out.Print(v, mode); err != nil {
		return err
	}
	return out.WriteRunes('\n')
}

// Flush sends on what is buffered.
func (out *Output) Flush() error {
	if out.closed {
		return closedError("output", out)
	}
	return out.sink.Flush()
}

// Close flushes and closes the port. Closing it again does nothing.
func (out *Output) Close() error {
	if out.closed {
		return nil
	}
	out.closed = true
	if out.medium == File {
		stateOf(out.c).forget(out)
	}
	return out.sink.Close()
}

// SetPosition moves the place where the next byte is written.
func (out *Output) SetPosition(position int64) error {
	if out.closed {
		return closedError("output", out)
	}
	seeker, ok := out.sink.(interface{ seek(position int64) error })
	if !ok {
		return cannotSeek(out)
	}
	if err := seeker.seek(position); err != nil {
		return err
	}
	out.position = position
	return nil
}

// leave writes as much of data as the output limit lets out of the interpreter.
func leave(c *native.Context, to io.Writer, data []byte, explain func(error) error) (int, error) {
	fits, overLimit := c.Output(len(data))
	n, err := to.Write(data[:fits])
	if err != nil {
		return n, explain(err)
	}
	return n, overLimit
}

// ErrUnwritable is among the causes when a write to the host's standard output or error fails.
var ErrUnwritable = errors.New("the output cannot be written")

// stopOnWriteError ends the run, since nobody is reading its output any more.
func stopOnWriteError(err error) error {
	if err == nil {
		return nil
	}
	return meter.Stopf(errors.Join(ErrUnwritable, err), "cannot write the output: %v", err)
}

// FlushHost empties the buffer behind standard output.
func FlushHost(c *native.Context) error {
	if c.Flush == nil {
		return nil
	}
	return stopOnWriteError(c.Flush())
}

type stdoutSink struct{ c *native.Context }

func (s stdoutSink) Write(data []byte) (int, error) {
	return leave(s.c, s.c.Stdout, data, stopOnWriteError)
}
func (s stdoutSink) Flush() error      { return FlushHost(s.c) }
func (s stdoutSink) Close() error      { return FlushHost(s.c) }
func (stdoutSink) weigh(*value.Census) {}

type stderrSink struct{ c *native.Context }

// Write flushes standard output first, so that a terminal shows the two in order.
func (s stderrSink) Write(data []byte) (int, error) {
	if err := FlushHost(s.c); err != nil {
		return 0, err
	}
	return leave(s.c, s.c.Stderr, data, stopOnWriteError)
}
func (stderrSink) Flush() error        { return nil }
func (stderrSink) Close() error        { return nil }
func (stderrSink) weigh(*value.Census) {}

type nowhereSink struct{}

func (nowhereSink) Write(data []byte) (int, error) { return len(data), nil }
func (nowhereSink) Flush() error                   { return nil }
func (nowhereSink) Close() error                   { return nil }
func (nowhereSink) weigh(*value.Census)            {}
