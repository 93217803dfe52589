package lexer

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/wxme"
)

// Decode gives the program text in a file's bytes, whatever encoding and line
// ends it was saved with. Its error is a diagnostic that names the cause.
func Decode(name string, data []byte) (*source.File, error) {
	start := source.Span{File: &source.File{Name: name}}
	if len(data) > meter.MaxSourceSize {
		return nil, source.Errorf(start, "the file is larger than %s, the limit for a program", meter.Size(meter.MaxSourceSize)).CausedBy(meter.ErrText)
	}
	text := charset.Decode(data)
	if wxme.Detect(text) {
		return decodeWXME(start, data, text)
	}
	if format := otherFormat(text); format != "" {
		return nil, source.Errorf(start, "this file is %s, not a program in plain text", format)
	}
	return &source.File{Name: name, Text: plainLines(text)}, nil
}

// decodeWXME reads a file in DrRacket's own format.
func decodeWXME(start source.Span, data []byte, text string) (*source.File, error) {
	if encoding, mark := charset.Sniff(data); encoding == charset.UTF8 {
		text = string(data[mark:]) // pictures are saved as raw bytes
	}
	file, err := wxme.Read(start.File.Name, text)
	if err != nil {
		return nil, source.Errorf(start, "%v", err).WithHint("in DrRacket, choose File > Save Other > Save Definitions As Text")
	}
	return file, nil
}

// plainLines makes each line end a newline, and drops the end-of-file mark of DOS.
func plainLines(text string) string {
	text = strings.ReplaceAll(text, "\r\r\n", "\n") // CRLF that was converted twice
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.TrimSuffix(strings.ReplaceAll(text, "\r", "\n"), "\x1A")
}

// otherFormat names the kinds of file that get handed in by mistake.
func otherFormat(text string) string {
	switch {
	case strings.HasPrefix(text, `{\rtf`):
		return "rich text (RTF)"
	case strings.HasPrefix(text, "%PDF-"):
		return "a PDF"
	case strings.HasPrefix(text, "PK\x03\x04"):
		return "a zip archive or an office document"
	case strings.HasPrefix(text, "<!DOCTYPE html"), strings.HasPrefix(text, "<!doctype html"):
		return "a web page"
	}
	start := text[:min(len(text), 1024)]
	if strings.Count(start, "\x00") > 2 {
		return "binary data"
	}
	return ""
}
