package format

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/wxme"
)

// Edit makes a fix to a program in the bytes that it was decoded from, and keeps
// their encoding and line ends. Its error is a diagnostic.
func Edit(data []byte, fix source.Fix) ([]byte, error) {
	written := &source.File{Name: fix.File().Name, Text: charset.Decode(data)}
	if wxme.Detect(written.Text) {
		return nil, source.Errorf(source.Span{File: &source.File{Name: written.Name}}, "this file is in DrRacket's own format, which only DrRacket can edit").
			WithHint("in DrRacket, choose File > Save Other > Save Definitions As Text")
	}
	lineEnd := "\n"
	if first := strings.IndexAny(written.Text, "\r\n"); first >= 0 {
		lineEnd = written.Text[first : first+lineEndLength(written.Text[first:])]
	}
	plain, at := 0, 0
	reach := func(offset int) int {
		for ; plain < offset; plain++ {
			at += lineEndLength(written.Text[at:])
		}
		return at
	}
	var edits source.Fix
	for _, edit := range slices.SortedStableFunc(slices.Values(fix), func(a, b source.Edit) int { return a.Span.Start + a.Span.End - b.Span.Start - b.Span.End }) {
		span := source.Span{File: written, Start: reach(edit.Span.Start), End: reach(edit.Span.End)}
		edits = append(edits, span.Replace(strings.ReplaceAll(edit.Text, "\n", lineEnd)))
	}
	return applyToBytes(data, edits)
}

// lineEndLength gives 1 if a text starts with no line end.
func lineEndLength(text string) int {
	for _, end := range []string{"\r\r\n", "\r\n"} {
		if strings.HasPrefix(text, end) {
			return len(end)
		}
	}
	return 1
}

// applyToBytes makes edits, which are in order, in the bytes that their file was decoded from.
func applyToBytes(data []byte, edits source.Fix) ([]byte, error) {
	encoding, at := charset.Sniff(data)
	// skip moves past the bytes that a stretch of the text came from.
	skip := func(text string) {
		for _, char := range text {
			_, size := utf8.DecodeRune(data[at:])
			if encoding != charset.UTF8 {
				size = len(encode(nil, encoding, string(char)))
			}
			at = min(at+size, len(data))
		}
	}
	var out []byte
	kept, done := 0, 0
	for _, edit := range edits {
		skip(edits.File().Text[done:edit.Span.Start])
		out = encode(append(out, data[kept:at]...), encoding, edit.Text)
		skip(edit.Span.Text())
		kept, done = at, edit.Span.End
	}
	if out = append(out, data[kept:]...); charset.Decode(out) != edits.Apply().Text {
		return nil, source.Errorf(source.Span{File: &source.File{Name: edits.File().Name}}, "shido cannot keep this file's encoding").WithHint("save it as UTF-8")
	}
	return out, nil
}

func encode(out []byte, encoding charset.Encoding, text string) []byte {
	var order binary.AppendByteOrder = binary.LittleEndian
	if encoding == charset.UTF16BE || encoding == charset.UTF32BE {
		order = binary.BigEndian
	}
	switch encoding {
	case charset.UTF8:
		return append(out, text...)
	case charset.UTF16LE, charset.UTF16BE:
		for _, unit := range utf16.Encode([]rune(text)) {
			out = order.AppendUint16(out, unit)
		}
	default:
		for _, char := range text {
			out = order.AppendUint32(out, uint32(char))
		}
	}
	return out
}
