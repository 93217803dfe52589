package port

import (
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/charset"
)

// sniff chooses the encoding from the first bytes, and skips a byte order mark.
func (in *Input) sniff() error {
	start, err := in.Peek(1)
	if len(start) > 0 && (start[0] == 0 || start[0] >= 0xEF) {
		_, err = in.Peek(4) // only a mark is worth waiting for
	}
	if err != nil {
		return err
	}
	var mark int
	in.encoding, mark = charset.Sniff(in.arrived())
	if _, err := in.Peek(mark); err != nil {
		return err
	}
	in.skip(mark)
	in.sniffed = true
	return nil
}

// decode is PeekChar with line ends left as they are.
func (in *Input) decode(skip int) (r rune, size int, err error) {
	if in.lenient && !in.sniffed && in.position == 0 {
		if err := in.sniff(); err != nil {
			return 0, 0, err
		}
	}
	if at := in.next + skip; in.encoding == charset.UTF8 && at < len(in.buffer) && in.buffer[at] < utf8.RuneSelf {
		return rune(in.buffer[at]), 1, nil
	}
	// Ask for a byte at a time, so as to wait for no more than the character needs.
	for want := 1; ; want++ {
		ahead, err := in.Peek(skip + want)
		if err != nil {
			return 0, 0, err
		}
		if len(ahead) <= skip {
			return 0, 0, io.EOF
		}
		data := ahead[skip:]
		if r, size := in.firstChar(data, len(data) < want); size > 0 {
			return r, size, nil
		}
	}
}

// firstChar decodes the start of data. Its size is 0 if it needs more bytes.
func (in *Input) firstChar(data []byte, ended bool) (r rune, size int) {
	switch in.encoding {
	case charset.UTF16LE:
		r, size = firstUTF16(data, binary.LittleEndian)
	case charset.UTF16BE:
		r, size = firstUTF16(data, binary.BigEndian)
	case charset.UTF32LE:
		r, size = firstUTF32(data, binary.LittleEndian)
	case charset.UTF32BE:
		r, size = firstUTF32(data, binary.BigEndian)
	default:
		if !ended && !utf8.FullRune(data) {
			return 0, 0
		}
		if r, size = utf8.DecodeRune(data); r == utf8.RuneError && size == 1 && in.lenient {
			r = charset.Windows1252(data[0])
		}
	}
	if size == 0 && ended {
		return utf8.RuneError, len(data)
	}
	return r, size
}

func firstUTF16(data []byte, order binary.ByteOrder) (r rune, size int) {
	if len(data) < 2 {
		return 0, 0
	}
	if r = rune(order.Uint16(data)); !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(data) < 4 {
		return 0, 0
	}
	if r = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); r == utf8.RuneError {
		return r, 2
	}
	return r, 4
}

func firstUTF32(data []byte, order binary.ByteOrder) (r rune, size int) {
	if len(data) < 4 {
		return 0, 0
	}
	if r = rune(order.Uint32(data)); !utf8.ValidRune(r) {
		r = utf8.RuneError
	}
	return r, 4
}
