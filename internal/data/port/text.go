package port

import (
	"errors"
	"io"

	"github.com/shido-scheme/shido/internal/data/value"
)

// PeekChar gives the character that starts skip bytes ahead, and its size in
// bytes. A lenient port gives a newline for every kind of line end.
func (in *Input) PeekChar(skip int) (r rune, size int, err error) {
	r, size, err = in.decode(skip)
	if r != '\r' || !in.lenient {
		return r, size, err
	}
	linefeed, err := in.linefeedAt(skip + size)
	return '\n', size + linefeed, err
}

// linefeedAt gives the size of the linefeed that is skip bytes ahead, or 0 if none is there.
func (in *Input) linefeedAt(skip int) (int, error) {
	r, size, err := in.decode(skip)
	if r == '\n' {
		return size, nil
	}
	if errors.Is(err, io.EOF) {
		return 0, nil
	}
	return 0, err
}

// ReadChar takes the next character.
func (in *Input) ReadChar() (rune, error) {
	r, size, err := in.PeekChar(0)
	if errors.Is(err, io.EOF) {
		return 0, in.takeEnd()
	}
	if err == nil {
		in.take(r, size)
	}
	return r, err
}

func (in *Input) take(r rune, size int) {
	in.skip(size)
	in.location.advance(r)
}

// ReadString takes up to n characters.
func (in *Input) ReadString(n int) (value.Value, error) {
	text := textBuilder{in: in}
	for len(text.runes) < n {
		r, size, err := in.PeekChar(0)
		if err != nil {
			return text.endedBy(err)
		}
		in.take(r, size)
		if err := text.add(r); err != nil {
			return value.Void, err
		}
	}
	return text.finish()
}

// PeekString gives up to n characters, from skip bytes ahead.
func (in *Input) PeekString(n, skip int) (value.Value, error) {
	text := textBuilder{in: in}
	for len(text.runes) < n {
		r, size, err := in.PeekChar(skip)
		if errors.Is(err, io.EOF) && len(text.runes) > 0 {
			break
		}
		if err == nil {
			err = text.add(r)
		}
		if err != nil {
			return value.Void, err
		}
		skip += size
	}
	return text.finish()
}

// LineEnds is the set of separators that end a line.
type LineEnds uint8

// The separators.
const (
	Linefeed LineEnds = 1 << iota
	Return
	ReturnLinefeed
	AnyLineEnd = Linefeed | Return | ReturnLinefeed
)

// ReadLine takes a line, and gives it without its end. On a lenient port,
// Linefeed stands for every kind of line end.
func (in *Input) ReadLine(ends LineEnds) (value.Value, error) {
	if in.lenient && ends == Linefeed {
		ends = AnyLineEnd
	}
	text := textBuilder{in: in}
	for {
		r, size, err := in.decode(0)
		if err != nil {
			return text.endedBy(err)
		}
		if r == '\r' && ends&ReturnLinefeed != 0 {
			linefeed, err := in.linefeedAt(size)
			if err != nil {
				return value.Void, err
			}
			if linefeed > 0 {
				in.take('\n', size+linefeed)
				return text.finish()
			}
		}
		if r == '\n' && ends&Linefeed != 0 || r == '\r' && ends&Return != 0 {
			in.take('\n', size)
			return text.finish()
		}
		in.take(r, size)
		if err := text.add(r); err != nil {
			return value.Void, err
		}
	}
}

// ReadBytesLine is ReadLine with no decoding and no leniency.
func (in *Input) ReadBytesLine(ends LineEnds) (value.Value, error) {
	length, endSize := 0, 0
	for ; endSize == 0; length++ {
		ahead, err := in.Peek(length + 1)
		if err != nil {
			return value.Void, err
		}
		if len(ahead) == length {
			return in.takeBytes(length, 0)
		}
		last := ahead[length]
		if last == '\n' && ends&Linefeed != 0 || last == '\r' && ends&Return != 0 {
			endSize = 1
		}
		if last == '\r' && ends&ReturnLinefeed != 0 {
			if ahead, err = in.Peek(length + 2); err != nil {
				return value.Void, err
			}
			if string(ahead[length:]) == "\r\n" {
				endSize = 2
			}
		}
	}
	return in.takeBytes(length-1, endSize)
}

// takeBytes makes a byte string of the next bytes, and drops some after them.
func (in *Input) takeBytes(keep, drop int) (value.Value, error) {
	if keep+drop == 0 {
		return value.Void, in.takeEnd()
	}
	data, err := in.ReadBytes(keep + drop)
	if err != nil {
		return value.Void, err
	}
	return NewBytes(in.c, data[:keep])
}

// A textBuilder collects a string, and charges for it as it grows.
type textBuilder struct {
	in    *Input
	runes []rune
}

const textBatch = 1024

func (b *textBuilder) add(r rune) error {
	if b.runes == nil {
		b.runes = make([]rune, 0, 16)
	}
	if b.runes = append(b.runes, r); len(b.runes)%textBatch == 0 {
		return b.in.c.AllocateEach(textBatch, value.CharSize)
	}
	return nil
}

func (b *textBuilder) finish() (value.Value, error) {
	err := b.in.c.AllocateEach(int64(len(b.runes)%textBatch+16), value.CharSize)
	return (&value.String{Runes: b.runes}).Value(), err
}

// endedBy gives the text so far if the input has ended, and otherwise the error.
func (b *textBuilder) endedBy(err error) (value.Value, error) {
	switch {
	case !errors.Is(err, io.EOF):
		return value.Void, err
	case len(b.runes) == 0:
		return value.Void, b.in.takeEnd()
	}
	return b.finish()
}
