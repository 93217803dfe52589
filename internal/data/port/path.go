package port

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Separator joins the elements of a path.
const Separator = string(filepath.Separator)

// A Path names a file or a folder. Its text is not empty.
type Path struct {
	value.Header
	Text string
}

// NewPath makes a path.
func NewPath(text string) value.Value { return value.Of(&Path{Text: text}) }

// TypeName implements value.Object.
func (p *Path) TypeName() string { return "path" }

// Printed implements printer.Printable.
func (p *Path) Printed(mode printer.Mode) string {
	if mode == printer.Display {
		return p.Text
	}
	return "#<path:" + p.Text + ">"
}

// EqualKey implements table.Keyed.
func (p *Path) EqualKey() string { return p.Text }

// Weigh implements value.Object.
func (p *Path) Weigh(c *value.Census) { c.Add(48 + len(p.Text)) }

// The types of path parameters.
var (
	PathType   = &native.Type{Contract: "path?", Noun: "a path", Test: value.IsA[*Path]}
	PathString = &native.Type{Contract: "path-string?", Noun: "a file name", Test: isPathString}
)

func isPathString(v value.Value) bool {
	if v.Is(value.KindString) {
		return len(v.Str().Runes) > 0 && !slices.Contains(v.Str().Runes, 0)
	}
	return value.IsA[*Path](v)
}

// PathText gives the text of a PathString.
func PathText(v value.Value) string {
	if path, ok := value.As[*Path](v); ok {
		return path.Text
	}
	return v.Text()
}

// AsDirectory makes a path end in a separator.
func AsDirectory(path string) string {
	if os.IsPathSeparator(path[len(path)-1]) {
		return path
	}
	return path + Separator
}

// DirectoryParameter gives current-directory.
func DirectoryParameter(c *native.Context) *value.Parameter {
	s := stateOf(c)
	if s.directory == nil {
		s.directory = guardedParameter("current-directory", PathString, NewPath(AsDirectory(c.Files.Dir())), enterDirectory)
	}
	return s.directory
}

func enterDirectory(c *native.Context, args native.Args) (value.Value, error) {
	path := AsDirectory(filepath.Clean(Complete(c, PathText(args[0]))))
	return NewPath(path), c.AllocateEach(int64(len(path)), 1)
}

// Complete puts the current directory before a relative path.
func Complete(c *native.Context, path string) string {
	if files.IsAbs(path) {
		return path
	}
	return PathText(*c.Parameter(DirectoryParameter(c))) + path
}

// Resolve turns a PathString into the path to give to c.Files.
func Resolve(c *native.Context, v value.Value) string { return Complete(c, PathText(v)) }
