package port

import (
	"errors"
	"io"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An Input is an input port. It buffers raw bytes, so that reading bytes is
// exact, and decodes them only when it is asked for text. Its methods give
// io.EOF at the end, and otherwise errors that are fit to return from a primitive.
type Input struct {
	common
	source source // nil if buffer holds everything
	buffer []byte
	next   int  // the index in buffer of the next byte
	atEnd  bool // the source has ended, and no read has reported that yet

	// lenient is set for text that someone saved: it may have a byte order mark,
	// another encoding or other line ends.
	lenient  bool
	sniffed  bool
	encoding charset.Encoding

	location    Location
	countsLines bool
}

// A source is where an Input gets its bytes.
type source interface {
	// more appends at least one byte to buffer, or gives an error such as io.EOF.
	more(buffer []byte) ([]byte, error)
	// ready reports whether more would return without waiting.
	ready() bool
}

// TypeName implements value.Object.
func (in *Input) TypeName() string { return "input-port:" + in.name }

// Weigh implements value.Object.
func (in *Input) Weigh(c *value.Census) { c.Add(portSize + cap(in.buffer)) }

// Close closes the port. Closing it again does nothing.
func (in *Input) Close() error {
	if in.closed {
		return nil
	}
	in.giveBack()
	in.closed, in.buffer, in.next = true, nil, 0
	if file, ok := in.source.(*fileSource); ok {
		stateOf(in.c).forget(in)
		_ = file.reader.Close() // nothing is lost if this fails
	}
	return nil
}

// Ready reports whether a read would return without waiting.
func (in *Input) Ready() (bool, error) {
	if in.closed {
		return false, closedError("input", in)
	}
	return in.next < len(in.buffer) || in.source == nil || in.atEnd || in.source.ready(), nil
}

// Peek gives the next n bytes, or fewer if the input ends first. They are valid
// until the port is used again.
func (in *Input) Peek(n int) ([]byte, error) {
	if in.closed {
		return nil, closedError("input", in)
	}
	for len(in.buffer)-in.next < n && in.source != nil && !in.atEnd {
		if err := in.fill(); err != nil {
			return nil, err
		}
	}
	unread := in.buffer[in.next:]
	return unread[:min(n, len(unread))], nil
}

func (in *Input) fill() error {
	in.compact()
	before := len(in.buffer)
	var err error
	if in.buffer, err = in.source.more(in.buffer); errors.Is(err, io.EOF) {
		in.atEnd = true
	} else if err != nil {
		return err
	}
	return in.c.AllocateEach(int64(len(in.buffer)-before), 1)
}

// compact drops the bytes that were read, once they are half the buffer.
func (in *Input) compact() {
	if in.next > 0 && in.next >= len(in.buffer)/2 {
		in.buffer = in.buffer[:copy(in.buffer, in.buffer[in.next:])]
		in.next = 0
	}
}

// ReadBytes is Peek, but takes the bytes, and gives io.EOF if there are none.
func (in *Input) ReadBytes(n int) ([]byte, error) {
	data, err := in.Peek(n)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 && n > 0 {
		return nil, in.takeEnd()
	}
	in.skip(len(data))
	for _, b := range data {
		in.location.advance(rune(b))
	}
	return data, in.c.Step(int64(len(data) / bytesPerStep))
}

// CopyTo writes the rest of the input to out, byte for byte.
func (in *Input) CopyTo(out *Output) error {
	for {
		if _, err := in.Peek(1); err != nil {
			return err
		}
		data, err := in.ReadBytes(max(len(in.buffer)-in.next, 1))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			_, err = out.Write(data)
		}
		if err != nil {
			return err
		}
	}
}

func (in *Input) skip(bytes int) {
	in.next += bytes
	in.position += int64(bytes)
}

// takeEnd reports the end once, since a terminal goes on after Ctrl-D.
func (in *Input) takeEnd() error {
	in.atEnd = false
	return io.EOF
}

// SetPosition moves to a byte of a file or a string.
func (in *Input) SetPosition(position int64) error {
	if in.closed {
		return closedError("input", in)
	}
	switch source := in.source.(type) {
	case nil:
		in.next = int(min(position, int64(len(in.buffer))))
	case *fileSource:
		seeker, ok := source.reader.(io.Seeker)
		if !ok {
			return cannotSeek(in)
		}
		if _, err := seeker.Seek(position, io.SeekStart); err != nil {
			return FileError("error setting stream position", in.name, err)
		}
		in.buffer, in.next, in.atEnd = in.buffer[:0], 0, false
	default:
		return cannotSeek(in)
	}
	in.position = position
	in.sniffed = in.sniffed && position > 0
	return nil
}

// A Location counts the lines, columns and characters that have been read.
type Location struct{ Line, Column, Offset int }

func (l *Location) advance(r rune) {
	l.Offset++
	switch r {
	case '\n':
		l.Line, l.Column = l.Line+1, 0
	case '\t':
		l.Column += 8 - l.Column%8
	default:
		l.Column++
	}
}

// CountLines makes Location report that lines are counted.
func (in *Input) CountLines() { in.countsLines = true }

// Location gives the place of the next character, and whether the program asked for line counting.
func (in *Input) Location() (location Location, counted bool) { return in.location, in.countsLines }
