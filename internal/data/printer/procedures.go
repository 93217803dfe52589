package printer

import (
	"fmt"
	"path/filepath"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Placed procedure knows where it was written.
type Placed interface{ Span() source.Span }

func (p *printer) procedureText(procedure value.Procedure) string {
	name := procedure.Name()
	if placed, ok := procedure.(Placed); ok && name == "" && p.Files != nil {
		name = placeName(placed.Span(), p.Files.Dir())
	}
	if name == "" {
		return "#<procedure>"
	}
	return "#<procedure:" + name + ">"
}

// placeName is Racket's name for a procedure that has none: the end of its
// file's complete path, its line, and its column counted from 0.
func placeName(place source.Span, folder string) string {
	const maxPath, tabWidth = 19, 8
	if !place.InProgram() || filepath.Ext(place.File.Name) == "" { // as in -e and the REPL
		return ""
	}
	path := place.File.Name
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if letters := []rune(path); len(letters) > maxPath {
		path = "..." + string(letters[len(letters)-maxPath:])
	}
	line, column := place.Line(), 0
	for _, c := range place.File.Text[place.File.Line(line).Start:place.Start] {
		if column++; c == '\t' {
			column = (column + tabWidth - 1) / tabWidth * tabWidth
		}
	}
	return fmt.Sprintf("%s:%d:%d", path, line, column)
}
