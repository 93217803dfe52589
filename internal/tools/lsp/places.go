package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
)

func (s *Server) pathOf(uri string) string {
	return files.Abs(s.files, filepath.FromSlash(slashPath(uri, runtime.GOOS == "windows")))
}

func (s *Server) pathOfFile(file *source.File) string { return files.Abs(s.files, file.Name) }

// slashPath gives the same path for every spelling of a file's URI. Any other
// URI, such as that of a file that was never saved, gives a name of its own.
func slashPath(uri string, windows bool) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return url.QueryEscape(uri)
	}
	path := parsed.Path
	if len(path) > 2 && path[2] == ':' && windows {
		return strings.ToUpper(path[1:2]) + path[2:]
	}
	if parsed.Host != "" && parsed.Host != "localhost" {
		return "//" + parsed.Host + path
	}
	return path
}

// fileURI is the reverse of slashPath.
func fileURI(path string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	if shared, isShared := strings.CutPrefix(path, "//"); isShared {
		uri.Host, uri.Path, _ = strings.Cut(shared, "/")
	}
	return uri.String()
}

// uriOf spells the URI of an open file as the editor did.
func (s *Server) uriOf(file *source.File) string {
	path := s.pathOfFile(file)
	if doc := s.documents[path]; doc != nil {
		return doc.uri
	}
	return fileURI(filepath.ToSlash(path))
}

func (s *Server) locationOf(span source.Span) location {
	return location{s.uriOf(span.File), rangeOf(span)}
}

func units(text string) (count int) {
	for _, char := range text {
		count += utf16.RuneLen(char)
	}
	return count
}

func positionOf(file *source.File, offset int) position {
	line, _ := file.Position(offset)
	return position{line - 1, units(file.Text[file.Line(line).Start:offset])}
}

func rangeOf(span source.Span) textRange {
	return textRange{positionOf(span.File, span.Start), positionOf(span.File, span.End)}
}

// offsetOf gives the nearest offset for a position that is outside the text.
func offsetOf(file *source.File, at position) int {
	if lines, _ := file.Position(len(file.Text)); at.Line >= lines {
		return len(file.Text)
	}
	line := file.Line(at.Line + 1)
	for i, char := range line.Text() {
		if at.Character -= utf16.RuneLen(char); at.Character < 0 {
			return line.Start + i
		}
	}
	return line.End
}

func spanOf(file *source.File, r textRange) source.Span {
	start, end := offsetOf(file, r.Start), offsetOf(file, r.End)
	return source.Span{File: file, Start: min(start, end), End: max(start, end)}
}

func textEdits(fix source.Fix) []textEdit {
	edits := make([]textEdit, len(fix))
	for i, edit := range fix {
		edits[i] = textEdit{rangeOf(edit.Span), edit.Text}
	}
	return edits
}

func (s *Server) workspaceEdit(fixes ...source.Fix) *workspaceEdit {
	changes := map[string][]textEdit{}
	for _, fix := range fixes {
		edits := textEdits(fix)
		if doc := s.documents[s.pathOfFile(fix.File())]; doc != nil && doc.usesCR {
			for i, edit := range edits {
				edits[i].NewText = strings.ReplaceAll(edit.NewText, "\n", "\r\n")
			}
		}
		changes[s.uriOf(fix.File())] = edits
	}
	return &workspaceEdit{changes}
}
