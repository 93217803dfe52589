package lexer

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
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

// decodeWXME reads a file in DrRacket's own format, of which only the text can run.
func decodeWXME(start source.Span, data []byte, text string) (*source.File, error) {
	if encoding, mark := charset.Sniff(data); encoding == charset.UTF8 {
		text = string(data[mark:]) // pictures are saved as raw bytes
	}
	document, err := wxme.Read(text)
	if err != nil {
		return nil, source.Errorf(start, "%v", err).WithHint(saveAsText)
	}
	file := &source.File{Name: start.File.Name, Text: document.Text}
	object, found := firstObjectInCode(file, document)
	if !found {
		return file, nil
	}
	at := source.Span{File: file, Start: object.Offset, End: object.Offset + len(wxme.Placeholder)}
	return nil, source.Errorf(at, "shido cannot run %s; it runs the text in a DrRacket file, and skips comment boxes", object.Noun)
}

const saveAsText = "in DrRacket, choose File > Save Other > Save Definitions As Text"

// firstObjectInCode finds an object that is not inside a comment, or that hides the rest of the file.
func firstObjectInCode(file *source.File, document wxme.Document) (object wxme.Object, found bool) {
	scanner := token.NewScanner(source.Span{File: file, End: len(file.Text)})
	code := scanner.NextCode()
	for _, object = range document.Objects {
		for code.Kind != token.End && code.End <= object.Offset {
			code = scanner.NextCode()
		}
		if code.Start <= object.Offset {
			return object, true
		}
	}
	return object, document.CutShort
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
