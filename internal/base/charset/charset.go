// Package charset turns text, in the encodings that editors save, into UTF-8.
//
// A byte order mark chooses UTF-8, UTF-16 or UTF-32, and is dropped. With no
// mark, the last two are known by their zero bytes. In all other text, a byte that is
// not part of a UTF-8 character is read as Windows-1252, which also serves a
// file that was put together from both.
package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// SampleSize is how many bytes at the start decide the encoding.
const SampleSize = 256

// An Encoding is a way to store characters as bytes.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota // with Windows-1252 for the bytes that are not UTF-8
	UTF16LE
	UTF16BE
	UTF32LE
	UTF32BE
)

// Sniff gives the encoding of text that begins with start, and the length of its byte order mark.
func Sniff(start []byte) (encoding Encoding, mark int) {
	switch {
	case bytes.HasPrefix(start, []byte("\xEF\xBB\xBF")):
		return UTF8, 3
	case bytes.HasPrefix(start, []byte("\xFF\xFE\x00\x00")):
		return UTF32LE, 4
	case bytes.HasPrefix(start, []byte("\x00\x00\xFE\xFF")):
		return UTF32BE, 4
	case bytes.HasPrefix(start, []byte("\xFF\xFE")):
		return UTF16LE, 2
	case bytes.HasPrefix(start, []byte("\xFE\xFF")):
		return UTF16BE, 2
	case looksLikeUTF32(start, binary.LittleEndian):
		return UTF32LE, 0
	case looksLikeUTF32(start, binary.BigEndian):
		return UTF32BE, 0
	case looksLikeUTF16(start, 1):
		return UTF16LE, 0
	case looksLikeUTF16(start, 0):
		return UTF16BE, 0
	}
	return UTF8, 0
}

// Decode gives the text in data.
func Decode(data []byte) string {
	encoding, mark := Sniff(data)
	data = data[mark:]
	if encoding == UTF8 && utf8.Valid(data) {
		return string(data)
	}
	// The decoders replace what they cannot read, so there is no error.
	text, _, _ := transform.Bytes(encoding.Decoder(), data)
	return string(text)
}

// Windows1252 gives the character for a byte that is not part of a UTF-8 character.
func Windows1252(b byte) rune {
	if 0x80 <= b && b < 0xA0 {
		return notLatin1[b-0x80]
	}
	return rune(b)
}

// notLatin1 is where Windows-1252 differs from Latin-1. Package charmap would link every code page for it.
var notLatin1 = []rune("€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ")

// Decoder gives a transformer to UTF-8, for the bytes after the mark.
func (e Encoding) Decoder() transform.Transformer {
	switch e {
	case UTF16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case UTF16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case UTF32LE:
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM).NewDecoder()
	case UTF32BE:
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM).NewDecoder()
	default:
		return mixedDecoder{}
	}
}

// looksLikeUTF16 reports whether most pairs of bytes hold an ASCII character,
// with the zero byte at the given index.
func looksLikeUTF16(start []byte, zeroAt int) bool {
	pairs, ascii := min(len(start), SampleSize)/2, 0
	for i := range pairs {
		high, low := start[2*i+zeroAt], start[2*i+1-zeroAt]
		if high == 0 && '\t' <= low && low <= '~' {
			ascii++
		}
	}
	return ascii >= 2 && ascii*3 > pairs
}

// looksLikeUTF32 reports whether each four bytes are a character other than NUL.
func looksLikeUTF32(start []byte, order binary.ByteOrder) bool {
	units := min(len(start), SampleSize) / 4
	for i := range units {
		if char := rune(order.Uint32(start[4*i:])); char < '\t' || !utf8.ValidRune(char) {
			return false
		}
	}
	return units > 0
}

// A mixedDecoder keeps UTF-8, and reads other bytes as Windows-1252.
type mixedDecoder struct{ transform.NopResetter }

func (mixedDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		char, size := utf8.DecodeRune(src[read:])
		if char == utf8.RuneError && size == 1 {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			char = Windows1252(src[read])
		}
		if written+utf8.RuneLen(char) > len(dst) {
			return written, read, transform.ErrShortDst
		}
		written += utf8.EncodeRune(dst[written:], char)
		read += size
	}
	return written, read, nil
}
