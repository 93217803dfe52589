// Package prelude finds the definitions in the library's Scheme source, without
// parsing them.
package prelude

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/source"
	sources "github.com/shido-scheme/shido/prelude"
)

// expectedDefinitions is the room that an Index starts with.
const expectedDefinitions = 896

// An Index lists the prelude's definitions. It is safe for concurrent use.
type Index struct {
	definitions  []Definition
	declarations []Definition
	byName       map[string]int
}

// A Definition is one top-level form, which starts in column 1.
type Definition struct {
	Name    string
	IsMacro bool

	file  *file
	start int
}

// A Doc is what the comment above a definition says.
type Doc struct {
	Help    string
	Usage   string // from the Usage lines, or else the definition's own header
	Example string // EXPRESSION => RESULT
}

// A file's text is kept only once one of its definitions is needed.
type file struct {
	name string
	text func() *source.File
}

// Load indexes the embedded prelude.
func Load() *Index {
	index, err := NewIndex(sources.Files())
	if err != nil {
		panic(err) // files inside the binary can always be read
	}
	return index
}

// NewIndex indexes the files at the top of a file system that never changes.
func NewIndex(files fs.FS) (*Index, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	fileNames := make([]string, len(entries))
	for i, entry := range entries {
		fileNames[i] = entry.Name()
	}
	return newIndex(files, fileNames, expectedDefinitions)
}

func newIndex(files fs.FS, fileNames []string, expected int) (index *Index, err error) {
	index = &Index{definitions: make([]Definition, 0, expected)}
	var buffer []byte
	var names strings.Builder
	names.Grow(expected * len("a-typical-name"))
	for _, name := range fileNames {
		if buffer, err = readInto(buffer, files, name); err != nil {
			return nil, fmt.Errorf("reading the prelude: %w", err)
		}
		index.scan(newFile(files, name), buffer, &names)
	}
	index.byName = make(map[string]int, len(index.definitions))
	for i, definition := range index.definitions {
		index.byName[definition.Name] = i
	}
	return index, nil
}

// readInto reuses one buffer, since fresh memory is most of the cost of start-up.
func readInto(buffer []byte, files fs.FS, name string) ([]byte, error) {
	opened, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	size := int(info.Size())
	if size > cap(buffer) {
		buffer = make([]byte, max(size, 16<<10))
	}
	_, err = io.ReadFull(opened, buffer[:size])
	return buffer[:size], err
}

func newFile(files fs.FS, name string) *file {
	return &file{name, sync.OnceValue(func() *source.File {
		text, _ := fs.ReadFile(files, name) // NewIndex has read it once already
		return &source.File{Name: "prelude/" + name, Text: string(text), Library: true}
	})}
}

// scan adds a file's definitions. Their names share the builder's memory.
func (x *Index) scan(from *file, text []byte, names *strings.Builder) {
	for start := 0; start < len(text); {
		form := text[start:]
		if isMacro := bytes.HasPrefix(form, []byte("(define-syntax")); isMacro || bytes.HasPrefix(form, []byte("(define ")) {
			offset := names.Len()
			names.Write(definedName(form))
			x.definitions = append(x.definitions, Definition{names.String()[offset:], isMacro, from, start})
		} else if form[0] == '(' {
			x.declarations = append(x.declarations, Definition{file: from, start: start})
		}
		length := bytes.IndexByte(text[start:], '\n')
		if length < 0 {
			return
		}
		start += length + 1
	}
}

func definedName(form []byte) []byte {
	start := bytes.IndexByte(form, ' ') + 1
	for start < len(form) && form[start] == '(' {
		start++
	}
	end := start
	for end < len(form) && form[end] > ' ' && form[end] != ')' {
		end++
	}
	return form[start:end]
}

// Find gives the definition of a name, or nil.
func (x *Index) Find(name string) *Definition {
	if i, found := x.byName[name]; found {
		return &x.definitions[i]
	}
	return nil
}

// All gives the definitions, file by file, in the order of the text. Do not change them.
func (x *Index) All() []Definition { return x.definitions }

// Declarations gives the other top-level forms, such as require and struct. They have no Name.
func (x *Index) Declarations() []Definition { return x.declarations }

// IsPrivate reports whether a library name is hidden from users.
func IsPrivate(name string) bool { return strings.HasPrefix(name, "%") }

// IsSudoku reports whether d is one of the names that a student may replace.
func (d *Definition) IsSudoku() bool { return d.file.name == "sudoku.scm" }

// SudokuFolded gives the sudoku name that is spelt like this one but for capitals, or "".
func (x *Index) SudokuFolded(name string) string {
	for i := range x.definitions {
		if d := &x.definitions[i]; d.IsSudoku() && strings.EqualFold(d.Name, name) {
			return d.Name
		}
	}
	return ""
}

// IsLesson reports whether d belongs to the sudoku lesson, which can be left out.
func (d *Definition) IsLesson() bool { return d.IsSudoku() || d.file.name == "explain-sudoku.scm" }

// Span gives the text of the definition: its first line and the indented ones after it.
func (d *Definition) Span() source.Span {
	file := d.file.text()
	end, offset := d.start, d.start
	for line := range strings.Lines(file.Text[d.start:]) {
		if offset > d.start && (line[0] == '(' || line[0] == ';') {
			break
		}
		if content := strings.TrimRight(line, " \r\n"); content != "" {
			end = offset + len(content)
		}
		offset += len(line)
	}
	return source.Span{File: file, Start: d.start, End: end}
}

// Title gives the title of the definition's file.
func (d *Definition) Title() string {
	first, _, _ := strings.Cut(d.file.text().Text, "\n")
	return strings.Trim(first, "; \r")
}
