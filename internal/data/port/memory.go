package port

import (
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// NewBytesInput makes a port that reads data, which it keeps. The caller has charged for data.
func NewBytesInput(c *native.Context, data []byte) (*Input, error) {
	return &Input{common: common{c: c, name: "string", medium: Memory}, buffer: data}, c.Allocate(portSize)
}

// NewStringOutput makes a port that collects what it is given.
func NewStringOutput(c *native.Context) (*Output, error) {
	return newOutput(c, "string", Memory, &memorySink{c: c}), c.Allocate(portSize)
}

// Contents gives what was written to a Memory port. The port still owns the bytes.
func (out *Output) Contents() []byte { return out.sink.(*memorySink).data }

// Reset empties a Memory port.
func (out *Output) Reset() {
	out.sink, out.position = &memorySink{c: out.c}, 0
}

// Text gives what was written to a Memory port, as a new string.
func (out *Output) Text() (value.Value, error) {
	data := out.Contents()
	length := utf8.RuneCount(data)
	if err := out.c.AllocateEach(int64(length)+8, value.CharSize); err != nil {
		return value.Void, err
	}
	runes := make([]rune, 0, length)
	for _, r := range string(data) {
		runes = append(runes, r)
	}
	return (&value.String{Runes: runes}).Value(), nil
}

type memorySink struct {
	c    *native.Context
	data []byte
	next int
}

func (s *memorySink) Write(data []byte) (int, error) {
	if err := reserve(s.c, &s.data, s.next+len(data)); err != nil {
		return 0, err
	}
	overwritten := copy(s.data[s.next:], data)
	s.data = append(s.data, data[overwritten:]...)
	s.next += len(data)
	return len(data), nil
}

// reserve makes room in a buffer. It doubles, since append's smaller steps
// leave behind copies that weigh four times the last one.
func reserve(c *native.Context, buffer *[]byte, size int) error {
	if size <= cap(*buffer) {
		return nil
	}
	size = max(size, 2*cap(*buffer), 32)
	if err := c.Allocate(int64(size)); err != nil {
		return err
	}
	*buffer = append(make([]byte, 0, size), *buffer...)
	return nil
}

func (s *memorySink) seek(position int64) error {
	if gap := position - int64(len(s.data)); gap > 0 {
		if err := s.c.AllocateEach(gap, 1); err != nil {
			return err
		}
		s.data = append(s.data, make([]byte, gap)...)
	}
	s.next = int(position)
	return nil
}

func (*memorySink) Flush() error            { return nil }
func (*memorySink) Close() error            { return nil }
func (s *memorySink) weigh(c *value.Census) { c.Add(cap(s.data)) }

// NewPipe makes an input port that reads what is written to an output port.
func NewPipe(c *native.Context) (*Input, *Output, error) {
	p := &pipe{reader: &Input{common: common{c: c, name: "pipe", medium: Other}}}
	p.reader.source = p
	return p.reader, newOutput(c, "pipe", Other, p), c.Allocate(2 * portSize)
}

// A pipe is a sink that writes straight into its reader's buffer, and that reader's source.
type pipe struct {
	reader *Input
	ended  bool
}

func (p *pipe) Write(data []byte) (int, error) {
	if p.reader.closed {
		return len(data), nil
	}
	p.reader.compact()
	if err := reserve(p.reader.c, &p.reader.buffer, len(p.reader.buffer)+len(data)); err != nil {
		return 0, err
	}
	p.reader.buffer = append(p.reader.buffer, data...)
	return len(data), nil
}

func (p *pipe) more(buffer []byte) ([]byte, error) {
	if p.ended {
		return buffer, io.EOF
	}
	return buffer, fault.New(fault.Fail, "the pipe is empty and still open, so this would wait forever")
}

func (p *pipe) Close() error {
	p.ended = true
	return nil
}

func (p *pipe) ready() bool           { return p.ended }
func (*pipe) Flush() error            { return nil }
func (p *pipe) weigh(c *value.Census) { c.Add(0, value.Of(p.reader)) }

// NewBytes makes a byte string from a copy of data, and charges for it.
func NewBytes(c *native.Context, data []byte) (value.Value, error) {
	if err := c.AllocateEach(int64(len(data))+32, 1); err != nil {
		return value.Void, err
	}
	return (&value.Bytes{Data: bytes.Clone(data)}).Value(), nil
}
